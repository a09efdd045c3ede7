#include "sim/character/gait.h"

#include "sim/character/pawn.h"

/* Metres covered in one round of each of the figure's loops. */
#define WALK_STRIDE 1.4F
#define RUN_STRIDE 2.4F
#define SPRINT_STRIDE 3.6F
#define SNEAK_STRIDE 1.15F
#define RUNG 1.0F
#define SHUFFLE 0.68F

/* Speeds of approach. */
#define POSE_SPEED 14.0F
#define PACE_SPEED 12.0F

#define STILL 0.1F            /* m/s */
#define BACKWARD_FROM 105.0F  /* degrees off its facing */
#define MOST_SWIVEL 70.0F     /* degrees */
#define SHORTEST_STRIDE 0.45F /* as a share of the full one */
#define TURNING_AT_EDGE 0.4F  /* seconds of a climb down before it is on the wall */

static void approach(float *value, float target, float share)
{
    *value = fabsf(target - *value) < 1e-3F ? target : glm_lerp(*value, target, share);
}

static float stride_length(const Gait *gait)
{
    const float running = glm_percentc(GAIT_WALK_SPEED, GAIT_RUN_SPEED, gait->speed);
    const float sprinting = glm_percentc(GAIT_RUN_SPEED, GAIT_SPRINT_SPEED, gait->speed);
    const float upright = glm_lerp(glm_lerp(WALK_STRIDE, RUN_STRIDE, running), SPRINT_STRIDE, sprinting);
    const float vigour = glm_clamp(sqrtf(gait->speed / GAIT_WALK_SPEED), SHORTEST_STRIDE, 1);
    return vigour * glm_lerp(upright, SNEAK_STRIDE, gait->crouch);
}

static void walk(Gait *gait, const Pawn *pawn, float speed, float dt)
{
    const bool moves = speed > STILL && glms_vec3_norm2(flattened(pawn->velocity)) > 0;
    const float heading = moves ? turn_between(pawn->rotation.yaw, yaw_of(pawn->velocity)) : 0;
    const bool is_backward = fabsf(heading) > BACKWARD_FROM;
    const float swivel = is_backward ? turn_between(180, heading) : heading;
    const float share = approach_share(PACE_SPEED, dt);
    approach(&gait->speed, speed, share);
    approach(&gait->swivel, glm_clamp(swivel, -MOST_SWIVEL, MOST_SWIVEL), share);
    gait->strides += (is_backward ? -speed : speed) * dt / stride_length(gait);
}

static void climb(Gait *gait, const Pawn *pawn, float dt)
{
    const vec3s own = glms_quat_rotatev(glms_quat_conjugate(rotation_of(pawn->rotation)), pawn->velocity);
    gait->rungs += own.y * dt / RUNG;
    gait->shuffles += own.x * dt / SHUFFLE;
    if (fabsf(own.x) + fabsf(own.y) > STILL) {
        approach(&gait->across, fabsf(own.x) > 1.5F * fabsf(own.y) ? 1 : 0, approach_share(PACE_SPEED / 2, dt));
    }
}

void gait_step(Gait *gait, const Pawn *pawn, float dt)
{
    const float speed = glm_clamp((float)(pawn->walked - gait->walked) / dt, 0, 2 * GAIT_SPRINT_SPEED);
    gait->walked = pawn->walked;
    if (pawn->motion == MOTION_CLIMB) {
        climb(gait, pawn, dt);
    }
    if (speed > 0 || gait->speed > 0 || gait->swivel != 0) {
        walk(gait, pawn, pawn->motion < MOTION_CLIMB ? speed : 0, dt);
    }
    const bool is_on_wall = pawn->motion == MOTION_CLIMB || pawn->motion == MOTION_HOP ||
                            (pawn->motion == MOTION_CLIMB_DOWN && pawn->motion_time > TURNING_AT_EDGE);
    const float share = approach_share(POSE_SPEED, dt);
    approach(&gait->crouch, pawn->crouched ? 1 : 0, share);
    approach(&gait->aim, pawn->aiming ? 1 : 0, share);
    approach(&gait->air, pawn->motion == MOTION_FALL ? 1 : 0, share);
    approach(&gait->wall, is_on_wall ? 1 : 0, share);
}

Gait gait_between(const Gait *from, const Gait *to, float share)
{
    return (Gait){
        .strides = from->strides + (to->strides - from->strides) * share,
        .rungs = from->rungs + (to->rungs - from->rungs) * share,
        .shuffles = from->shuffles + (to->shuffles - from->shuffles) * share,
        .walked = from->walked,
        .speed = glm_lerp(from->speed, to->speed, share),
        .swivel = glm_lerp(from->swivel, to->swivel, share),
        .crouch = glm_lerp(from->crouch, to->crouch, share),
        .aim = glm_lerp(from->aim, to->aim, share),
        .air = glm_lerp(from->air, to->air, share),
        .wall = glm_lerp(from->wall, to->wall, share),
        .across = glm_lerp(from->across, to->across, share),
    };
}
