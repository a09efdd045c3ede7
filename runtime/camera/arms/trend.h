/* How the subject and the view are moving, worked out from where they have been. */
#pragma once

#include "camera/arms/foresee.h"

/* Where the subject is and how the view is turned. */
typedef struct Stance {
    vec3s feet;
    float yaw, pitch;
} Stance;

/* Rates are per second. */
typedef struct Trend {
    vec3s velocity;
    float turn; /* of the velocity, in degrees */
    float yaw, pitch;
    float yaw_change;
} Trend;

static inline Stance stance_between(const Stance *from, const Stance *to, float amount)
{
    return (Stance){vec3_mix(from->feet, to->feet, amount), from->yaw + angle_wrapf(to->yaw - from->yaw) * amount,
                    glm_lerp(from->pitch, to->pitch, amount)};
}

/* Updates the rates with a step of `dt` seconds. */
void trend_note(Trend *trend, const Stance *before, const Stance *after, float dt, const ForeseeSettings *settings);

/* How far the subject will go from one time ahead to another, with no walls in its way. */
vec3s trend_travel(const Trend *trend, float from, float to);

/* The view's rotation at a time ahead. */
mcam_angles trend_rotation(const Trend *trend, const Stance *now, float time, const ForeseeSettings *settings);
