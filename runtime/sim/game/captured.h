/* A take's `host` key: camera input captured from another game, which overrides this game's. */
#pragma once

#include "sim/game/cameras.h"

/* A zeroed one overrides nothing. */
typedef struct Captured {
    json_t *held;       /* the fields that hold until changed */
    json_t *shakes;     /* from a shake's id in the take to a list of its index in each camera */
    double carried_yaw; /* degrees, for the next frame */
    bool cut;           /* the next frame is a cut */
} Captured;

bool captured_check(json_t *host, Fault *fault);

/* Acts on one line's `host`. False, with the cause in mcam_last_error, when the library refuses any of it. */
bool captured_play(Captured *captured, Cameras *cameras, json_t *host, const Pawn *player);

/* Each overrides the game's own values with those that the host gave. */
void captured_show(const Captured *captured, Pawn *player);
void captured_describe(Captured *captured, bool is_carried, mcam_frame *frame);
double captured_time_scale(const Captured *captured, double own);

void captured_free(Captured *captured);
