/* Which way is up in a level: its markers tagged `gravity`. docs/gravity.md has the rules. */
#pragma once

#include "sim/level/level.h"

/* Reads the fields from the level's markers as they now are, and stands the hinges of moving solids up in them. A field
 * that cannot be used is left out, with a warning. */
void gravity_read(Level *level);

/* The unit up at a place. At the very centre of a field, where there is none, it is `fallback`. */
vec3s gravity_up_at(const Level *level, vec3s place, vec3s fallback);
