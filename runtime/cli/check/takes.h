/* `mooncam check --level` and `--take`: play that reaches code which the built-in scenario does not. */
#pragma once

#include "cli/mod_tools.h"

typedef struct CheckTakes {
    const Arguments *arguments;
    const char *mod;
    mcam_runtime *runtime; /* with the mod loaded */
    char *playing;         /* such as "walk.jsonl, with --mode my:spin", for the log's listener; else null */
    double time;           /* seconds into that */
} CheckTakes;

/* Plays each take in each level, or with no take a bot's walk: as it is, and then with each of the mod's modes as the
 * default. False when one cannot be read or played, or after Ctrl-C. */
bool takes_play(CheckTakes *takes, Fault *fault);
