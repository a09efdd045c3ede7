/* The soak: hours of random play while scripts are edited, mods come and go, sequences play, cameras are copied, up
 * changes and the player teleports. */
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

/* Not one of a mod's, which may be off by the time that it is used. */
const char *any_stock_mode(Random *rng, mcam_runtime *runtime);

/* Writes a take of random sticks, actions, modes, shakes and ups, with the names that the runtime has. */
bool write_random_take(const char *path, double duration, Random *rng, mcam_runtime *runtime);

/* At times the game has a second camera, which gets the same input. The spare is never updated. */
typedef struct Twins {
    mcam_camera_id spare;
    bool are_alike; /* one was copied from the other, and no script has failed since */
    unsigned copies;
    unsigned long compared; /* frames */
} Twins;

/* Removes the second camera, if it is there. */
void twins_part(Twins *twins, Game *game);

/* Keeps a camera in the spare, rolls one back to the spare, copies one to the other, or parts them. */
bool twins_copy(Twins *twins, Game *game, Random *rng);

/* After a frame: the first thing that differs between cameras that should be alike, or null. */
const char *twins_difference(Twins *twins, const Game *game);

typedef struct Disturber {
    Random rng;
    mcam_runtime *runtime;
    Game *game;
    Twins twins;
    unsigned good_saves, broken_saves, toggles, teleports, sequences;
} Disturber;

/* Writes good scripts for the edited mod, in the working directory. */
bool write_edited_mod(void);

/* Does one thing that a take cannot: a save, a toggle, a teleport, a copy, or a call on both cameras. */
bool disturb(Disturber *disturber);

/* Leaves one camera, and every mod on with good scripts, so that memory is always measured in the same state. */
bool disturber_reset(Disturber *disturber);
