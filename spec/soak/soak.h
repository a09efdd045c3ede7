/* The soak: hours of random play while scripts are edited, mods come and go, and the player is thrown about. */
#pragma once

#include "sim/game/game.h"

/* The mod whose scripts are edited. Its errors are expected, and no others are. */
#define EDITED_MOD "edited"

typedef struct Dice {
    uint64_t state;
} Dice;

/* From `low` up to `high`. */
static inline double dice_between(Dice *dice, double low, double high)
{
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX */
    return low + (high - low) * ldexp((double)(dice->state >> 11U), -53);
}

static inline uint32_t dice_below(Dice *dice, size_t count)
{
    return (uint32_t)dice_between(dice, 0, (double)count);
}

/* Writes a take of random sticks, actions, modes and shakes, with the names that the runtime has. */
bool write_random_take(const char *path, double duration, Dice *dice, mcam_runtime *runtime);

typedef struct Meddler {
    Dice dice;
    mcam_runtime *runtime;
    Game *game;
    unsigned good_saves, broken_saves, toggles, teleports;
} Meddler;

/* Writes good scripts for the edited mod, in the working directory. */
bool write_edited_mod(void);

/* Does one thing that a take cannot: a save, a toggle or a teleport. */
bool meddle(Meddler *meddler);

/* Turns every mod on with good scripts, so that memory is always measured in the same state. */
bool meddler_tidy(Meddler *meddler);
