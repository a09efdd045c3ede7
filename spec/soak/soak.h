/* The soak: hours of random play while scripts are edited, mods come and go, and the player teleports. */
#pragma once

#include "math/random.h"
#include "sim/game/game.h"

/* The mod whose scripts are edited. Its errors are expected, and no others are. */
#define EDITED_MOD "edited"

typedef struct Random {
    uint64_t state;
} Random;

/* From `low` up to `high`. */
static inline double random_between(Random *rng, double low, double high)
{
    return low + (high - low) * random_unit(&rng->state);
}

static inline uint32_t random_below(Random *rng, size_t count)
{
    return (uint32_t)random_between(rng, 0, (double)count);
}

/* Writes a take of random sticks, actions, modes and shakes, with the names that the runtime has. */
bool write_random_take(const char *path, double duration, Random *rng, mcam_runtime *runtime);

typedef struct Disturber {
    Random rng;
    mcam_runtime *runtime;
    Game *game;
    unsigned good_saves, broken_saves, toggles, teleports;
} Disturber;

/* Writes good scripts for the edited mod, in the working directory. */
bool write_edited_mod(void);

/* Does one thing that a take cannot: a save, a toggle or a teleport. */
bool disturb(Disturber *disturber);

/* Turns every mod on with good scripts, so that memory is always measured in the same state. */
bool disturber_reset(Disturber *disturber);
