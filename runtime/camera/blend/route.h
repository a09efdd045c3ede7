/* The way that a blend takes: straight while that will do, round the subject where that would lose it, and round what
 * stands in its way. route.c follows a route, and plan.c chooses it. */
#pragma once

#include "camera/blend/mix.h"

/* The subject counts as on screen within this much of the way to the edge, and no nearer than this in metres. */
#define ROUTE_EDGE 0.995F
#define ROUTE_NEAREST 0.4F

/* What is left of a route is tried in this many steps. */
enum { STEP_COUNT = 16, BODY_POINT_COUNT = 3 };

/* What was left of an earlier route when this one began. It dies away, so that a change of plan makes no jump. */
typedef struct Leftover {
    bool is_there;
    vec3s move;
    versors turn; /* about the view's own axes */
    float roll;
} Leftover;

/* Zeroed, it is the straight way. */
typedef struct BlendRoute {
    Mix mix;
    bool holds;     /* the view turns as far as it must to keep the focus on screen */
    uint32_t focus; /* among the body's points */
    uint32_t stage; /* of the blend when it was last planned, from 1 */
    float start;    /* the top entry's share when this route began */
    float peak;     /* and where its detour is widest */
    vec3s detour;
    float pulls[STEP_COUNT + 1]; /* at each step from the start, how much of the way to the focus the eye comes in */
    bool is_bent;                /* by a detour or by pulls */
    Leftover leftover;
} BlendRoute;

/* What a route is worked out from, in one frame. */
typedef struct RouteScene {
    const Stack *stack;
    Probe probe;
    float aspect;
    vec3s body[BODY_POINT_COUNT]; /* of the subject, best first */
} RouteScene;

/* route.c */

/* The view at a share of the stack's top entry. */
Pose route_pose(const BlendRoute *route, const RouteScene *scene, float share);

/* Turns a view as little as keeps the focus on screen while `goal` does, or moves it if it is orthographic. `slack`
 * lets the focus go that many half screens beyond the edge or, below 0, brings it in that far toward where `goal` has
 * it. */
void route_hold(Pose *pose, const Pose *goal, vec3s focus, float aspect, float slack);

/* Begins the route again from the view `shown` at that share, with no bends. */
void route_restart(BlendRoute *route, const RouteScene *scene, float share, const Pose *shown);

/* plan.c */

/* Looks along the rest of the blend, at its start and now and then, and changes the route if that is needed.
 * `stack` is the scene's. */
void route_plan(BlendRoute *route, const RouteScene *scene, Stack *stack);

/* Call this before another entry is raised. */
void route_interrupt(BlendRoute *route, const RouteScene *scene);
