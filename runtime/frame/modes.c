/* Which mode wins, how it blends in, and running the modes that have a share. */
#include "frame/camera.h"
#include "script/run/faults.h"
#include "script/run/shots.h"

static const Name no_key;

/* The mode that is to be on top. */
typedef struct ModeChoice {
    const Request *request; /* null for the default */
    uint32_t number;        /* as CameraState's `winner` counts */
    const Script *script;
    const Name *mode, *key;
    ModeEntry *entry; /* null unless it is in the stack already */
} ModeChoice;

/* Null for one that keeps failing, or that has failed in this frame, so that the next choice gets its turn. */
static const Script *if_usable(const Camera *camera, const Script *script, const Name *key)
{
    return script && !faults_is_resting(&camera->scripts, script, key->hash) ? script : NULL;
}

static const Script *find_mode(const Camera *camera, const char *name, const Name *key)
{
    /* Nearly always it is the one that is running. */
    const ModeEntry *top = stack_top(&camera->state.stack);
    if (top && name_is(&top->mode, name)) {
        return if_usable(camera, instance_at(&camera->scripts, top->instance)->script, key);
    }
    return if_usable(camera, scripts_find(camera->scripts.scripts, FILE_MODE, name), key);
}

static void consider(const Camera *camera, const Request *request, uint32_t number, ModeChoice *best)
{
    const bool is_better = !best->request || request->priority >= best->request->priority;
    const Script *script = is_better ? find_mode(camera, request->mode.text, &request->key) : NULL;
    if (script) {
        *best = (ModeChoice){request, number, script, &request->mode, &request->key, NULL};
    }
}

/* The host's default, or the scripts', or the one to fall back on, or at worst any that works. */
static ModeChoice choose_default(const Camera *camera)
{
    const Name *hosts = &camera->state.default_mode;
    const Script *script = name_is_empty(hosts) ? NULL : find_mode(camera, hosts->text, &no_key);
    if (script) {
        return (ModeChoice){NULL, 0, script, hosts, &no_key, NULL};
    }
    const CameraSettings *settings = &camera->state.settings.camera;
    const ScriptList *modes = &camera->scripts.scripts->active[FILE_MODE];
    script = find_mode(camera, settings->default_mode, &no_key);
    script = script ? script : find_mode(camera, settings->fallback_mode, &no_key);
    for (uint32_t i = 0; !script && i < modes->count; i++) {
        script = if_usable(camera, modes->items[i], &no_key);
    }
    return (ModeChoice){NULL, 0, script, script ? &script_source(script)->name : NULL, &no_key, NULL};
}

/* Rules run in load order, so on a tie the later mod wins. */
static ModeChoice choose(Camera *camera)
{
    const Commands *commands = &camera->state.commands;
    ModeChoice best = {0};
    for (uint32_t i = 0; i < commands->requests.count; i++) {
        consider(camera, &commands->requests.items[i], i + 1, &best);
    }
    if (camera->state.has_request) {
        consider(camera, &camera->state.request, commands->requests.count + 1, &best);
    }
    best = best.script ? best : choose_default(camera);
    best.entry = best.script ? stack_find(&camera->state.stack, best.mode, best.key) : NULL;
    return best;
}

static bool is_asked_for(const Commands *commands, const ModeEntry *entry)
{
    for (uint32_t i = 0; i < commands->requests.count; i++) {
        const Request *request = &commands->requests.items[i];
        if (name_equal(&request->mode, &entry->mode) && name_equal(&request->key, &entry->key)) {
            return true;
        }
    }
    return false;
}

static Blend choose_blend(const Camera *camera, const ModeChoice *choice)
{
    const CameraState *state = &camera->state;
    const ModeEntry *top = stack_top(&state->stack);
    if (choice->request && choice->request->blend_in.time >= 0) {
        return choice->request->blend_in;
    }
    if (top && state->has_blend_out && !is_asked_for(&state->commands, top)) {
        return state->blend_out;
    }
    const Blend *row = top ? scripts_transition(camera->scripts.scripts, top->mode.text, choice->mode->text) : NULL;
    return row ? *row : choice->script->as.blend;
}

static void dismiss(Camera *camera, ModeEntry *entry)
{
    camera_check(camera, call_leave(&camera->scripts, entry));
    instance_release(instance_at(&camera->scripts, entry->instance));
}

void camera_dismiss_spent(Camera *camera)
{
    ModeEntry spent;
    while (stack_take_spent(&camera->state.stack, &spent)) {
        dismiss(camera, &spent);
    }
}

/* A mode may turn the view by some degrees of its own, or have its pivot a little way from the subject's. */
static bool is_aimable(const CameraState *state, const ModeView *view, const Rig *rig)
{
    const float yaw = angle_wrapf(rig->pose.rotation.yaw - camera_look_yaw(state, &view->steer));
    return view->guard == GUARD_FULL && fabsf(yaw) < 30 && fabs(rig->pose.rotation.pitch - view->steer.pitch) < 15 &&
           glms_vec3_distance(rig->unlagged_pivot, state->subject.pivot) < 1;
}

/* Every mode steers its own share of the look. */
static bool make_view(Camera *camera, Call *call, ModeEntry *entry, Pose *pose)
{
    Rig rig;
    if (!camera_check(camera, call_mode(call, entry, &rig))) {
        return false;
    }
    entry->frame = camera->state.frame;
    entry->view.steer = call->steer;
    entry->view.guard = call->instance->script->guard;
    entry->view.is_mounted = rig.is_mounted && !rig.boomed;
    entry->view.kept = rig.kept;
    entry->view.chest = rig.anchor.chest;
    entry->view.arm_start = rig.arm_start;
    entry->view.shoulder = rig.shoulder;
    entry->view.is_aimable =
        camera->state.settings.camera.aim_range > 0 && is_aimable(&camera->state, &entry->view, &rig);
    *pose = rig.pose;
    return true;
}

/* A mode that made no view goes along with the subject. After a passing fault it runs again in the next frame. */
static void carry(const Camera *camera, ModeEntry *entry)
{
    Instance *instance = instance_at(&camera->scripts, entry->instance);
    if (!instance->script || faults_keeps_failing(&camera->scripts, instance)) {
        entry->state = ENTRY_CARRIED;
    } else if (!camera->scratch.control.is_cut) {
        slots_shift(&instance->slots, camera->scratch.travel);
    }
    entry->frame = camera->state.frame;
    entry->view.pose.eye = glms_vec3_add(entry->view.pose.eye, camera->scratch.travel);
    entry->view.chest = entry->view.arm_start = camera_subject_chest(&camera->state);
}

/* The entries that have made no view in this frame. What they do to the frame's control is discarded. */
static void run_rest(Camera *camera)
{
    Stack *stack = &camera->state.stack;
    for (uint32_t i = 0; i < stack->count; i++) {
        ModeEntry *entry = &stack->entries[i];
        if (entry->frame == camera->state.frame || entry->state == ENTRY_FROZEN) {
            continue;
        }
        Call call = call_make(&camera->scripts, entry->instance);
        Pose pose;
        const bool has_view = entry_runs(entry) && make_view(camera, &call, entry, &pose);
        /* Only the newest mode may cut. Another that asks to would jump, so it keeps its last view from here on. */
        if (has_view && call.control.ends_blends && !camera->scratch.control.ends_blends) {
            carry(camera, entry);
            entry->state = ENTRY_CARRIED;
        } else if (has_view) {
            stack_set_pose(stack, entry, &pose);
        } else {
            carry(camera, entry);
        }
    }
}

/* A mode that enters takes over the look and view as they are now. The last frame's would depend on the frame rate. */
static Pose view_to_take_over(Camera *camera)
{
    Stack *stack = &camera->state.stack;
    Pose view = camera->state.pose;
    if (stack->count > 0 && !camera->scratch.control.ends_blends) {
        camera_dismiss_spent(camera);
        run_rest(camera);
        const Pose before = stack->pose;
        const Pose now = camera_blend(camera);
        pose_add_difference(&view, &now, &before, 1);
        view.rotation.yaw = angle_wrapf(view.rotation.yaw);
    }
    return view;
}

static void raise_entry(Camera *camera, const ModeEntry *entry, const Blend *blend)
{
    Stack *stack = &camera->state.stack;
    camera_interrupt_blend(camera);
    if (entry->state == ENTRY_NEW && stack->count == STACK_CAPACITY) {
        ModeEntry faintest;
        stack_take_faintest(stack, &faintest);
        dismiss(camera, &faintest);
    }
    stack_raise(stack, entry, blend);
    camera->state.mode = stack_top(stack)->mode;
}

/* The host's are in the world. */
static const mcam_value *args_of(Camera *camera, const Request *request)
{
    CameraState *state = &camera->state;
    if (request != &state->request || !request->args || !own_is_turned(&state->space)) {
        return request->args;
    }
    mcam_value *copy = value_queue_push(&camera->scratch.request_args, state->allocator, request->args);
    if (camera_check_memory(camera, copy != NULL)) {
        own_value_in(&state->space, copy);
    }
    return copy;
}

/* Notes when the mode's shot began, and gives the seconds since it should have come on top: a sequence changes shots
 * between frames. A shot that something else had hidden comes back with a whole blend. */
static double place_in_time(Camera *camera, const ModeChoice *choice, const ModeEntry *entry)
{
    const CameraState *state = &camera->state;
    Instance *instance = instance_at(&camera->scripts, entry->instance);
    const ModeEntry *top = stack_top(&state->stack);
    const bool follows_shot = top && instance_at(&camera->scripts, top->instance)->is_shot;
    instance->is_shot = choice->request && choice->request->is_shot;
    if (instance->is_shot) {
        instance->shot = state->playing.shot;
        return follows_shot ? state->playing.shot_time : 0;
    }
    const double late = follows_shot ? camera->scratch.late : 0;
    if (entry->state == ENTRY_NEW) {
        instance->shot.start = clock_of(state, choice->script) - late;
    }
    return late;
}

/* The look takes the last shot's yaw, so that the way back is short and forward is what the player last saw. */
static void resume_look(Camera *camera)
{
    Stack *stack = &camera->state.stack;
    const ModeEntry *top = stack_top(stack);
    if (top && instance_at(&camera->scripts, top->instance)->is_shot) {
        const float yaw = angle_wrapf(stack->pose.rotation.yaw - camera_look_yaw(&camera->state, &stack->steer));
        const bool is_along_look = fabsf(yaw) < 1 && fabs(stack->pose.rotation.pitch - stack->steer.pitch) < 1;
        stack_turn(stack, camera->scratch.was_skipped ? 0 : yaw,
                   is_along_look ? 0 : camera->state.settings.camera.resume_pitch - stack->steer.pitch);
    }
}

/* A mode is raised only once it has made a view, so one that fails at once leaves the blend as it was. */
static bool run_on_top(Camera *camera, const ModeChoice *choice, ModeEntry *entry, const Pose *view)
{
    Stack *stack = &camera->state.stack;
    Call call = call_make(&camera->scripts, entry->instance);
    call.view = view;
    const mcam_value *args = choice->request ? args_of(camera, choice->request) : NULL;
    const bool is_held = choice->request && choice->request->is_held;
    if (!is_held && !camera_check_memory(camera, instance_set_args(call.instance, camera->state.allocator, args))) {
        return false;
    }
    const bool is_change = entry != stack_top(stack);
    call.late = place_in_time(camera, choice, entry);
    Blend blend;
    if (is_change) {
        blend = choose_blend(camera, choice);
        call.control.is_cut = call.control.is_cut || blend.time == 0;
    }
    Pose pose;
    if (!make_view(camera, &call, entry, &pose)) {
        carry(camera, entry);
        return !is_change && entry_runs(entry);
    }

    /* What a mode ignores holds for its own stages alone. */
    call.control.ignored_count = camera->scratch.control.ignored_count;
    camera->scratch.control = call.control;
    if (is_change) {
        raise_entry(camera, entry, &blend);
        stack_advance(stack, call.late, call.late);
    }
    stack_set_pose(stack, stack_top(stack), &pose);
    return true;
}

static bool enter_on_top(Camera *camera, const ModeChoice *choice, const Pose *view)
{
    ModeEntry entry = {.mode = *choice->mode, .key = *choice->key, .view.steer = camera->state.stack.steer};
    if (!camera_check_memory(
            camera, instance_take(&camera->scripts, FILE_MODE, &entry.mode, entry.key.hash, &entry.instance))) {
        return false;
    }
    const bool has_entered = run_on_top(camera, choice, &entry, view);
    if (!has_entered) {
        instance_release(instance_at(&camera->scripts, entry.instance));
    }
    return has_entered;
}

static void run_winner(Camera *camera)
{
    CameraState *state = &camera->state;
    ModeChoice choice = choose(camera);
    Pose view = state->pose;
    if (choice.script && !choice.entry) {
        view = view_to_take_over(camera);
        /* A mode that failed there has had the scripts rebuilt. */
        choice = choose(camera);
    }
    if (camera->scratch.resumes_look) {
        resume_look(camera);
    }
    /* Each failure takes a script away, at least for this frame, so this ends. */
    for (; choice.script && !camera->scripts.scripts->needs_rebuild; choice = choose(camera)) {
        if (choice.entry ? run_on_top(camera, &choice, choice.entry, &view) : enter_on_top(camera, &choice, &view)) {
            state->winner = choice.number;
            state->has_blend_out = choice.request && choice.request->blend_out.time >= 0;
            if (state->has_blend_out) {
                state->blend_out = choice.request->blend_out;
            }
            return;
        }
        if (camera->scratch.is_out_of_memory) {
            return;
        }
    }
}

void camera_run_modes(Camera *camera)
{
    FrameControl *control = &camera->scratch.control;
    control->is_cut = control->is_cut || control->ends_blends;
    run_winner(camera);
    if (control->ends_blends) {
        control->is_cut = true;
        stack_finish(&camera->state.stack);
    }
    camera_dismiss_spent(camera);
    run_rest(camera);
}
