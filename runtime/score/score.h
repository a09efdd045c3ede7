/* How well a camera did, worked out frame by frame. The metrics are defined in docs/scoring.md. */
#pragma once

#include "score/geometry.h"
#include "sim/game/game.h"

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
    METRIC_ROUGHNESS,
    METRIC_JOLTS_PER_MIN,
    METRIC_STUTTER_PCT,
    METRIC_LOST_PCT,
    METRIC_TILTED_PCT,
    METRIC_FEET_PCT,
    METRIC_COUNT
} ScoreMetric;

typedef struct MetricInfo {
    const char *key;
    int decimals; /* worth showing; 0 for a count */
    const char *meaning;
} MetricInfo;

const MetricInfo *score_metric_info(ScoreMetric metric);

typedef enum Trouble {
    TROUBLE_TUNNEL,
    TROUBLE_CLIPPED,
    TROUBLE_POP,
    TROUBLE_HIDDEN,
    TROUBLE_OFFSCREEN,
    TROUBLE_LURCH,
    TROUBLE_COUNT
} Trouble;

/* "tunnel", "clipped", "pop", "hidden", "offscreen" or "lurch". */
const char *trouble_name(Trouble trouble);

/* A run of frames with one kind of trouble. */
typedef struct Moment {
    Trouble trouble;
    uint32_t take; /* counted from 0 */
    double time;   /* of its first frame */
    double end;    /* of its last */
    double size;   /* frames for a tunnel or a clip, metres for a pop or a lurch, else seconds */
    vec3s subject; /* the feet, in its first frame */
    vec3s eye;
} Moment;

enum { MOMENT_TEXT_SIZE = 64 };

/* Writes such as "pop of 1.20 m", and returns `text`. */
const char *moment_describe(const Moment *moment, char text[MOMENT_TEXT_SIZE]);

/* What one frame measured, for plots. */
typedef struct ScoreSample {
    double distance; /* from eye to pivot */
    double speed;    /* of the eye in the control frame; 0 on a cut */
    bool troubles[TROUBLE_COUNT];
} ScoreSample;

typedef struct Score Score;

Score *score_create(void);
void score_destroy(Score *score);

/* Call while the level is posed for that frame, as it is after game_advance. A take has one scenery throughout. */
ScoreSample score_add_frame(Score *score, const Scenery *scenery, const Frame *frame);

/* The next frame is the first of another take. */
void score_end_take(Score *score);

/* These may be read at any time, and count runs that are still going on. */
double score_metric(const Score *score, ScoreMetric metric);
double score_seconds(const Score *score);

/* Every moment, worst first. A lurch that grew into a pop is listed as the pop. Free the result. */
Moment *score_moments(const Score *score, size_t *count);
