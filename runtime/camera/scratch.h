/* What a camera works with during one frame. The next frame reads none of it. */
#pragma once

#include "camera/commands.h"
#include "camera/debug_draw.h"
#include "camera/scene.h"
#include "core/value_box.h"

/* The host may name this many actors for a camera to pass through, and scripts as many again. */
enum { MAX_IGNORED_ACTORS = 32, IGNORED_CAPACITY = 2 * MAX_IGNORED_ACTORS + 2 };

/* What rules and modes set for the whole frame. Each call works on a copy, which its caller keeps or discards. */
typedef struct FrameControl {
    bool is_cut;      /* this view does not follow from the last */
    bool ends_blends; /* a script or the host asked for a cut */
    bool holds_move, holds_look;
    bool holds_move_yaw;
    float move_yaw;
    float time_scale;
    uint32_t ignored_count;
    mcam_actor_id *ignored; /* the subject, its safe actor, the host's, then scripts' */
} FrameControl;

/* False when the list is full. */
static inline bool control_ignore(FrameControl *control, Id actor)
{
    for (uint32_t i = 0; i < control->ignored_count; i++) {
        if (ID_EQUAL(control->ignored[i], actor)) {
            return true;
        }
    }
    const bool has_room = control->ignored_count < IGNORED_CAPACITY;
    if (has_room && !ID_IS_NONE(actor)) {
        control->ignored[control->ignored_count++] = ID_AS(mcam_actor_id, actor);
    }
    return has_room;
}

typedef struct FrameScratch {
    FrameControl control;
    bool is_out_of_memory; /* so the view was made without some script */
    vec3s travel;          /* of the subject */
    float tilt;            /* radians that up turned by */
    double late;           /* seconds since a sequence ended, in this frame */
    bool resumes_look;     /* and the look is to take up from its last shot */
    bool was_skipped;      /* so that shot is any, and no guide to the yaw */
    Capsule actor;         /* the last that a script read, in the camera's own space */
    uint32_t sweeps;
    DebugDraw debug;
    ValueQueue request_args;
    RequestList last_requests; /* of the frame before, for a rule that loses its call */
    AdjustmentList last_adjustments;
    bool has_lost_rule;
    mcam_actor_id ignored[IGNORED_CAPACITY];
} FrameScratch;

static inline void scratch_begin(FrameScratch *scratch, bool is_cut)
{
    scratch->control.is_cut = is_cut;
    scratch->is_out_of_memory = false;
    scratch->sweeps = 0;
    scratch->tilt = 0;
    scratch->late = 0;
    scratch->resumes_look = scratch->was_skipped = false;
    scratch->debug.shapes.count = 0;
}
