/* The events `face`, `walk` and `resume`, which tell an NPC or the player what to do. The type mooncam.Order in
 * scripts/types has them. */
#pragma once

#include "sim/game/simulation.h"

/* Any other event is ignored. False when an order names what the level lacks, or has a wrong field. */
bool orders_hear(Simulation *simulation, const mcam_value *event, Fault *fault);
