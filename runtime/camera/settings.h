/* The figures that a camera's C code works with. All come from Lua: see scripts/settings, which explains each. */
#pragma once

#include "math/vector.h"
#include "mooncam/collision.h"

typedef struct CameraSettings {
    float pivot_height, crouch_drop, crouch_time, chest_height;
    float fov, near_plane, least_near_plane;
    float fade_from, fade_to, too_close;
    float reload_time, turn_step, pole_rate;
    const char *default_mode, *fallback_mode;
} CameraSettings;

typedef struct Feeler {
    vec3s direction; /* unit: to the right of the arm, above it and along it */
    float radius;
    float world_weight, pawn_weight;
    float rest;
} Feeler;

typedef struct FeelSettings {
    bool collision, prediction, resting;
    float push_out, blend_in, blend_out;
    uint32_t feeler_count;
    Feeler feelers[MCAM_MAX_FAN];
} FeelSettings;

typedef struct RetractSettings {
    bool pawns;
    float radius;
} RetractSettings;

typedef struct SlideSettings {
    bool pawns;
    float radius, rounds, lengthen, longest_hidden;
} SlideSettings;

enum { MAX_FORESIGHT_SAMPLES = 16 };

typedef struct ForeseeSettings {
    bool pawns;
    float radius;
    float rate, horizon, samples, smoothing, eagerness, widest_turn, closing, patience, shortest;
    float spread, near_slack, far_slack;
    float haste, least_speed, in_speed, flick_rate, flick_speed, wait, out_time, out_speed;
    float tuck, tuck_length, tuck_gain, tuck_time, tuck_wait, untuck_time;
} ForeseeSettings;

typedef struct GlideSettings {
    float radius, step, speed, patience;
    float hurry, hurry_astray, hurry_hidden;
    float leash, longest_hidden, snap;
} GlideSettings;

typedef struct Settings {
    CameraSettings camera;
    FeelSettings feel;
    RetractSettings retract;
    SlideSettings slide;
    ForeseeSettings foresee;
    GlideSettings glide;
} Settings;
