#include "sim/character/gait.h"

#include <cglm/struct/quat.h>

#include "sim/character/pawn.h"

/* Smoothing speeds, 1/s. */
#define POSE_SPEED 14.0F
#define PACE_SPEED 12.0F

#define STILL_SPEED 0.1F       /* m/s */
#define BACKWARD_ANGLE 105.0F  /* degrees off its facing */
#define MAX_SWIVEL 70.0F       /* degrees */
#define MIN_STRIDE_SCALE 0.45F /* as a fraction of the full one */
#define MIN_STRIDE 0.01F       /* metres, whatever a mod's settings say */
#define MAX_CADENCE 4.0F       /* strides a second, past which a character's feet slide rather than blur */
#define EDGE_TURN_SECONDS 0.4F /* seconds of a climb down before it is on the wall */

static void ease_toward(float *value, float target, float fraction)
{
    *value = fabsf(target - *value) < 1e-3F ? target : glm_lerp(*value, target, fraction);
}

static float own_or(float own, float stock)
{
    return own > 0 ? own : stock;
}

GaitMix gait_mix(const Gait *gait, const Strides *strides)
{
    return (GaitMix){sqrtf(glm_percentc(0, own_or(strides->walk_speed, GAIT_WALK_SPEED), gait->speed)),
                     glm_percentc(own_or(strides->jog_speed, GAIT_WALK_SPEED),
                                  own_or(strides->run_speed, GAIT_RUN_SPEED), gait->speed),
                     glm_percentc(GAIT_RUN_SPEED, GAIT_SPRINT_SPEED, gait->speed)};
}

static float stride_length(const Gait *gait, const Strides *own, const CharacterSettings *settings)
{
    const GaitMix mix = gait_mix(gait, own);
    const float legs = own_or(own->legs, 1);
    const float jogging = glm_lerp(own_or(own->walk, legs * settings->walk_stride),
                                   own_or(own->run, legs * settings->run_stride), mix.running);
    const float upright = glm_lerp(jogging, own_or(own->run, legs * settings->sprint_stride), mix.sprinting);
    const float full = glm_lerp(upright, own_or(own->sneak, legs * settings->sneak_stride), gait->crouch);
    const float shortest = own->legs > 0 ? gait->speed / MAX_CADENCE : 0;
    return fmaxf(fmaxf(mix.moving, MIN_STRIDE_SCALE) * full, fmaxf(shortest, MIN_STRIDE));
}

static void walk(Gait *gait, const Pawn *pawn, const CharacterSettings *settings, float speed, float dt)
{
    const bool moves = speed > STILL_SPEED && glms_vec3_norm2(vec3_flat(pawn->velocity)) > 0;
    const float heading = moves ? turn_between(pawn->rotation.yaw, yaw_of(pawn->velocity)) : 0;
    const bool is_backward = fabsf(heading) > BACKWARD_ANGLE;
    const float swivel = is_backward ? turn_between(180, heading) : heading;
    const float fraction = approach_fraction(PACE_SPEED, dt);
    ease_toward(&gait->speed, speed, fraction);
    ease_toward(&gait->swivel, glm_clamp(swivel, -MAX_SWIVEL, MAX_SWIVEL), fraction);
    gait->strides += (is_backward ? -speed : speed) * dt / stride_length(gait, &pawn->size.strides, settings);
}

static void climb(Gait *gait, const Pawn *pawn, const CharacterSettings *settings, float dt)
{
    const vec3s local = glms_quat_rotatev(glms_quat_conjugate(rotation_of(pawn->rotation)),
                                          glms_vec3_divs(pawn->velocity, pawn->size.scale));
    gait->rungs += local.y * dt / fmaxf(own_or(pawn->size.strides.climb, settings->climb_stride), MIN_STRIDE);
    gait->shuffles += local.x * dt / fmaxf(settings->shimmy_stride, MIN_STRIDE);
    if (fabsf(local.x) + fabsf(local.y) > STILL_SPEED) {
        ease_toward(&gait->across, fabsf(local.x) > 1.5F * fabsf(local.y) ? 1 : 0,
                    approach_fraction(PACE_SPEED / 2, dt));
    }
}

void gait_step(Gait *gait, const Pawn *pawn, const CharacterSettings *settings, float dt)
{
    const float speed = glm_clamp((float)(pawn->walked - gait->walked) / dt, 0, 2 * GAIT_SPRINT_SPEED);
    gait->walked = pawn->walked;
    if (pawn->motion == MOTION_CLIMB) {
        climb(gait, pawn, settings, dt);
    }
    if (speed > 0 || gait->speed > 0 || gait->swivel != 0) {
        walk(gait, pawn, settings, pawn->motion < MOTION_CLIMB ? speed / pawn->size.scale : 0, dt);
    }
    const bool is_on_wall = pawn->motion == MOTION_CLIMB || pawn->motion == MOTION_HOP ||
                            (pawn->motion == MOTION_CLIMB_DOWN && pawn->motion_time > EDGE_TURN_SECONDS);
    const float fraction = approach_fraction(POSE_SPEED, dt);
    ease_toward(&gait->crouch, pawn->crouched ? 1 : 0, fraction);
    ease_toward(&gait->aim, pawn->aiming ? 1 : 0, fraction);
    ease_toward(&gait->air, pawn->motion == MOTION_FALL ? 1 : 0, fraction);
    ease_toward(&gait->wall, is_on_wall ? 1 : 0, fraction);
}

Gait gait_between(const Gait *from, const Gait *to, float fraction)
{
    return (Gait){
        .strides = from->strides + (to->strides - from->strides) * fraction,
        .rungs = from->rungs + (to->rungs - from->rungs) * fraction,
        .shuffles = from->shuffles + (to->shuffles - from->shuffles) * fraction,
        .walked = from->walked,
        .clock_lead = from->clock_lead,
        .speed = glm_lerp(from->speed, to->speed, fraction),
        .swivel = glm_lerp(from->swivel, to->swivel, fraction),
        .crouch = glm_lerp(from->crouch, to->crouch, fraction),
        .aim = glm_lerp(from->aim, to->aim, fraction),
        .air = glm_lerp(from->air, to->air, fraction),
        .wall = glm_lerp(from->wall, to->wall, fraction),
        .across = glm_lerp(from->across, to->across, fraction),
    };
}
