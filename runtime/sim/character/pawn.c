#include "sim/character/pawn.h"

const char *motion_name(Motion motion)
{
    static const char *const names[] = {"walk", "fall", "climb", "mantle", "climb_down", "vault", "hop"};
    return names[motion];
}

Pawn pawn_standing(vec3s position, float yaw)
{
    return (Pawn){.position = position,
                  .rotation.yaw = turn_between(0, yaw),
                  .size = body_size_for(NULL, PAWN_HEIGHT),
                  .radius = PAWN_RADIUS,
                  .height = PAWN_HEIGHT};
}

Pawn pawn_standing_in(const Upright *space, vec3s feet, float yaw)
{
    Pawn pawn = pawn_standing(upright_in(space, feet), yaw);
    pawn.space = *space;
    return pawn;
}

void pawn_place(Pawn *pawn, vec3s feet, vec3s velocity, vec3s up)
{
    pawn->space = upright_toward(&pawn->space, up, pawn->rotation.yaw);
    pawn->position = upright_in(&pawn->space, feet);
    pawn->velocity = upright_in(&pawn->space, velocity);
}

void pawn_set_size(Pawn *pawn, BodySize size)
{
    const BodySize old = pawn->size;
    pawn->size = size;
    if (size.radius != old.radius || size.height != old.height) {
        pawn->radius = pawn->radius / old.radius * size.radius;
        pawn->height = fmaxf(pawn->height / old.height * size.height, 2 * pawn->radius);
        pawn->lift = pawn->lift / old.height * size.height;
    }
}

vec3s pawn_centre(const Pawn *pawn)
{
    return vec3_raised(pawn->position, pawn->lift + pawn->height / 2);
}

void pawn_set_motion(Pawn *pawn, Motion motion)
{
    pawn->motion_time = motion == pawn->motion ? pawn->motion_time : 0;
    pawn->motion = motion;
}

void pawn_play(Pawn *pawn, MontageSlot slot, const MontagePlayback *playing)
{
    pawn->replaced[slot] = pawn->slots[slot];
    pawn->slots[slot] = *playing;
}

static void tick_playing(MontagePlayback *playing, float dt)
{
    if (playing->montage[0] != '\0' && playing->time >= playing->duration) {
        *playing = (MontagePlayback){0};
    }
    playing->time = fminf(playing->time + dt, playing->duration);
}

void pawn_tick(Pawn *pawn, const CharacterSettings *settings, float dt)
{
    gait_step(&pawn->gait, pawn, settings, dt);
    pawn->motion_time += dt;
    pawn->dead_time = pawn->dead ? pawn->dead_time + dt : 0;
    for (MontageSlot slot = 0; slot < SLOT_COUNT; slot++) {
        tick_playing(&pawn->slots[slot], dt);
        tick_playing(&pawn->replaced[slot], dt);
    }
}

static float angle_between(float from, float to, float fraction)
{
    return remainderf(from + turn_between(from, to) * fraction, 360);
}

/* A clock that was restarted in the step stands still until the step's end. */
static float clock_between(float from, float to, float fraction)
{
    return glm_lerp(from, fmaxf(from, to), fraction);
}

void pawn_between(Pawn *result, const Pawn *from, const Pawn *to, float fraction)
{
    if (fraction >= 1) {
        *result = *to;
        return;
    }
    *result = *from;
    result->position = vec3_mix(from->position, to->position, fraction);
    if (!upright_equal(&from->space, &to->space)) {
        result->space = upright_between(&from->space, &to->space, fraction);
        result->position = upright_in(&result->space, vec3_mix(pawn_feet(from), pawn_feet(to), fraction));
    }
    result->velocity = vec3_mix(from->velocity, to->velocity, fraction);
    result->rotation = (mcam_angles){angle_between(from->rotation.yaw, to->rotation.yaw, fraction),
                                     glm_lerp(from->rotation.pitch, to->rotation.pitch, fraction),
                                     glm_lerp(from->rotation.roll, to->rotation.roll, fraction)};
    result->radius = glm_lerp(from->radius, to->radius, fraction);
    result->height = glm_lerp(from->height, to->height, fraction);
    result->lift = glm_lerp(from->lift, to->lift, fraction);
    result->lean = glm_lerp(from->lean, to->lean, fraction);
    result->aim_pitch = glm_lerp(from->aim_pitch, to->aim_pitch, fraction);
    result->walked = from->walked + (to->walked - from->walked) * fraction;
    result->carried_yaw = from->carried_yaw + (to->carried_yaw - from->carried_yaw) * fraction;
    result->gait = gait_between(&from->gait, &to->gait, fraction);
    result->motion_time = clock_between(from->motion_time, to->motion_time, fraction);
    result->dead_time = clock_between(from->dead_time, to->dead_time, fraction);
    for (MontageSlot slot = 0; slot < SLOT_COUNT; slot++) {
        result->slots[slot].time = clock_between(from->slots[slot].time, to->slots[slot].time, fraction);
        result->replaced[slot].time = clock_between(from->replaced[slot].time, to->replaced[slot].time, fraction);
    }
}
