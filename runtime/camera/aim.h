/* The point under the reticle. It lies on the axis of the modes' own view, so that layers and shakes do not move it,
 * and the look is turned to keep it there while a blend or a swap of shoulders moves that axis. */
#pragma once

#include "camera/blend/stack.h"

/* Its places are measured from the subject's pivot along the look's axes, so they go along with the player. */
typedef struct AimHold {
    bool was_aimable;       /* in the last frame, when the next three were set */
    vec3s start, direction; /* of the view's axis, from level with the pivot */
    vec2s shoulder;
    uint32_t frames_left;
    vec3s point;      /* that is held */
    float yaw, pitch; /* by which the view is ahead of what its modes made */
} AimHold;

typedef struct Aim {
    vec3s point;
    mcam_hit target, obstacle; /* in the world */
} Aim;

struct CameraState;

/* The frame's step after the blend, when the setting `aim_range` is above 0 and a mode is showing. It turns the look
 * and the stack's pose. */
void camera_hold_aim(struct CameraState *camera, bool is_cut);

/* `muzzle` and the aim's point are in the camera's own space. */
Aim camera_find_aim(const struct CameraState *camera, vec3s muzzle);
