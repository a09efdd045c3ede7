/* What every case shares: the options, the report, and ways of timing. */
#pragma once

#include "core/message.h"
#include "mooncam/mooncam.h"
#include "peer.h"
#include "sim/fault.h"

#define PLAYGROUND SOURCE_FOLDER "/samples/levels/playground.lua"

typedef struct Bench {
    bool json;
    bool quick;
    const Peer *peer;      /* null when there is none */
    const char *case_name; /* of the case that is running */
    bool answers_differ;
} Bench;

typedef enum Bound { BOUND_NONE, BOUND_AT_LEAST, BOUND_AT_MOST } Bound;

/* A number beside a row's times, and its target. It is left out when it has no key or is NaN. */
typedef struct Metric {
    const char *key;
    double value;
    Bound bound;
    double target;
} Metric;

typedef struct Row {
    const char *level;
    double ours_ns;
    double peer_ns; /* 0 when the peer took no part */
    Metric metrics[5];
} Row;

void report(const Bench *bench, const Row *row);

/* How many times as fast as the peer; NaN with none. */
Metric speedup(double ours_ns, double peer_ns, Bound bound, double target);

/* Says why on standard error, and exits with status 2. */
PRINTF_LIKE(1) _Noreturn void fail(const char *format, ...);

/* Fails unless the call succeeded. */
void must(const mcam_runtime *runtime, mcam_status status);

/* What a runtime has asked of its allocator. */
typedef struct Usage {
    size_t bytes;
    size_t calls;
} Usage;

/* Defaults, but with reloading off, an error in a script fatal, and allocations counted in `usage` if given. */
mcam_runtime_def runtime_def(Usage *usage);
mcam_runtime *runtime_from(mcam_runtime_def def);

/* This thread's CPU time. Reading it is too slow to time one frame, so that is done by the clock. */
double cpu_ns(void);
double clock_ns(void);
void sleep_until(double clock);

/* Sorts the values, and gives the one that a share of them, 0 to 1, lies below. */
double percentile(double *values, size_t count, double share);

/* One implementation to time: `run` does items `first` to `first + count - 1`. */
typedef struct Contender {
    void (*run)(void *context, size_t first, size_t count);
    void *context;
    double ns; /* the result, for one item */
} Contender;

/* Runs the contenders in turn, over all the items, pass after pass, and gives each its median CPU time. */
void time_contenders(const Bench *bench, Contender *contenders, size_t contender_count, size_t item_count,
                     size_t passes);

/* The same, an item at a time, after other work has filled every cache. It times a hundred items, evenly
 * spread, and runs those between untimed. */
void time_contenders_cold(const Bench *bench, Contender *contenders, size_t contender_count, size_t item_count);

/* A repeatable stream of numbers from `low` up to `high`. */
float random_between(uint64_t *state, float low, float high);
