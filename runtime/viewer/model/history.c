#include "viewer/model/history.h"

#include <stdlib.h>

#include "core/value.h"
#include "viewer/list.h"

/* Smaller differences are not visible. */
static const float SAME_METRES = 0.002F;
static const float SAME_DEGREES = 0.01F;

static const float SAME_AS_GAME = 0.001F; /* metres between a replay's eye and its game's */

static void forget_events(History *history, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        memory_free(&must_allocator, history->events[i].event);
    }
    if (count > 0) {
        arrdeln(history->events, 0, count);
    }
}

static void add_events(History *history, const Frame *frame)
{
    enum { MOST_EVENTS = 16384 };
    forget_events(history, arrlenu(history->events) > MOST_EVENTS ? MOST_EVENTS / 4 : 0);
    for (uint32_t i = 0; i < frame->event_count; i++) {
        arrput(history->events, ((PastEvent){frame->time, value_copy(&must_allocator, &frame->events[i])}));
    }
}

void history_add(History *history, Scenery *scenery, const Frame *frame)
{
    if (arrlenu(history->samples) > 0 && frame->time <= arrlast(history->samples).time) {
        return;
    }
    if (!history->score) {
        history->score = score_create();
    }
    const ScoreSample scored = score_add_frame(history->score, scenery, frame);
    const vec3s eye = vec3_from_public(frame->view.eye);
    const vec3s unaimed_eye = history->samples ? arrlast(history->samples).unaimed_eye : glms_vec3_fill(NAN);
    PlotSample sample = {
        .time = frame->time,
        .eye = frame_unshifted(frame, eye),
        .real_eye = frame_unshifted(frame, frame->has_real_eye ? frame->real_eye : eye),
        .unaimed_eye = frame_is_aiming(frame) ? unaimed_eye : transform_to_local(view_control_frame(&frame->view), eye),
        .values = {(float)scored.distance, (float)scored.speed, frame->view.fov,
                   frame->has_real_eye ? frame_departure(frame) : NAN},
        .cut = frame->view.cut,
    };
    for (PlotValue plot = PLOT_CHOSEN; plot < PLOT_COUNT; plot++) {
        sample.values[plot] = NAN;
    }
    arrput(history->samples, sample);
    add_events(history, frame);
    history->has_departed = history->has_departed || frame_departure(frame) > SAME_AS_GAME;
    history->moments_current = history->moments_current && !scored.has_trouble;
}

void history_clear(History *history)
{
    arrfree(history->samples);
    forget_events(history, arrlenu(history->events));
    arrfree(history->events);
    if (history->score) {
        score_destroy(history->score);
    }
    free(history->moments);
    *history = (History){0};
}

void history_list_moments(History *history)
{
    if (history->score && !history->moments_current) {
        free(history->moments);
        history->moments = score_moments(history->score, &history->moment_count);
        history->moments_current = true;
    }
}

size_t samples_find(const PlotSample *samples, double time)
{
    size_t low = 0;
    size_t high = arrlenu(samples);
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (samples[middle].time < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool samples_differ(const PlotSample *some, const PlotSample *others)
{
    for (size_t i = 0; i < arrlenu(some) && i < arrlenu(others); i++) {
        if (glms_vec3_distance(some[i].eye, others[i].eye) > SAME_METRES ||
            fabsf(some[i].values[PLOT_FOV] - others[i].values[PLOT_FOV]) > SAME_DEGREES) {
            return true;
        }
    }
    return false;
}
