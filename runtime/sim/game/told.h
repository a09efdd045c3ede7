/* What the game and its take have told the cameras, as of now. */
#pragma once

#include "sim/game/game.h"

/* Null when it is not set. */
const json_t *game_fact(const Game *game, const char *name);
bool game_holds_action(const Game *game, const char *name);
