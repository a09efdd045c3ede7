/* The markers that are placed in the viewer. They have a file of their own beside the level, so that the user's Lua or
 * mesh is never rewritten. They follow the level's own in its list, and one with the name of such a marker replaces it.
 */
#pragma once

#include "sim/level/level.h"

/* "court.markers.lua" for "court.glb". Free the result. */
char *placed_path(const char *level_path);

/* Reads the file, which need not exist, and puts its markers in place of the last. On failure those stay. */
bool placed_load(Level *level, Fault *fault);

/* The same with this text, which then becomes the file. Empty text removes it. On failure the file stays too. */
bool placed_save(Level *level, const char *text, Fault *fault);

/* The text of a file with the level's placed markers, but with `marker` at `index` of the level's list. At an index
 * that is no placed marker's it is added last, and null removes. Free the result. */
char *placed_text_with(const Level *level, uint32_t index, const LevelMarker *marker);

void placed_free(Level *level);
