#include "bench.h"

#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <time.h>

#include "collide/precise.h"

enum { COLD_ITEMS = 100, COLD_BYTES = 96 << 20 };

static bool is_shown(const Metric *metric)
{
    return metric->key && isfinite(metric->value);
}

static bool is_met(const Metric *metric)
{
    return metric->bound == BOUND_AT_LEAST ? metric->value >= metric->target : metric->value <= metric->target;
}

static void print_json(const Bench *bench, const Row *row)
{
    json_t *level = json_string(row->level);
    json_t *line = json_pack("{s:s, s:o, s:I, s:o}", "case", bench->case_name, "level",
                             level ? level : json_string("(not UTF-8)"), "ours_ns", (json_int_t)llround(row->ours_ns),
                             "peer_ns", row->peer_ns > 0 ? json_integer(llround(row->peer_ns)) : json_null());
    json_t *missed = json_array();
    for (const Metric *metric = row->metrics; metric < row->metrics + COUNT_OF(row->metrics); metric++) {
        if (is_shown(metric)) {
            json_object_set_new(line, metric->key, json_real(metric->value));
        }
        if (is_shown(metric) && metric->bound != BOUND_NONE && !is_met(metric)) {
            json_array_append_new(missed, json_string(metric->key));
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
    for (const Metric *metric = row->metrics; metric < row->metrics + COUNT_OF(row->metrics); metric++) {
        if (is_shown(metric)) {
            printf(metric->value < 1000 ? "  %s %.3g" : "  %s %.0f", metric->key, metric->value);
        }
        if (is_shown(metric) && metric->bound != BOUND_NONE) {
            printf(" (%s %g%s)", metric->bound == BOUND_AT_LEAST ? ">=" : "<=", metric->target,
                   is_met(metric) ? "" : ": MISSED");
        }
    }
}

void report(const Bench *bench, const Row *row)
{
    (bench->json ? print_json : print_text)(bench, row);
    putchar('\n');
    fflush(stdout);
}

Metric speedup(double ours_ns, double peer_ns, Bound bound, double target)
{
    return (Metric){"speedup", peer_ns > 0 ? peer_ns / ours_ns : NAN, bound, target};
}

void fail(const char *format, ...)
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
        fail("%s", mcam_last_error(runtime));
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

/* A camera that has fallen back on another mode would give a time for the wrong work. */
static void give_up_on_error(void *user, mcam_log_level level, const char *message)
{
    (void)user;
    if (level == MCAM_LOG_ERROR) {
        fail("%s", message);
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
        fail("a runtime could not be made");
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

static void take_medians(Contender *contenders, size_t contender_count, double *times, size_t passes)
{
    for (size_t contender = 0; contender < contender_count; contender++) {
        contenders[contender].ns = percentile(&times[contender * passes], passes, 0.5);
    }
}

void time_contenders(const Bench *bench, Contender *contenders, size_t contender_count, size_t item_count,
                     size_t passes)
{
    passes = bench->quick ? 1 : passes;
    double *times = must_allocate(contender_count * passes, sizeof *times);
    for (size_t pass = 0; pass < passes; pass++) {
        for (size_t contender = 0; contender < contender_count; contender++) {
            const double start = cpu_ns();
            contenders[contender].run(contenders[contender].context, 0, item_count);
            times[contender * passes + pass] = (cpu_ns() - start) / (double)item_count;
        }
    }
    take_medians(contenders, contender_count, times, passes);
    free(times);
}

static void fill_caches(volatile unsigned char *bytes)
{
    for (size_t i = 0; i < COLD_BYTES; i += CACHE_LINE) {
        bytes[i]++;
    }
}

/* spec/bench/footprint counts what is touched inside this function, which it finds by name. */
NEVER_INLINE static double time_cold_item(const Contender *contender, size_t item)
{
    const double start = clock_ns();
    contender->run(contender->context, item, 1);
    return clock_ns() - start;
}

/* Not the median, since a camera may look ahead in only every second frame. The ends hold the system's interrupts. */
static double trimmed_mean(double *values, size_t count)
{
    const size_t trimmed = count / 20;
    double sum = 0;
    qsort(values, count, sizeof *values, compare_doubles);
    for (size_t i = trimmed; i < count - trimmed; i++) {
        sum += values[i];
    }
    return sum / (double)(count - 2 * trimmed);
}

void time_contenders_cold(const Bench *bench, Contender *contenders, size_t contender_count, size_t item_count)
{
    const size_t wanted = bench->quick ? 2 : COLD_ITEMS;
    const size_t passes = wanted < item_count ? wanted : item_count;
    const size_t stride = (item_count / passes - 1) | 1U; /* odd, so that odd and even frames take turns */
    double *times = must_allocate(contender_count * passes, sizeof *times);
    unsigned char *bytes = must_allocate(COLD_BYTES, 1);
    for (size_t pass = 0; pass < passes; pass++) {
        for (size_t i = 0; i < contender_count; i++) {
            contenders[i].run(contenders[i].context, pass * stride, stride - 1);
            fill_caches(bytes);
            clock_ns(); /* so that the clock's own code is not among what is cold */
            times[i * passes + pass] = time_cold_item(&contenders[i], (pass + 1) * stride - 1);
        }
    }
    for (size_t i = 0; i < contender_count; i++) {
        contenders[i].ns = trimmed_mean(&times[i * passes], passes);
    }
    free(bytes);
    free(times);
}

float random_between(uint64_t *state, float low, float high)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(*state >> 40U) / (float)(1U << 24U);
}
