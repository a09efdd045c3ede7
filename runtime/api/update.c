/* mcam_update_camera: the host's frame goes in and its view comes out, each converted at the boundary. */
#include "api/capture.h"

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

static const char *find_fault(const mcam_frame *frame, const Capsule *capsule)
{
    if (!(frame->dt >= 0 && frame->dt <= LONGEST_FRAME) || !(fabs(frame->real_dt) <= LONGEST_FRAME)) {
        return "dt must be from 0 to 1e6 seconds, and so must real_dt unless it is negative";
    }
    if (!(fabs(frame->look_yaw) + fabs(frame->look_pitch) <= MAX_EXTENT) ||
        !isfinite(frame->move_right + frame->move_forward)) {
        return "the look and move input must be finite";
    }
    if (!(frame->aspect >= 0.01F && frame->aspect <= 100)) {
        return "the aspect must be from 0.01 to 100";
    }
    if (!is_in_extent(capsule->position) || !is_in_extent(capsule->velocity) || !are_finite_angles(capsule->rotation) ||
        !is_in_extent(vec3_make(capsule->radius, capsule->height, capsule->lift))) {
        return "the subject's position, velocity, rotation and capsule must be finite, and within 1e7 metres";
    }
    return NULL;
}

static void take_input(CameraState *camera, const mcam_frame *frame)
{
    const double real_dt = frame->real_dt < 0 ? frame->dt : frame->real_dt;
    camera->input = (FrameInput){frame->dt,
                                 real_dt,
                                 (float)frame->look_yaw,
                                 (float)frame->look_pitch,
                                 frame->move_right,
                                 frame->move_forward,
                                 frame->aspect,
                                 false};
    camera->frame++;
    camera->time += frame->dt;
    camera->real_time += real_dt;
    camera->player_yaw = angle_wrap(camera->player_yaw + frame->look_yaw);
    camera_turn(camera, 0, frame->look_pitch);
    camera->sweeps = 0;
    camera->debug.shapes.count = 0;
    camera->commands.events.count = 0;
}

static void take_subject(Unit *unit, const mcam_frame *frame, const Capsule *capsule, bool is_first)
{
    CameraState *camera = &unit->camera;
    Subject *subject = &camera->subject;
    unit->travel = glms_vec3_sub(capsule->position, subject->capsule.position);
    if (frame->teleported && !is_first) {
        /* What it would have moved anyway is no part of the jump, so lag goes on as it was. */
        unit_shift_memory(unit, vec3_along(unit->travel, subject->capsule.velocity, (float)-frame->dt), "teleport");
    }
    if (is_first || capsule->rotation.yaw != subject->capsule.rotation.yaw) {
        subject->facing = yaw_direction(capsule->rotation.yaw);
    }
    subject->capsule = *capsule;
    subject->crouched = frame->crouched;
    subject->actor = ID_OF(frame->actor);
    subject->safe_actor = ID_OF(frame->safe_actor);

    crew_read_settings(&unit->crew);
    const vec3s crouch = vec3_make(frame->crouched ? 1 : 0, 0, 0);
    unit->crouch = is_first || frame->cut ? tween_settled(crouch) : unit->crouch;
    unit->crouch_amount = tween_step(&unit->crouch, crouch, camera->settings.camera.crouch_time, (float)frame->dt).x;
    if (is_first) {
        /* There is no last view for scripts to read, so they get one from the subject's head. */
        const CameraSettings *settings = &camera->settings.camera;
        camera->pose = (Pose){vec3_raised(capsule->position, settings->pivot_height),
                              {camera_look_yaw(camera, &camera->steer), (float)camera->steer.pitch, 0},
                              {settings->fov, settings->near_plane, 0}};
    }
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
    float lost = 0;
    for (uint32_t i = 0; i < camera->stack.count; i++) {
        lost += (1 - camera->stack.entries[i]->view.kept) * camera->stack.entries[i]->share;
    }
    return camera->settings.camera.too_close > 0 && 1 - lost < camera->settings.camera.too_close;
}

static void give_view(const Space *space, Unit *unit)
{
    const CameraState *camera = &unit->camera;
    const Pose *pose = &camera->pose;
    const Basis basis = basis_from_angles(pose->rotation);
    const bool too_close = is_too_close(camera);
    unit->view = (mcam_view){
        .size = sizeof unit->view,
        .eye = space_vector_out(space, pose->eye),
        .rotation = pose->rotation,
        .right = space_direction_out(space, basis.right),
        .up = space_direction_out(space, basis.up),
        .forward = space_direction_out(space, glms_vec3_negate(basis.back)),
        .fov = pose->lens.fov,
        .near_plane = space_length_out(space, pose->lens.near_plane),
        .aspect = camera->input.aspect,
        .orthographic = space_length_out(space, pose->lens.orthographic),
        .cut = camera->cut,
        .look_yaw = camera_look_yaw(camera, &camera->steer),
        .look_pitch = (float)camera->steer.pitch,
        .move_yaw = camera->move_yaw,
        .move_yaw_held = camera->commands.wishes.holds_move_yaw,
        .steered_yaw = (float)angle_wrap(camera->steer.yaw),
        .mode = camera->mode.text,
        .fade = too_close ? 1 : fade_for_nearness(camera),
        .too_close = too_close,
        .time_scale = camera->commands.wishes.time_scale,
        .pivot = space_vector_out(space, camera->subject.pivot),
        .sweeps = camera->sweeps,
    };
}

/* Hands over what scripts emitted and the runtime's notices, and lets go of what this frame has seen. */
static void exchange_events(mcam_runtime *runtime, Unit *unit)
{
    CameraState *camera = &unit->camera;
    for (uint32_t i = 0; i < camera->commands.events.count; i++) {
        runtime_value_out(runtime, value_queue_at(&camera->commands.events, i));
    }
    const mcam_value *notice = NULL;
    while ((notice = notices_next(&runtime->scripts.sources.notices, &unit->notice_cursor)) != NULL) {
        if (!value_queue_push(&camera->commands.events, camera->allocator, notice)) {
            runtime->scripts.was_refused = true;
        }
    }
    camera->events.count = 0;
    for (uint32_t i = 0; i < camera->actions.count; i++) {
        camera->actions.items[i].pressed = false;
    }
}

mcam_status mcam_update_camera(mcam_runtime *runtime, mcam_camera_id camera, const mcam_frame *frame,
                               const mcam_view **view)
{
    REQUIRE_UNIT(runtime, camera)
    REQUIRE(runtime, frame && frame->size >= sizeof frame->size, "the frame must come from mcam_default_frame");
    /* A game's own work has pushed the camera out of the caches since its last frame. */
    memory_fetch_early(unit, offsetof(Unit, camera.shakes.items));
    crew_fetch_early(&unit->crew);
    mcam_frame whole;
    if (frame->size < sizeof whole) {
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
    Name *motion = &unit->camera.subject.motion;
    const char *motion_now = frame->motion ? frame->motion : "walk";
    REQUIRE(runtime, name_is(motion, motion_now) || name_set(motion, motion_now), "the motion is over 120 bytes");

    const bool is_first = !camera_has_run(&unit->camera);
    runtime->has_run = true;
    runtime->scripts.was_refused = unit->capture && !capture_before_update(runtime, unit, frame, &capsule);
    take_input(&unit->camera, frame);
    take_subject(unit, frame, &capsule, is_first);
    unit->camera.cut = is_first || frame->cut || frame->teleported;
    unit_run(unit, is_first || frame->cut);
    give_view(&runtime->space, unit);
    exchange_events(runtime, unit);
    if (unit->capture) {
        capture_after_update(unit);
    }
    if (view) {
        *view = &unit->view;
    }
    return runtime->scripts.was_refused ? error_no_memory(&runtime->error) : MCAM_OK;
}
