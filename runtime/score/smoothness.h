/* How evenly the eye moves: its changes of velocity from frame to frame, which docs/scoring.md calls pushes. */
#pragma once

#include "score/geometry.h"

/* The eye's velocity in one frame, m/s. */
typedef struct EyeVelocity {
    Point own;     /* in the world: all its movement but what the look explains */
    Point control; /* in the control frame */
} EyeVelocity;

/* A zeroed one has seen nothing. */
typedef struct Smoothness {
    bool has_velocity;
    EyeVelocity velocity;
    bool has_jolted;
    double jolt_time;
    unsigned run_pushes, run_reversals; /* of a run that may become a stutter */
    double run_time;                    /* of its last push */
    Point run_push;                     /* that push, in the control frame */
} Smoothness;

typedef struct Push {
    bool is_known;   /* false in the first two frames, and after a cut */
    double size;     /* of the change in the own velocity, m/s */
    double upward;   /* its vertical part, without its sign */
    bool is_jolt;    /* part of one */
    bool starts_jolt;
    bool stutters;
} Push;

/* `velocity` is null for a frame that has none, such as a cut. */
Push smoothness_add(Smoothness *smoothness, double time, const EyeVelocity *velocity);
