/* Checks the keys and buttons that a manifest suggests. It needs no window. */
#pragma once

#include "sim/fault.h"

typedef enum InputFit { INPUT_FREE, INPUT_RESERVED, INPUT_UNKNOWN } InputFit;

/* Unless the name is free or empty, the fault says why an action will not get it. */
InputFit input_judge_key(const char *name, Fault *fault);
InputFit input_judge_button(const char *name, Fault *fault);
