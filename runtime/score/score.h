/* How well a camera did, worked out frame by frame. The metrics are defined in docs/scoring.md. */
#pragma once

#include "score/moments.h"
#include "score/scenery.h"

/* Speeds of the eye in the control frame, m/s. */
#define SCORE_POP_SPEED 12.0
#define SCORE_LURCH_SPEED 6.0

typedef enum ScoreMetric {
    METRIC_CLIPPED,
    METRIC_TUNNELS,
    METRIC_POPS_PER_MIN,
    METRIC_WORST_POP,
    METRIC_LURCHES_PER_MIN,
    METRIC_HIDDEN_PCT,
    METRIC_LONGEST_HIDDEN,
    METRIC_OFFSCREEN_PCT,
    METRIC_PUMPING,
    METRIC_MEAN_DISTANCE,
    METRIC_SWEEPS_PER_FRAME,
    METRIC_ARM_POPS_PER_MIN,
    METRIC_ROUGHNESS,
    METRIC_JOLTS_PER_MIN,
    METRIC_STUTTER_PCT,
    METRIC_LOST_PCT,
    METRIC_TILTED_PCT,
    METRIC_FEET_PCT,
    METRIC_COUNT,

    /* These mean something only after score_add_tagged. */
    METRIC_TAGGED_PCT = METRIC_COUNT,
    METRIC_TAGGED_NEAR_PCT,
    METRIC_COUNT_WITH_TAG
} ScoreMetric;

typedef struct MetricInfo {
    const char *key;
    int decimals; /* worth showing; 0 for a count */
    const char *meaning;
} MetricInfo;

const MetricInfo *score_metric_info(ScoreMetric metric);

/* What one frame measured, for plots. */
typedef struct ScoreSample {
    double distance;  /* from eye to pivot */
    double speed;     /* of the eye in the control frame; 0 on a cut */
    bool has_trouble; /* so the moments may have changed */
} ScoreSample;

typedef struct Score Score;

Score *score_create(void);
void score_destroy(Score *score);

/* The frame must be the last that its game made. A take has one scenery throughout. */
ScoreSample score_add_frame(Score *score, Scenery *scenery, const Frame *frame);

/* Call in each frame for each NPC that has the tag which was asked about. */
void score_add_tagged(Score *score, const Frame *frame, const Pawn *npc);

/* The next frame is the first of another take. */
void score_end_take(Score *score);

/* These may be read at any time, and count runs that are still going on. */
double score_metric(const Score *score, ScoreMetric metric);
double score_seconds(const Score *score);

/* The moments that are worth a look, worst first. Free the result. */
Moment *score_moments(const Score *score, size_t *count);
