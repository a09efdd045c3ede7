/* One frame of one camera, in order: input, the sequence, rules, modes, their blend, the hold of the aim, layers,
 * shakes, a reload's fade, the lag of a change of up, the guard. */
#include "frame/camera.h"
#include "script/run/faults.h"

static void take_input(CameraState *state, const FrameInput *input, bool starts_afresh)
{
    state->input = *input;
    state->frame++;
    state->time += input->dt;
    state->real_time += input->real_dt;
    state->player_yaw = angle_wrap(state->player_yaw + input->look_yaw);
    state->stack.pitch_limits = camera_pitch_limits(state);
    if (state->holds_look) {
        /* The player's own yaw stays the sum of all that the host gave. */
        stack_turn(&state->stack, -input->look_yaw, 0);
        state->input.look_yaw = state->input.look_pitch = 0;
    }
    stack_turn(&state->stack, 0, state->input.look_pitch);
    zoom_advance(&state->zoom, &state->settings.input, input->wheel, (float)input->real_dt, starts_afresh);
    stack_advance(&state->stack, input->dt, input->real_dt);
}

static void take_subject(Camera *camera, const SubjectInput *input, bool is_first)
{
    CameraState *state = &camera->state;
    Subject *subject = &state->subject;
    const float dt = (float)state->input.dt;
    camera->scratch.travel = glms_vec3_sub(input->capsule.position, subject->capsule.position);
    if (input->teleported && !is_first) {
        /* What it would have moved anyway is no part of the jump, so lag goes on as it was. */
        const vec3s jump = vec3_along(camera->scratch.travel, subject->capsule.velocity, -dt);
        camera_check_memory(camera, camera_shift_scripts(camera, jump, "teleport"));
    }
    if (is_first || input->capsule.rotation.yaw != subject->capsule.rotation.yaw) {
        subject->facing = yaw_direction(input->capsule.rotation.yaw);
    }
    subject->capsule = input->capsule;
    subject->crouched = input->crouched;
    subject->actor = input->actor;
    subject->safe_actor = input->safe_actor;

    const CameraSettings *settings = &state->settings.camera;
    const vec3s crouch = vec3_make(input->crouched ? 1 : 0, 0, 0);
    subject->crouch = is_first || input->cut ? tween_settled(crouch) : subject->crouch;
    subject->crouch_amount = tween_step(&subject->crouch, crouch, settings->crouch_time, dt).x;
    if (is_first) {
        /* There is no last view for scripts to read, so they get one from the subject's head. */
        subject->pivot = vec3_raised(subject->capsule.position, settings->pivot_height);
        state->pose = camera_start_pose(state, &state->stack.steer);
    }
}

static void place_pivot(Camera *camera)
{
    Subject *subject = &camera->state.subject;
    const CameraSettings *settings = &camera->state.settings.camera;
    const float height = settings->pivot_height - settings->crouch_drop * subject->crouch_amount;
    subject->pivot = vec3_raised(subject->capsule.position, height);
}

static void clear_commands(Camera *camera)
{
    CameraState *state = &camera->state;
    FrameScratch *scratch = &camera->scratch;
    const RequestList requests = scratch->last_requests;
    const AdjustmentList adjustments = scratch->last_adjustments;
    scratch->last_requests = state->commands.requests;
    scratch->last_adjustments = state->commands.adjustments;
    state->commands.requests = requests;
    state->commands.adjustments = adjustments;
    scratch->has_lost_rule = false;
    state->commands.requests.count = 0;
    state->commands.adjustments.count = 0;
    state->commands.events.count = 0;
    state->winner = 0;
    scratch->request_args.count = 0;
    scratch->control = (FrameControl){.is_cut = scratch->control.is_cut, .time_scale = 1, .ignored = scratch->ignored};
    camera_ignore_own(state, &scratch->control);
}

Steer camera_run_rules(Camera *camera)
{
    const bool was_adjusted = camera->state.commands.adjustments.count > 0;
    clear_commands(camera);
    camera_check_memory(camera, camera_scripts_sync(&camera->scripts));
    if (was_adjusted) {
        camera_scripts_read_settings(&camera->scripts);
    }
    place_pivot(camera);
    camera_advance_sequence(camera);
    Steer steer = camera->state.stack.steer;
    camera_check_memory(camera, call_rules(&camera->scripts, &steer));
    if (camera->state.commands.adjustments.count > 0) {
        camera_scripts_read_settings(&camera->scripts);
        place_pivot(camera);
    }
    return steer;
}

/* A cut that the host asks for settles every script, and one that a rule asks for settles the modes. */
static void direct(Camera *camera, bool starts_afresh)
{
    Stack *stack = &camera->state.stack;
    FrameControl *control = &camera->scratch.control;
    if (starts_afresh) {
        camera_scripts_settle(&camera->scripts, FILE_RULE);
        camera_scripts_settle(&camera->scripts, FILE_LAYER);
    }
    const Steer steer = camera_run_rules(camera);
    if (steer.yaw != stack->steer.yaw || steer.pitch != stack->steer.pitch) {
        stack_turn(stack, steer.yaw - stack->steer.yaw, steer.pitch - stack->steer.pitch);
    }
    const PitchLimits adjusted = camera_pitch_limits(&camera->state);
    if (adjusted.min != stack->pitch_limits.min || adjusted.max != stack->pitch_limits.max) {
        stack->pitch_limits = adjusted;
        stack_turn(stack, 0, 0);
    }
    camera_request_shot(camera);
    control->ends_blends = control->ends_blends || starts_afresh;
    if (control->ends_blends) {
        camera_scripts_settle(&camera->scripts, FILE_MODE);
    }
}

void camera_add_offsets(Camera *camera, Pose *pose)
{
    camera_check_memory(camera, call_layers(&camera->scripts, pose));
    camera_add_shakes(camera, pose);
}

static GuardResult try_guard(Camera *camera, Pose *pose)
{
    CameraState *state = &camera->state;
    const Stack *stack = &state->stack;
    GuardFrame frame = {
        .level = stack_guard(stack),
        .cut = camera->scratch.control.is_cut,
        .last_move = state->input.last_move,
        .aspect = state->input.aspect,
        .least_near_plane = state->settings.camera.least_near_plane,
        .subject_chest = camera_subject_chest(state),
    };
    frame.chest = stack->count > 0 ? stack_top(stack)->view.chest : frame.subject_chest;
    frame.arm_start = stack->count > 0 ? stack_top(stack)->view.arm_start : frame.chest;
    for (uint32_t i = 0; i < stack->count; i++) {
        frame.may_cut = frame.may_cut || (stack->count > 1 && stack->entries[i].view.guard != GUARD_FULL);
    }
    const Probe probe = camera_probe(state, &camera->scratch, &camera->scratch.control, MCAM_DEBUG_GUARD);
    return guard_apply(&state->guard, &probe, &frame, pose);
}

static void guard(Camera *camera, Pose *pose)
{
    Stack *stack = &camera->state.stack;
    Pose wanted = *pose;
    const GuardResult result = try_guard(camera, pose);
    camera->scratch.control.is_cut = camera->scratch.control.is_cut || result != GUARD_PASSED;
    if (result == GUARD_NO_WAY) {
        const Pose blended = stack->pose;
        stack_finish(stack);
        camera_dismiss_spent(camera);
        const Pose arrived = camera_blend(camera);
        pose_add_difference(pose, &arrived, &blended, 1);
        pose->lens = arrived.lens;
        wanted = *pose;
        try_guard(camera, pose);
    }
    camera_hold_focus(camera, &wanted, pose);
}

static void finish(CameraState *state, const FrameControl *control, const Pose *pose)
{
    state->pose = *pose;
    state->pose.rotation.yaw = angle_wrapf(pose->rotation.yaw);
    state->pose.rotation.roll = angle_wrapf(pose->rotation.roll);
    state->move_yaw = control->holds_move_yaw ? control->move_yaw : camera_look_yaw(state, &state->stack.steer);
    state->holds_look = control->holds_look;
    camera_forget_events(state);
}

static void finish_debugging(Camera *camera, const Pose *pose)
{
    debug_place_on_screen(&camera->scratch.debug, pose, camera->state.input.aspect);
    if (camera->scripts.why) {
        why_note_step(&camera->scripts, NULL, "guard", pose);
        camera_explain(camera);
    }
}

bool camera_run_frame(Camera *camera, const FrameInput *input, SubjectInput *subject)
{
    CameraState *state = &camera->state;
    FrameScratch *scratch = &camera->scratch;
    const bool is_first = !camera_has_run(state);
    camera->is_snapshot = false;
    scratch_begin(scratch, is_first || subject->cut || subject->teleported);
    camera_scripts_read_settings(&camera->scripts);
    camera_take_up(camera, subject);
    take_input(state, input, is_first || subject->cut);
    faults_pass_time(&camera->scripts);
    take_subject(camera, subject, is_first);
    direct(camera, is_first || subject->cut);
    camera_update_shakes(camera);
    camera_run_modes(camera);

    Pose pose = camera_blend(camera);
    camera_note(camera, "blend", &pose);
    if (state->settings.camera.aim_range > 0 && state->stack.count > 0) {
        camera_hold_aim(state, scratch->control.is_cut);
        pose = state->stack.pose;
        camera_note(camera, "aim", &pose);
    } else {
        state->aim.was_aimable = false;
        state->aim.frames_left = 0;
    }
    camera_add_offsets(camera, &pose);
    camera_fade_reload(camera, &pose);
    camera_lag_up(camera, &pose);
    pose.lens.fov = lens_clamp_fov(pose.lens.fov);
    pose.lens.near_plane = glm_max(pose.lens.near_plane, 0.001F);
    guard(camera, &pose);
    if (scratch->debug.flags) {
        finish_debugging(camera, &pose);
    }
    finish(state, &scratch->control, &pose);
    return !scratch->is_out_of_memory;
}
