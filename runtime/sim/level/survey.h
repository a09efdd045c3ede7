/* Checks on a level once it is in the runtime. */
#pragma once

#include "sim/level/level.h"

/* Finds a place to start, unless the level names one, and warns of likely mistakes, such as wrong units. */
void survey_level(Level *level);

/* True of a surveyed mesh file whose own unit or up axis was applied, and left it too small or with no floor. */
bool survey_doubts_declared_units(const Level *level);

/* Under it as gravity has it there. */
bool survey_has_floor_under(const Level *level, vec3s place);
