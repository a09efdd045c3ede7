/* Which mode wins, how it blends in, and running the modes that have a share. */
#include "api/camera.h"

static const Name no_key;

/* The mode that is to be on top. */
typedef struct Choice {
    const Request *request; /* null for the default */
    const Script *script;
    const Name *mode, *key;
} Choice;

static const Script *find_mode(const Unit *unit, const char *name)
{
    /* Nearly always it is the one that is running. */
    const ModeEntry *top = stack_top(&unit->camera.stack);
    if (top && name_is(&top->mode, name)) {
        return instance_script(top->instance);
    }
    return scripts_find(unit->crew.scripts, FILE_MODE, name);
}

static void consider(const Unit *unit, const Request *request, Choice *best)
{
    const bool is_better = !best->request || request->priority >= best->request->priority;
    const Script *script = is_better ? find_mode(unit, request->mode.text) : NULL;
    if (script) {
        *best = (Choice){request, script, &request->mode, &request->key};
    }
}

/* The host's default, or the scripts', or the one to fall back on, or at worst any that works. */
static Choice choose_default(const Unit *unit)
{
    const Script *script = name_is_empty(&unit->default_mode) ? NULL : find_mode(unit, unit->default_mode.text);
    if (script) {
        return (Choice){NULL, script, &unit->default_mode, &no_key};
    }
    const CameraSettings *settings = &unit->camera.settings.camera;
    const ScriptList *modes = &unit->crew.scripts->active[FILE_MODE];
    script = find_mode(unit, settings->default_mode);
    script = script ? script : find_mode(unit, settings->fallback_mode);
    script = script || modes->count == 0 ? script : modes->items[0];
    return (Choice){NULL, script, script ? &script_source(script)->name : NULL, &no_key};
}

/* Rules run in load order, so on a tie the later mod wins. */
static Choice choose(const Unit *unit)
{
    const Commands *commands = &unit->camera.commands;
    Choice best = {0};
    for (uint32_t i = 0; i < commands->requests.count; i++) {
        consider(unit, &commands->requests.items[i], &best);
    }
    if (unit->has_request) {
        consider(unit, &unit->request, &best);
    }
    return best.script ? best : choose_default(unit);
}

static bool is_asked_for(const Unit *unit, const ModeEntry *entry)
{
    const Commands *commands = &unit->camera.commands;
    for (uint32_t i = 0; i < commands->requests.count; i++) {
        const Request *request = &commands->requests.items[i];
        if (name_equal(&request->mode, &entry->mode) && name_equal(&request->key, &entry->key)) {
            return true;
        }
    }
    return false;
}

static Blend choose_blend(const Unit *unit, const Choice *choice)
{
    const ModeEntry *top = stack_top(&unit->camera.stack);
    if (choice->request && choice->request->blend_in.time >= 0) {
        return choice->request->blend_in;
    }
    if (top && unit->blend_out.time >= 0 && !is_asked_for(unit, top)) {
        return unit->blend_out;
    }
    const Blend *row = top ? scripts_transition(unit->crew.scripts, top->mode.text, choice->mode->text) : NULL;
    return row ? *row : choice->script->as.blend;
}

static void free_entry(const Allocator *allocator, ModeEntry *entry)
{
    value_box_free(&entry->args, allocator);
    memory_free(allocator, entry);
}

static void give_back(Unit *unit, ModeEntry *entry)
{
    instance_release(entry->instance);
    ModeEntry **spare = ARRAY_PUSH(unit->camera.allocator, &unit->spare_entries);
    if (spare) {
        *spare = entry;
    } else {
        free_entry(unit->camera.allocator, entry);
    }
}

void unit_free_entries(Unit *unit)
{
    const Allocator *allocator = unit->camera.allocator;
    for (uint32_t i = 0; i < unit->camera.stack.count; i++) {
        instance_release(unit->camera.stack.entries[i]->instance);
        free_entry(allocator, unit->camera.stack.entries[i]);
    }
    for (uint32_t i = 0; i < unit->spare_entries.count; i++) {
        free_entry(allocator, unit->spare_entries.items[i]);
    }
    ARRAY_FREE(allocator, &unit->spare_entries);
}

static void dismiss(Unit *unit, ModeEntry *entry)
{
    Wishes *wishes = &unit->camera.commands.wishes;
    const Wishes before = *wishes;
    crew_dismiss_mode(entry);
    *wishes = before;
    give_back(unit, entry);
}

void unit_dismiss_spent(Unit *unit)
{
    ModeEntry *entry = NULL;
    while ((entry = stack_take_spent(&unit->camera.stack)) != NULL) {
        dismiss(unit, entry);
    }
}

static ModeEntry *make_entry(Unit *unit, const Choice *choice)
{
    const bool has_spare = unit->spare_entries.count > 0;
    ModeEntry *entry = has_spare ? unit->spare_entries.items[--unit->spare_entries.count]
                                 : memory_allocate(unit->camera.allocator, sizeof *entry);
    if (!entry) {
        return NULL;
    }
    *entry =
        (ModeEntry){.args = entry->args, .mode = *choice->mode, .key = *choice->key, .view.steer = unit->camera.steer};
    entry->args.value = NULL;
    entry->instance = instance_take(&unit->crew, FILE_MODE, choice->mode, choice->key->hash);
    if (!entry->instance) {
        give_back(unit, entry);
        return NULL;
    }
    return entry;
}

static bool take_args(const Unit *unit, ModeEntry *entry, const Request *request)
{
    const mcam_value *args = request ? request->args : NULL;
    if (args == entry->args.value || value_equal(args, entry->args.value)) {
        return true;
    }
    instance_renew_args(entry->instance);
    return value_box_store(&entry->args, unit->camera.allocator, args);
}

/* Every mode steers its own share of the look; for the rest, only the one on top is heard. */
static bool make_view(Unit *unit, ModeEntry *entry, bool is_on_top, Pose *pose)
{
    CameraState *camera = &unit->camera;
    Wishes *wishes = &camera->commands.wishes;
    const Wishes before = *wishes;
    wishes->steer = entry->view.steer;
    Rig rig;
    if (!crew_run_mode(entry, &rig)) {
        return false;
    }
    entry->frame = camera->frame;
    entry->view.steer = wishes->steer;
    entry->view.guard = instance_script(entry->instance)->guard;
    entry->view.kept = rig.kept;
    entry->view.chest = rig.anchor.chest;
    *pose = rig.pose;
    if (is_on_top) {
        wishes->ignored_count = before.ignored_count;
    } else {
        *wishes = before;
    }
    return true;
}

static void carry(const Unit *unit, ModeEntry *entry)
{
    entry->state = ENTRY_CARRIED;
    entry->frame = unit->camera.frame;
    entry->view.pose.eye = glms_vec3_add(entry->view.pose.eye, unit->travel);
    entry->view.chest = camera_subject_chest(&unit->camera);
}

/* The entries that have made no view in this frame. */
static void run_rest(Unit *unit)
{
    CameraState *camera = &unit->camera;
    Stack *stack = &camera->stack;
    for (uint32_t i = 0; i < stack->count; i++) {
        ModeEntry *entry = stack->entries[i];
        Pose pose;
        if (entry->frame == camera->frame || entry->state == ENTRY_FROZEN) {
            continue;
        }
        if (entry_runs(entry) && make_view(unit, entry, false, &pose)) {
            stack_set_pose(stack, entry, &pose);
        } else {
            carry(unit, entry);
        }
    }
}

/* A mode that enters takes over the look and view as they are now. The last frame's would depend on the frame rate. */
static void bring_view_up_to_date(Unit *unit)
{
    CameraState *camera = &unit->camera;
    if (camera->stack.count > 0 && !camera->commands.wishes.cut) {
        unit_dismiss_spent(unit);
        run_rest(unit);
        camera->steer = stack_steer(&camera->stack);
        const Pose before = camera->stack.pose;
        const Pose now = stack_blend(&camera->stack);
        pose_add_difference(&camera->pose, &now, &before, 1);
        camera->pose.rotation.yaw = angle_wrapf(camera->pose.rotation.yaw);
    }
}

static void raise_entry(Unit *unit, ModeEntry *entry, const Blend *blend)
{
    Stack *stack = &unit->camera.stack;
    if (entry->state == ENTRY_NEW && stack->count == STACK_CAPACITY) {
        dismiss(unit, stack_take_faintest(stack));
    }
    stack_raise(stack, entry, blend);
}

/* A mode is raised only once it has made a view, so one that fails at once leaves the blend as it was. */
static bool bring_to_top(Unit *unit, const Choice *choice)
{
    CameraState *camera = &unit->camera;
    ModeEntry *found = stack_find(&camera->stack, choice->mode, choice->key);
    ModeEntry *entry = found ? found : make_entry(unit, choice);
    if (!entry || !take_args(unit, entry, choice->request)) {
        unit->crew.scripts->was_refused = true;
        if (entry && !found) {
            give_back(unit, entry);
        }
        return false;
    }
    const bool is_change = entry != stack_top(&camera->stack);
    const bool was_cut = camera->cut;
    Blend blend;
    if (is_change) {
        blend = choose_blend(unit, choice);
        camera->cut = was_cut || blend.time == 0;
    }
    Pose pose;
    if (!make_view(unit, entry, true, &pose)) {
        camera->cut = was_cut;
        if (found) {
            carry(unit, entry);
        } else {
            give_back(unit, entry);
        }
        return false;
    }
    if (is_change) {
        raise_entry(unit, entry, &blend);
        camera->mode = entry->mode;
    }
    stack_set_pose(&camera->stack, entry, &pose);
    return true;
}

static void run_top(Unit *unit)
{
    const Scripts *scripts = unit->crew.scripts;
    Choice choice = choose(unit);
    if (choice.script && !stack_find(&unit->camera.stack, choice.mode, choice.key)) {
        bring_view_up_to_date(unit);
        /* A mode that failed there has had the scripts rebuilt. */
        choice = choose(unit);
    }
    /* Each failure takes a script away, so this ends. */
    for (; choice.script && !scripts->needs_rebuild; choice = choose(unit)) {
        if (bring_to_top(unit, &choice)) {
            unit->winner = choice.request;
            unit->blend_out.time = -1;
            if (choice.request && choice.request->blend_out.time >= 0) {
                unit->blend_out = choice.request->blend_out;
            }
            return;
        }
        if (scripts->was_refused) {
            return;
        }
    }
}

void unit_run_modes(Unit *unit)
{
    CameraState *camera = &unit->camera;
    Stack *stack = &camera->stack;
    camera->cut = camera->cut || camera->commands.wishes.cut;
    const Pose last = camera->pose;
    run_top(unit);
    camera->pose = last;
    if (camera->commands.wishes.cut) {
        camera->cut = true;
        stack_finish(stack);
    }
    unit_dismiss_spent(unit);
    run_rest(unit);
}
