/* Levels that are Lua data. The format is in scripts/types/levels.lua. */
#pragma once

#include "sim/level/fields.h"
#include "sim/level/level.h"

/* Reads a file of Lua data, for mcam_free_value. `what` is such as "level". */
bool level_parse_file(mcam_runtime *runtime, const char *path, const char *what, const mcam_value **result,
                      Fault *fault);

/* Fills a level that has its source and its runtime. After a failure it holds what was read, for level_destroy. */
bool level_read_data(Level *level, Fault *fault);

/* A file's `markers`. Free the list and its paths' points, after a failure too. */
bool level_read_markers(mcam_runtime *runtime, const Fields *file, LevelMarker **markers, uint32_t *count);
