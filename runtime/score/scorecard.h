/* The scores of several modes over the same takes, and the limits that they are held to. */
#pragma once

#include "score/score.h"

#define SCORECARD_MAX_MODES 16

/* One mode's results. */
typedef struct ModeScore {
    const char *mode;              /* the one asked for, or null for the take's or the scripts' own */
    char label[MCAM_MAX_NAME + 1]; /* empty until a frame was played */
    Score *score;
    uint64_t frames, overruled_frames; /* in all, and those in which a request put another mode in its place */
} ModeScore;

typedef struct Scorecard {
    double fps;
    size_t worst;                                                     /* how many moments to list for each mode */
    const char *tag;                                                  /* of the NPCs to count on screen, or null */
    double least[METRIC_COUNT_WITH_TAG], most[METRIC_COUNT_WITH_TAG]; /* infinite where there is no limit */
    ModeScore columns[SCORECARD_MAX_MODES];
    size_t column_count;
    char **take_names; /* of those played, by Moment.take */
    uint32_t take_count;
} Scorecard;

static inline ScoreMetric scorecard_metric_count(const Scorecard *card)
{
    return card->tag ? METRIC_COUNT_WITH_TAG : METRIC_COUNT;
}

/* Rounded to a millionth, as the JSON gives it, so that a limit copied from there passes. */
static inline double scorecard_value(const ModeScore *column, ScoreMetric metric)
{
    return round(score_metric(column->score, metric) * 1e6) / 1e6;
}

static inline bool scorecard_breaks_limit(const Scorecard *card, ScoreMetric metric, double value)
{
    return value > card->most[metric] || value < card->least[metric];
}
