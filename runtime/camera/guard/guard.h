/* The last step of a frame, which keeps walls off the screen whatever the scripts did. */
#pragma once

#include "camera/guard/movers.h"
#include "camera/pose.h"

/* From lax to strict. */
typedef enum GuardLevel {
    GUARD_OFF,
    GUARD_LENS, /* the near plane is in no wall */
    GUARD_FULL  /* nor does the eye step through one or cut, unless it lands in sight of the subject */
} GuardLevel;

typedef struct Guard {
    vec3s last_eye;
    GuardLevel last_level;
    uint64_t last_move; /* of the world's, before the last frame */
} Guard;

typedef struct GuardFrame {
    GuardLevel level;
    bool cut;           /* there is no step from the last eye */
    bool may_cut;       /* a mode in the blend is allowed behind walls, so there may be no way through */
    uint64_t last_move; /* of the world's so far */
    float aspect;
    float least_near_plane;
    vec3s chest;         /* of whoever the camera follows */
    vec3s arm_start;     /* of the top mode, or else the chest */
    vec3s subject_chest; /* the same, unless a mode follows another actor */
} GuardFrame;

typedef enum GuardResult {
    GUARD_PASSED,
    GUARD_JUMPED, /* the pose is clear, but the frame has to be a cut */
    GUARD_NO_WAY  /* nothing was done: end the blend, and guard again as a cut */
} GuardResult;

/* Moves the pose's eye and pulls in its near plane, as little as it takes. A lens that is too wide for the place even
 * then is narrowed. */
GuardResult guard_apply(Guard *guard, const Probe *probe, const GuardFrame *frame, Pose *pose);
