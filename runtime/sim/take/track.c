#include "sim/take/track.h"

void track_open(Track *track, const Take *take, TrackKind kind)
{
    *track = (Track){.kind = kind};
    take_cursor_open(&track->cursor, take, kind == TRACK_LOOK ? "\"look\"" : "\"at\"");
}

void track_close(Track *track)
{
    take_cursor_close(&track->cursor);
}

static TrackKey look_key(const Track *track, const TakeLine *line)
{
    const double last_yaw = track->has_last ? track->last.value[0] : 0;
    const double yaw = line->look[0] + 360 * nearbyint((last_yaw - line->look[0]) / 360);
    return (TrackKey){.time = line->time, .value = {yaw, fmin(fmax(line->look[1], -TAKE_MAX_PITCH), TAKE_MAX_PITCH)}};
}

static bool find_next(Track *track)
{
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
