/* What one camera did through a run, for plots, trails and the timeline's marks. */
#pragma once

#include "score/score.h"

typedef enum PlotValue { MEASURE_ARM, MEASURE_SPEED, MEASURE_FOV, MEASURE_COUNT } PlotValue;

typedef struct PlotSample {
    double time;
    vec3s eye;
    float measures[MEASURE_COUNT]; /* metres from pivot to eye, m/s in the control frame, degrees */
    bool cut;
} PlotSample;

typedef struct Reel {
    PlotSample *samples; /* an stb_ds array, in time order */
    Score *score;        /* null until the first frame */
    Moment *moments;     /* worst first, as of the last reel_list_moments */
    size_t moment_count;
    bool listed;
} Reel;

/* A frame no later than the last is passed over, so a stretch that is played again counts once. */
void reel_add(Reel *reel, const Scenery *scenery, const Frame *frame);

/* Frees its memory, which leaves it empty. */
void reel_clear(Reel *reel);

void reel_list_moments(Reel *reel);

/* The index of the first sample at or after a time, or their count. */
size_t samples_find(const PlotSample *samples, double time);

/* Whether the eye and the lens differ anywhere that both have samples. */
bool samples_differ(const PlotSample *some, const PlotSample *others);
