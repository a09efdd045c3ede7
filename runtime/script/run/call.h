/* Calling a camera's scripts. One that fails is reported, and tried again in its last good version within the same
 * call. Nothing that a failed try asked for is kept.
 *
 * A status is MCAM_OK, MCAM_ERROR_SCRIPT when no version of the script works, or MCAM_ERROR_MEMORY. */
#pragma once

#include "script/run/self.h"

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

    double dt;
    CommandCounts first; /* where its own commands start */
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
