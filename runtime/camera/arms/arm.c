#include "camera/arms/arm.h"

/* A pivot far from the anchor was put there on purpose, whatever lies between them. */
static bool is_near_anchor(const Rig *rig, vec3s pivot)
{
    const Capsule *capsule = rig->anchor.capsule;
    return glms_vec3_distance(capsule_centre(capsule), pivot) < 2 * glm_max(capsule->height, DEFAULT_CAPSULE_HEIGHT);
}

vec3s arm_start(const Rig *rig, const Probe *probe, vec3s pivot, float radius)
{
    const vec3s centre = capsule_centre(rig->anchor.capsule);
    return is_near_anchor(rig, pivot) ? probe_sweep(probe, centre, pivot, radius).centre : pivot;
}

vec3s arm_safe_point(const Capsule *capsule, vec3s point, float margin)
{
    const vec3s axis = capsule_axis_point(capsule, point);
    return glms_vec3_add(axis, vec3_limited(glms_vec3_sub(point, axis), glm_max(capsule->radius - margin, 0)));
}

vec3s arm_inner_start(const Rig *rig, float radius)
{
    const float margin = 0.02F;
    const Capsule *capsule = rig->anchor.capsule;
    const vec3s on_axis = vec3_make(capsule->position.x, rig->pivot.y, capsule->position.z);
    return is_near_anchor(rig, rig->pivot) ? arm_safe_point(capsule, on_axis, radius + margin) : rig->pivot;
}

vec3s arm_line_start(const Rig *rig)
{
    const vec3s feet = rig->anchor.capsule->position;
    return is_near_anchor(rig, rig->pivot) ? vec3_make(feet.x, rig->pivot.y, feet.z) : rig->pivot;
}
