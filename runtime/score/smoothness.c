#include "score/smoothness.h"

/* Metres a second. */
#define JOLT_PUSH 2.0
#define STUTTER_PUSH 0.5

#define STUTTER_REVERSALS 3

/* Whether the run is a stutter by now. */
static bool add_to_run(Smoothness *smoothness, double time, Point push)
{
    const bool continues = smoothness->has_run && time - smoothness->run_time <= STUTTER_GAP;
    smoothness->reversals = continues ? smoothness->reversals + (point_dot(push, smoothness->run_push) < 0) : 0;
    smoothness->has_run = true;
    smoothness->run_time = time;
    smoothness->run_push = push;
    return smoothness->reversals >= STUTTER_REVERSALS;
}

Push smoothness_add(Smoothness *smoothness, double time, const EyeVelocity *velocity)
{
    Push push = {0};
    if (velocity && smoothness->has_velocity) {
        const Point own = point_sub(velocity->own, smoothness->velocity.own);
        const Point control = point_sub(velocity->control, smoothness->velocity.control);
        push = (Push){.is_known = true, .size = point_length(own), .vertical = fabs(own.y)};
        push.jolts = push.vertical > JOLT_PUSH;
        if (push.size > STUTTER_PUSH && point_length(control) > STUTTER_PUSH) {
            push.stutters = add_to_run(smoothness, time, control);
        }
    }
    smoothness->has_velocity = velocity != NULL;
    smoothness->velocity = velocity ? *velocity : (EyeVelocity){0};
    return push;
}
