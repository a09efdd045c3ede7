/* Where a camera is, where it looks and through what lens. */
#pragma once

#include "math/rotation.h"

typedef struct Lens {
    float fov; /* vertical, degrees */
    float near_plane;
    float orthographic; /* the view's height in metres, or 0 for perspective */
} Lens;

typedef struct Pose {
    vec3s eye;
    mcam_angles rotation;
    Lens lens;
} Pose;

/* What layers and shakes add to a pose. */
typedef struct Offset {
    vec3s move; /* right, up, back */
    mcam_angles turn;
    float fov;
} Offset;

static inline float lens_clamp_fov(float fov)
{
    return glm_clamp(fov, 1, 170);
}

static inline float lens_slope(const Lens *lens)
{
    /* This is on every frame's path, and tanf takes three times as long. */
    const float half = lens->fov * RADIANS_PER_DEGREE / 2;
    return sinf(half) / cosf(half);
}

/* From the eye to a corner of the near plane. */
float lens_reach(const Lens *lens, float aspect);

/* Half the view's height in metres, at a depth. */
float lens_half_height(const Lens *lens, float depth);

/* Metres to the right of the eye, above it and behind it. */
vec3s pose_to_local(const Pose *pose, vec3s point);

/* Where a point falls: x and y from -1 to 1 across the view, to the right and up, and z its depth in metres. */
vec3s pose_project(const Pose *pose, float aspect, vec3s point);

bool pose_equal(const Pose *a, const Pose *b);

/* pose + (plus - minus) * amount, part by part. Angles are taken as they are, with no wrapping. */
void pose_add_difference(Pose *pose, const Pose *plus, const Pose *minus, float amount);

/* Swings the eye and the view together round a point. */
void pose_turn_about(Pose *pose, vec3s point, versors turn);

/* Turns the view about its own axes, and then has its roll change by `roll` alone, unless it is too steep for that. */
void pose_turn_level(Pose *pose, versors turn, float roll);

/* Turns the view until a point lies along `local`, a direction in its own axes. */
void pose_aim(Pose *pose, vec3s point, vec3s local);

/* Moves the eye, and turns so that a point keeps its place on screen. */
void pose_move_aiming(Pose *pose, vec3s eye, vec3s point);

/* Adds an offset along the axes of `space`, or along the pose's own when that is null. */
void pose_add_offset(Pose *pose, const Offset *offset, float scale, const Basis *space);
