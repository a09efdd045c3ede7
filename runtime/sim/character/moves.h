/* Mantles, climbs down, vaults and hops. The game finds that there is room for one, the chooser `climb` picks its
 * montage, and the montage's root carries the player. With no montage, the move is not made. */
#pragma once

#include "sim/character/player.h"

/* Onto a top that is ahead and at most `height` above the feet. */
bool moves_start_mantle(Player *player, const Step *step, float height);

/* Along the wall, the way that the stick points, or else up. */
bool moves_start_hop(Player *player, const Step *step, const Controls *controls);

/* Over a low wall ahead, or onto it, or down from an edge. */
bool moves_start_on_foot(Player *player, const Step *step);

void moves_step(Player *player, const Step *step);
