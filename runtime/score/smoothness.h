/* How evenly the eye moves: its changes of velocity from frame to frame, which docs/scoring.md calls pushes. The own
 * velocity is the subject's plus the eye's in the control frame, turned back into the world. A push counts toward a
 * stutter when it is strong both there and in the control frame, where its reversals are counted. */
#pragma once

#include "score/geometry.h"

/* Seconds within which a push belongs with the last. */
#define JOLT_GAP 0.1
#define STUTTER_GAP 0.035

/* The eye's velocity in one frame, m/s. */
typedef struct EyeVelocity {
    Point own;     /* in the camera's own space: all its movement but what the look explains */
    Point control; /* in the control frame */
} EyeVelocity;

/* A zeroed one has seen nothing. */
typedef struct Smoothness {
    bool has_velocity;
    EyeVelocity velocity;

    /* A run of strong pushes, which is a stutter once it has reversed often enough. */
    bool has_run;
    unsigned reversals;
    double run_time; /* of its last push */
    Point run_push;  /* that push, in the control frame */
} Smoothness;

typedef struct Push {
    bool is_known;   /* false without a velocity in both this frame and the last */
    double size;     /* of the change in the own velocity, m/s */
    double vertical; /* its part up or down, without its sign */
    bool jolts, stutters;
} Push;

/* `velocity` is null for a frame that has none: the first, or a cut. */
Push smoothness_add(Smoothness *smoothness, double time, const EyeVelocity *velocity);
