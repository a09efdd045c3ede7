/* Levels that are Lua data. The format is in docs/levels.md. */
#pragma once

#include "sim/level/level.h"

#define SOLID_COLOUR 0xB9B4AAU

/* Fills a level that has its source and its runtime. After a failure it holds what was read, for level_destroy. */
bool level_read_data(Level *level, Fault *fault);
