/* Turning a pawn, and its space with it, to stand along another up. Each call gives how far that shifted the
 * coordinates of the pawn's surroundings, for whoever keeps a place in its space. */
#pragma once

#include "sim/character/walker.h"

/* To a unit `up` at once, as far as there is room. */
vec3s righting_turn(const Step *step, Pawn *pawn, Footing *footing, vec3s up);

/* One step of a turn to gravity's up, which starts and ends gently. */
vec3s righting_step(const Step *step, Pawn *pawn, Footing *footing);
