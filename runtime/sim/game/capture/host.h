/* A take's `host` key: camera input captured from another game, which overrides this game's. */
#pragma once

#include "sim/game/cameras.h"

/* A zeroed one overrides nothing. */
typedef struct Captured {
    json_t *held;       /* the fields that hold until changed */
    json_t *shakes;     /* from a shake's id in the take to a list of its index in each camera */
    double carried_yaw; /* degrees, for the next frame */
    bool cut;           /* the next frame is a cut */

    /* The rest is for a capture that holds its scene. */
    uint32_t frame; /* the next to play */
    double at[3];   /* as the take last gave it */
    vec3s up;       /* likewise, or zero */
    json_t *params; /* those that the game has set */
    mcam_actor_id ignored[CAPTURE_MAX_IGNORED];
    uint32_t ignored_count;
} Captured;

/* Acts on one line's `host`. False, with the cause in mcam_last_error, when the library refuses any of it. */
bool captured_play(Captured *captured, Cameras *cameras, json_t *host, vec3s feet);

/* The same for one of its fields and one camera. */
mcam_status captured_call(Captured *captured, const Cameras *cameras, uint32_t index, const char *key,
                          const json_t *value, vec3s feet);

/* Each overrides the game's own values with those that the host gave. */
void captured_show(const Captured *captured, Pawn *player);
void captured_describe(Captured *captured, bool is_carried, mcam_frame *frame);
double captured_time_scale(const Captured *captured, double own);

Captured captured_copy(const Captured *captured);
void captured_free(Captured *captured);
