/* The player on a wall, built on the calls of mooncam/motion.h. */
#pragma once

#include "sim/character/player.h"

/* Takes hold of the surface ahead, if there is one to climb. */
bool climbing_start(Player *player, const Step *step);

/* Halves the capsule about the standing one's centre. The feet stay where they are. */
void climbing_shrink(Pawn *pawn);

/* Marks the player as on a wall, and sends `climb_start` if it was not. */
void climbing_take_hold(Player *player, const Step *step);

void climbing_step(Player *player, const Step *step, const Controls *controls);

/* Moves along the surface by this much to the right and up, then keeps to it. Gives why the climb must stop, if so. */
mcam_climb_stop climbing_move(Player *player, const Step *step, float right, float up, bool faces);

/* Lets go, or ends a move: the player stands upright and at rest, on a floor if one is right there. */
void climbing_stop(Player *player, const Step *step);
