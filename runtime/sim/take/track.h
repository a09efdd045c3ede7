/* A take's `look`, `at` or `up` keys, read between the keys as time goes on. */
#pragma once

#include "sim/take/take.h"

/* Times this close are the same: a line at 0.3 belongs to the frame at 18 / 60. */
#define SAME_TIME 1e-9

typedef enum TrackKind { TRACK_LOOK, TRACK_AT, TRACK_UP } TrackKind;

typedef struct TrackKey {
    double time;
    double value[3];
    bool teleport;
} TrackKey;

typedef struct Track {
    TakeCursor cursor;
    TrackKind kind;
    TrackKey last, next; /* the keys on either side of the time last sampled */
    bool has_last, has_next;
    double written_yaw; /* of the last `look` key that was read */
    vec3s ahead;        /* of `up` keys: the take's first look, carried along to the last key */
    bool teleported;    /* a teleport was passed; the owner clears this */
} Track;

void track_open(Track *track, const Take *take, TrackKind kind);
void track_close(Track *track);

/* The value at a time no earlier than the last: [x, y, z], a unit up, or [yaw, pitch] with a yaw that runs on past a
 * full turn. False, with `value` as it was, when there are no keys. */
bool track_sample(Track *track, double time, double *value);

/* A line's `up` as a track gives it. */
vec3s track_unit_up(const double up[3]);

/* How fast the value changes, a second, at the time last sampled. */
vec3s track_rate(const Track *track);
