#include "score/smoothness.h"

/* Metres a second. */
#define JOLT_PUSH 2.0
#define STUTTER_PUSH 0.5

/* Seconds within which a push belongs with the last. */
#define JOLT_GAP 0.1
#define STUTTER_GAP 0.035

#define STUTTER_REVERSALS 3

static double size_of(Point vector)
{
    return sqrt(point_dot(vector, vector));
}

static bool stutters(Smoothness *smoothness, double time, Point push)
{
    if (smoothness->run_pushes > 0 && time - smoothness->run_time > STUTTER_GAP) {
        smoothness->run_pushes = smoothness->run_reversals = 0;
    }
    smoothness->run_reversals += smoothness->run_pushes > 0 && point_dot(push, smoothness->run_push) < 0;
    smoothness->run_pushes++;
    smoothness->run_time = time;
    smoothness->run_push = push;
    return smoothness->run_reversals >= STUTTER_REVERSALS;
}

Push smoothness_add(Smoothness *smoothness, double time, const EyeVelocity *velocity)
{
    Push push = {.is_known = velocity && smoothness->has_velocity};
    if (push.is_known) {
        const Point own = point_sub(velocity->own, smoothness->velocity.own);
        const Point control = point_sub(velocity->control, smoothness->velocity.control);
        push.size = size_of(own);
        push.upward = fabs(own.y);
        push.is_jolt = push.upward > JOLT_PUSH;
        push.starts_jolt = push.is_jolt && !(smoothness->has_jolted && time - smoothness->jolt_time < JOLT_GAP + 1e-9);
        push.stutters =
            push.size > STUTTER_PUSH && size_of(control) > STUTTER_PUSH && stutters(smoothness, time, control);
    }
    if (push.is_jolt) {
        smoothness->has_jolted = true;
        smoothness->jolt_time = time;
    }
    smoothness->has_velocity = velocity != NULL;
    smoothness->velocity = velocity ? *velocity : (EyeVelocity){0};
    return push;
}
