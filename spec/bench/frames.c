/* The cases that measure whole camera frames along a walk. */
#include <stdlib.h>

#include "cases.h"
#include "sweeps.h"
#include "walk.h"

enum { PASSES = 21, SPREAD_PASSES = 7, CAMERA_PASSES = 9 };

/* The point of the subject's capsule, shrunk by the first feeler and its push-out, that is nearest the aim line. */
static vec3s find_safe_point(vec3s feet, const mcam_view *view)
{
    const float room = 0.3F - 0.14F - 0.02F;
    const vec3s centre = vec3_raised(feet, 0.9F);
    const vec3s eye = vec3_from_public(view->eye);
    const vec3s forward = vec3_from_public(view->forward);
    const vec3s on_line = vec3_along(eye, forward, glms_vec3_dot(glms_vec3_sub(centre, eye), forward));
    return vec3_move_toward(vec3_raised(centre, glm_clamp(on_line.y - centre.y, -0.6F, 0.6F)), on_line, room);
}

/* The feelers that third_person sweeps on a walk. In an empty world its eye is the wanted one. */
static Queries feelers_along(const Walk *walk)
{
    const Queries queries = {stock_feelers_kind(), must_allocate(walk->count, sizeof(Query)), walk->count};
    mcam_runtime *empty = runtime_from(runtime_def(NULL));
    const Follower follower = follower_make(empty, walk, "third_person");
    for (size_t i = 0; i < walk->count; i++) {
        const mcam_view *view = follower_update(&follower, i);
        const vec3s safe = find_safe_point(vec3_from_public(walk->frames[i].position), view);
        queries.items[i] = stock_feelers(safe, glms_vec3_sub(vec3_from_public(view->eye), safe));
    }
    mcam_destroy_runtime(empty);
    return queries;
}

static double spread_of(double *times, size_t count)
{
    return percentile(times, count, 0.999) / percentile(times, count, 0.5);
}

/* Times each frame of a new runtime's second walk. */
static void time_frames(const Bench *bench, const Arena *arena, const Walk *walk, const char *mode, double *times)
{
    Arena *copy = arena_copy(arena, MCAM_SIMD_BEST);
    Follower follower = follower_make(copy->runtime, walk, mode);
    follower_run(&follower, 0, walk->count);
    for (size_t frame = 0; frame < walk->count; frame++) {
        const double start = clock_ns();
        follower_run(&follower, frame, 1);
        times[frame] = clock_ns() - start;
    }
    arena_destroy(bench, copy);
}

/* The 99.9th percentile of a frame's time over its median. Every new runtime does the same work in the same frame, its
 * collector's included, so a frame's middle time over several leaves out the system's interrupts and nothing else. */
static void measure_spread(const Bench *bench, const Arena *arena, const Walk *walk, const char *mode,
                           Metric metrics[2])
{
    const size_t count = walk->count;
    const size_t passes = bench->quick ? 1 : SPREAD_PASSES;
    double *times = must_allocate((passes + 1) * count, sizeof *times);
    double *middles = &times[passes * count];
    double samples[SPREAD_PASSES];
    for (size_t pass = 0; pass < passes; pass++) {
        time_frames(bench, arena, walk, mode, &times[pass * count]);
    }
    for (size_t frame = 0; frame < count; frame++) {
        for (size_t pass = 0; pass < passes; pass++) {
            samples[pass] = times[pass * count + frame];
        }
        middles[frame] = percentile(samples, passes, 0.5);
    }
    for (size_t pass = 0; pass < passes; pass++) {
        samples[pass] = spread_of(&times[pass * count], count);
    }
    metrics[0] = (Metric){"p999_over_median", spread_of(middles, count), BOUND_AT_MOST, 10};
    metrics[1] = (Metric){.key = "with_interrupts", .value = percentile(samples, passes, 0.5)};
    free(times);
}

/* Over one more walk, by a camera that has already made one. */
static Metric count_allocator_calls(const Arena *arena, Follower *follower)
{
    const size_t before = arena->usage.calls;
    follower_run(follower, 0, follower->walk->count);
    return (Metric){"allocator_calls", (double)(arena->usage.calls - before), BOUND_AT_MOST, 0};
}

static void follower_destroy(const Follower *follower)
{
    must(follower->runtime, mcam_destroy_camera(follower->runtime, follower->camera));
}

/* `target` is times as fast as the peer's seven feelers, or 0 for none. */
static void measure_mode(Bench *bench, Arena *arena, Condition condition, const char *mode, double target)
{
    const Walk walk = walk_make(bench, arena);
    const Queries feelers = feelers_along(&walk);
    Arena *narrow = condition == CONDITION_SSE2 ? arena_copy(arena, MCAM_SIMD_SSE2) : NULL;
    Follower follower = follower_make((narrow ? narrow : arena)->runtime, &walk, mode);
    Sweeper sweepers[PEER_MESHES];
    Contender contenders[MAX_CONTENDERS] = {{.run = follower_run, .context = &follower}};
    const size_t peers = add_peer_contenders(bench, arena, &feelers, sweepers, &contenders[1]);
    time_contenders(bench, contenders, 1 + peers, walk.count, condition == CONDITION_COLD ? 1 : PASSES);
    if (condition == CONDITION_COLD) {
        time_contenders_cold(bench, contenders, 1 + peers, walk.count);
    }

    Row row = {.level = arena->name, .ours_ns = contenders[0].ns, .peer_ns = fastest(&contenders[1], peers)};
    row.metrics[0] = speedup(row.ours_ns, row.peer_ns, target > 0 ? BOUND_AT_LEAST : BOUND_NONE, target);
    if (condition == CONDITION_WARM) {
        row.metrics[1] = count_allocator_calls(arena, &follower);
        measure_spread(bench, arena, &walk, mode, &row.metrics[2]);
        row.metrics[4] = (Metric){.key = "walk_metres", .value = walk_length(&walk)};
    }
    report(bench, &row);

    for (size_t i = 0; i < peers; i++) {
        free(sweepers[i].fractions);
    }
    follower_destroy(&follower);
    if (narrow) {
        arena_destroy(bench, narrow);
    }
    free(feelers.items);
    free(walk.frames);
}

void measure_frame(Bench *bench, Arena *arena, Condition condition)
{
    measure_mode(bench, arena, condition, "third_person", condition == CONDITION_WARM ? 1.8 : 0);
}

void measure_follow(Bench *bench, Arena *arena, Condition condition)
{
    measure_mode(bench, arena, condition, "follow", condition == CONDITION_WARM ? 1 : 0.55);
}

void measure_triangles(Bench *bench)
{
    enum { SIZES = 3 };
    const uint32_t sizes[SIZES] = {10000, bench->quick ? 20000 : 1000000, bench->quick ? 40000 : 10000000};
    Arena *arenas[SIZES];
    double load_ns[SIZES];
    for (size_t i = 0; i < SIZES; i++) {
        const double start = cpu_ns();
        arenas[i] = arena_generate(sizes[i]);
        load_ns[i] = cpu_ns() - start;
    }
    const Walk walk = walk_make(bench, arenas[0]);
    Follower followers[SIZES];
    Contender contenders[SIZES];
    for (size_t i = 0; i < SIZES; i++) {
        followers[i] = follower_make(arenas[i]->runtime, &walk, "third_person");
        contenders[i] = (Contender){.run = follower_run, .context = &followers[i]};
    }
    time_contenders(bench, contenders, SIZES, walk.count, PASSES);
    for (size_t i = 0; i < SIZES; i++) {
        report(bench,
               &(Row){arenas[i]->name,
                      contenders[i].ns,
                      0,
                      {{"over_smallest", contenders[i].ns / contenders[0].ns, i == 1 ? BOUND_AT_MOST : BOUND_NONE, 2},
                       {.key = "load_seconds", .value = load_ns[i] / 1e9}}});
        arena_destroy(bench, arenas[i]);
    }
    free(walk.frames);
}

/* Cameras that share the walk between them, each on a stretch of its own. */
typedef struct CameraGroup {
    Follower *followers;
    size_t count;
    size_t frame;
} CameraGroup;

/* An item is one camera's update, and a count is whole frames of them. */
static void run_group(void *context, size_t first, size_t count)
{
    (void)first;
    CameraGroup *group = context;
    const Follower *followers = group->followers;
    for (size_t done = 0; done < count; done += group->count) {
        must(followers->runtime, mcam_update_runtime(followers->runtime));
        for (size_t i = 0; i < group->count; i++) {
            follower_update(&followers[i], group->frame + i * followers->walk->count / group->count);
        }
        group->frame++;
    }
}

void measure_cameras(Bench *bench)
{
    enum { SIZES = 4, MAX_CAMERAS = 1000 };
    const size_t counts[SIZES] = {1, 10, 100, MAX_CAMERAS};
    Arena *arenas[SIZES];
    for (size_t size = 0; size < SIZES; size++) {
        arenas[size] = arena_open(PLAYGROUND);
    }
    const Walk walk = walk_make(bench, arenas[0]);
    CameraGroup groups[SIZES];
    Contender contenders[SIZES];
    for (size_t size = 0; size < SIZES; size++) {
        groups[size] = (CameraGroup){must_allocate(counts[size], sizeof(Follower)), counts[size], 0};
        for (size_t i = 0; i < counts[size]; i++) {
            groups[size].followers[i] = follower_make(arenas[size]->runtime, &walk, "third_person");
        }
        contenders[size] = (Contender){.run = run_group, .context = &groups[size]};
        run_group(&groups[size], 0, counts[size]);
    }
    time_contenders(bench, contenders, SIZES, (size_t)(bench->quick ? 1 : 18) * MAX_CAMERAS, CAMERA_PASSES);
    for (size_t size = 0; size < SIZES; size++) {
        report(bench, &(Row){arenas[size]->name,
                             contenders[size].ns,
                             0,
                             {{.key = "cameras", .value = (double)counts[size]},
                              {.key = "over_one", .value = contenders[size].ns / contenders[0].ns}}});
        free(groups[size].followers);
        arena_destroy(bench, arenas[size]);
    }
    free(walk.frames);
}

typedef struct Copying {
    Follower from;
    mcam_camera_id to;
} Copying;

static void run_copies(void *context, size_t first, size_t count)
{
    const Copying *copying = context;
    for (size_t i = first; i < first + count; i++) {
        must(copying->from.runtime, mcam_copy_camera(copying->from.runtime, copying->from.camera, copying->to));
    }
}

void measure_copy(Bench *bench)
{
    Arena *arena = arena_open(PLAYGROUND);
    const Walk walk = walk_make(bench, arena);
    Copying copying = {follower_make(arena->runtime, &walk, "follow"),
                       follower_make(arena->runtime, &walk, "follow").camera};
    follower_run(&copying.from, 0, walk.count);
    Contender contender = {.run = run_copies, .context = &copying};
    time_contenders(bench, &contender, 1, bench->quick ? 100 : 10000, CAMERA_PASSES);
    report(bench, &(Row){arena->name, contender.ns, 0, {{"copy_us", contender.ns / 1e3, BOUND_AT_MOST, 50}}});
    free(walk.frames);
    arena_destroy(bench, arena);
}
