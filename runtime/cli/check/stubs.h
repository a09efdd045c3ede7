/* Each script is checked with the others stubbed out, so that a fault is blamed on the right file. A temporary mod
 * replaces every other rule, layer and shake with one that keeps its params and does nothing. */
#pragma once

#include "cli/mod_tools.h"

/* Writes that mod for the script at index `tested` of a runtime's, in a new temporary folder. Null on failure; else
 * remove the folder and free its path. */
char *stub_other_scripts(mcam_runtime *runtime, uint32_t tested, Fault *fault);
