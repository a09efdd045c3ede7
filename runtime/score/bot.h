/* A seeded player that walks a level to find where a camera has trouble. It never sees a camera, so every mode is
 * judged on the same walks. */
#pragma once

#include "score/floor_map.h"
#include "sim/take/take.h"

#define BOT_WALK_SECONDS 60
#define BOT_KEYS_PER_SECOND 20

typedef struct Bot Bot;

/* The level and the map must outlive it, and no game may be running on the level's runtime. A bot that `flicks` also
 * turns its look by 90 to 180 degrees in a fifth of a second, now and then. */
Bot *bot_create(Level *level, const FloorMap *map, uint64_t seed, bool flicks);
void bot_destroy(Bot *bot);

/* One more walk, as a take with evenly spaced `at` and `look` keys. The first starts at the spawn, and later ones
 * where the bot has been least. */
Take *bot_walk(Bot *bot);

/* How much of the map its walks have passed through, 0 to 1. */
double bot_coverage(const Bot *bot);
