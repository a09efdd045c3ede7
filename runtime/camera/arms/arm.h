/* What the arms share. An arm is a stage that takes the eye as the one that is wanted, and moves it clear of walls. */
#pragma once

#include "camera/stages/stage.h"

/* An arm's radius, raised so that the near plane fits inside it and the guard has nothing to add. */
static inline float arm_radius(const Rig *rig, float wanted)
{
    return glm_max(wanted, lens_reach(&rig->pose.lens, rig->aspect) + 0.001F);
}

/* An arm's last act: puts the eye where it has found room, with that fraction of the arm kept. */
static inline void arm_finish(Rig *rig, vec3s start, vec3s wanted, vec3s eye, float kept)
{
    rig->pose.eye = eye;
    rig->arm_start = start;
    rig->kept = kept;
    if (rig->probe.debug) {
        debug_arm(rig->probe.debug, start, wanted, eye);
    }
}

/* Whether the eye is on the pivot, so that there is nothing to sweep. */
static inline bool arm_has_no_length(const Rig *rig)
{
    return glms_vec3_distance2(rig->pose.eye, rig->pivot) < 1e-10F;
}

/* Where a sphere from the anchor's centre stops on its way to `pivot`, which may be in a low ceiling. */
vec3s arm_start(const Rig *rig, const Probe *probe, vec3s pivot, float radius);

/* The point of the anchor's axis nearest to the pivot at which a sphere always fits in it, found with no sweep. */
vec3s arm_inner_start(const Rig *rig, float radius);

/* The point of the anchor's axis that is level with the pivot. Unlike the last, it moves as smoothly as the pivot. */
vec3s arm_line_start(const Rig *rig);

/* The point nearest to `point` that is at least `margin` inside the capsule, or on its axis. */
vec3s arm_safe_point(const Capsule *capsule, vec3s point, float margin);
