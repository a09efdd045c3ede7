/* A minute of a bot's play, from which short takes can be cut. */
#pragma once

#include "sim/take/take.h"

enum { WALK_SECONDS = 60 };

typedef struct WalkState {
    vec3s feet;
    double look[2]; /* the camera's, which differs from the take's keys after a respawn */
} WalkState;

typedef struct Walk {
    Take *take;
    WalkState states[WALK_SECONDS + 1]; /* at each whole second; only for a take with no `at` keys */
} Walk;

/* The part from `start` to `end`. It starts on a whole second, so that at a whole frame rate the frames fall where they
 * did. A player that moves through the physics starts it at rest, and so may stray from the walk's path. */
Take *walk_excerpt(const Walk *walk, unsigned start, double end);
