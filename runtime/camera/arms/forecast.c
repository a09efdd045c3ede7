#include "camera/arms/forecast.h"

/* Below this speed, in metres a second, a heading means little. */
#define LEAST_SPEED 0.5F

/* The rise over run that is taken to go on. What is steeper is a step or a jump, and will not. */
#define STEEPEST_SLOPE 0.5F

/* Metres. A subject that is further from a floor, and not falling, is taken to climb or fly. */
#define FOOTING 0.1F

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
    const float pull = (trend->rise - velocity.y) / dt;
    trend->is_in_flight = pull > settings->gravity / 3 && pull < settings->gravity * 3;
    trend->rise = velocity.y;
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

/* How far the subject will go from one time ahead to another, with no walls in its way. */
static vec3s trend_travel(const Trend *trend, float from, float to)
{
    return glms_vec3_scale(vec3_turned(trend->velocity, trend->turn * (from + to) / 2), to - from);
}

static mcam_angles trend_rotation(const Trend *trend, const Stance *now, float time, const ForeseeSettings *settings)
{
    const float turn = (trend->yaw + trend->yaw_change * settings->eagerness) * time;
    return (mcam_angles){now->yaw + glm_clamp(turn, -settings->widest_turn, settings->widest_turn),
                         glm_clamp(now->pitch + trend->pitch * time, -90, 90), 0};
}

/* How far the subject can sink, up to `most`, with the arm starting at `start`. */
static float drop_to_floor(const ForecastArm *arm, vec3s start, float most)
{
    const vec3s head = glms_vec3_add(start, arm->head);
    const float depth = arm->head_height + most;
    const SphereHit floor = probe_sweep(arm->probe, head, vec3_raised(head, -depth), arm->head_radius);
    return floor.hit ? glm_max(floor.fraction * depth - arm->head_height, 0) : most;
}

/* The subject slides along walls, and falls where it has no floor. Its path bends slowly, so it is moved two samples at
 * a time. */
static void forecast_starts(Forecast *forecast, const ForecastArm *arm, const Trend *trend)
{
    vec3s *starts = forecast->starts;
    const bool may_fall = arm->head_height >= 0 && arm->settings->gravity > 0;
    const bool flies = may_fall && trend->is_in_flight;
    const bool has_weight = flies || (may_fall && drop_to_floor(arm, starts[0], FOOTING) < FOOTING);
    const float gravity = has_weight ? arm->settings->gravity : 0;
    float rise = flies ? trend->rise : 0;
    for (int from = 0; from < forecast->last; from += 2) {
        const int to = from + 2 < forecast->last ? from + 2 : forecast->last;
        const float time = forecast->step * (float)(to - from);
        const float flight = (rise - gravity * time / 2) * time;
        vec3s travel = trend_travel(trend, forecast->step * (float)from, forecast->step * (float)to);
        travel.y = flies ? glm_max(flight, 0) : travel.y;
        const vec3s head = glms_vec3_add(starts[from], arm->head);
        const vec3s slid = probe_slide(arm->probe, head, glms_vec3_add(head, travel), arm->head_radius);
        starts[to] = glms_vec3_sub(slid, arm->head);
        const float drop = flight < 0 ? drop_to_floor(arm, starts[to], -flight) : 0;
        starts[to].y -= drop;
        rise = drop < -flight ? 0 : rise - gravity * time;
        starts[from + 1] = vec3_mix(starts[from], starts[to], 1 / (float)(to - from));
    }
}

void forecast_make(Forecast *forecast, const ForecastArm *arm, const Stance *now, const Trend *trend)
{
    forecast->last = (int)arm->settings->samples;
    forecast->step = arm->settings->horizon / (float)forecast->last;
    forecast->speed = glms_vec3_norm(trend->velocity);
    forecast->starts[0] = glms_vec3_add(now->feet, arm->start);
    forecast_starts(forecast, arm, trend);
    HeightLag lag = arm->height_lag;
    for (int i = 0; i <= forecast->last; i++) {
        if (i > 0) {
            height_lag_step(&lag, forecast->starts[i].y - forecast->starts[i - 1].y, forecast->step);
        }
        forecast->lifts[i] = arm->lift + lag.gap - arm->height_lag.gap;
        mcam_angles rotation = trend_rotation(trend, now, forecast->step * (float)i, arm->settings);
        rotation.roll = arm->roll;
        forecast->bases[i] = basis_from_angles(rotation);
    }
}
