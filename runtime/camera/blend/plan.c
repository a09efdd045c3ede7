/* Choosing a blend's route. The views at its ends are taken to stand still, so it is looked at again as they move. */
#include "camera/blend/route.h"

#include <cglm/struct/quat.h>

/* A blend is planned at the start of each of its stages, which are at least this many, and this many a second. */
#define LEAST_STAGES 8.0
#define STAGE_RATE 15.0

/* How much of its way to the focus the eye may come in or go out, for a whole blend's worth of share. */
#define PULL_RATE 3.0F
#define PULL_RADIUS 0.2F /* metres */

/* Metres of room that a detour leaves round the eye, and the widths that are tried for it. */
#define CLEARANCE 0.3F
static const float widths[] = {0.5F, 0.75F, 1, 1.5F, 2, 3, 4};

static float share_of_step(float share, float step)
{
    return glm_lerp(share, 1, step / STEP_COUNT);
}

static bool shows(const Pose *pose, float aspect, vec3s point)
{
    const vec3s seen = pose_project(pose, aspect, point);
    return fabsf(seen.x) <= ROUTE_EDGE && fabsf(seen.y) <= ROUTE_EDGE && seen.z > ROUTE_NEAREST;
}

/* A focus that is held may be on the very edge of the present view. */
static void choose_focus(BlendRoute *route, const RouteScene *scene, const Pose *shown)
{
    const Pose *goal = &stack_top(scene->stack)->view.pose;
    if (route->holds && shows(goal, scene->aspect, scene->body[route->focus])) {
        return;
    }
    route->holds = false;
    for (uint32_t i = 0; i < BODY_POINT_COUNT && !route->holds; i++) {
        route->holds = shows(shown, scene->aspect, scene->body[i]) && shows(goal, scene->aspect, scene->body[i]);
        route->focus = route->holds ? i : route->focus;
    }
}

static bool would_lose_focus(BlendRoute route, const RouteScene *scene, float share)
{
    route.holds = false;
    for (int i = 1; i < STEP_COUNT; i++) {
        const Pose pose = route_pose(&route, scene, share_of_step(share, (float)i));
        if (!shows(&pose, scene->aspect, scene->body[route.focus])) {
            return true;
        }
    }
    return false;
}

/* Once a blend goes round or tumbles, it does so until one view is left. */
static void choose_path(BlendRoute *route, const RouteScene *scene, float share, const Pose *shown)
{
    const BlendPath asked = scene->stack->blend.path;
    const BlendRoute before = *route;
    choose_focus(route, scene, shown);
    route->holds = route->holds && asked != BLEND_STRAIGHT;
    if (asked != BLEND_AUTO) {
        route->mix.path = asked;
    } else if (route->holds && route->mix.path < BLEND_CYLINDRICAL && would_lose_focus(*route, scene, share)) {
        route->mix.path = BLEND_CYLINDRICAL;
    }
    if (route->mix.path != before.mix.path || route->holds != before.holds || route->focus != before.focus) {
        route_restart(route, scene, share, shown);
    }
}

typedef struct Obstacle {
    float first, last; /* the shares at which the route meets something; `first` is the greater if it does not */
    vec3s heading;     /* of the route at the first */
    float length;      /* of the rest of the route, metres */
} Obstacle;

/* A route that only grazes something is left to the guard. */
static Obstacle find_obstacle(const BlendRoute *route, const RouteScene *scene, float share, vec3s eye)
{
    const bool is_line = route->mix.path < BLEND_CYLINDRICAL && !route->leftover.is_there && !route->is_bent;
    const int stride = is_line ? STEP_COUNT : 1;
    Obstacle obstacle = {.first = INFINITY, .last = -INFINITY};
    for (int i = 0; i < STEP_COUNT; i += stride) {
        const vec3s next = route_pose(route, scene, share_of_step(share, (float)(i + stride))).eye;
        const SphereHit hit = probe_sweep(&scene->probe, eye, next, 0);
        if (hit.hit) {
            const float out = 1 - probe_sweep(&scene->probe, next, eye, 0).fraction;
            obstacle.heading = obstacle.first > obstacle.last ? glms_vec3_sub(next, eye) : obstacle.heading;
            obstacle.first = fminf(obstacle.first, share_of_step(share, (float)i + hit.fraction * (float)stride));
            obstacle.last = share_of_step(share, (float)i + fmaxf(out, hit.fraction) * (float)stride);
        }
        obstacle.length += glms_vec3_distance(eye, next);
        eye = next;
    }
    return obstacle;
}

/* Either end may rest against a wall, so the steps beside them get no clearance. */
static bool is_clear(const BlendRoute *route, const RouteScene *scene, vec3s eye)
{
    for (int i = 1; i <= STEP_COUNT; i++) {
        const vec3s next = route_pose(route, scene, share_of_step(route->start, (float)i)).eye;
        const float radius = CLEARANCE * fminf(fminf((float)i - 1, (float)(STEP_COUNT - i)) / 3, 1);
        const bool is_in_subject = route->holds &&
                                   glms_vec3_distance(next, scene->body[route->focus]) < 2 * ROUTE_NEAREST &&
                                   radius == CLEARANCE;
        if (is_in_subject || !probe_is_clear(&scene->probe, eye, next, radius)) {
            return false;
        }
        eye = next;
    }
    return true;
}

/* The narrowest way past that keeps the focus in sight, or else the narrowest of all: to either side, or over. */
static bool find_detour(BlendRoute *route, const RouteScene *scene, float share, const Pose *shown,
                        const Obstacle *obstacle)
{
    const Basis along = basis_from_angles(angles_toward(obstacle->heading, (mcam_angles){.yaw = shown->rotation.yaw}));
    const vec3s sides[] = {along.right, glms_vec3_negate(along.right), along.up};
    BlendRoute trial = *route;
    route_restart(&trial, scene, share, shown);
    trial.is_bent = true;
    trial.peak = glm_clamp((obstacle->first + obstacle->last) / 2, share_of_step(share, 1),
                           share_of_step(share, STEP_COUNT - 1));
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(widths) && widths[i] <= obstacle->length / 2; i++) {
        for (size_t j = 0; j < COUNT_OF(sides); j++) {
            trial.detour = glms_vec3_scale(sides[j], widths[i]);
            const bool has_sight = !trial.holds || probe_sees(&scene->probe, route_pose(&trial, scene, trial.peak).eye,
                                                              scene->body[trial.focus]);
            if ((has_sight || !is_found) && is_clear(&trial, scene, shown->eye)) {
                *route = trial;
                is_found = true;
                if (has_sight) {
                    return true;
                }
            }
        }
    }
    return is_found;
}

/* Comes in to where the focus can be seen from, early enough to do so smoothly. */
static void pull_in(BlendRoute *route, const RouteScene *scene, float share, const Pose *shown)
{
    route_restart(route, scene, share, shown);
    const float most = PULL_RATE * (1 - share) / STEP_COUNT;
    float pulls[STEP_COUNT + 1] = {0};
    for (int i = 1; i < STEP_COUNT; i++) {
        const vec3s eye = route_pose(route, scene, share_of_step(share, (float)i)).eye;
        const float pull = 1 - probe_sweep(&scene->probe, scene->body[route->focus], eye, PULL_RADIUS).fraction;
        for (int j = 1; j < STEP_COUNT; j++) {
            pulls[j] = fmaxf(pulls[j], pull - most * fabsf((float)(i - j)));
        }
    }
    for (int i = 1; i < STEP_COUNT; i++) {
        route->pulls[i] = fminf(pulls[i], 2 * most * fminf((float)i, (float)(STEP_COUNT - i)));
    }
    route->is_bent = true;
}

static void avoid_obstacles(BlendRoute *route, const RouteScene *scene, float share, const Pose *shown)
{
    const Obstacle obstacle = find_obstacle(route, scene, share, shown->eye);
    if (obstacle.first > obstacle.last || find_detour(route, scene, share, shown, &obstacle)) {
        return;
    }
    const vec3s focus = scene->body[route->focus];
    if (route->mix.path >= BLEND_CYLINDRICAL && probe_sees(&scene->probe, focus, shown->eye) &&
        probe_sees(&scene->probe, focus, stack_top(scene->stack)->view.pose.eye)) {
        pull_in(route, scene, share, shown);
    }
}

/* A whole turn of roll changes a quaternion's sign, and so the way round that its view is reached by. */
static void take_short_way(ModeEntry *entry, const Pose *shown)
{
    mcam_angles *angles = &entry->view.pose.rotation;
    angles->roll += glms_quat_dot(quat_from_angles(*angles), quat_from_angles(shown->rotation)) < 0 ? 360 : 0;
}

static void watch_for_tumbling(BlendRoute *route, const RouteScene *scene, Stack *stack, float share)
{
    if (route->mix.tumbles ? route->stage > 0 : !mix_must_tumble(stack)) {
        return;
    }
    const Pose shown = route_pose(route, scene, share);
    for (uint32_t i = 0; i < stack->count; i++) {
        take_short_way(&stack->entries[i], &shown);
    }
    route->mix.tumbles = true;
    route_restart(route, scene, share, &shown);
}

void route_plan(BlendRoute *route, const RouteScene *scene, Stack *stack)
{
    const float share = stack_top(stack)->share;
    route->start = route->stage == 0 ? share : route->start;
    watch_for_tumbling(route, scene, stack, share);
    const uint32_t stage = 1 + (uint32_t)(stack->progress * fmax(LEAST_STAGES, stack->blend.time * STAGE_RATE));
    if (stage == route->stage || share >= 1) {
        return;
    }
    route->stage = stage;
    const Pose shown = route_pose(route, scene, share);
    choose_path(route, scene, share, &shown);
    if (stack_guard(stack) != GUARD_OFF) {
        avoid_obstacles(route, scene, share, &shown);
    }
}

void route_interrupt(BlendRoute *route, const RouteScene *scene)
{
    const Stack *stack = scene->stack;
    if (stack->count < 2 || stack->progress >= 1) {
        *route = (BlendRoute){0};
        return;
    }
    const float share = stack_top(stack)->share;
    const Pose shown = route_pose(route, scene, share);
    route_restart(route, scene, share, &shown);
    route->stage = 0;
}
