/* The view that one mode is building, and the stages that build it. A stage that remembers takes a Memory. */
#pragma once

#include "camera/pose.h"
#include "camera/probe.h"
#include "camera/scene.h"
#include "camera/settings.h"
#include "camera/slots.h"

/* Whoever the camera follows: arms start inside this capsule, and the guard looks for this chest. */
typedef struct Anchor {
    const Capsule *capsule;
    vec3s chest;
} Anchor;

typedef struct Rig {
    Pose pose;
    vec3s pivot;          /* where the arm starts, after any lag */
    vec3s unlagged_pivot; /* and before it */
    bool boomed;          /* the eye has left the pivot */
    float kept;           /* the fraction of the arm that the last arm stage kept */
    bool foreseen;        /* foresight has drawn the eye in since the last boom */
    vec3s wanted;         /* from here */
    bool is_fast_turn;    /* and the view is turning too fast for haste to show */
    Anchor anchor;
    float aspect;
    bool cut; /* the eye's past means nothing in this frame */
    Probe probe;
    const CameraSettings *settings;

    mcam_angles basis_of; /* the rotation that `basis` was last worked out for */
    Basis basis;
} Rig;

static inline const Basis *rig_basis(Rig *rig)
{
    const mcam_angles *now = &rig->pose.rotation;
    if (now->yaw != rig->basis_of.yaw || now->pitch != rig->basis_of.pitch || now->roll != rig->basis_of.roll) {
        rig->basis_of = *now;
        rig->basis = basis_from_angles(*now);
    }
    return &rig->basis;
}

void stage_place(Rig *rig, vec3s point);

/* `offset` is right, up and back. */
void stage_boom(Rig *rig, vec3s offset);

/* `speed` is for each of the world's axes. The lag is held to `longest` metres, if that is above 0. */
void stage_lag(Rig *rig, Memory memory, vec3s speed, float longest);

void stage_lag_turn(Rig *rig, Memory memory, float speed);
void stage_look_at(Rig *rig, Memory memory, vec3s point);
void stage_confine(Rig *rig, const Marker *volume, vec3s margin);

/* Goes to a distance along the path, lagging along it at `speed`. */
void stage_ride(Rig *rig, Memory memory, const Path *path, float distance, float speed);

/* A screen zone, in the units of pose_project. Sizes are half of the zone's width and height. */
typedef struct Zone {
    float x, y;
    float dead_x, dead_y; /* inside this the camera stays as it is */
    float soft_x, soft_y; /* inside this it catches up at `speed`; the target never leaves it */
    float speed;
    bool turn; /* by turning, not by moving sideways */
} Zone;

/* Keeps the middle of the points in the zone, and draws back until all of them are in its soft part. */
void stage_compose(Rig *rig, Memory memory, const vec3s *points, uint32_t count, const Zone *zone);

/* The arms. Each takes the eye as the one that is wanted, and moves it clear. */
void arm_feel(Rig *rig, Memory memory, const FeelSettings *settings);
void arm_retract(Rig *rig, const RetractSettings *settings);
void arm_slide(Rig *rig, Memory memory, const SlideSettings *settings);

/* Draws the eye in ahead of walls, smoothly. It promises no clearance, so another arm follows it. */
void arm_foresee(Rig *rig, Memory memory, const ForeseeSettings *settings);

/* Must follow arm_foresee. */
void arm_glide(Rig *rig, Memory memory, const GlideSettings *settings);

/* Parts of arms. */

/* An arm's radius, raised so that the near plane fits inside it and the guard has nothing to add. */
static inline float arm_radius(const Rig *rig, float wanted)
{
    return glm_max(wanted, lens_reach(&rig->pose.lens, rig->aspect) + 0.001F);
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

/* The point nearest to `point` that is at least `margin` inside the figure's capsule, or on its axis. */
vec3s arm_safe_point(const Capsule *capsule, vec3s point, float margin);
