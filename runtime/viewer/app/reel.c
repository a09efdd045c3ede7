#include "viewer/app/reel.h"

#include <stdlib.h>

#include "viewer/app/list.h"

/* Less than these cannot be seen. */
static const float SAME_METRES = 0.002F;
static const float SAME_DEGREES = 0.01F;

void reel_add(Reel *reel, const Scenery *scenery, const Frame *frame)
{
    if (arrlenu(reel->samples) > 0 && frame->time <= arrlast(reel->samples).time) {
        return;
    }
    if (!reel->score) {
        reel->score = score_create();
    }
    const ScoreSample scored = score_add_frame(reel->score, scenery, frame);
    const PlotSample sample = {
        .time = frame->time,
        .eye = vec3_from_public(frame->view.eye),
        .measures = {(float)scored.distance, (float)scored.speed, frame->view.fov},
        .cut = frame->view.cut,
    };
    arrput(reel->samples, sample);
    for (Trouble trouble = 0; trouble < TROUBLE_COUNT; trouble++) {
        reel->listed &= !scored.troubles[trouble];
    }
}

void reel_clear(Reel *reel)
{
    arrfree(reel->samples);
    if (reel->score) {
        score_destroy(reel->score);
    }
    free(reel->moments);
    *reel = (Reel){0};
}

void reel_list_moments(Reel *reel)
{
    if (reel->score && !reel->listed) {
        free(reel->moments);
        reel->moments = score_moments(reel->score, &reel->moment_count);
        reel->listed = true;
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
            fabsf(some[i].measures[MEASURE_FOV] - others[i].measures[MEASURE_FOV]) > SAME_DEGREES) {
            return true;
        }
    }
    return false;
}
