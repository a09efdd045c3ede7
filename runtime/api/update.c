/* mcam_update_camera: the host's frame goes in and its view comes out, each converted at the boundary. */
#include "api/capture/capture.h"

/* A build whose hosts have no disk leaves the writing of captures out. */
#if defined(WITHOUT_CAPTURES)
static const bool may_capture = false;
#else
static const bool may_capture = true;
#endif

/* Seconds. */
#define LONGEST_FRAME 1e6

void mcam_init_frame(mcam_frame *value, uint32_t size)
{
    const mcam_frame defaults = {.real_dt = -1, .aspect = 16.0F / 9, .radius = -1, .height = -1, .motion = "walk"};
    growable_init(value, size, &defaults, sizeof defaults);
}

static Capsule read_capsule(const mcam_runtime *runtime, const mcam_frame *frame)
{
    return (Capsule){
        .position = space_vector_in(&runtime->space, frame->position),
        .velocity = space_vector_in(&runtime->space, frame->velocity),
        .rotation = frame->rotation,
        .radius = space_length_or(&runtime->space, frame->radius, DEFAULT_CAPSULE_RADIUS),
        .height = space_length_or(&runtime->space, frame->height, DEFAULT_CAPSULE_HEIGHT),
        .lift = space_length_in(&runtime->space, frame->lift),
    };
}

static const char *find_input_fault(const mcam_frame *frame)
{
    if (!(frame->dt >= 0 && frame->dt <= LONGEST_FRAME) || !(fabs(frame->real_dt) <= LONGEST_FRAME)) {
        return "dt must be from 0 to 1e6 seconds, and so must real_dt unless it is negative";
    }
    const float raw = fabsf(frame->mouse_right) + fabsf(frame->mouse_up) + fabsf(frame->stick_right) +
                      fabsf(frame->stick_up) + fabsf(frame->wheel);
    if (!(fabs(frame->look_yaw) + fabs(frame->look_pitch) <= MAX_EXTENT) || !(raw <= MAX_EXTENT) ||
        !isfinite(frame->move_right + frame->move_forward) || !(fabsf(frame->carried_yaw) <= MAX_EXTENT)) {
        return "the look and move input must be finite, and so must carried_yaw";
    }
    return NULL;
}

static const char *find_fault(const mcam_frame *frame, const Capsule *capsule)
{
    const char *fault = find_input_fault(frame);
    if (fault) {
        return fault;
    }
    if (!(frame->aspect >= 0.01F && frame->aspect <= 100)) {
        return "the aspect must be from 0.01 to 100";
    }
    if (!is_in_extent(vec3_from_public(frame->up))) {
        return "up must be finite, and no longer than 1e7";
    }
    if (!is_in_extent(capsule->position) || !is_in_extent(capsule->velocity) || !are_finite_angles(capsule->rotation) ||
        !is_in_extent(vec3_make(capsule->radius, capsule->height, capsule->lift))) {
        return "the subject's position, velocity, rotation and capsule must be finite, and within 1e7 metres";
    }
    return NULL;
}

static double real_step(const mcam_frame *frame)
{
    return frame->real_dt < 0 ? frame->dt : frame->real_dt;
}

static bool has_raw_look(const mcam_frame *frame)
{
    return frame->mouse_right != 0 || frame->mouse_up != 0 || frame->stick_right != 0 || frame->stick_up != 0;
}

/* The pitch stops at its limit here, so that a take holds only the turn that the camera made. */
static void resolve_look(Camera *camera, mcam_frame *frame)
{
    camera_scripts_read_settings(&camera->scripts);
    const LookTurn turn = camera_look_from_raw(&camera->state, (vec2s){{frame->mouse_right, frame->mouse_up}},
                                               (vec2s){{frame->stick_right, frame->stick_up}}, real_step(frame));
    const PitchLimits limits = camera_pitch_limits(&camera->state);
    const double pitch = pitch_within(limits, camera->state.stack.steer.pitch);
    frame->look_yaw = fmod(frame->look_yaw + turn.yaw, 360);
    frame->look_pitch = pitch_within(limits, pitch + frame->look_pitch + turn.pitch) - pitch;
    frame->mouse_right = frame->mouse_up = frame->stick_right = frame->stick_up = 0;
}

mcam_status mcam_resolve_look(mcam_runtime *runtime, mcam_camera_id camera, mcam_frame *frame)
{
    REQUIRE_CAMERA(runtime, camera)
    REQUIRE(runtime, frame && frame->size >= sizeof frame->size, "the frame must come from mcam_default_frame");
    mcam_frame whole = mcam_default_frame();
    growable_read(&whole, sizeof whole, frame);
    const char *fault = find_input_fault(&whole);
    REQUIRE(runtime, !fault, fault);
    const mcam_status status = runtime_sync(runtime);
    if (status == MCAM_OK && has_raw_look(&whole)) {
        resolve_look(&found->camera, &whole);
        whole.size = frame->size;
        memcpy(frame, &whole, whole.size < sizeof whole ? whole.size : sizeof whole);
    }
    return status;
}

static float fade_for_nearness(const CameraState *camera)
{
    const CameraSettings *settings = &camera->settings.camera;
    const vec3s eye = camera->pose.eye;
    const float distance = glms_vec3_distance(eye, capsule_axis_point(&camera->subject.capsule, eye));
    return smoothstep((settings->fade_from - distance) / glm_max(settings->fade_from - settings->fade_to, 1e-6F));
}

static bool is_too_close(const CameraState *camera)
{
    const float least = camera->settings.camera.too_close;
    float lost = 0;
    for (uint32_t i = 0; least > 0 && i < camera->stack.count; i++) {
        lost += (1 - camera->stack.entries[i].view.kept) * camera->stack.entries[i].share;
    }
    return 1 - lost < least;
}

static mcam_angles world_angles(Basis basis, const Pose *pose)
{
    mcam_angles angles = basis_to_angles(basis, pose->rotation.yaw);
    angles.yaw = angle_wrapf(angles.yaw);
    return angles;
}

static void give_view(const Space *space, HostCamera *found)
{
    const CameraState *camera = &found->camera.state;
    const FrameScratch *scratch = &found->camera.scratch;
    const Pose *pose = &camera->pose;
    const OwnSpace *own = &camera->space;
    const Basis basis = upright_basis_out(&own->upright, basis_from_angles(pose->rotation));
    const bool too_close = is_too_close(camera);
    found->view = (mcam_view){
        .size = sizeof found->view,
        .eye = space_vector_out(space, own_point_out(own, pose->eye)),
        .rotation = own_is_turned(own) ? world_angles(basis, pose) : pose->rotation,
        .right = space_direction_out(space, basis.right),
        .up = space_direction_out(space, basis.up),
        .forward = space_direction_out(space, glms_vec3_negate(basis.back)),
        .fov = pose->lens.fov,
        .near_plane = space_length_out(space, pose->lens.near_plane),
        .aspect = camera->input.aspect,
        .orthographic = space_length_out(space, pose->lens.orthographic),
        .cut = scratch->control.is_cut,
        .look_yaw = camera_look_yaw(camera, &camera->stack.steer),
        .look_pitch = (float)camera->stack.steer.pitch,
        .move_yaw = camera->move_yaw,
        .move_yaw_held = scratch->control.holds_move_yaw,
        .steered_yaw = (float)angle_wrap(camera->stack.steer.yaw),
        .mode = camera->mode.text,
        .fade = too_close ? 1 : fade_for_nearness(camera),
        .too_close = too_close,
        .time_scale = scratch->control.time_scale,
        .pivot = space_vector_out(space, own_point_out(own, camera->subject.pivot)),
        .sweeps = scratch->sweeps,
        .orientation = space_quat_out(space, quat_from_basis(basis)),
        .holds_move = scratch->control.holds_move,
        .holds_look = scratch->control.holds_look,
        .space = space_quat_out(space, upright_rotation(&own->upright)),
    };
}

/* Hands over what scripts emitted, and the runtime's notices. False when out of memory. */
static bool give_events(mcam_runtime *runtime, HostCamera *found)
{
    ValueQueue *events = &found->camera.state.commands.events;
    for (uint32_t i = 0; i < events->count; i++) {
        own_value_out(&found->camera.state.space, value_queue_at(events, i));
        runtime_value_out(runtime, value_queue_at(events, i));
    }
    bool had_memory = true;
    const mcam_value *notice = NULL;
    while ((notice = notices_next(&runtime->scripts.sources.notices, &found->notice_cursor)) != NULL) {
        had_memory = value_queue_push(events, &runtime->allocator, notice) && had_memory;
    }
    return had_memory;
}

/* Sets the motion, and warns of names that look like slips. False when the motion is too long. */
static bool take_names(Scripts *scripts, CameraState *camera, const char *motion)
{
    motion = motion ? motion : "walk";
    if (!name_is(&camera->subject.motion, motion)) {
        if (!name_set(&camera->subject.motion, motion)) {
            return false;
        }
        scripts_check_motion(scripts, motion);
    }
    for (uint32_t i = 0; i < camera->actions.count; i++) {
        if (camera->actions.items[i].pressed) {
            scripts_check_action(scripts, camera->actions.items[i].box.value->key);
        }
    }
    return true;
}

mcam_status mcam_update_camera(mcam_runtime *runtime, mcam_camera_id camera, const mcam_frame *frame,
                               const mcam_view **view)
{
    REQUIRE_CAMERA(runtime, camera)
    REQUIRE(runtime, frame && frame->size >= sizeof frame->size, "the frame must come from mcam_default_frame");
    camera_prefetch(&found->camera);
    mcam_frame whole;
    if (frame->size < sizeof whole || has_raw_look(frame)) {
        whole = mcam_default_frame();
        growable_read(&whole, sizeof whole, frame);
        frame = &whole;
    }
    const Capsule capsule = read_capsule(runtime, frame);
    const char *fault = find_fault(frame, &capsule);
    REQUIRE(runtime, !fault, fault);
    const mcam_status status = runtime_sync(runtime);
    if (status != MCAM_OK) {
        return status;
    }
    REQUIRE(runtime, take_names(&runtime->scripts, &found->camera.state, frame->motion),
            "the motion is over 120 bytes");

    if (has_raw_look(frame)) {
        resolve_look(&found->camera, &whole);
    }
    const FrameInput input = {.dt = frame->dt,
                              .real_dt = real_step(frame),
                              .look_yaw = frame->look_yaw,
                              .look_pitch = frame->look_pitch,
                              .move_right = frame->move_right,
                              .move_forward = frame->move_forward,
                              .wheel = frame->wheel,
                              .carried_yaw = frame->carried_yaw,
                              .aspect = frame->aspect,
                              .last_move = world_close_moves(runtime->world)};
    SubjectInput subject = {.capsule = capsule,
                            .up = vec3_direction(space_direction_in(&runtime->space, frame->up), glms_vec3_zero()),
                            .actor = ID_OF(frame->actor),
                            .safe_actor = ID_OF(frame->safe_actor),
                            .crouched = frame->crouched,
                            .teleported = frame->teleported,
                            .cut = frame->cut};
    runtime->has_run = true;
    if (may_capture && found->capture) {
        capture_before_update(found->capture, &found->camera, frame, &subject);
    }
    bool had_memory = camera_run_frame(&found->camera, &input, &subject);
    had_memory = give_events(runtime, found) && had_memory;
    give_view(&runtime->space, found);
    if (may_capture && found->capture) {
        had_memory = capture_after_update(found->capture, &found->camera) && had_memory;
    }
    if (view) {
        *view = &found->view;
    }
    return had_memory ? MCAM_OK : error_no_memory(&runtime->error);
}
