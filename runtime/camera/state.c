#include "camera/state.h"

void camera_state_init(CameraState *camera, const Allocator *allocator, const Scene *scene, const World *world,
                       uint64_t seed)
{
    camera->allocator = allocator;
    camera->scene = scene;
    camera->world = world;
    camera->seed = seed;
    camera->frame = 1;
    camera->shakes.scale = 1;
    /* These stand if there is no settings script to read. */
    camera->settings.input =
        (InputSettings){.min_pitch = -MAX_LOOK_PITCH, .max_pitch = MAX_LOOK_PITCH, .min_zoom = 1, .max_zoom = 1};
}

void camera_state_free(CameraState *camera)
{
    const Allocator *allocator = camera->allocator;
    facts_free(&camera->facts, allocator);
    facts_free(&camera->actions, allocator);
    value_queue_free(&camera->events, allocator);
    ARRAY_FREE(allocator, &camera->commands.requests);
    ARRAY_FREE(allocator, &camera->commands.adjustments);
    ARRAY_FREE(allocator, &camera->commands.shakes);
    ARRAY_FREE(allocator, &camera->commands.sequences);
    value_queue_free(&camera->commands.events, allocator);
    value_box_free(&camera->request_args, allocator);
}

static bool copy_commands(Commands *to, const Allocator *allocator, const Commands *from)
{
    if (!ARRAY_COPY(allocator, &to->requests, &from->requests)) {
        return false;
    }
    for (uint32_t i = 0; i < to->requests.count; i++) {
        to->requests.items[i].args = NULL; /* they were in the frame's scratch */
    }
    to->last_shake = from->last_shake;
    return ARRAY_COPY(allocator, &to->adjustments, &from->adjustments) &&
           ARRAY_COPY(allocator, &to->shakes, &from->shakes) &&
           ARRAY_COPY(allocator, &to->sequences, &from->sequences) &&
           value_queue_copy(&to->events, allocator, &from->events);
}

bool camera_state_copy(CameraState *to, const CameraState *from)
{
    const Allocator *allocator = to->allocator;
    const bool is_whole = facts_copy(&to->facts, allocator, &from->facts) &&
                          facts_copy(&to->actions, allocator, &from->actions) &&
                          value_queue_copy(&to->events, allocator, &from->events) &&
                          copy_commands(&to->commands, allocator, &from->commands) &&
                          value_box_store(&to->request_args, allocator, from->request_args.value);
    const size_t plain = offsetof(CameraState, seed);
    memcpy((char *)to + plain, (const char *)from + plain, sizeof *to - plain);
    to->request.args = to->request_args.value;
    return is_whole;
}

static void shift(vec3s *place, vec3s offset)
{
    *place = glms_vec3_add(*place, offset);
}

void camera_state_shift(CameraState *camera, vec3s offset)
{
    shift(&camera->subject.capsule.position, offset);
    shift(&camera->subject.pivot, offset);
    shift(&camera->pose.eye, offset);
    shift(&camera->unguarded.eye, offset);
    shift(&camera->stack.pose.eye, offset);
    shift(&camera->guard.last_eye, offset);
    for (uint32_t i = 0; i < camera->stack.count; i++) {
        shift(&camera->stack.entries[i].view.pose.eye, offset);
        shift(&camera->stack.entries[i].view.chest, offset);
        shift(&camera->stack.entries[i].view.arm_start, offset);
    }
    for (uint32_t i = 0; i < camera->shakes.count; i++) {
        shift(&camera->shakes.items[i].options.position, offset);
    }
}

void camera_set_look(CameraState *camera, float yaw, float pitch)
{
    camera->player_yaw = angle_wrap(yaw);
    camera->move_yaw = (float)camera->player_yaw;
    stack_reset_steer(&camera->stack, glm_clamp(pitch, -MAX_LOOK_PITCH, MAX_LOOK_PITCH));
}

LookTurn camera_look_from_raw(CameraState *camera, vec2s mouse, vec2s stick, double real_dt)
{
    /* The modes' own lens, since a shake of the fov should not shake the aim. */
    const Lens usual = {.fov = camera->settings.camera.fov};
    const Lens *shown = camera->stack.count > 0 ? &camera->stack.pose.lens : &usual;
    const RawLook raw = {mouse, stick, real_dt, camera->frame, lens_slope(&usual) / lens_slope(shown)};
    return look_from_raw(&camera->settings.input, &camera->stick_hold, &raw);
}

void camera_ignore_own(const CameraState *camera, FrameControl *control)
{
    control_ignore(control, camera->subject.actor);
    control_ignore(control, camera->subject.safe_actor);
    for (uint32_t i = 0; i < camera->ignored_count; i++) {
        control_ignore(control, camera->ignored[i]);
    }
}

Probe camera_probe(const CameraState *camera, FrameScratch *scratch, const FrameControl *control, uint32_t debug_flag)
{
    return (Probe){
        .world = camera->world,
        .space = &camera->space,
        .filter = {.size = sizeof(mcam_filter),
                   .ignored_tags = MCAM_TAG_IGNORE_CAMERA,
                   .ignored_actors = control->ignored,
                   .ignored_actor_count = control->ignored_count,
                   .behind_tags = MCAM_TAG_CAMERA_ONLY,
                   .plane_point = vec3_to_public(own_point_out(&camera->space, camera->subject.capsule.position)),
                   .plane_normal = vec3_to_public(own_vector_out(&camera->space, camera->subject.facing))},
        .sweeps = &scratch->sweeps,
        .debug = (scratch->debug.flags & debug_flag) ? &scratch->debug : NULL,
    };
}

Capsule capsule_in_own(const OwnSpace *space, const Capsule *capsule)
{
    Capsule own = *capsule;
    own.position = own_point_in(space, capsule->position);
    own.velocity = own_vector_in(space, capsule->velocity);
    own.rotation = own_angles_in(space, capsule->rotation);
    return own;
}

/* In a game with more than one up, an actor's is not the subject's, and only its rotation tells. */
static vec3s at_height(const CameraState *camera, const Capsule *capsule, float on_subject)
{
    const float subject_height = camera->settings.camera.subject_height;
    const float height = on_subject * capsule->height / (subject_height > 0 ? subject_height : DEFAULT_CAPSULE_HEIGHT);
    return own_has_up(&camera->space) ? vec3_along(capsule->position, basis_from_angles(capsule->rotation).up, height)
                                      : vec3_raised(capsule->position, height);
}

vec3s camera_actor_pivot(const CameraState *camera, const Capsule *capsule)
{
    return at_height(camera, capsule, camera->settings.camera.pivot_height);
}

vec3s camera_actor_chest(const CameraState *camera, const Capsule *capsule)
{
    return at_height(camera, capsule, camera->settings.camera.chest_height);
}

void camera_begin_rig(const CameraState *camera, FrameScratch *scratch, FrameControl *control, const Steer *steer,
                      Rig *rig)
{
    const Actor *safe = pool_get(&camera->scene->actors, camera->subject.safe_actor);
    rig->pose = camera_start_pose(camera, steer);
    rig_place(rig, camera->subject.pivot);
    rig->shoulder = (vec2s){0};
    rig->aim_turn = camera->aim.frames_left > 0 ? (vec2s){{camera->aim.yaw, camera->aim.pitch}} : (vec2s){0};
    rig->kept = 1;
    rig->anchor = (Anchor){&camera->subject.capsule, camera_subject_chest(camera)};
    if (safe) {
        rig->other_capsule = capsule_in_own(&camera->space, &safe->capsule);
        rig->anchor.capsule = &rig->other_capsule;
    }
    rig->arm_start = rig->anchor.chest;
    rig->tilt = scratch->tilt;
    rig->aspect = camera->input.aspect;
    rig->zoom = zoom_factor(&camera->zoom);
    rig->cut = control->is_cut;
    rig->warning = NULL;
    rig->control = control;
    rig->space = &camera->space;
    rig->probe = camera_probe(camera, scratch, control, MCAM_DEBUG_ARMS);
    rig->settings = &camera->settings;
    rig->basis_of = (mcam_angles){NAN, NAN, NAN};
}
