/* Easings: from progress in time to a blend weight, both 0 to 1. */
#pragma once

#include "math/curve.h"

enum { EASE_MAX_KEYS = 12 };

typedef enum EaseKind { EASE_LINEAR, EASE_IN, EASE_OUT, EASE_IN_OUT, EASE_SMOOTHSTEP, EASE_CURVE } EaseKind;

typedef struct Ease {
    EaseKind kind;
    float exponent;
    uint32_t key_count;
    CurveKey keys[EASE_MAX_KEYS]; /* from (0, 0) to (1, 1) */
} Ease;

/* The names of the kinds before EASE_CURVE, ending in null. */
extern const char *const ease_names[];

bool ease_kind_from_name(const char *name, EaseKind *kind);

float ease_apply(const Ease *ease, float progress);

/* A progress at which the easing gives this weight. */
float ease_invert(const Ease *ease, float weight);

static inline float smoothstep(float t)
{
    const float held = glm_clamp_zo(t);
    return held * held * (3 - 2 * held);
}

/* A value that goes to each new target over a set time, from wherever it is. */
typedef struct Tween {
    vec3s from, to;
    float elapsed;
} Tween;

static inline Tween tween_settled(vec3s value)
{
    return (Tween){value, value, 0};
}

/* A new target counts from the end of this step, so the result does not depend on the step's length. */
vec3s tween_step(Tween *tween, vec3s target, float duration, float dt);
