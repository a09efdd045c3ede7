#include "walk.h"

#include <stdlib.h>

#include "sim/game/game.h"

enum { WALK_FRAMES = 3600, QUICK_WALK_FRAMES = 300, HEADING_TRIES = 32 };

#define RUNNING_SPEED 3.6F
#define STEP_HEIGHT 0.35F

/* Metres from its start within which a generated walk stays, so that it is the same on every size of generated level.
 */
#define LEASH 25.0F

/* Where the subject's feet are, and the look. */
typedef struct Moment {
    vec3s feet;
    float yaw, pitch;
} Moment;

static Walk walk_from_moments(const Moment *moments, size_t count)
{
    const Walk walk = {must_allocate(count, sizeof(mcam_frame)), count, moments[0].yaw, moments[0].pitch};
    float facing = walk.yaw;
    for (size_t i = 0; i < count; i++) {
        const Moment *last = &moments[i > 0 ? i - 1 : 0];
        const vec3s step = glms_vec3_sub(moments[i].feet, last->feet);
        facing = glms_vec3_norm(vec3_flat(step)) > 1e-4F ? yaw_of(step) : facing;
        mcam_frame *frame = &walk.frames[i];
        *frame = mcam_default_frame();
        frame->dt = FRAME_SECONDS;
        frame->look_yaw = turn_between(last->yaw, moments[i].yaw);
        frame->look_pitch = moments[i].pitch - last->pitch;
        frame->position = vec3_to_public(moments[i].feet);
        frame->velocity = vec3_to_public(glms_vec3_divs(step, (float)FRAME_SECONDS));
        frame->rotation.yaw = facing;
        frame->teleported = i == 0;
    }
    return walk;
}

/* Gives how many moments the take has, up to `count`. */
static size_t play_take(const Arena *arena, Moment *moments, size_t count)
{
    Fault fault;
    mcam_runtime *runtime = runtime_from(runtime_def(NULL));
    Take *take = take_open(arena->take, TAKE_IN_MEMORY, runtime, &fault);
    const GameDef def = {.runtime = runtime, .take = take, .level = arena->source, .aspect = 16.0F / 9};
    Game *game = take ? game_create(&def, &fault) : NULL;
    if (!game) {
        fail("%s", fault.text);
    }
    size_t played = 0;
    for (; played < count && played < game_frame_count(take, 1 / FRAME_SECONDS); played++) {
        if (!game_advance(game, (double)played * FRAME_SECONDS, &fault)) {
            fail("%s", fault.text);
        }
        const Frame *frame = game_frame(game, 0);
        moments[played] = (Moment){frame->subject, frame->view.look_yaw, frame->view.look_pitch};
    }
    game_destroy(game);
    take_destroy(take);
    mcam_destroy_runtime(runtime);
    return played;
}

static mcam_hit sweep_subject(const Arena *arena, vec3s feet, vec3s move)
{
    const mcam_filter filter = arena_filter();
    const mcam_capsule body = {vec3_to_public(vec3_raised(feet, 0.9F)), {0, 0.6F, 0}, 0.3F};
    mcam_hit hit;
    must(arena->runtime, mcam_sweep(arena->runtime, &body, vec3_to_public(move), &filter, &hit));
    return hit;
}

/* Up, across and down. False, with the feet where they were, at a wall, a drop or a steep slope. */
static bool try_step(const Arena *arena, vec3s *feet, vec3s move)
{
    const vec3s lifted =
        vec3_raised(*feet, STEP_HEIGHT * sweep_subject(arena, *feet, vec3_make(0, STEP_HEIGHT, 0)).fraction);
    const vec3s across = glms_vec3_add(lifted, move);
    const mcam_hit floor = sweep_subject(arena, across, vec3_make(0, -2 * STEP_HEIGHT, 0));
    if (sweep_subject(arena, lifted, move).hit || !floor.hit || floor.normal.y < 0.5F) {
        return false;
    }
    *feet = vec3_raised(across, -2 * STEP_HEIGHT * floor.fraction);
    return true;
}

static vec3s find_start(const Arena *arena)
{
    if (!arena->level || arena->level->has_spawn) {
        return arena->spawn;
    }
    vec3s *places = arena_standing_places(arena, 1);
    const vec3s start = places[0];
    free(places);
    return start;
}

static void wander(const Arena *arena, Moment *moments, size_t count)
{
    const vec3s start = find_start(arena);
    Moment now = {.feet = start};
    uint64_t random = 3;
    float heading = 0;
    for (size_t i = 0; i < count; i++) {
        const float time = (float)((double)i * FRAME_SECONDS);
        const vec3s home = glms_vec3_sub(start, now.feet);
        heading = glms_vec3_norm(home) > LEASH ? yaw_of(home) : heading + 0.5F * sinf(0.4F * time);
        for (int tries = 0; tries < HEADING_TRIES; tries++) {
            if (try_step(arena, &now.feet, glms_vec3_scale(ahead_of(heading), RUNNING_SPEED * (float)FRAME_SECONDS))) {
                break;
            }
            heading += random_between(&random, -90, 90);
        }
        now.yaw += turn_between(now.yaw, heading + 50 * sinf(0.7F * time)) * approach_fraction(2, (float)FRAME_SECONDS);
        now.pitch = -10 + 20 * sinf(0.5F * time);
        moments[i] = now;
    }
}

Walk walk_make(const Bench *bench, const Arena *arena)
{
    size_t count = bench->quick ? QUICK_WALK_FRAMES : WALK_FRAMES;
    Moment *moments = must_allocate(count, sizeof *moments);
    if (arena->take) {
        count = play_take(arena, moments, count);
    } else {
        wander(arena, moments, count);
    }
    const Walk walk = walk_from_moments(moments, count);
    free(moments);
    return walk;
}

double walk_length(const Walk *walk)
{
    double length = 0;
    for (size_t i = 0; i < walk->count; i++) {
        length += glms_vec3_norm(vec3_from_public(walk->frames[i].velocity)) * FRAME_SECONDS;
    }
    return length;
}

Follower follower_make(mcam_runtime *runtime, const Walk *walk, const char *mode)
{
    Follower follower = {.runtime = runtime, .walk = walk};
    mcam_camera_def def = mcam_default_camera_def();
    def.mode = mode;
    must(runtime, mcam_create_camera(runtime, &def, &follower.camera));
    return follower;
}

const mcam_view *follower_update(const Follower *follower, size_t frame)
{
    mcam_runtime *runtime = follower->runtime;
    const Walk *walk = follower->walk;
    frame = frame < walk->count ? frame : frame % walk->count;
    if (frame == 0) {
        must(runtime, mcam_set_look(runtime, follower->camera, walk->yaw, walk->pitch));
    }
    const mcam_view *view = NULL;
    must(runtime, mcam_update_camera(runtime, follower->camera, &walk->frames[frame], &view));
    return view;
}

void follower_run(void *follower, size_t first, size_t count)
{
    const Follower *own = follower;
    for (size_t frame = first; frame < first + count; frame++) {
        must(own->runtime, mcam_update_runtime(own->runtime));
        follower_update(own, frame);
    }
}
