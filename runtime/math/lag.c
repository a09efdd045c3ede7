#include "math/lag.h"

void spring_gap(float *gap, float *velocity, float travel, float frequency, float damping, float dt)
{
    if (frequency <= 0) {
        *gap = *velocity = 0;
        return;
    }
    if (dt <= 0) {
        *gap -= travel;
        return;
    }
    /* Relative to its steady lag behind a target of constant speed, the spring is a free damped oscillator. */
    const double omega = 2 * GLM_PI * frequency;
    const double decay = damping * omega;
    const double target_speed = (double)travel / dt;
    const double trail = -2 * damping * target_speed / omega;
    const double x = *gap - trail;
    const double v = *velocity - target_speed;

    const double swing = omega * sqrt(fabs(1 - (double)damping * damping));
    double cosine = exp(-decay * dt);
    double sine = cosine * dt;
    if (swing > 1e-6 && damping < 1) {
        sine = cosine * sin(swing * dt) / swing;
        cosine *= cos(swing * dt);
    } else if (swing > 1e-6) {
        const double slow = exp((swing - decay) * dt);
        const double fast = exp((-swing - decay) * dt);
        sine = (slow - fast) / (2 * swing);
        cosine = (slow + fast) / 2;
    }
    *gap = (float)(trail + x * cosine + (v + decay * x) * sine);
    *velocity = (float)(target_speed + v * cosine - (decay * v + omega * omega * x) * sine);
}

float spring_follow(Spring *spring, float target, float frequency, float dt)
{
    if (target != spring->target || fabsf(spring->gap) + fabsf(spring->velocity) > 1e-7F) {
        spring_gap(&spring->gap, &spring->velocity, target - spring->target, frequency, 1, dt);
    }
    spring->target = target;
    return target + spring->gap;
}

void height_lag_step(HeightLag *lag, float travel, float dt)
{
    const float braking = 20; /* m/s/s */
    spring_gap(&lag->gap, &lag->velocity, travel, lag->frequency, 1, dt);
    lag->gap = glm_clamp(lag->gap, -lag->max, lag->max);
    const float left = lag->max - fabsf(lag->gap);
    if (left < lag->max / 2 && dt > 0) {
        /* Nearing its limit it picks up its target's speed, so that it does not meet that with a jerk. */
        const float away = copysignf(1, lag->gap);
        const float excess = (lag->velocity - travel / dt) * away - sqrtf(2 * braking * left);
        lag->velocity -= away * glm_clamp(excess, 0, 3 * braking * dt);
    }
}
