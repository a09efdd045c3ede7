/* All that belongs to one camera, and the steps of its frame. */
#pragma once

#include "api/runtime.h"
#include "script/run/camera_scripts.h"

/* The difference between an old view and a new one, which is added to the new and dies away. */
typedef struct Fade {
    float left; /* seconds */
    Pose from, to;
} Fade;

typedef struct Unit {
    CameraScripts crew;
    mcam_view view;
    uint64_t notice_cursor;
    Tween crouch; /* from 0 standing to 1 */
    float crouch_amount;
    vec3s travel;   /* of the subject in this frame */
    Pose unguarded; /* the last frame's */
    Fade fade;
    bool has_request;
    uint32_t ignored_count;
    const Request *winner;   /* among this frame's; null when the default mode won */
    struct Capture *capture; /* null unless mcam_capture made one */
    Name default_mode;       /* empty leaves it to the scripts */
    CameraState camera;

    ARRAY(ModeEntry *) spare_entries;
    Blend blend_out; /* that the winning request gave */
    Request request; /* the host's */
    ValueBox request_args;
    Id ignored[MAX_IGNORED_ACTORS]; /* the host's */
} Unit;

/* Null, with the runtime's error set in the name of `call`, when the runtime is null or the id is stale. */
static inline Unit *unit_find(mcam_runtime *runtime, mcam_camera_id id, const char *call)
{
    Unit *const *unit = runtime ? pool_get(&runtime->units, ID_OF(id)) : NULL;
    if (!unit) {
        runtime_refuse(runtime, MCAM_ERROR_STALE_ID, call, "the camera was destroyed, or never made");
    }
    return unit ? *unit : NULL;
}

/* Declares `unit`, or returns from the public call that it stands in. */
#define REQUIRE_UNIT(runtime, id)                                     \
    Unit *unit = unit_find(runtime, id, __func__);                    \
    if (!unit) {                                                      \
        return (runtime) ? MCAM_ERROR_STALE_ID : MCAM_ERROR_ARGUMENT; \
    }

/* The unit at an index below pool_end(&runtime->units), or null. */
static inline Unit *unit_at(const mcam_runtime *runtime, uint32_t index)
{
    Unit *const *unit = pool_at(&runtime->units, index);
    return unit ? *unit : NULL;
}

void unit_destroy(Unit *unit);

/* Fails with a hint unless some mod has a file for that script. */
mcam_status runtime_check_script(mcam_runtime *runtime, FileKind kind, const char *name, const char *call);

/* capture.c */

/* Finishes its capture, if it has one, and logs a failure. */
void unit_end_capture(Unit *unit);

/* frame.c */

/* Runs a frame whose input and subject are in place. Starting afresh settles all blends and lag. */
void unit_run(Unit *unit, bool starts_afresh);

/* The last frame's view before the guard and the fade, as today's scripts would make it. It leaves no trace. */
Pose unit_rehearse(Unit *unit);

/* Starts to fade out the difference between two views. */
void unit_start_fade(Unit *unit, const Pose *old_pose, const Pose *new_pose);

/* Moves what its scripts' stages remember, and tells the scripts with an event of that type. */
void unit_shift_memory(Unit *unit, vec3s offset, const char *type);

/* frame_modes.c */

/* Blends toward the mode that wins, and has every mode with a share make its view. */
void unit_run_modes(Unit *unit);

/* Lets go of the entries that have no more share. */
void unit_dismiss_spent(Unit *unit);
void unit_free_entries(Unit *unit);

/* frame_shakes.c */

/* Moves the shakes' clocks on, then starts and stops them as ordered. */
void unit_order_shakes(Unit *unit);
void unit_add_shakes(Unit *unit, Pose *pose);
void unit_free_shakes(Unit *unit);
