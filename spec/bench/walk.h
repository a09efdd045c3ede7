/* A minute of play as camera input, and cameras that follow it. */
#pragma once

#include "arena.h"

#define FRAME_SECONDS (1.0 / 60)

typedef struct Walk {
    mcam_frame *frames; /* the first teleports, so that a walk can be repeated */
    size_t count;
    float yaw, pitch; /* of the look before the first frame */
} Walk;

/* The arena's take, or else a run that turns from walls and drops while the look wanders. Free its frames. */
Walk walk_make(const Bench *bench, const Arena *arena);

/* Metres. */
double walk_length(const Walk *walk);

typedef struct Follower {
    mcam_runtime *runtime;
    mcam_camera_id camera;
    const Walk *walk;
} Follower;

Follower follower_make(mcam_runtime *runtime, const Walk *walk, const char *mode);

/* Updates the camera alone. `frame` may be past the walk's end, and wraps round. */
const mcam_view *follower_update(const Follower *follower, size_t frame);

/* A contender's `run`: whole frames, of the runtime and then the camera. */
void follower_run(void *follower, size_t first, size_t count);
