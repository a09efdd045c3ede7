/* Values that stand in for params' defaults: those that the host sets, and those that are tuned. */
#pragma once

#include "script/define/script.h"

typedef struct Override {
    FileKind kind;
    Name script, param;
    mcam_value *value;       /* null goes back to the default */
    mcam_value *was_default; /* the default when it was tuned, or null when that is not known */
    uint64_t mod_id;         /* whose tuning.lua has it; 0 until it is saved */
    bool is_idle;            /* its param is gone or has changed, so it does not count */
    bool is_outdated;        /* its own mod has changed the default since, so the next save drops it */
} Override;

/* Later ones win. */
typedef ARRAY(Override) Overrides;

/* Adds a copy of `override` with copies of the two values. False when out of memory. */
bool overrides_add(Overrides *overrides, const Allocator *allocator, const Override *override);
void overrides_remove(Overrides *overrides, const Allocator *allocator, uint32_t index);
void overrides_free(Overrides *overrides, const Allocator *allocator);

static inline bool override_is_like(const Override *a, const Override *b)
{
    return a->kind == b->kind && name_equal(&a->script, &b->script) && name_equal(&a->param, &b->param);
}

/* Adds one in place of its like from the same mod. With `withdraw` it only takes that away. */
bool overrides_replace(Overrides *overrides, const Allocator *allocator, const Override *override, bool withdraw);

/* The last that names a param of this file and whose value suits it, or null. */
const Override *overrides_find(const Overrides *overrides, const Source *source, const Param *param);

/* What rules have done to a param in this frame: value * factor + sum. */
typedef struct Adjusted {
    float factor;
    vec3s sum;
} Adjusted;

/* Whether it names this script, or one that this extends. */
bool adjustment_reaches(const Adjustment *adjustment, const Script *script);

Adjusted adjustments_for(const Commands *commands, const Script *script, const Param *param);
