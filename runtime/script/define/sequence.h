/* A sequence as C holds it. All of it lives in its mod's Lua state. */
#pragma once

#include "camera/blend/stack.h"
#include "math/curve.h"

/* The priority is mooncam.priority.cinematic. */
enum { MAX_SHOTS = 256, CINEMATIC_PRIORITY = 600 };

/* A param of the shot's mode or a channel, over the shot's time. */
typedef struct ShotCurve {
    const char *name;
    bool is_channel, of_vectors;
    int line;
    const mcam_value *choice; /* a string or a boolean, in place of keys, or null */
    uint32_t key_count;
    CurveKey *keys;
} ShotCurve;

typedef struct Shot {
    const char *mode;
    const mcam_value *args;   /* may be null */
    const mcam_value *events; /* a list of {time, type, fields} in order of time, or null */
    const char *until_event;  /* may be null */
    double time;              /* infinite when it only waits */
    Blend blend;
    uint32_t curve_count;
    ShotCurve *curves;
    const char *path; /* of the file that it is written in */
    int line, mode_line, args_line;
} Shot;

typedef struct Sequence {
    uint32_t shot_count;
    Shot *shots;
    double priority;
    bool loops, is_skippable, keeps_look;
    bool holds_move, holds_look;
    const mcam_value *interrupted_by; /* a list of event types, or null */
    Blend blend_out;
} Sequence;

/* The channels that hosts are told how to draw. It ends in null. */
extern const char *const stock_channels[];

/* What a mode may declare that an arg names, ending in null. */
extern const char *const arg_kinds[];

/* "move" and "look", ending in null. */
extern const char *const hold_names[];

static inline double shot_event_time(const mcam_value *event)
{
    return event->as.table.entries[0].as.number;
}

static inline vec3s shot_curve_at(const ShotCurve *curve, double time)
{
    const vec3s value = curve_sample(curve->keys, curve->key_count, (float)time);
    return curve->of_vectors ? value : glms_vec3_broadcast(value.x);
}
