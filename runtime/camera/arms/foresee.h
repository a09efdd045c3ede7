#pragma once

#include "camera/arms/arm.h"

/* See scripts/settings/foresee.lua. */
typedef struct ForeseeSettings {
    bool pawns;
    float radius;
    float rate, horizon, samples, smoothing, eagerness, gravity, widest_turn, closing, patience, shortest;
    float spread, near_slack, far_slack, flick_slack, flick_memory;
    float response, haste, least_speed, in_speed, flick_rate, flick_speed, wait, out_time, out_speed;
    float tuck, tuck_length, tuck_gain, tuck_time, tuck_wait, untuck_time;
} ForeseeSettings;
CHECK_FITS(ForeseeSettings, StageInput);

extern const Stage foresee_stage;
