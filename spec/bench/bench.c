#include "bench.h"

#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <time.h>

enum { COLD_ITEMS = 101, COLD_BYTES = 96 << 20 };

static bool is_shown(const Figure *figure)
{
    return figure->key && isfinite(figure->value);
}

static bool is_met(const Figure *figure)
{
    return figure->bound == BOUND_AT_LEAST ? figure->value >= figure->target : figure->value <= figure->target;
}

static void print_json(const Bench *bench, const Row *row)
{
    json_t *level = json_string(row->level);
    json_t *line = json_pack("{s:s, s:o, s:I, s:o}", "case", bench->case_name, "level",
                             level ? level : json_string("(not UTF-8)"), "ours_ns", (json_int_t)llround(row->ours_ns),
                             "peer_ns", row->peer_ns > 0 ? json_integer(llround(row->peer_ns)) : json_null());
    json_t *missed = json_array();
    for (const Figure *figure = row->figures; figure < row->figures + COUNT_OF(row->figures); figure++) {
        if (is_shown(figure)) {
            json_object_set_new(line, figure->key, json_real(figure->value));
        }
        if (is_shown(figure) && figure->bound != BOUND_NONE && !is_met(figure)) {
            json_array_append_new(missed, json_string(figure->key));
        }
    }
    json_object_set_new(line, "missed", missed);
    json_dumpf(line, stdout, JSON_COMPACT | JSON_REAL_PRECISION(4));
    json_decref(line);
}

static void print_time(const char *whose, double ns)
{
    if (ns >= 1e5) {
        printf("  %s %8.2f ms", whose, ns / 1e6);
    } else {
        printf("  %s %8.0f ns", whose, ns);
    }
}

static void print_text(const Bench *bench, const Row *row)
{
    printf("%-13s %-24s", bench->case_name, row->level);
    print_time("ours", row->ours_ns);
    if (row->peer_ns > 0) {
        print_time("Jolt", row->peer_ns);
    }
    for (const Figure *figure = row->figures; figure < row->figures + COUNT_OF(row->figures); figure++) {
        if (is_shown(figure)) {
            printf(figure->value < 1000 ? "  %s %.3g" : "  %s %.0f", figure->key, figure->value);
        }
        if (is_shown(figure) && figure->bound != BOUND_NONE) {
            printf(" (%s %g%s)", figure->bound == BOUND_AT_LEAST ? ">=" : "<=", figure->target,
                   is_met(figure) ? "" : ": MISSED");
        }
    }
}

void report(const Bench *bench, const Row *row)
{
    (bench->json ? print_json : print_text)(bench, row);
    putchar('\n');
    fflush(stdout);
}

Figure speedup(double ours_ns, double peer_ns, Bound bound, double target)
{
    return (Figure){"speedup", peer_ns > 0 ? peer_ns / ours_ns : NAN, bound, target};
}

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(2);
}

void must(const mcam_runtime *runtime, mcam_status status)
{
    if (status != MCAM_OK) {
        give_up("%s", mcam_last_error(runtime));
    }
}

static void *allocate_counting(void *user, void *block, size_t old_size, size_t new_size)
{
    Usage *usage = user;
    usage->bytes += new_size - (block ? old_size : 0);
    usage->calls++;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

/* A camera that has fallen back on another mode would give a figure for the wrong work. */
static void give_up_on_error(void *user, mcam_log_level level, const char *message)
{
    (void)user;
    if (level == MCAM_LOG_ERROR) {
        give_up("%s", message);
    }
}

mcam_runtime_def runtime_def(Usage *usage)
{
    mcam_runtime_def def = mcam_default_runtime_def();
    def.reload = false;
    def.log = give_up_on_error;
    /* The deadline is still checked, but a busy machine does not trip it. */
    def.max_call_seconds = 10;
    if (usage) {
        def.allocate = allocate_counting;
        def.allocate_user = usage;
    }
    return def;
}

mcam_runtime *runtime_from(mcam_runtime_def def)
{
    mcam_runtime *runtime = NULL;
    if (mcam_create_runtime(&def, &runtime) != MCAM_OK) {
        give_up("a runtime could not be made");
    }
    return runtime;
}

static double read_clock(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

double cpu_ns(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double clock_ns(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

void sleep_until(double clock)
{
    const struct timespec time = {(time_t)(clock / 1e9), (long)fmod(clock, 1e9)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
}

static int compare_doubles(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

double percentile(double *values, size_t count, double share)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return values[lround(share * (double)(count - 1))];
}

static void take_medians(Side *sides, size_t side_count, double *times, size_t passes)
{
    for (size_t side = 0; side < side_count; side++) {
        sides[side].ns = percentile(&times[side * passes], passes, 0.5);
    }
}

void race(const Bench *bench, Side *sides, size_t side_count, size_t item_count, size_t passes)
{
    passes = bench->quick ? 1 : passes;
    double *times = must_allocate(side_count * passes, sizeof *times);
    for (size_t pass = 0; pass < passes; pass++) {
        for (size_t side = 0; side < side_count; side++) {
            const double start = cpu_ns();
            sides[side].run(sides[side].context, 0, item_count);
            times[side * passes + pass] = (cpu_ns() - start) / (double)item_count;
        }
    }
    take_medians(sides, side_count, times, passes);
    free(times);
}

static void fill_caches(volatile unsigned char *bytes)
{
    for (size_t i = 0; i < COLD_BYTES; i += CACHE_LINE) {
        bytes[i]++;
    }
}

void race_cold(const Bench *bench, Side *sides, size_t side_count, size_t item_count)
{
    const size_t passes = bench->quick ? 1 : COLD_ITEMS;
    double *times = must_allocate(side_count * passes, sizeof *times);
    unsigned char *bytes = must_allocate(COLD_BYTES, 1);
    for (size_t pass = 0; pass < passes; pass++) {
        for (size_t side = 0; side < side_count; side++) {
            fill_caches(bytes);
            clock_ns(); /* so that the clock's own code is not among what is cold */
            const double start = clock_ns();
            sides[side].run(sides[side].context, pass % item_count, 1);
            times[side * passes + pass] = clock_ns() - start;
        }
    }
    take_medians(sides, side_count, times, passes);
    free(bytes);
    free(times);
}

float random_between(uint64_t *state, float low, float high)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(*state >> 40U) / (float)(1U << 24U);
}
