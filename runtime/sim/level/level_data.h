/* Levels that are Lua data. The format is in docs/levels.md. */
#pragma once

#include "sim/level/level.h"

/* Fills a level that has its source and its runtime. After a failure it holds what was read, for level_destroy. */
bool level_read_data(Level *level, Fault *fault);
