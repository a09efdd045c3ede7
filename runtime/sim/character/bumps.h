/* What happens when the player touches an NPC. The chooser `bump` picks the montages and the sound. */
#pragma once

#include "sim/character/crowd.h"

/* Comes last in a step. `speed` is the player's from before it, in m/s. */
void bumps_step(Crowd *crowd, const Step *step, Pawn *player, float speed);
