/* Turning the camera's own space with the host's up, and taking the host's input into that space. */
#include "frame/camera.h"

/* Metres. Laps of a planet unroll into one long walk, so the space is moved back before its floats grow coarse. */
#define FARTHEST_UNROLLED 2000.0F

static vec3s place_again(const OwnSpace *before, const OwnSpace *now, vec3s place)
{
    return own_point_in(now, own_point_out(before, place));
}

static Pose pose_again(const OwnSpace *before, const OwnSpace *now, Pose pose)
{
    pose.eye = place_again(before, now, pose.eye);
    pose.rotation = own_angles_in(now, own_angles_out(before, pose.rotation));
    return pose;
}

/* The share of the view whose eye does not go round with the subject when up changes. */
static float mounted_share(const Stack *stack)
{
    float share = 0;
    for (const ModeEntry *entry = stack->entries; entry < stack->entries + stack->count; entry++) {
        share += entry->view.is_mounted || entry->state == ENTRY_FROZEN ? entry->share : 0;
    }
    return share;
}

/* Most that a camera remembers is unrolled with the level. These stand still in the world. */
static void keep_in_world(CameraState *state, const OwnSpace *before)
{
    const OwnSpace *now = &state->space;
    state->guard.last_eye = place_again(before, now, state->guard.last_eye);
    if (mounted_share(&state->stack) > 0) {
        state->pose = pose_again(before, now, state->pose);
    }
    for (uint32_t i = 0; i < state->shakes.count; i++) {
        vec3s *position = &state->shakes.items[i].options.position;
        *position = place_again(before, now, *position);
    }
    for (uint32_t i = 0; i < state->stack.count; i++) {
        ModeEntry *entry = &state->stack.entries[i];
        if (entry->state == ENTRY_FROZEN) {
            const Pose pose = pose_again(before, now, entry->view.pose);
            stack_set_pose(&state->stack, entry, &pose);
            entry->state = ENTRY_FROZEN;
        }
    }
}

static void turn_space(Camera *camera, vec3s up, vec3s feet)
{
    CameraState *state = &camera->state;
    const OwnSpace before = state->space;
    if (!camera_has_run(state)) {
        state->space.upright = upright_along(up);
        return;
    }
    const versors from = upright_rotation(&before.upright);
    const Upright upright = upright_toward(&before.upright, up, camera_look_yaw(state, &state->stack.steer));
    const versors to = upright_rotation(&upright);
    /* The frame's travel is measured halfway through the turn, which unrolls a sphere to a level floor. */
    const vec3s last_feet = state->subject.capsule.position;
    const vec3s travel = glms_vec3_sub(feet, own_point_out(&before, last_feet));
    const vec3s unrolled = glms_quat_rotatev(glms_quat_conjugate(quat_slerp(from, to, 0.5F)), travel);
    state->space = (OwnSpace){upright, feet, glms_vec3_add(last_feet, unrolled), up};
    keep_in_world(state, &before);

    const versors undone = glms_quat_mul(glms_quat_conjugate(to), from);
    state->up_lag = state->has_up_lag ? glms_quat_mul(undone, state->up_lag) : undone;
    state->has_up_lag = true;
    camera->scratch.tilt = quat_angle(undone) * RADIANS_PER_DEGREE;
}

static void take_waiting_input(CameraState *state)
{
    const OwnSpace *space = &state->space;
    for (uint32_t i = 0; i < state->events.count; i++) {
        mcam_value *event = value_queue_at(&state->events, i);
        if (!event_moves_places(event)) {
            own_value_in(space, event);
        }
    }
    for (uint32_t i = 0; i < state->commands.shakes.count; i++) {
        ShakeOptions *options = &state->commands.shakes.items[i].options;
        options->position = own_point_in(space, options->position);
        options->rotation = own_angles_in(space, options->rotation);
    }
}

static void recentre(Camera *camera, vec3s feet)
{
    OwnSpace *space = &camera->state.space;
    const vec3s offset = glms_vec3_sub(own_vector_in(space, feet), own_point_in(space, feet));
    if (glms_vec3_norm(offset) > FARTHEST_UNROLLED) {
        space->in_own = glms_vec3_add(space->in_own, offset);
        camera_check_memory(camera, camera_shift_own(camera, offset));
    }
}

void camera_take_up(Camera *camera, SubjectInput *subject)
{
    CameraState *state = &camera->state;
    OwnSpace *space = &state->space;
    if (!glms_vec3_eq(subject->up, 0)) {
        if (!glms_vec3_eqv(subject->up, own_has_up(space) ? space->up : OWN_UP)) {
            turn_space(camera, subject->up, subject->capsule.position);
        }
        space->up = subject->up;
    }
    if (own_is_turned(space)) {
        recentre(camera, subject->capsule.position);
        take_waiting_input(state);
        subject->capsule = capsule_in_own(space, &subject->capsule);
    }
}

/* Keeps a view's roll within `step` degrees of the last view's. True when it had to. */
static bool limit_roll(Pose *pose, const Pose *last, float step)
{
    const Basis basis = basis_from_angles(pose->rotation);
    const vec3s last_up = basis_to_local(&basis, basis_from_angles(last->rotation).up);
    const float back = atan2f(-last_up.x, last_up.y) / RADIANS_PER_DEGREE;
    pose->rotation.roll += back - glm_clamp(back, -step, step);
    return fabsf(back) > step;
}

void camera_lag_up(Camera *camera, Pose *pose)
{
    CameraState *state = &camera->state;
    if (!state->has_up_lag || camera->scratch.control.is_cut) {
        state->has_up_lag = false;
        return;
    }
    const versors none = glms_quat_identity();
    const float left = quat_angle(state->up_lag);
    const float step = state->settings.camera.up_rate * (float)state->input.real_dt;
    const float mounted = mounted_share(&state->stack);
    state->has_up_lag = left > step;
    state->up_lag = state->has_up_lag ? quat_slerp(state->up_lag, none, step / left) : none;
    if (state->has_up_lag) {
        pose_turn_about(pose, state->subject.capsule.position, quat_slerp(state->up_lag, none, mounted));
    }
    /* A mounted view that tracks the subject takes its horizon from up, so all that it can lag is its roll. */
    if (mounted > 0 && limit_roll(pose, &state->pose, step)) {
        state->has_up_lag = true;
    }
    if (state->has_up_lag) {
        camera_note(camera, "up", pose);
    }
}
