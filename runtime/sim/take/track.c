#include "sim/take/track.h"

#define HALF_TURN_SLACK 1e-3 /* degrees */

/* The level direction of the take's first look, in the world. */
static vec3s first_ahead(const Take *take)
{
    Track track;
    double look[2] = {0};
    track_open(&track, take, TRACK_LOOK);
    track_sample(&track, 0, look);
    track_close(&track);
    const Upright space = upright_along(take->header.up);
    return upright_out(&space, ahead_of((float)remainder(look[0], 360)));
}

void track_open(Track *track, const Take *take, TrackKind kind)
{
    static const char *const keys[] = {"\"look\"", "\"at\"", "\"up\""};
    *track = (Track){.kind = kind};
    take_cursor_open(&track->cursor, take, keys[kind]);
    if (kind == TRACK_UP && take_has_up(take)) {
        track->ahead = first_ahead(take);
    }
}

void track_close(Track *track)
{
    take_cursor_close(&track->cursor);
}

/* Half a turn is as short either way. A take that was turned to another up has had an angle added to its yaws, and the
 * rounding of that must not choose, so there it goes the way that it is written. */
static TrackKey look_key(Track *track, const TakeLine *line)
{
    const double last_yaw = track->has_last ? track->last.value[0] : 0;
    const double written = line->look[0] - track->written_yaw;
    const bool is_tie =
        track->has_last && take_has_up(track->cursor.take) && fabs(fabs(written) - 180) < HALF_TURN_SLACK;
    const double yaw = is_tie ? last_yaw + written : line->look[0] + 360 * nearbyint((last_yaw - line->look[0]) / 360);
    track->written_yaw = line->look[0];
    return (TrackKey){.time = line->time, .value = {yaw, fmin(fmax(line->look[1], -TAKE_MAX_PITCH), TAKE_MAX_PITCH)}};
}

vec3s track_unit_up(const double up[3])
{
    /* Scaled first, so that no length overflows or underflows. */
    const double largest = fmax(fabs(up[0]), fmax(fabs(up[1]), fabs(up[2])));
    const double x = up[0] / largest;
    const double y = up[1] / largest;
    const double z = up[2] / largest;
    const double length = sqrt(x * x + y * y + z * z);
    return vec3_make((float)(x / length), (float)(y / length), (float)(z / length));
}

static vec3s vector_of(const TrackKey *key)
{
    return vec3_make((float)key->value[0], (float)key->value[1], (float)key->value[2]);
}

/* A vector after some of the turn from the last `up` key to the next. Between opposite keys the subject rolls over
 * about the way that it first looked, which stays true when the whole take is turned. */
static vec3s turned_with_up(const Track *track, vec3s vector, double fraction)
{
    const vec3s from = vector_of(&track->last);
    const vec3s to = vector_of(&track->next);
    return glms_vec3_eqv(from, to) ? vector
                                   : turned_partly(quat_between(from, to, track->ahead), (float)fraction, vector);
}

static bool find_next(Track *track)
{
    if (track->kind == TRACK_UP && !take_has_up(track->cursor.take)) {
        return false;
    }
    while (!track->has_next) {
        const TakeLine *line = take_cursor_next(&track->cursor);
        if (!line) {
            return false;
        }
        if (track->kind == TRACK_LOOK && line->has_look) {
            track->next = look_key(track, line);
            track->has_next = true;
        } else if (track->kind == TRACK_AT && line->has_at) {
            track->next = (TrackKey){line->time, {line->at[0], line->at[1], line->at[2]}, line->teleport};
            track->has_next = true;
        } else if (track->kind == TRACK_UP && line->has_up) {
            const vec3s up = track_unit_up(line->up);
            track->next = (TrackKey){line->time, {up.x, up.y, up.z}, line->teleport};
            track->has_next = true;
        }
    }
    return true;
}

static bool is_between_keys(const Track *track)
{
    return track->has_last && track->has_next && !track->next.teleport;
}

bool track_sample(Track *track, double time, double *value)
{
    while (find_next(track) && track->next.time <= time + SAME_TIME) {
        track->teleported = track->teleported || track->next.teleport;
        if (track->kind == TRACK_UP && track->has_last) {
            track->ahead = turned_with_up(track, track->ahead, 1);
        }
        track->last = track->next;
        track->has_last = true;
        track->has_next = false;
    }
    if (!track->has_last && !track->has_next) {
        return false;
    }
    const TrackKey *held = track->has_last ? &track->last : &track->next;
    const bool blends = is_between_keys(track) && time > held->time;
    const double fraction = blends ? (time - held->time) / (track->next.time - held->time) : 0;
    if (track->kind == TRACK_UP && blends) {
        const vec3s up = turned_with_up(track, vector_of(held), fraction);
        value[0] = up.x;
        value[1] = up.y;
        value[2] = up.z;
        return true;
    }
    for (size_t i = 0; i < (track->kind == TRACK_LOOK ? 2U : 3U); i++) {
        value[i] = held->value[i] + (track->next.value[i] - held->value[i]) * fraction;
    }
    return true;
}

vec3s track_rate(const Track *track)
{
    vec3s rate = glms_vec3_zero();
    for (size_t i = 0; i < 3 && is_between_keys(track); i++) {
        rate.raw[i] = (float)((track->next.value[i] - track->last.value[i]) / (track->next.time - track->last.time));
    }
    return rate;
}
