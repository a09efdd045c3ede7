/* A copy of all that a game remembers between two frames. */
#pragma once

#include "sim/game/game.h"

typedef struct GameSnapshot GameSnapshot;

/* The take must be in memory. Null when the library cannot copy the cameras. A snapshot points into the game's level,
 * crowd and take, so it can be restored only until the game's revision changes or the take is cut. One of a
 * capture that holds its scene lasts until the game is rebuilt, and takes today's scripts, params and mode. */
GameSnapshot *snapshot_create(const Game *game);

/* Null is allowed. */
void snapshot_destroy(GameSnapshot *snapshot);

/* Advance the game before reading its frame. False when the cameras or the choosers could not be put back exactly. */
bool snapshot_restore(const GameSnapshot *snapshot, Game *game);

/* The bytes that one takes, apart from its cameras. */
size_t snapshot_size(const Game *game);
