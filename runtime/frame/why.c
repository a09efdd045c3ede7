/* Why a frame's view is what it is, as the one value that mcam_get_why gives. */
#include <stdio.h>

#include "frame/camera.h"
#include "script/run/shots.h"

enum { MOST_ADJUSTMENTS = 256, LONGEST_CODE = 160 };

static mcam_vec3 vector_out(const void *space, const mcam_value *field)
{
    return space_vector_out(space, vec3_from_public(field->as.vector));
}

/* `own` is the space that the value is in, or null for the world. */
static void add_for_host(Why *why, const char *key, const mcam_value *value, const OwnSpace *own)
{
    mcam_value *copy = value_tree_add_copy(&why->answer, key, value);
    if (copy && own) {
        own_value_out(own, copy);
    }
    if (copy) {
        value_map_vectors(copy, vector_out, why->space);
    }
}

static void add_facts(Why *why, const char *key, const Facts *facts, bool are_actions)
{
    ValueTree *tree = &why->answer;
    const uint32_t table = value_tree_open(tree);
    for (uint32_t i = 0; i < facts->count; i++) {
        const Fact *fact = &facts->items[i];
        if (!are_actions || fact_holds(fact) || fact->pressed) {
            const char *name = fact->box.value->key;
            add_for_host(why, value_tree_text(tree, name, strlen(name)), fact->box.value, NULL);
        }
    }
    value_tree_close(tree, table, key);
}

static void add_events(Why *why, const char *key, const ValueQueue *events, const OwnSpace *own)
{
    const uint32_t list = value_tree_open(&why->answer);
    for (uint32_t i = 0; i < events->count; i++) {
        add_for_host(why, NULL, value_queue_at(events, i), own);
    }
    value_tree_close(&why->answer, list, key);
}

/* From the text that runs, which a file on disk need not be. */
static void add_code(ValueTree *tree, const SourceVersion *version, int number)
{
    const char *line = version->text;
    const char *end = line + version->length;
    for (; number > 1 && line; number--) {
        line = memchr(line, '\n', (size_t)(end - line));
        line = line ? line + 1 : NULL;
    }
    if (!line) {
        return;
    }
    while (line < end && (*line == ' ' || *line == '\t')) {
        line++;
    }
    size_t length = 0;
    while (line + length < end && line[length] != '\n' && line[length] != '\r' &&
           (length < LONGEST_CODE || (length < LONGEST_CODE + 3 && ((unsigned char)line[length] & 0xC0U) == 0x80U))) {
        length++;
    }
    value_tree_add(tree, mcam_string("code", value_tree_text(tree, line, length)));
}

static void add_line(ValueTree *tree, CodeLine line)
{
    if (line.source) {
        value_tree_add_string(tree, "file", line.source->path);
    }
    if (line.number > 0) {
        value_tree_add(tree, mcam_number("line", line.number));
    }
    if (line.number > 0 && source_version(line.source)) {
        add_code(tree, source_version(line.source), line.number);
    }
}

/* `entry` is a mode's, or null. */
static void add_names(ValueTree *tree, const Instance *instance, const ModeEntry *entry)
{
    value_tree_add_string(tree, "script", instance->name.text);
    if (entry && !name_is_empty(&entry->key)) {
        value_tree_add_string(tree, "key", entry->key.text);
    }
}

static void add_script(ValueTree *tree, const Instance *instance, const ModeEntry *entry)
{
    if (!instance->script || !instance->self) {
        return;
    }
    const uint32_t table = value_tree_open(tree);
    value_tree_add(tree, mcam_string("kind", script_kinds[instance->kind].name));
    add_names(tree, instance, entry);
    add_line(tree, (CodeLine){script_source(instance->script), 0});
    why_add_state(tree, instance);
    if (entry) {
        value_tree_add(tree, mcam_number("share", entry->share));
    }
    if (entry && instance->args.value) {
        value_tree_add_copy(tree, "args", instance->args.value);
    }
    value_tree_close(tree, table, NULL);
}

static void add_scripts(ValueTree *tree, const CameraScripts *own)
{
    const CameraState *state = own->camera;
    const uint32_t list = value_tree_open(tree);
    for (uint32_t i = 0; i < own->rules.count; i++) {
        add_script(tree, instance_at(own, own->rules.items[i]), NULL);
    }
    for (uint32_t i = 0; i < state->stack.count; i++) {
        add_script(tree, instance_at(own, state->stack.entries[i].instance), &state->stack.entries[i]);
    }
    for (uint32_t i = 0; i < own->layers.count; i++) {
        add_script(tree, instance_at(own, own->layers.items[i]), NULL);
    }
    for (uint32_t i = 0; i < state->shakes.count; i++) {
        add_script(tree, instance_at(own, state->shakes.items[i].instance), NULL);
    }
    value_tree_close(tree, list, "scripts");
}

/* A number, or a vector or a list of three numbers, with an adjustment made to it. */
static mcam_value adjusted_value(const char *key, const mcam_value *value, Adjusted by)
{
    vec3s vector = glms_vec3_zero();
    if (value->type == MCAM_NUMBER) {
        return mcam_number(key, value->as.number * by.factor + by.sum.x);
    }
    vec3_from_value(value, &vector);
    return mcam_vector(key, vec3_to_public(vec3_along(by.sum, vector, by.factor)));
}

static void add_param_value(ValueTree *tree, const char *key, const Param *param, const mcam_value *value, Adjusted by)
{
    if (param->type != MCAM_PARAM_CURVE || value->type != MCAM_TABLE || value->as.table.count == 0 ||
        value->as.table.entries[0].type != MCAM_TABLE) {
        value_tree_add(tree, adjusted_value(key, value, by));
        return;
    }
    const uint32_t curve = value_tree_open(tree);
    for (uint32_t i = 0; i < value->as.table.count; i++) {
        const mcam_value *pair = value->as.table.entries[i].as.table.entries;
        const uint32_t point = value_tree_open(tree);
        value_tree_add(tree, mcam_number(NULL, pair[0].as.number));
        value_tree_add(tree, adjusted_value(NULL, &pair[1], by));
        value_tree_close(tree, point, NULL);
    }
    value_tree_close(tree, curve, key);
}

static void add_param_name(ValueTree *tree, const char *script, const char *param)
{
    char name[2 * sizeof(Name)];
    snprintf(name, sizeof name, "%s.%s", script, param);
    value_tree_add_string(tree, "param", name);
}

static mcam_value keyed_value(const char *key, const ShotCurve *curve, double time)
{
    const vec3s sample = shot_curve_at(curve, time);
    return curve->of_vectors ? mcam_vector(key, vec3_to_public(sample)) : mcam_number(key, sample.x);
}

/* A shot's keys stand in for its mode's params, before any rule adjusts them. */
static void add_keys(ValueTree *tree, const CameraScripts *own, const Instance *mode)
{
    double time = 0;
    const Shot *shot = mode->is_shot && mode->script ? instance_shot(own, mode, &time) : NULL;
    for (uint32_t i = 0; shot && i < shot->curve_count; i++) {
        const ShotCurve *curve = &shot->curves[i];
        const Param *param = script_param(mode->script, curve->name);
        if (param) {
            const uint32_t table = value_tree_open(tree);
            const mcam_value keyed = curve->choice ? *curve->choice : keyed_value(NULL, curve, time);
            add_param_name(tree, mode->name.text, curve->name);
            value_tree_add_string(tree, "by", mode->shot.sequence.text);
            add_line(tree, why_line_in_file(own, shot->path, curve->line));
            value_tree_add_copy(tree, "from", scripts_param_value(own->scripts, &own->set, mode->script, param, NULL));
            value_tree_add_copy(tree, "to", &keyed);
            value_tree_close(tree, table, NULL);
        }
    }
}

/* The newest running mode that it reaches, which may have a value of its own for the param, or null. */
static const Instance *find_reached(const CameraScripts *own, const Adjustment *adjustment)
{
    for (uint32_t i = own->camera->stack.count; i-- > 0;) {
        const Instance *mode = instance_at(own, own->camera->stack.entries[i].instance);
        if (mode->script && adjustment_reaches(adjustment, mode->script)) {
            return mode;
        }
    }
    return NULL;
}

static void add_change(ValueTree *tree, const CameraScripts *own, uint32_t index)
{
    Commands so_far = own->camera->commands;
    const Adjustment *adjustment = &so_far.adjustments.items[index];
    const Instance *mode = find_reached(own, adjustment);
    const Script *script =
        mode ? mode->script : scripts_find(own->scripts, (FileKind)adjustment->kind, adjustment->script.text);
    const Param *param = script ? script_param(script, adjustment->param.text) : NULL;
    if (!param || param->type == MCAM_PARAM_BOOLEAN || param->type == MCAM_PARAM_CHOICE) {
        return;
    }
    double time = 0;
    const Shot *shot = mode && mode->is_shot ? instance_shot(own, mode, &time) : NULL;
    const ShotCurve *keys = shot ? shot_param_curve(shot, param->name.text) : NULL;
    const mcam_value value = keys && !keys->choice ? keyed_value(NULL, keys, time)
                                                   : *scripts_param_value(own->scripts, &own->set, script, param, NULL);
    so_far.adjustments.count = index;
    add_param_value(tree, "from", param, &value, adjustments_for(&so_far, script, param));
    so_far.adjustments.count++;
    add_param_value(tree, "to", param, &value, adjustments_for(&so_far, script, param));
}

/* A call that failed may have left a note for the same place, and one that was lost has left none. */
static CodeLine line_of_adjustment(const CameraScripts *own, uint32_t index, uint32_t rule)
{
    for (uint32_t i = own->why->adjustments.count; i-- > 0;) {
        const AdjustNote *note = &own->why->adjustments.items[i];
        if (note->index == index && note->rule == rule) {
            return note->line;
        }
    }
    const Script *script = instance_at(own, rule)->script;
    return (CodeLine){script ? script_source(script) : NULL, 0};
}

static void add_adjustments(ValueTree *tree, const CameraScripts *own)
{
    const AdjustmentList *made = &own->camera->commands.adjustments;
    const uint32_t list = value_tree_open(tree);
    for (uint32_t i = 0; i < own->camera->stack.count; i++) {
        add_keys(tree, own, instance_at(own, own->camera->stack.entries[i].instance));
    }
    for (uint32_t i = 0; i < made->count && i < MOST_ADJUSTMENTS; i++) {
        const Adjustment *adjustment = &made->items[i];
        const uint32_t table = value_tree_open(tree);
        add_param_name(tree, adjustment->script.text, adjustment->param.text);
        value_tree_add_string(tree, "by", instance_at(own, adjustment->rule)->name.text);
        add_line(tree, line_of_adjustment(own, i, adjustment->rule));
        add_change(tree, own, i);
        value_tree_close(tree, table, NULL);
    }
    if (made->count > MOST_ADJUSTMENTS) {
        value_tree_add(tree, mcam_string("...", "<cut>"));
    }
    value_tree_close(tree, list, "adjustments");
}

/* `last_eye` is the pose's before it, and becomes its own. */
static void add_pose(const CameraScripts *own, const PoseNote *note, const ModeEntry *entry, vec3s *last_eye)
{
    ValueTree *tree = &own->why->answer;
    const Space *space = own->why->space;
    const OwnSpace *own_space = &own->camera->space;
    const Pose *pose = &note->pose;
    const Basis basis = upright_basis_out(&own_space->upright, basis_from_angles(pose->rotation));
    const mcam_angles angles = own_is_turned(own_space) ? basis_to_angles(basis, pose->rotation.yaw) : pose->rotation;
    const uint32_t table = value_tree_open(tree);
    value_tree_add(tree, mcam_string("stage", note->stage));
    if (note->instance != NO_INSTANCE) {
        add_names(tree, instance_at(own, note->instance), entry);
    }
    if (note->skipped > 0) {
        value_tree_add(tree, mcam_number("skipped", note->skipped));
    }
    add_line(tree, note->line);
    value_tree_add(tree, mcam_vector("eye", space_vector_out(space, own_point_out(own_space, pose->eye))));
    value_tree_add(tree, mcam_vector("forward", space_direction_out(space, glms_vec3_negate(basis.back))));
    value_tree_add(tree, mcam_number("moved", space_length_out(space, glms_vec3_distance(pose->eye, *last_eye))));
    value_tree_add(tree, mcam_number("yaw", angle_wrapf(angles.yaw)));
    value_tree_add(tree, mcam_number("pitch", angles.pitch));
    value_tree_add(tree, mcam_number("roll", angle_wrapf(angles.roll)));
    value_tree_add(tree, mcam_number("fov", pose->lens.fov));
    value_tree_add(tree, mcam_number("near_plane", space_length_out(space, pose->lens.near_plane)));
    if (pose->lens.orthographic > 0) {
        value_tree_add(tree, mcam_number("orthographic", space_length_out(space, pose->lens.orthographic)));
    }
    value_tree_close(tree, table, NULL);
    *last_eye = pose->eye;
}

/* A mode that is frozen, or that failed, has only the view that it was left with. */
static void add_mode_poses(const CameraScripts *own, const ModeEntry *entry, vec3s *last_eye)
{
    const bool made_view = entry_runs(entry) && instance_at(own, entry->instance)->had_effect;
    bool is_first = true;
    for (uint32_t i = 0; made_view && i < own->why->poses.count; i++) {
        const PoseNote *note = &own->why->poses.items[i];
        if (note->is_of_mode && note->instance == entry->instance) {
            *last_eye = is_first ? note->pose.eye : *last_eye;
            is_first = false;
            add_pose(own, note, entry, last_eye);
        }
    }
    if (is_first) {
        *last_eye = entry->view.pose.eye;
        add_pose(own, &(PoseNote){"held", entry->instance, .pose = entry->view.pose}, entry, last_eye);
    }
}

static void add_poses(ValueTree *tree, const CameraScripts *own)
{
    const uint32_t list = value_tree_open(tree);
    vec3s last_eye = own->camera->subject.pivot;
    for (uint32_t i = 0; i < own->camera->stack.count; i++) {
        add_mode_poses(own, &own->camera->stack.entries[i], &last_eye);
    }
    for (uint32_t i = 0; i < own->why->poses.count; i++) {
        if (!own->why->poses.items[i].is_of_mode) {
            add_pose(own, &own->why->poses.items[i], NULL, &last_eye);
        }
    }
    value_tree_close(tree, list, "poses");
}

void camera_explain(Camera *camera)
{
    const CameraState *state = &camera->state;
    Why *why = camera->scripts.why;
    ValueTree *tree = &why->answer;
    value_tree_clear(tree);
    tree->out_of_memory = why->out_of_memory || camera->scripts.scripts->needs_rebuild;
    if (!tree->out_of_memory) {
        add_facts(why, "facts", &state->facts, false);
        add_facts(why, "actions", &state->actions, true);
        add_events(why, "events", &state->events, &state->space);
        add_events(why, "emitted", &state->commands.events, &state->space);
        add_scripts(tree, &camera->scripts);
        add_adjustments(tree, &camera->scripts);
        add_poses(tree, &camera->scripts);
        value_tree_close(tree, 0, NULL);
    }
    why->poses.count = why->adjustments.count = 0;
    why->out_of_memory = false;
}
