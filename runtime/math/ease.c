#include "math/ease.h"

#include <string.h>

const char *const ease_names[] = {"linear", "in", "out", "in_out", "smoothstep", NULL};

bool ease_kind_from_name(const char *name, EaseKind *kind)
{
    for (int i = 0; ease_names[i]; i++) {
        if (strcmp(name, ease_names[i]) == 0) {
            *kind = (EaseKind)i;
            return true;
        }
    }
    return false;
}

float ease_apply(const Ease *ease, float progress)
{
    const float a = glm_clamp_zo(progress);
    switch (ease->kind) {
    case EASE_IN:
        return powf(a, ease->exponent);
    case EASE_OUT:
        return 1 - powf(1 - a, ease->exponent);
    case EASE_IN_OUT:
        return a < 0.5F ? powf(2 * a, ease->exponent) / 2 : 1 - powf(2 - 2 * a, ease->exponent) / 2;
    case EASE_SMOOTHSTEP:
        return smoothstep(a);
    case EASE_CURVE:
        return glm_clamp_zo(curve_sample(ease->keys, ease->key_count, a).x);
    default:
        return a;
    }
}

float ease_invert(const Ease *ease, float weight)
{
    if (weight <= 0) {
        return 0;
    }
    float low = 0;
    float high = 1;
    for (int i = 0; i < 24; i++) {
        const float middle = (low + high) / 2;
        if (ease_apply(ease, middle) < weight) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return high;
}

vec3s tween_step(Tween *tween, vec3s target, float duration, float dt)
{
    if (duration <= 0) {
        *tween = tween_settled(target);
        return target;
    }
    tween->elapsed += dt;
    const bool arrived = tween->elapsed >= duration;
    const vec3s value = arrived ? tween->to : vec3_mix(tween->from, tween->to, smoothstep(tween->elapsed / duration));
    if (!glms_vec3_eqv(target, tween->to)) {
        *tween = (Tween){value, target, 0};
    }
    return value;
}
