/* So that a fault is laid at the right file, each script is driven with the others hushed. A mod made for the purpose
 * replaces every other rule, layer and shake with one that keeps its params and does nothing. */
#pragma once

#include "cli/mod_tools.h"

/* Writes that mod for the script at index `spared` of a runtime's, in a new temporary folder. Null on failure; else
 * remove the folder and free its path. */
char *hush_others(mcam_runtime *runtime, uint32_t spared, Fault *fault);
