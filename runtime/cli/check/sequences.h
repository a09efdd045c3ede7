/* How `mooncam check` plays a sequence. */
#pragma once

#include "cli/check/takes.h"

/* Plays it once through in each level that --level and --take give, or else in the playground, with stand-ins for what
 * that lacks. `seconds` is set to how long it ran. False when a level cannot be read or played, or after Ctrl-C. */
bool sequence_play(CheckTakes *takes, const mcam_script_info *script, double *seconds, Fault *fault);
