/* The player's mouse, look stick and wheel, made into degrees and a zoom. See scripts/settings/input.lua. */
#pragma once

#include "camera/settings.h"

/* How long the stick has been at its edge without a break. */
typedef struct StickHold {
    double seconds;
    uint64_t frame; /* the last in which it was */
} StickHold;

typedef struct RawLook {
    vec2s mouse; /* counts, right and up */
    vec2s stick; /* -1 to 1, right and up */
    double real_dt;
    uint64_t frame;
    float magnification; /* of the view, against the default lens */
} RawLook;

/* Degrees, left and up. */
typedef struct LookTurn {
    double yaw, pitch;
} LookTurn;

LookTurn look_from_raw(const InputSettings *settings, StickHold *hold, const RawLook *raw);

/* In logarithms of the factor, so that a notch looks the same at any distance. A zeroed one is no zoom. */
typedef struct Zoom {
    float target, gap, velocity;
} Zoom;

/* The notches count from the end of the step, so the result does not depend on the step's length. */
void zoom_advance(Zoom *zoom, const InputSettings *settings, float notches, float real_dt, bool settles);

/* What a mode's distance is multiplied by. */
static inline float zoom_factor(const Zoom *zoom)
{
    const float logarithm = zoom->target + zoom->gap;
    return logarithm == 0 ? 1 : expf(logarithm);
}
