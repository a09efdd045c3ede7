/* Warnings about the data of a level's markers. Never refusals: a script may give the same keys a meaning of its own.
 */
#pragma once

#include "sim/level/level.h"

/* Going by its names, since asking the runtime for a tag would use one up in a level that lacks it. */
bool marker_is_tagged(const LevelMarker *marker, const char *tag);

/* Warns of "the NOUN 'name' TEXT", in the marker's file and at the line of `where`, or else of its data or tags. */
void marker_warn(Level *level, const LevelMarker *marker, const mcam_value *where, const char *noun, const char *text);

/* Checks the keys that docs/paths.md describes. */
void markers_check(Level *level);
