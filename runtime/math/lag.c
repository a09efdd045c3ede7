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
