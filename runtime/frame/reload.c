/* Keeping the view smooth across a change of scripts. */
#include "frame/camera.h"

/* Runs the last frame again with no time passing, up to the fade and the guard. */
static Pose run_again(Camera *camera)
{
    CameraState *state = &camera->state;
    Stack *stack = &state->stack;
    state->input.dt = state->input.real_dt = state->input.look_yaw = state->input.look_pitch = 0;
    state->input.carried_yaw = 0;
    camera_forget_events(state);
    scratch_begin(&camera->scratch, false);
    camera_scripts_read_settings(&camera->scripts);
    camera_run_rules(camera);
    for (uint32_t i = 0; i < stack->count; i++) {
        ModeEntry *entry = &stack->entries[i];
        Call call = call_make(&camera->scripts, entry->instance);
        Rig rig;
        if (entry_runs(entry) && camera_check(camera, call_mode(&call, entry, &rig))) {
            stack_set_pose(stack, entry, &rig.pose);
        }
    }
    Pose pose = stack->count > 0 ? camera_blend(camera) : state->pose;
    camera_add_offsets(camera, &pose);
    return pose;
}

/* Copy, run, discard. `pose` is set only on success. */
static mcam_status rehearse(const Camera *camera, Camera *spare, RunPurpose purpose, Pose *pose)
{
    Error error;
    mcam_status status = camera_copy_to_spare(spare, camera, &error);
    if (status == MCAM_OK) {
        spare->scripts.purpose = purpose;
        const Pose rehearsed = run_again(spare);
        status = spare->scratch.is_out_of_memory ? MCAM_ERROR_MEMORY : MCAM_OK;
        *pose = status == MCAM_OK ? rehearsed : *pose;
    }
    camera_scripts_clear(&spare->scripts);
    return status;
}

static void add_fade(const CameraState *state, Pose *pose)
{
    const float time = state->settings.camera.reload_time;
    if (state->fade.left > 0 && time > 0) {
        /* Were each to ease in, a stream of changes, as from a slider, would hardly move the view until it ended. */
        const float left = fminf(state->fade.left / time, 1);
        const float weight = state->fade.starts_moving ? left * left : smoothstep(left);
        pose_add_difference(pose, &state->fade.from, &state->fade.to, weight);
    }
}

static void start_fade(CameraState *state, const Pose *old_pose, const Pose *new_pose)
{
    if (pose_equal(old_pose, new_pose)) {
        return;
    }
    Pose shown = *old_pose;
    add_fade(state, &shown);
    shown.rotation.yaw = angle_near(shown.rotation.yaw, new_pose->rotation.yaw);
    shown.rotation.roll = angle_near(shown.rotation.roll, new_pose->rotation.roll);
    state->fade = (ReloadFade){state->settings.camera.reload_time, shown, *new_pose, state->fade.left > 0};
}

/* A snapshot's last frame was in a scene that has moved on, so it is no fair trial of new scripts. */
static bool is_showing(const Camera *camera)
{
    return camera_has_run(&camera->state) && !camera->is_snapshot;
}

void camera_before_reload(Camera *camera, Camera *spare)
{
    CameraState *state = &camera->state;
    if (is_showing(camera) && !camera->scripts.scripts->needs_rebuild) {
        rehearse(camera, spare, RUN_OUTGOING, &state->unguarded);
    }
    /* These name scripts that may be about to go. */
    state->commands.requests.count = 0;
    state->commands.adjustments.count = 0;
    state->winner = 0;
    /* Every save gives a script that was failing another chance. */
    camera->scripts.faults.count = 0;
}

bool camera_after_reload(Camera *camera, Camera *spare)
{
    CameraState *state = &camera->state;
    if (!is_showing(camera)) {
        return true;
    }
    Pose pose = state->unguarded;
    const mcam_status status = rehearse(camera, spare, RUN_TRIAL, &pose);
    if (status == MCAM_OK) {
        camera_scripts_read_settings(&camera->scripts);
        start_fade(state, &state->unguarded, &pose);
        state->unguarded = pose;
        camera->scripts.has_changed = false;
    }
    return status != MCAM_ERROR_MEMORY;
}

/* A script that fails during play gives no chance to rehearse, so the last view, carried along, stands for the old. */
void camera_fade_reload(Camera *camera, Pose *pose)
{
    CameraState *state = &camera->state;
    const bool is_cut = camera->scratch.control.is_cut;
    state->fade.left = is_cut ? 0 : state->fade.left - (float)state->input.real_dt;
    if (camera->scripts.has_changed && !is_cut) {
        Pose carried = state->unguarded;
        carried.eye = glms_vec3_add(carried.eye, camera->scratch.travel);
        start_fade(state, &carried, pose);
    }
    camera->scripts.has_changed = false;
    state->unguarded = *pose;
    if (state->fade.left > 0) {
        add_fade(state, pose);
        camera_note(camera, "reload", pose);
    }
}
