/* One frame of one camera, in order: rules, modes, their blend, layers, shakes, the fade after a reload, the guard. */
#include "api/camera.h"

static void place_pivot(Unit *unit)
{
    CameraState *camera = &unit->camera;
    crew_read_settings(&unit->crew);
    const CameraSettings *settings = &camera->settings.camera;
    const float height = settings->pivot_height - settings->crouch_drop * unit->crouch_amount;
    camera->subject.pivot = vec3_raised(camera->subject.capsule.position, height);
}

static void clear_orders(Unit *unit)
{
    CameraState *camera = &unit->camera;
    Commands *commands = &camera->commands;
    commands->requests.count = 0;
    commands->adjustments.count = 0;
    commands->args.count = 0;
    commands->wishes = (Wishes){.time_scale = 1, .steer = camera->steer, .last_shake = commands->wishes.last_shake};
    unit->winner = NULL;
    orders_ignore(commands, camera->subject.actor);
    orders_ignore(commands, camera->subject.safe_actor);
    for (uint32_t i = 0; i < unit->ignored_count; i++) {
        orders_ignore(commands, unit->ignored[i]);
    }
}

static void run_rules(Unit *unit)
{
    CameraScripts *crew = &unit->crew;
    crew->scripts->was_refused = !crew_muster(crew) || crew->scripts->was_refused;
    place_pivot(unit);
    crew_run_rules(crew);
    if (unit->camera.commands.adjustments.count > 0) {
        place_pivot(unit);
    }
}

static void add_layers_and_shakes(Unit *unit, Pose *pose)
{
    crew_add_layers(&unit->crew, pose);
    unit_add_shakes(unit, pose);
}

static Pose rehearse_modes(CameraState *camera)
{
    ModeEntry copies[STACK_CAPACITY];
    Stack stack = camera->stack;
    for (uint32_t i = 0; i < stack.count; i++) {
        copies[i] = *stack.entries[i];
        stack.entries[i] = &copies[i];
        camera->commands.wishes.steer = copies[i].view.steer;
        Rig rig;
        if (entry_runs(&copies[i]) && crew_run_mode(&copies[i], &rig)) {
            stack_set_pose(&stack, &copies[i], &rig.pose);
        }
    }
    return stack.count > 0 ? stack_blend(&stack) : camera->pose;
}

Pose unit_rehearse(Unit *unit)
{
    CameraState *camera = &unit->camera;
    const FrameInput input = camera->input;
    const bool cut = camera->cut;
    const uint32_t debug_flags = camera->debug.flags;
    OrdersMark mark = orders_mark(&camera->commands);
    camera->input = (FrameInput){.move_right = input.move_right,
                                 .move_forward = input.move_forward,
                                 .aspect = input.aspect,
                                 .is_rehearsal = true};
    camera->cut = false;
    camera->debug.flags = 0;

    clear_orders(unit);
    run_rules(unit);
    Pose pose = rehearse_modes(camera);
    add_layers_and_shakes(unit, &pose);

    mark.requests = mark.adjustments = 0;
    orders_roll_back(&camera->commands, &mark);
    camera->input = input;
    camera->cut = cut;
    camera->debug.flags = debug_flags;
    return pose;
}

static void add_fade(const Unit *unit, Pose *pose)
{
    const float time = unit->camera.settings.camera.reload_time;
    if (unit->fade.left > 0 && time > 0) {
        pose_add_difference(pose, &unit->fade.from, &unit->fade.to, smoothstep(unit->fade.left / time));
    }
}

void unit_start_fade(Unit *unit, const Pose *old_pose, const Pose *new_pose)
{
    if (pose_equal(old_pose, new_pose)) {
        return;
    }
    Pose shown = *old_pose;
    add_fade(unit, &shown);
    shown.rotation.yaw = angle_near(shown.rotation.yaw, new_pose->rotation.yaw);
    shown.rotation.roll = angle_near(shown.rotation.roll, new_pose->rotation.roll);
    unit->fade = (Fade){unit->camera.settings.camera.reload_time, shown, *new_pose};
}

/* A script that fails during play gives no chance to rehearse, so the last view, carried along, stands for the old. */
static void fade_out_changes(Unit *unit, Pose *pose)
{
    const CameraState *camera = &unit->camera;
    unit->fade.left = camera->cut ? 0 : unit->fade.left - (float)camera->input.real_dt;
    if (unit->crew.is_jolted && !camera->cut) {
        Pose carried = unit->unguarded;
        carried.eye = glms_vec3_add(carried.eye, unit->travel);
        unit_start_fade(unit, &carried, pose);
    }
    unit->crew.is_jolted = false;
    unit->unguarded = *pose;
    add_fade(unit, pose);
    pose->lens.fov = lens_clamp_fov(pose->lens.fov);
    pose->lens.near_plane = glm_max(pose->lens.near_plane, 0.001F);
}

static GuardResult try_guard(Unit *unit, Pose *pose)
{
    CameraState *camera = &unit->camera;
    const Stack *stack = &camera->stack;
    GuardFrame frame = {
        .level = stack->count > 0 ? GUARD_OFF : GUARD_FULL,
        .cut = camera->cut,
        .aspect = camera->input.aspect,
        .least_near_plane = camera->settings.camera.least_near_plane,
        .subject_chest = camera_subject_chest(camera),
    };
    frame.chest = stack->count > 0 ? stack_top(stack)->view.chest : frame.subject_chest;
    for (uint32_t i = 0; i < stack->count; i++) {
        const GuardLevel level = stack->entries[i]->view.guard;
        frame.level = level > frame.level ? level : frame.level;
        frame.may_cut = frame.may_cut || (stack->count > 1 && level != GUARD_FULL);
    }
    const Probe probe = camera_probe(camera, MCAM_DEBUG_GUARD);
    return guard_apply(&camera->guard, &probe, &frame, pose);
}

static void guard(Unit *unit, Pose *pose)
{
    CameraState *camera = &unit->camera;
    const GuardResult result = try_guard(unit, pose);
    camera->cut = camera->cut || result != GUARD_PASSED;
    if (result == GUARD_NO_WAY) {
        const Pose blended = camera->stack.pose;
        stack_finish(&camera->stack);
        unit_dismiss_spent(unit);
        const Pose arrived = stack_blend(&camera->stack);
        pose_add_difference(pose, &arrived, &blended, 1);
        pose->lens = arrived.lens;
        camera->steer = stack_steer(&camera->stack);
        try_guard(unit, pose);
    }
}

static void for_each_slots(Unit *unit, bool of_modes_alone, void (*visit)(Slots *slots, vec3s offset), vec3s offset)
{
    const InstanceList *lists[] = {&unit->crew.rules, &unit->crew.layers};
    for (size_t list = 0; !of_modes_alone && list < COUNT_OF(lists); list++) {
        for (uint32_t i = 0; i < lists[list]->count; i++) {
            visit(instance_slots(lists[list]->items[i]), offset);
        }
    }
    const Stack *stack = &unit->camera.stack;
    for (uint32_t i = 0; i < stack->count; i++) {
        visit(instance_slots(stack->entries[i]->instance), offset);
    }
}

static void forget(Slots *slots, vec3s offset)
{
    (void)offset;
    slots_forget(slots);
}

void unit_shift_memory(Unit *unit, vec3s offset, const char *type)
{
    CameraState *camera = &unit->camera;
    for_each_slots(unit, false, slots_shift, offset);
    const mcam_value field = mcam_vector("offset", vec3_to_public(offset));
    if (camera->events.count < 2 * MAX_QUEUED_EVENTS &&
        !value_queue_push_event(&camera->events, camera->allocator, type, &field, 1)) {
        unit->crew.scripts->was_refused = true;
    }
}

void unit_run(Unit *unit, bool starts_afresh)
{
    CameraState *camera = &unit->camera;
    const Wishes *wishes = &camera->commands.wishes;
    stack_advance(&camera->stack, camera->input.dt, camera->input.real_dt);
    if (starts_afresh) {
        for_each_slots(unit, false, forget, glms_vec3_zero());
    }
    clear_orders(unit);
    run_rules(unit);
    camera_turn(camera, wishes->steer.yaw - camera->steer.yaw, wishes->steer.pitch - camera->steer.pitch);
    if (wishes->cut) {
        for_each_slots(unit, true, forget, glms_vec3_zero());
    }
    camera->commands.wishes.cut = wishes->cut || starts_afresh;
    unit_order_shakes(unit);

    unit_run_modes(unit);
    Pose pose;
    if (camera->stack.count > 0) {
        pose = stack_blend(&camera->stack);
        camera->steer = stack_steer(&camera->stack);
    } else {
        Rig bare;
        camera_begin_rig(camera, &camera->steer, &bare);
        pose = bare.pose;
    }
    camera->commands.wishes.steer = camera->steer;
    add_layers_and_shakes(unit, &pose);
    fade_out_changes(unit, &pose);
    guard(unit, &pose);

    camera->pose = pose;
    camera->pose.rotation.yaw = angle_wrapf(pose.rotation.yaw);
    camera->pose.rotation.roll = angle_wrapf(pose.rotation.roll);
    camera->move_yaw = wishes->holds_move_yaw ? wishes->move_yaw : camera_look_yaw(camera, &camera->steer);
}
