/* cam:feel: the arm with feelers. One sphere sets a hard limit, and a fan of rays eases the eye in ahead of walls. */
#include "camera/arms/arm.h"
#include "math/lag.h"

/* See scripts/settings/feel.lua. */
typedef struct FeelSettings {
    bool collision, prediction, resting;
    float push_out, blend_in, blend_out;
} FeelSettings;
CHECK_FITS(FeelSettings, StageInput);

typedef struct FeelMemory {
    float kept;
    float rest[MCAM_MAX_FAN]; /* seconds until each feeler is swept again */
} FeelMemory;
CHECK_FITS(FeelMemory, SlotMemory);

/* Fractions of the arm. */
typedef struct FeelerLimits {
    float hard, soft;
} FeelerLimits;

/* Starting inside the anchor, near the aim line, keeps the shoulder offset beside a wall. */
static vec3s find_safe_point(Rig *rig, float margin)
{
    const vec3s back = rig_basis(rig)->back;
    const vec3s to_centre = glms_vec3_sub(capsule_centre(rig->anchor.capsule), rig->pose.eye);
    const vec3s nearest = vec3_along(rig->pose.eye, back, glms_vec3_dot(to_centre, back));
    if (rig->probe.debug) {
        debug_line(rig->probe.debug, rig->pose.eye, vec3_along(nearest, back, -2), COLOUR_GUIDE);
        debug_sphere(rig->probe.debug, nearest, 0.03F, COLOUR_GUIDE);
    }
    return arm_safe_point(rig->anchor.capsule, nearest, margin);
}

/* The arm's own axes, each as long as the arm, so that a feeler is turned by exactly its angles. */
static Basis arm_axes(Rig *rig, vec3s arm, float length)
{
    const Basis *view = rig_basis(rig);
    const vec3s along = glms_vec3_divs(arm, length);
    const vec3s right = vec3_direction(glms_vec3_cross(view->up, along), view->right);
    return (Basis){glms_vec3_scale(right, length), glms_vec3_cross(arm, right), arm};
}

static mcam_feeler aim_feeler(const Feeler *feeler, const Basis *axes)
{
    return (mcam_feeler){
        .move = vec3_to_public(basis_to_world(axes, feeler->direction)),
        .radius = feeler->radius,
        .ignored_tags = feeler->pawn_weight > 0 ? 0 : MCAM_TAG_PAWN,
    };
}

static float weigh_hit(const Feeler *feeler, const mcam_hit *hit, float push_out_fraction)
{
    const float weight = (hit->tags & MCAM_TAG_PAWN) ? feeler->pawn_weight : feeler->world_weight;
    const float t = glm_max(hit->fraction - push_out_fraction, 0);
    return t + (1 - t) * (1 - weight);
}

/* The feelers that are swept in this frame, and what they hit. */
typedef struct FeelerFan {
    uint32_t count;
    uint32_t which[MCAM_MAX_FAN];
    mcam_feeler feelers[MCAM_MAX_FAN];
    mcam_hit hits[MCAM_MAX_FAN];
    float length;
} FeelerFan;

static void choose_feelers(FeelerFan *fan, const Rig *rig, Memory memory, const FeelSettings *settings)
{
    FeelMemory *last = memory.data;
    const uint32_t offered = settings->prediction ? rig->settings->feeler_count : 1;
    const bool may_rest = settings->resting && !memory.fresh;
    uint32_t count = 1;
    fan->which[0] = 0;
    for (uint32_t i = 1; i < offered; i++) {
        last->rest[i] = may_rest ? last->rest[i] - memory.dt : 0;
        fan->which[count] = i;
        count += last->rest[i] <= 1e-6F;
    }
    fan->count = count;
}

static void aim_fan(FeelerFan *fan, Rig *rig, vec3s safe, float radius)
{
    const vec3s arm = glms_vec3_sub(rig->pose.eye, safe);
    fan->length = glm_max(glms_vec3_norm(arm), 1e-6F);
    const Basis axes = arm_axes(rig, arm, fan->length);
    for (uint32_t i = 0; i < fan->count; i++) {
        fan->feelers[i] = aim_feeler(&rig->settings->feelers[fan->which[i]], &axes);
    }
    fan->feelers[0].radius = radius;
}

/* A host's capsule may be wider than the room that it really has, and then holds a wall. One more ray in the fan, back
 * to the capsule's axis, finds that at almost no cost. Returns the point that the fan was swept from. */
static vec3s sweep_fan(FeelerFan *fan, Rig *rig, vec3s safe, float radius)
{
    const vec3s axis = capsule_axis_point(rig->anchor.capsule, safe);
    const bool is_on_axis = glms_vec3_distance2(axis, safe) < 1e-8F;
    if (!is_on_axis && fan->count < MCAM_MAX_FAN) {
        aim_fan(fan, rig, safe, radius);
        fan->feelers[fan->count] = (mcam_feeler){vec3_to_public(glms_vec3_sub(axis, safe)), 0, MCAM_TAG_PAWN};
        probe_fan(&rig->probe, safe, fan->feelers, fan->count + 1, fan->hits);
        if (!fan->hits[fan->count].hit && fan->hits[0].fraction > 0) {
            return safe;
        }
    }
    const vec3s inside = is_on_axis ? safe : probe_sweep(&rig->probe, axis, safe, radius).centre;
    aim_fan(fan, rig, inside, radius);
    probe_fan(&rig->probe, inside, fan->feelers, fan->count, fan->hits);
    return inside;
}

static FeelerLimits weigh_fan(const FeelerFan *fan, const Rig *rig, FeelMemory *last, const FeelSettings *settings)
{
    FeelerLimits limits = {1, 1};
    for (uint32_t i = 0; i < fan->count; i++) {
        const Feeler *feeler = &rig->settings->feelers[fan->which[i]];
        const mcam_hit *hit = &fan->hits[i];
        const float value = hit->hit ? weigh_hit(feeler, hit, settings->push_out / fan->length) : 1;
        last->rest[fan->which[i]] = hit->hit ? 0 : feeler->rest;
        limits.hard = i == 0 ? value : limits.hard;
        limits.soft = glm_min(limits.soft, value);
    }
    return limits;
}

/* Side feelers only hint at a wall to come, so they ease; the centre one has hit, so it binds. */
static float settle_fraction(float kept, FeelerLimits limits, const FeelSettings *settings, float dt)
{
    const float time_constant = limits.soft < kept ? settings->blend_in : settings->blend_out;
    return glm_min(approach_within(kept, limits.soft, time_constant, dt), limits.hard);
}

static void feel(Rig *rig, Memory memory, const void *input)
{
    const FeelSettings *settings = input;
    FeelMemory *last = memory.data;
    if (!settings->collision || rig->settings->feeler_count == 0 || arm_has_no_length(rig)) {
        *last = (FeelMemory){.kept = 1};
        return;
    }
    memory.fresh = memory.fresh || rig->cut;
    const float radius = arm_radius(rig, rig->settings->feelers[0].radius);
    FeelerFan fan;
    choose_feelers(&fan, rig, memory, settings);
    const vec3s safe = sweep_fan(&fan, rig, find_safe_point(rig, radius + settings->push_out), radius);
    const FeelerLimits limits = weigh_fan(&fan, rig, last, settings);
    last->kept = glm_clamp_zo(memory.fresh ? limits.soft : settle_fraction(last->kept, limits, settings, memory.dt));

    arm_finish(rig, safe, rig->pose.eye, vec3_mix(rig->pose.eye, safe, 1 - last->kept), last->kept);
}

static const Option options[] = {
    OPTION(FeelSettings, collision, OPTION_BOOLEAN),
    OPTION(FeelSettings, prediction, OPTION_BOOLEAN),
    OPTION(FeelSettings, resting, OPTION_BOOLEAN),
    NUMBER_OPTION(FeelSettings, push_out, 0, 100),
    NUMBER_OPTION(FeelSettings, blend_in, 0, 1000),
    NUMBER_OPTION(FeelSettings, blend_out, 0, 1000),
    {0},
};

const Stage feel_stage = {
    STAGE_NAME(feel), .options = options, .has_settings = true, .remembers = true, .sweeps = true, .run = feel,
};
