/* Looking a level over once it is in the runtime. */
#pragma once

#include "sim/level/level.h"

/* Finds a place to start, unless the level names one, and warns of what looks like a slip in making it. */
void survey_level(Level *level);

bool survey_has_floor_under(const Level *level, vec3s place);
