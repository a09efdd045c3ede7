/* What a capture adds to a game's frame, while a crowd moves. */
#include <stdlib.h>

#include "cases.h"
#include "core/platform/disk.h"
#include "scratch.h"
#include "sim/geometry.h"
#include "walk.h"

enum { CROWD = 200, FIRST_FRAMES = 2 };

/* An actor that runs round a circle on a slope, so that all its numbers but pitch and roll change in every frame. */
typedef struct Jogger {
    mcam_actor_id actor;
    mcam_body_id body;
    vec3s centre;
    float phase; /* degrees */
} Jogger;

typedef struct CrowdedGame {
    Arena *arena;
    Follower follower;
    Jogger joggers[CROWD];
    bool has_bodies; /* and each a head that bobs */
} CrowdedGame;

static void open_game(CrowdedGame *game, const Walk *walk, bool has_bodies)
{
    game->arena = arena_open(PLAYGROUND);
    game->has_bodies = has_bodies;
    mcam_runtime *runtime = game->arena->runtime;
    game->follower = follower_make(runtime, walk, "follow");
    uint64_t random = 9;
    for (Jogger *jogger = game->joggers; jogger < game->joggers + CROWD; jogger++) {
        const mcam_actor_def actor = mcam_default_actor_def();
        must(runtime, mcam_create_actor(runtime, &actor, &jogger->actor));
        jogger->centre = vec3_make(random_between(&random, -60, 60), 0, random_between(&random, -60, 60));
        jogger->phase = random_between(&random, 0, 360);
        mcam_body_def body = mcam_default_body_def();
        body.shape = MCAM_SHAPE_CAPSULE;
        body.radius = 0.3F;
        body.half_height = 0.9F;
        body.tags = MCAM_TAG_PAWN;
        must(runtime, has_bodies ? mcam_create_body(runtime, &body, &jogger->body) : MCAM_OK);
    }
}

static void move_crowd(const CrowdedGame *game, size_t frame)
{
    mcam_runtime *runtime = game->arena->runtime;
    for (const Jogger *jogger = game->joggers; jogger < game->joggers + CROWD; jogger++) {
        const float yaw = jogger->phase + 0.7F * (float)frame;
        vec3s offset = glms_vec3_scale(ahead_of(yaw - 90), 5);
        vec3s velocity = glms_vec3_scale(ahead_of(yaw), 3.7F);
        offset.y = offset.x / 10;
        velocity.y = velocity.x / 10;
        const vec3s feet = glms_vec3_add(jogger->centre, offset);
        must(runtime, mcam_move_actor(runtime, jogger->actor, vec3_to_public(feet), vec3_to_public(velocity),
                                      (mcam_angles){remainderf(yaw, 360), 0, 0}));
        if (game->has_bodies) {
            const mcam_vec3 head = {offset.x / 90, 1.65F + offset.y / 20, offset.z / 90};
            must(runtime, mcam_set_actor_point(runtime, jogger->actor, "head", head));
            must(runtime, mcam_move_body(runtime, jogger->body, vec3_to_public(vec3_raised(feet, 0.9F)),
                                         (mcam_quat){0, 0, 0, 1}));
        }
    }
}

/* By the clock, since writing may wait. */
static double time_frame(CrowdedGame *game, size_t frame)
{
    const double start = clock_ns();
    move_crowd(game, frame);
    follower_run(&game->follower, frame, 1);
    return clock_ns() - start;
}

static void measure_crowd(Bench *bench, const Walk *walk, const char *name, bool has_bodies)
{
    const Path folder = scratch_create();
    const Path take = path_in(&folder, "crowd.jsonl");
    CrowdedGame *games = must_allocate(2, sizeof *games);
    open_game(&games[0], walk, has_bodies);
    open_game(&games[1], walk, has_bodies);
    mcam_runtime *runtime = games[1].arena->runtime;
    must(runtime, mcam_capture(runtime, games[1].follower.camera, take.text, NULL));
    double *added = must_allocate(walk->count, sizeof *added);
    double sum = 0;
    for (size_t frame = 0; frame < walk->count; frame++) {
        const double without = time_frame(&games[0], frame);
        added[frame] = time_frame(&games[1], frame) - without;
        sum += frame >= FIRST_FRAMES ? added[frame] : 0;
    }
    const size_t count = walk->count - FIRST_FRAMES;
    const double mean = sum / (double)count;
    report(bench, &(Row){name,
                         mean,
                         0,
                         {{"mean_ms", mean / 1e6, has_bodies ? BOUND_NONE : BOUND_AT_MOST, 0.2},
                          {.key = "p99_ms", .value = percentile(added + FIRST_FRAMES, count, 0.99) / 1e6},
                          {.key = "first_ms", .value = added[0] / 1e6},
                          {.key = "kb_a_frame", .value = (double)disk_look(take.text).size / 1e3 / (double)count}}});
    arena_destroy(bench, games[0].arena);
    arena_destroy(bench, games[1].arena);
    free(games);
    free(added);
    scratch_remove(&folder);
}

void measure_capture(Bench *bench)
{
    Arena *arena = arena_open(PLAYGROUND);
    const Walk walk = walk_make(bench, arena);
    arena_destroy(bench, arena);
    measure_crowd(bench, &walk, "200 actors", false);
    measure_crowd(bench, &walk, "with bodies and heads", true);
    free(walk.frames);
}
