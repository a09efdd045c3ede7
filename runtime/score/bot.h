/* Seeded players that go about a level to find where a camera has trouble. Neither sees the mode that is scored, so
 * every mode is judged on the same walks. Each call makes one more walk. No other game may be running on the runtime.
 */
#pragma once

#include "score/explorer.h"
#include "score/walk.h"
#include "sim/game/game.h"

/* A smooth walk, as a take with evenly spaced `at` and `look` keys. A bot that `flicks` also turns its look by 90 to
 * 180 degrees in a fifth of a second, now and then. */
void bot_walk(Explorer *explorer, Level *level, bool flicks, Walk *walk);

/* Rough play with keys and a mouse, through the physics. It restarts the game, whose take it becomes. */
bool rough_bot_play(Explorer *explorer, Game *game, Walk *walk, Fault *fault);
