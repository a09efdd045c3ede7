/* The view that one mode is building, which each of its stages changes in turn. */
#pragma once

#include "camera/pose.h"
#include "camera/probe.h"
#include "camera/scene.h"
#include "camera/scratch.h"
#include "camera/settings.h"
#include "math/lag.h"

/* Whoever the camera follows: arms start inside this capsule, and the guard looks for this chest. */
typedef struct Anchor {
    const Capsule *capsule;
    vec3s chest;
} Anchor;

typedef struct Rig {
    Pose pose;
    vec3s pivot;          /* where the arm starts, after any lag */
    vec3s unlagged_pivot; /* and before it */
    HeightLag height_lag; /* that the pivot has, so that foresight can run it on */
    bool boomed;          /* the eye has left the pivot */
    vec2s shoulder;       /* how far cam:boom has taken it to the right and up */
    vec2s aim_turn;       /* yaw and pitch that the last frame's hold of the aim added to the look, and has shown */
    bool is_mounted;      /* the pivot was placed on a marker or a path */
    float kept;           /* the fraction of the arm that the last arm stage kept */
    vec3s arm_start;      /* of that stage */
    bool foreseen;        /* `foresee` has run since the last boom, and set the next two */
    vec3s wanted;         /* the eye before it */
    bool is_fast_turn;    /* true during a fast turn, when the eye may move faster without being noticed */
    Anchor anchor;
    Capsule other_capsule; /* the anchor's, when it is not the subject's */
    float tilt;            /* radians that the level turned by in this frame, about the subject */
    float aspect;
    float zoom;          /* what cam:boom scales its offset by */
    bool cut;            /* the last frame's eye is no guide to this one's */
    const char *warning; /* a stage may leave one here, for the script that called it */
    FrameControl *control;
    const OwnSpace *space; /* that the rig is in; markers are in the world */
    Probe probe;
    const Settings *settings;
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

static inline void rig_place(Rig *rig, vec3s point)
{
    rig->pose.eye = rig->pivot = rig->unlagged_pivot = point;
    rig->height_lag = (HeightLag){0};
    rig->boomed = rig->foreseen = rig->is_mounted = false;
}

/* Before the boom the pivot goes along with the eye, so that an arm starts from where the eye was moved to. */
static inline void rig_move_eye(Rig *rig, vec3s eye)
{
    rig->pose.eye = eye;
    if (!rig->boomed) {
        rig->pivot = eye;
    }
}

/* `offset` is right, up and back. */
static inline void rig_boom(Rig *rig, vec3s offset)
{
    rig->pose.eye = glms_vec3_add(rig->pose.eye, basis_to_world(rig_basis(rig), offset));
    rig->boomed = true;
    rig->foreseen = false;
}

/* Has the stages from here on pass through an actor. False when too many are ignored already. */
static inline bool rig_ignore(Rig *rig, Id actor)
{
    const bool has_room = control_ignore(rig->control, actor);
    rig->probe.filter.ignored_actor_count = rig->control->ignored_count;
    return has_room;
}
