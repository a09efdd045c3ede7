#include "camera/arms/trend.h"

#include "math/lag.h"

/* Below this speed, in metres a second, a heading means little. */
#define LEAST_SPEED 0.5F

/* The rise over run that is taken to go on. What is steeper is a step or a jump, and will not. */
#define STEEPEST_SLOPE 0.5F

static float heading_of(vec3s velocity)
{
    return atan2f(-velocity.x, -velocity.z) / RADIANS_PER_DEGREE;
}

static float turn_between(vec3s before, vec3s after)
{
    const bool is_under_way = glm_min(glms_vec3_norm2(before), glms_vec3_norm2(after)) > LEAST_SPEED * LEAST_SPEED;
    return is_under_way ? angle_wrapf(heading_of(after) - heading_of(before)) : 0;
}

void trend_note(Trend *trend, const Stance *before, const Stance *after, float dt, const ForeseeSettings *settings)
{
    const float weight = approach_within(0, 1, settings->smoothing, dt);
    vec3s velocity = glms_vec3_divs(glms_vec3_sub(after->feet, before->feet), dt);
    const float steepest = STEEPEST_SLOPE * sqrtf(velocity.x * velocity.x + velocity.z * velocity.z);
    velocity.y = glm_clamp(velocity.y, -steepest, steepest);
    velocity = vec3_mix(trend->velocity, velocity, weight);
    trend->turn = glm_lerp(trend->turn, glm_clamp(turn_between(trend->velocity, velocity) / dt, -360, 360), weight);
    trend->velocity = velocity;

    const float yaw = glm_lerp(trend->yaw, angle_wrapf(after->yaw - before->yaw) / dt, weight);
    /* The change of a rate is noisier than the rate, so it is smoothed over about the time that it is trusted for. */
    trend->yaw_change = approach_within(trend->yaw_change, (yaw - trend->yaw) / dt, settings->eagerness / 2, dt);
    trend->yaw = yaw;
    trend->pitch = glm_lerp(trend->pitch, (after->pitch - before->pitch) / dt, weight);
}

vec3s trend_travel(const Trend *trend, float from, float to)
{
    return glms_vec3_scale(vec3_turned(trend->velocity, trend->turn * (from + to) / 2), to - from);
}

mcam_angles trend_rotation(const Trend *trend, const Stance *now, float time, const ForeseeSettings *settings)
{
    const float turn = (trend->yaw + trend->yaw_change * settings->eagerness) * time;
    return (mcam_angles){now->yaw + glm_clamp(turn, -settings->widest_turn, settings->widest_turn),
                         glm_clamp(now->pitch + trend->pitch * time, -90, 90), 0};
}
