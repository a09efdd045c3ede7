/* One camera, and the steps of its frame. A copy carries its state and its scripts, and nothing else is remembered. */
#pragma once

#include "script/run/call.h"
#include "script/run/why.h"

typedef struct Camera {
    CameraScripts scripts;
    bool is_snapshot; /* it has made no frame since it was copied into */
    FrameScratch scratch;
    CameraState state;
} Camera;

/* camera.c */

/* `camera` must be zeroed, and must not move. */
void camera_init(Camera *camera, Scripts *scripts, const Scene *scene, const World *world, uint64_t seed);

/* A zeroed one is allowed. */
void camera_free(Camera *camera);

/* Makes `to` the same as `from`, or fails as camera_scripts_copy does and changes nothing. The copy is built in
 * `spare`, which is a camera kept for such work. */
mcam_status camera_copy(Camera *to, const Camera *from, Camera *spare, Error *error);

/* The first half of that. Clear the spare's scripts afterwards, even on failure. */
mcam_status camera_copy_to_spare(Camera *spare, const Camera *from, Error *error);

/* Follows a shift of the world's origin. False when out of memory. */
bool camera_shift(Camera *camera, vec3s offset);

/* Moves every place that it holds, and tells its scripts with the event `origin_shift`. False when out of memory. */
bool camera_shift_own(Camera *camera, vec3s offset);

/* Moves only what its scripts' stages remember, and tells them with an event of that type. False when out of memory. */
bool camera_shift_scripts(Camera *camera, vec3s offset, const char *type);

/* Asks the processor for what a frame will read, which a game's own work has pushed out of the caches. */
void camera_prefetch(const Camera *camera);

/* Whether a script's call worked. A frame goes on without one that found no memory, and says so at its end. */
static inline bool camera_check(Camera *camera, mcam_status status)
{
    camera->scratch.is_out_of_memory = camera->scratch.is_out_of_memory || status == MCAM_ERROR_MEMORY;
    return status == MCAM_OK;
}

static inline bool camera_check_memory(Camera *camera, bool had_memory)
{
    return camera_check(camera, had_memory ? MCAM_OK : MCAM_ERROR_MEMORY);
}

/* Notes the view after a step of the frame, for MCAM_DEBUG_WHY. */
static inline void camera_note(Camera *camera, const char *step, const Pose *pose)
{
    if (camera->scripts.why) {
        why_note_step(&camera->scripts, NULL, step, pose);
    }
}

/* frame.c */

/* What the host says of the subject in a frame, but for its motion. */
typedef struct SubjectInput {
    Capsule capsule;
    vec3s up; /* of unit length, or zero for no change */
    Id actor, safe_actor;
    bool crouched, teleported, cut;
} SubjectInput;

/* Runs a frame, which leaves its view in the state. False when the view was made without something, for want of memory.
 */
bool camera_run_frame(Camera *camera, const FrameInput *input, SubjectInput *subject);

/* The two steps that a rehearsal shares with a frame. The first gives the look as the rules leave it. */
Steer camera_run_rules(Camera *camera);
void camera_add_offsets(Camera *camera, Pose *pose);

/* up.c */

/* Turns the camera's own space to the subject's up, and converts the subject and what else the host gave into it. */
void camera_take_up(Camera *camera, SubjectInput *subject);

/* The frame's step that spreads a sudden change of up over time. */
void camera_lag_up(Camera *camera, Pose *pose);

/* sequence.c */

/* The steps before and after the rules: the first moves the sequence on, and the second asks for its shot. */
void camera_advance_sequence(Camera *camera);
void camera_request_shot(Camera *camera);

/* modes.c */

/* Blends toward the mode that wins, and has every mode with a share make its view. */
void camera_run_modes(Camera *camera);

/* Has the entries that have no more share leave. */
void camera_dismiss_spent(Camera *camera);

/* blend.c */

/* Blends the views and the looks of the modes that have a share. */
Pose camera_blend(Camera *camera);

/* Turns a view back to the subject that it showed before the guard moved its eye. */
void camera_hold_focus(Camera *camera, const Pose *wanted, Pose *pose);

/* Call this before another mode is raised. */
void camera_interrupt_blend(Camera *camera);

/* shakes.c */

/* Moves the shakes' clocks on, then starts and stops them as commanded. */
void camera_update_shakes(Camera *camera);
void camera_add_shakes(Camera *camera, Pose *pose);

/* reload.c */

/* Call these on either side of a change to the scripts. Each rehearses the last frame on a copy in `spare`, which tries
 * the new scripts and gives the difference to fade out. The second gives false when out of memory. */
void camera_before_reload(Camera *camera, Camera *spare);
bool camera_after_reload(Camera *camera, Camera *spare);

/* The frame's step that adds what is left of that difference. */
void camera_fade_reload(Camera *camera, Pose *pose);

/* why.c */

/* Makes the frame's notes into the answer that inspect.h describes, and clears them. The frame's events must still be
 * there. */
void camera_explain(Camera *camera);
