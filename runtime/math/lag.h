/* Following a target, solved exactly so that the frame rate does not matter. A speed is per second, as in
 * dx/dt = speed (target - x); one of 0 or less snaps. */
#pragma once

#include "math/vector.h"

/* Toward a target that stands still. */
static inline float approach(float value, float target, float speed, float dt)
{
    if (speed <= 0 || value == target) {
        return target;
    }
    return value - (target - value) * expm1f(-speed * dt);
}

/* The same, given a time constant in seconds. */
static inline float approach_within(float value, float target, float time_constant, float dt)
{
    return time_constant > 0 ? approach(value, target, 1 / time_constant, dt) : target;
}

/* The new `gap` (the value minus its target) after the target has moved steadily by `travel`. Working with gaps keeps
 * precision far from the origin. */
static inline float lag_gap(float gap, float travel, float speed, float dt)
{
    if (speed <= 0) {
        return 0;
    }
    const float exponent = speed * dt;
    const float closed = -expm1f(-exponent);
    return gap * (1 - closed) - travel * (exponent > 1e-12F ? closed / exponent : 1);
}

static inline vec3s lag_gap3(vec3s gap, vec3s travel, vec3s speed, float dt)
{
    return vec3_make(lag_gap(gap.x, travel.x, speed.x, dt), lag_gap(gap.y, travel.y, speed.y, dt),
                     lag_gap(gap.z, travel.z, speed.z, dt));
}

/* The same for a spring of `frequency` Hz. A damping of 1 or more settles without overshoot. */
void spring_gap(float *gap, float *velocity, float travel, float frequency, float damping, float dt);

/* A number that follows its target with no overshoot. */
typedef struct Spring {
    float target, gap, velocity;
} Spring;

/* Gives the number after a step. A frequency of 0 settles it. */
float spring_follow(Spring *spring, float target, float frequency, float dt);

/* A height that follows its target on a spring with no overshoot, at most `max` metres away. A zeroed one has no lag.
 */
typedef struct HeightLag {
    float frequency, max;
    float gap, velocity; /* the height minus its target, and its own rate of change */
} HeightLag;

void height_lag_step(HeightLag *lag, float travel, float dt);

/* How many equal sub-steps cover `dt`, each at most `longest` unless that would take more than 64. */
static inline int sub_step_count(float dt, float longest)
{
    return longest > 0 ? (int)glm_clamp(ceilf(dt / longest - 1e-3F), 1, 64) : 1;
}
