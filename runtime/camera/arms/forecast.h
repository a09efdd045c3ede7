/* Where the arm will be in the next moments, from how the subject and the view have been moving. */
#pragma once

#include "camera/arms/foresee.h"

enum { MAX_FORECAST_SAMPLES = 16 };

/* Where the subject is and how the view is turned. */
typedef struct Stance {
    vec3s feet;
    float yaw, pitch;
} Stance;

static inline Stance stance_between(const Stance *from, const Stance *to, float amount)
{
    return (Stance){vec3_mix(from->feet, to->feet, amount), from->yaw + angle_wrapf(to->yaw - from->yaw) * amount,
                    glm_lerp(from->pitch, to->pitch, amount)};
}

/* Rates are per second. */
typedef struct Trend {
    vec3s velocity;    /* no steeper than a slope */
    float rise;        /* the whole of its vertical part */
    bool is_in_flight; /* that is falling off as under gravity */
    float turn;        /* of the velocity, in degrees */
    float yaw, pitch;
    float yaw_change;
} Trend;

/* Updates the rates with a step of `dt` seconds. */
void trend_note(Trend *trend, const Stance *before, const Stance *after, float dt, const ForeseeSettings *settings);

/* The arm relative to the subject and the view, so that it can be tried at other times. */
typedef struct ForecastArm {
    const Probe *probe;
    const ForeseeSettings *settings;
    vec3s start; /* of its sweeps, from the feet; always in the capsule */
    float lift;  /* from there up to where its line begins, level with the pivot */
    vec3s reach; /* along that line, in the view's own axes */
    float length, radius, roll;
    HeightLag height_lag;
    /* What walls and floors stop: a sphere at `head` from the start, which stands `head_height` over the floor, or
     * flies if that is negative. */
    vec3s head;
    float head_radius, head_height;
} ForecastArm;

/* The arm's start, lift and axes, now and at each sample ahead. */
typedef struct Forecast {
    int last;    /* sample */
    float step;  /* seconds between samples */
    float speed; /* of the subject */
    vec3s starts[MAX_FORECAST_SAMPLES + 1];
    float lifts[MAX_FORECAST_SAMPLES + 1];
    Basis bases[MAX_FORECAST_SAMPLES + 1];
} Forecast;

void forecast_make(Forecast *forecast, const ForecastArm *arm, const Stance *now, const Trend *trend);
