/* `mooncam check --level` and `--take`: play that reaches code which the built-in scenario does not. */
#pragma once

#include "cli/mod_tools.h"
#include "sim/game/game.h"

#define TAKES_ASPECT (16.0F / 9)

typedef struct CheckTakes {
    const Arguments *arguments;
    const char *mod;
    mcam_runtime *runtime; /* with the mod loaded */
    char *playing;         /* such as "walk.jsonl, with --mode my:spin", for the log's listener; else null */
    double time;           /* seconds into that */

    /* These are for playing a sequence. */
    const char *sequence_path;
    mcam_log_fn *log; /* the runtime's listener, which also hears what the game refuses */
    void *log_user;
    bool is_level_guessed; /* what it lacks is then no fault */
} CheckTakes;

/* Plays a game's take from where it is to its end. `name` says what that is, for messages. */
bool takes_play_once(CheckTakes *takes, Game *game, const char *name, Fault *fault);

/* Plays each take in each level, or with no take a bot's walk: as it is, and then with each of the mod's modes as the
 * default. False when one cannot be read or played, or after Ctrl-C. */
bool takes_play(CheckTakes *takes, Fault *fault);
