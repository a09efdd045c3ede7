/* The numbers that a camera's C code works with. All come from Lua: see scripts/settings, which explains each. */
#pragma once

#include "core/option.h"
#include "math/vector.h"
#include "mooncam/collision.h"

typedef struct CameraSettings {
    float subject_height, pivot_height, crouch_drop, crouch_time, chest_height;
    float fov, near_plane, least_near_plane;
    float fade_from, fade_to, too_close;
    float shake_ceiling;
    float reload_time, turn_step, pole_rate, up_rate;
    float aim_range, resume_pitch;
    const char *default_mode, *fallback_mode;
} CameraSettings;

extern const Option camera_options[];

/* Degrees. No pitch limit is wider, since a look straight up or down has no yaw. */
#define MAX_LOOK_PITCH 89.0F
#define MAX_ZOOM 100.0F

typedef struct InputSettings {
    float sensitivity, fov_scaling;
    bool invert_x, invert_y;
    float stick_yaw_speed, stick_pitch_speed, dead_zone, curve, acceleration, acceleration_time;
    float min_pitch, max_pitch;
    float zoom_step, min_zoom, max_zoom, zoom_speed;
} InputSettings;

extern const Option input_options[];

typedef struct Feeler {
    vec3s direction; /* unit: to the right of the arm, above it and along it */
    float radius;
    float world_weight, pawn_weight;
    float rest;
} Feeler;

enum { MAX_STAGES = 24 };

/* Room for any stage's own struct of arguments and options. */
typedef union StageInput {
    float numbers[32];
    const void *alignment;
} StageInput;

typedef struct Settings {
    CameraSettings camera;
    InputSettings input;
    uint32_t feeler_count;
    Feeler feelers[MCAM_MAX_FAN];
    StageInput stages[MAX_STAGES]; /* in the order of `stages`, for those that have a settings script */
} Settings;
