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
    return stepped_toward(vec3_raised(centre, glm_clamp(on_line.y - centre.y, -0.6F, 0.6F)), on_line, room);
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
                           Figure figures[2])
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
    figures[0] = (Figure){"p999_over_median", spread_of(middles, count), BOUND_AT_MOST, 10};
    figures[1] = (Figure){.key = "with_interrupts", .value = percentile(samples, passes, 0.5)};
    free(times);
}

/* Over one more walk, by a camera that has already made one. */
static Figure count_allocator_calls(const Arena *arena, Follower *follower)
{
    const size_t before = arena->usage.calls;
    follower_run(follower, 0, follower->walk->count);
    return (Figure){"allocator_calls", (double)(arena->usage.calls - before), BOUND_AT_MOST, 0};
}

static void follower_destroy(const Follower *follower)
{
    must(follower->runtime, mcam_destroy_camera(follower->runtime, follower->camera));
}

void measure_frame(Bench *bench, Arena *arena, Condition condition)
{
    const Walk walk = walk_make(bench, arena);
    const Queries feelers = feelers_along(&walk);
    Arena *narrow = condition == CONDITION_SSE2 ? arena_copy(arena, MCAM_SIMD_SSE2) : NULL;
    Follower follower = follower_make((narrow ? narrow : arena)->runtime, &walk, "third_person");
    Answerer answerers[PEER_MESHES];
    Side sides[MOST_SIDES] = {{.run = follower_run, .context = &follower}};
    const size_t peers = add_peer_sides(bench, arena, &feelers, answerers, &sides[1]);
    race(bench, sides, 1 + peers, walk.count, condition == CONDITION_COLD ? 1 : PASSES);
    if (condition == CONDITION_COLD) {
        race_cold(bench, sides, 1 + peers, walk.count);
    }

    Row row = {.level = arena->name, .ours_ns = sides[0].ns, .peer_ns = fastest(&sides[1], peers)};
    row.figures[0] = speedup(row.ours_ns, row.peer_ns, condition == CONDITION_WARM ? BOUND_AT_LEAST : BOUND_NONE, 1);
    if (condition == CONDITION_WARM) {
        row.figures[1] = count_allocator_calls(arena, &follower);
        measure_spread(bench, arena, &walk, "third_person", &row.figures[2]);
        row.figures[4] = (Figure){.key = "walk_metres", .value = walk_length(&walk)};
    }
    report(bench, &row);

    for (size_t i = 0; i < peers; i++) {
        free(answerers[i].fractions);
    }
    follower_destroy(&follower);
    if (narrow) {
        arena_destroy(bench, narrow);
    }
    free(feelers.items);
    free(walk.frames);
}

void measure_follow(Bench *bench, Arena *arena, Condition condition)
{
    (void)condition;
    const Walk walk = walk_make(bench, arena);
    Follower follow = follower_make(arena->runtime, &walk, "follow");
    Follower plain = follower_make(arena->runtime, &walk, "third_person");
    Side sides[] = {{.run = follower_run, .context = &follow}, {.run = follower_run, .context = &plain}};
    race(bench, sides, COUNT_OF(sides), walk.count, PASSES);

    Row row = {.level = arena->name, .ours_ns = sides[0].ns};
    row.figures[0] = (Figure){"over_third_person", sides[0].ns / sides[1].ns, BOUND_AT_MOST, 4};
    row.figures[1] = count_allocator_calls(arena, &follow);
    measure_spread(bench, arena, &walk, "follow", &row.figures[2]);
    report(bench, &row);

    follower_destroy(&follow);
    follower_destroy(&plain);
    free(walk.frames);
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
    Side sides[SIZES];
    for (size_t i = 0; i < SIZES; i++) {
        followers[i] = follower_make(arenas[i]->runtime, &walk, "third_person");
        sides[i] = (Side){.run = follower_run, .context = &followers[i]};
    }
    race(bench, sides, SIZES, walk.count, PASSES);
    for (size_t i = 0; i < SIZES; i++) {
        report(bench, &(Row){arenas[i]->name,
                             sides[i].ns,
                             0,
                             {{"over_smallest", sides[i].ns / sides[0].ns, i == 1 ? BOUND_AT_MOST : BOUND_NONE, 2},
                              {.key = "load_seconds", .value = load_ns[i] / 1e9}}});
        arena_destroy(bench, arenas[i]);
    }
    free(walk.frames);
}

/* Cameras that share the walk between them, each on a stretch of its own. */
typedef struct Crew {
    Follower *followers;
    size_t count;
    size_t frame;
} Crew;

/* An item is one camera's update, and a count is whole frames of them. */
static void run_crew(void *context, size_t first, size_t count)
{
    (void)first;
    Crew *crew = context;
    const Follower *followers = crew->followers;
    for (size_t done = 0; done < count; done += crew->count) {
        must(followers->runtime, mcam_update_runtime(followers->runtime));
        for (size_t i = 0; i < crew->count; i++) {
            follower_update(&followers[i], crew->frame + i * followers->walk->count / crew->count);
        }
        crew->frame++;
    }
}

void measure_cameras(Bench *bench)
{
    enum { SIZES = 4, MOST_CAMERAS = 1000 };
    const size_t counts[SIZES] = {1, 10, 100, MOST_CAMERAS};
    Arena *arenas[SIZES];
    for (size_t size = 0; size < SIZES; size++) {
        arenas[size] = arena_open(PLAYGROUND);
    }
    const Walk walk = walk_make(bench, arenas[0]);
    Crew crews[SIZES];
    Side sides[SIZES];
    for (size_t size = 0; size < SIZES; size++) {
        crews[size] = (Crew){must_allocate(counts[size], sizeof(Follower)), counts[size], 0};
        for (size_t i = 0; i < counts[size]; i++) {
            crews[size].followers[i] = follower_make(arenas[size]->runtime, &walk, "third_person");
        }
        sides[size] = (Side){.run = run_crew, .context = &crews[size]};
        run_crew(&crews[size], 0, counts[size]);
    }
    race(bench, sides, SIZES, (size_t)(bench->quick ? 1 : 18) * MOST_CAMERAS, CAMERA_PASSES);
    for (size_t size = 0; size < SIZES; size++) {
        report(bench, &(Row){arenas[size]->name,
                             sides[size].ns,
                             0,
                             {{.key = "cameras", .value = (double)counts[size]},
                              {.key = "over_one", .value = sides[size].ns / sides[0].ns}}});
        free(crews[size].followers);
        arena_destroy(bench, arenas[size]);
    }
    free(walk.frames);
}
