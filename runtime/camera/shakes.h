/* A camera's pool of shakes: their clocks, ramps and falloff. The patterns themselves are scripts. */
#pragma once

#include "camera/pose.h"
#include "core/name.h"
#include "mooncam/camera.h"

enum { MAX_SHAKES = 32 };

/* What a pattern's script declares, in seconds. */
typedef struct ShakeTiming {
    float duration; /* 0 runs until stopped */
    float blend_in, blend_out;
    bool single; /* starting it again takes over from the one that is playing */
} ShakeTiming;

typedef struct ShakeOptions {
    float scale;
    float duration; /* below 0 for the pattern's own */
    mcam_shake_space space;
    mcam_angles rotation;
    bool placed;
    vec3s position;
    float inner, outer, falloff;
} ShakeOptions;

typedef struct Shake {
    uint32_t serial; /* its handle */
    bool sustained;  /* it lasts while a rule keeps asking for it */
    bool asked;      /* a rule did so in this frame */
    double age;
    double stop_age; /* when it began to ramp out, or infinity */
    float stop_weight, stop_time;
    ShakeTiming timing;
    ShakeOptions options;
    uint32_t instance; /* of its pattern, among the camera's scripts */
    Name name;
} Shake;

typedef struct Shakes {
    uint32_t count;
    float scale;
    Shake items[MAX_SHAKES];
} Shakes;

static inline ShakeOptions shake_default_options(void)
{
    return (ShakeOptions){.scale = 1, .duration = -1, .falloff = 1};
}

/* There must be room. `serial` is the handle that was given out for it. */
Shake *shakes_start(Shakes *shakes, uint32_t serial, const Name *name, ShakeTiming timing, const ShakeOptions *options);

/* Null once it has ended. */
Shake *shakes_find(Shakes *shakes, uint32_t serial);
Shake *shakes_weakest(Shakes *shakes);

/* Ramps it out from where it is, over `time` seconds. */
void shake_stop(Shake *shake, float time);

static inline bool shake_is_stopping(const Shake *shake)
{
    return isfinite(shake->stop_age);
}

bool shake_has_ended(const Shake *shake);

/* Each shake's scale now: its ramps, its own scale, its falloff at the eye and the master scale. Where they add up to
 * more than `ceiling` times the strongest, all are weakened alike. */
void shakes_weigh(const Shakes *shakes, vec3s eye, float ceiling, float strengths[MAX_SHAKES]);

void shake_apply(const Shake *shake, const Offset *offset, float strength, Pose *pose);
