#include "cli/check/compare.h"

#include <math.h>

typedef struct MeasureInfo {
    const char *what;
    const char *unit; /* null where the amount means nothing */
    double tolerance; /* between frame rates */
} MeasureInfo;

static const MeasureInfo measure_infos[MEASURE_COUNT] = {
    {"the eye", " m", 0.03},
    {"the eye", " m", 0.03},
    {"the eye", " m", 0.03},
    {"the eye", " m", 0.03},
    {"the eye", " m", 0.03},
    {"the yaw", " degrees", 0.5},
    {"the pitch", " degrees", 0.5},
    {"the roll", " degrees", 0.5},
    {"the fov", " degrees", 0.5},
    {"the time scale", "", 0.05},
    {"a channel", "", 0.05},
    {"the count of emitted events", "", INFINITY}, /* a script may well emit one in each frame */
    {"its answer", NULL, INFINITY},
};

/* At one rate, only rounding may differ. */
static const double rounding = 1e-3;

/* A script that sums a changing input by dt is right, yet is a little off at any rate. So between rates a measure may
 * also differ by this share of how far it ranges. */
static const double fraction_of_range = 0.02;

typedef struct Difference {
    Measure measure;
    double amount, time;
    double excess; /* the amount over what is tolerated; more than 1 counts */
} Difference;

static double between(Measure measure, const CheckSample *from, const CheckSample *to)
{
    const double difference = to->values[measure] - from->values[measure];
    return measure == MEASURE_YAW || measure == MEASURE_ROLL ? remainder(difference, 360) : difference;
}

static int last_frame(const CheckRun *run)
{
    return SCENARIO_TICKS * run->fps / SCENARIO_TICKS_PER_SECOND;
}

/* How far a sample lies outside all that `other` did within `reach` frames of `centre`. */
static double distance_outside(Measure measure, const CheckSample *sample, const CheckRun *other, int centre, int reach)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (int i = centre > reach ? centre - reach : 0; i <= centre + reach && i <= last_frame(other); i++) {
        low = fmin(low, between(measure, sample, &other->samples[i]));
        high = fmax(high, between(measure, sample, &other->samples[i]));
    }
    return fmax(0, fmax(low, -high));
}

static double range_of(Measure measure, const CheckRun *run)
{
    double low = 0;
    double high = 0;
    for (int i = 1; i <= last_frame(run); i++) {
        low = fmin(low, between(measure, &run->samples[0], &run->samples[i]));
        high = fmax(high, between(measure, &run->samples[0], &run->samples[i]));
    }
    return high - low;
}

static char *compare(const CheckRun *first, const CheckRun *second, bool is_exact)
{
    const int ratio = second->fps / first->fps;
    const int reach = is_exact ? 0 : 2 * ratio;
    /* A sequence sets the look from the frame on which it ends, so rates are compared only until both have begun one.
     */
    const double until = is_exact ? INFINITY : fmax(first->sequence_start, second->sequence_start);
    Difference worst = {.excess = 1};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const double range = fmin(range_of(measure, first), range_of(measure, second));
        const double tolerance = is_exact ? rounding : measure_infos[measure].tolerance + fraction_of_range * range;
        for (int i = 0; i <= last_frame(first) && (double)i / first->fps < until; i++) {
            const double amount = distance_outside(measure, &first->samples[i], second, i * ratio, reach);
            const double excess = amount / tolerance;
            if (excess > worst.excess) {
                worst = (Difference){measure, amount, (double)i / first->fps, excess};
            }
        }
    }
    const MeasureInfo *info = &measure_infos[worst.measure];
    if (worst.excess <= 1) {
        return NULL;
    }
    return info->unit ? must_format("%s differs by %.3g%s at %.1f s", info->what, worst.amount, info->unit, worst.time)
                      : must_format("%s differs at %.1f s", info->what, worst.time);
}

char *compare_rates(const CheckRun *slow, const CheckRun *fast)
{
    return compare(slow, fast, false);
}

char *compare_exactly(const CheckRun *first, const CheckRun *second)
{
    return compare(first, second, true);
}
