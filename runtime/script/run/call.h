/* Calling a camera's scripts. What a function that fails had asked for is discarded, and faults.h says what happens
 * next.
 *
 * A status is MCAM_OK, MCAM_ERROR_SCRIPT when the script did not get through this call, or MCAM_ERROR_MEMORY. */
#pragma once

#include "script/run/self.h"

/* After this many of one frame's events have failed, a script gets only those that move its places. */
enum { MOST_LOST_EVENTS = 8 };

/* How far a call had come when its last part ended. */
typedef struct CallProgress {
    FrameControl control;
    Steer steer;
    CommandCounts commands;
    Offset offset;
} CallProgress;

/* What the bindings work on while a script runs. */
typedef struct Call {
    CameraScripts *own;
    CameraState *camera;
    Instance *instance;

    /* Copies, which the script may change, and the caller then keeps or discards. */
    FrameControl control;
    Steer steer;

    const Pose *view; /* that scripts read as the last one */
    ModeEntry *entry; /* of a mode */
    Rig *rig;         /* of a mode */
    Offset *offset;   /* of a layer or a shake */
    double age;       /* of a shake */
    bool enters, leaves, handles, updates;

    double late; /* seconds for which a mode that enters should have been running already */
    double dt;
    CommandCounts first; /* where its own commands start */
    CallProgress kept;
    uint32_t next_event; /* to handle, so that a call can go on after one that failed */
    uint32_t lost_events;
    bool has_entered, is_in_handler;
    bool is_held; /* it was lost to a passing fault, so what the script did last frame should stand */
} Call;

/* A call of one instance, on the camera as it stands. */
static inline Call call_make(CameraScripts *own, uint32_t instance)
{
    CameraState *camera = own->camera;
    return (Call){
        own, camera, instance_at(own, instance), own->scratch->control, camera->stack.steer, .view = &camera->pose};
}

/* Runs `function` in the script's Lua state, with the call as its context. */
mcam_status call_run(Call *call, lua_CFunction function);

/* Keeps what the call has done so far, whatever becomes of the rest. */
void call_keep(Call *call);

/* hooks.c */

/* Each runs all that are due, and gives false when one found no memory. The rules' changes to the frame's control are
 * kept, and `steer` gets the look as they leave it. */
bool call_rules(CameraScripts *own, Steer *steer);
bool call_layers(CameraScripts *own, Pose *pose);

/* Has an entry's mode build its view in `rig`. */
mcam_status call_mode(Call *call, ModeEntry *entry, Rig *rig);

/* Tells a mode that it has no more share. */
mcam_status call_leave(CameraScripts *own, ModeEntry *entry);

mcam_status call_shake(CameraScripts *own, const Shake *shake, Offset *offset);
