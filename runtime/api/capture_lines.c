/* The lines that one frame adds to a capture. docs/takes.md has their format. */
#include "api/capture.h"

/* A take's own limits. */
#define MOST_KEY_PITCH 89.0
#define MOST_TILT 180.0
#define MOST_STICK 1e6F
enum { MOST_LINE_BYTES = (1 << 20) - 1, MOST_DEPTH = MCAM_MAX_VALUE_DEPTH - 3 };

/* One frame's writing. */
typedef struct Pen {
    Json *json;
    Told *told;
    double time;
    uint32_t line_from; /* where in the text the open line starts */
} Pen;

static void open_line(Pen *pen)
{
    pen->line_from = pen->json->text.count;
    json_add_raw(pen->json, "{");
    json_add_double(pen->json, "t", pen->time);
}

/* Opens a line and, in it, the object of one key. */
static void open_cue(Pen *pen, const char *key)
{
    open_line(pen);
    json_add_word(pen->json, key, "{");
}

/* A line too long for a take is left out, so that the rest still plays. */
static void close_line(Pen *pen, const char *brackets)
{
    json_add_raw(pen->json, brackets);
    json_add_raw(pen->json, "\n");
    if (pen->json->text.count - pen->line_from > MOST_LINE_BYTES) {
        pen->json->text.count = pen->line_from;
    }
}

static vec3s unshifted(const Told *told, vec3s place)
{
    return vec3_make((float)(place.x - told->origin[0]), (float)(place.y - told->origin[1]),
                     (float)(place.z - told->origin[2]));
}

static void add_vector(Json *json, const char *key, vec3s vector)
{
    json_add_floats(json, key, vector.x, vector.y, vector.z);
}

static void add_pair(Json *json, const char *key, double first, double second)
{
    json_add_word(json, key, "[");
    json_add_double(json, NULL, first);
    json_add_double(json, NULL, second);
    json_add_raw(json, "]");
}

static void remember(Pen *pen, Facts *facts, const mcam_value *value)
{
    pen->json->was_refused = pen->json->was_refused || !facts_store(facts, pen->json->allocator, value);
}

static void add_facts(Pen *pen, const Facts *facts)
{
    Facts *told = &pen->told->facts;
    for (uint32_t i = told->count; i-- > 0;) {
        const char *name = told->items[i].box.value->key;
        if (!facts_find(facts, told->items[i].hash, name)) {
            open_cue(pen, "facts");
            json_add_word(pen->json, name, "null");
            close_line(pen, "}}");
            facts_remove(told, pen->json->allocator, name);
        }
    }
    for (uint32_t i = 0; i < facts->count; i++) {
        const mcam_value *value = facts->items[i].box.value;
        const Fact *before = facts_find(told, facts->items[i].hash, value->key);
        if (!before || !value_equal(before->box.value, value)) {
            open_cue(pen, "facts");
            json_add_value(pen->json, value->key, value, MOST_DEPTH);
            close_line(pen, "}}");
            remember(pen, told, value);
        }
    }
}

static void add_action(Pen *pen, const char *action, const char *name)
{
    open_cue(pen, "host");
    json_add_string(pen->json, action, name);
    close_line(pen, "}}");
}

static void add_actions(Pen *pen, const Facts *actions)
{
    for (uint32_t i = 0; i < actions->count; i++) {
        const Fact *action = &actions->items[i];
        const char *name = action->box.value->key;
        const bool was_held = fact_holds(facts_find(&pen->told->actions, action->hash, name));
        const bool is_held = fact_holds(action);
        const bool goes_down = action->pressed || (is_held && !was_held);
        if (goes_down) {
            add_action(pen, "press", name);
        }
        if (!is_held && (was_held || goes_down)) {
            add_action(pen, "release", name);
        }
        if (is_held != was_held) {
            remember(pen, &pen->told->actions, action->box.value);
        }
    }
}

/* A vector may be a place or a displacement. By convention the field `position` is a place. */
static void add_event(Pen *pen, const mcam_value *event)
{
    mcam_value fields[MAX_EVENT_FIELDS + 1];
    const uint32_t count = event->as.table.count;
    for (uint32_t i = 0; i < count; i++) {
        fields[i] = event->as.table.entries[i];
        if (fields[i].type == MCAM_VECTOR && fields[i].key && strcmp(fields[i].key, "position") == 0) {
            fields[i].as.vector = vec3_to_public(unshifted(pen->told, vec3_from_public(fields[i].as.vector)));
        }
    }
    const mcam_value moved = mcam_table(NULL, fields, count);
    open_line(pen);
    json_add_value(pen->json, "event", &moved, MOST_DEPTH + 1);
    close_line(pen, "}");
}

static void add_events(Pen *pen, const ValueQueue *events)
{
    for (uint32_t i = 0; i < events->count; i++) {
        const mcam_value *event = value_queue_at(events, i);
        if (strcmp(value_string(event, "type", ""), "origin_shift") != 0) {
            add_event(pen, event);
        }
    }
}

static bool is_same_request(const Request *a, const Request *b)
{
    return name_equal(&a->mode, &b->mode) && name_equal(&a->key, &b->key) && value_equal(a->args, b->args) &&
           a->blend_in.time == b->blend_in.time && a->blend_out.time == b->blend_out.time &&
           a->blend_in.freeze == b->blend_in.freeze && a->blend_in.ease.kind == b->blend_in.ease.kind;
}

static void add_request(Pen *pen, const HostCamera *found)
{
    Told *told = pen->told;
    Json *json = pen->json;
    const Request *request = &found->camera.state.request;
    if (found->camera.state.has_request == told->has_request &&
        (!found->camera.state.has_request || is_same_request(request, &told->request))) {
        return;
    }
    told->has_request = found->camera.state.has_request;
    open_line(pen);
    json_add_string(json, "mode", found->camera.state.has_request ? request->mode.text : NULL);
    if (!found->camera.state.has_request) {
        close_line(pen, "}");
        return;
    }
    json_add_word(json, "host", "{");
    json_add_word(json, "request", "{");
    json_add_string(json, "mode", request->mode.text);
    json_add_string(json, "key", request->key.text);
    json_add_float(json, "blend_in", request->blend_in.time);
    json_add_float(json, "blend_out", request->blend_out.time);
    json_add_string(json, "ease", ease_names[request->blend_in.ease.kind]);
    json_add_boolean(json, "freeze", request->blend_in.freeze);
    if (request->args) {
        json_add_value(json, "args", request->args, MOST_DEPTH - 1);
    }
    close_line(pen, "}}}");
    json->was_refused = json->was_refused || !value_box_store(&told->request_args, json->allocator, request->args);
    told->request = *request;
    told->request.args = told->request_args.value;
}

static void add_shake_order(Pen *pen, const ShakeCommand *command)
{
    Json *json = pen->json;
    const ShakeOptions *options = &command->options;
    open_cue(pen, "host");
    json_add_word(json, command->action == SHAKE_START ? "start_shake" : "stop_shake", "{");
    json_add_double(json, "id", command->serial);
    if (command->action != SHAKE_START) {
        json_add_boolean(json, "at_once", command->action == SHAKE_STOP_AT_ONCE);
        close_line(pen, "}}}");
        return;
    }
    json_add_string(json, "name", command->name.text);
    json_add_float(json, "scale", options->scale);
    json_add_float(json, "duration", options->duration);
    json_add_string(json, "space", (const char *[]){"camera", "world", "rotation"}[options->space]);
    json_add_floats(json, "rotation", options->rotation.yaw, options->rotation.pitch, options->rotation.roll);
    if (options->placed) {
        add_vector(json, "position", unshifted(pen->told, options->position));
        json_add_float(json, "inner", options->inner);
        json_add_float(json, "outer", options->outer);
        json_add_float(json, "falloff", options->falloff);
    }
    close_line(pen, "}}}");
}

static void add_orders(Pen *pen, const HostCamera *found)
{
    const CameraState *camera = &found->camera.state;
    if (!name_equal(&found->camera.state.default_mode, &pen->told->default_mode)) {
        open_line(pen);
        json_add_string(pen->json, "default_mode",
                        name_is_empty(&found->camera.state.default_mode) ? NULL
                                                                         : found->camera.state.default_mode.text);
        close_line(pen, "}");
        pen->told->default_mode = found->camera.state.default_mode;
    }
    add_request(pen, found);
    for (uint32_t i = pen->told->shake_orders; i < camera->commands.shakes.count; i++) {
        if (camera->commands.shakes.items[i].action != SHAKE_SUSTAIN) {
            add_shake_order(pen, &camera->commands.shakes.items[i]);
        }
    }
}

/* A frame's scale holds from the frame before it. */
static void add_time_scale(Pen pen, const mcam_frame *frame, double last_time)
{
    const double scale = capture_step(frame) > 0 ? frame->dt / capture_step(frame) : pen.told->time_scale;
    if (scale != pen.told->time_scale && !isnan(scale)) {
        pen.time = last_time;
        open_cue(&pen, "host");
        json_add_double(pen.json, "time_scale", fmin(scale, 1000));
        close_line(&pen, "}}");
        pen.told->time_scale = scale;
    }
}

static void add_at(Pen *pen)
{
    add_vector(pen->json, "at", pen->told->at);
}

/* The keys are the sum of the player's own turning, since a replay's scripts will steer for themselves. */
static void add_look(Pen *pen, const CameraState *camera, const mcam_frame *frame, bool is_first)
{
    double *look = pen->told->look;
    if (is_first) {
        look[0] = camera_look_yaw(camera, &camera->stack.steer);
        look[1] = camera->stack.steer.pitch;
    }
    const double pitch = look[1] + frame->look_pitch;
    look[0] = angle_wrap(look[0] + frame->look_yaw);
    look[1] = fmin(fmax(pitch, -MOST_KEY_PITCH), MOST_KEY_PITCH);
    add_pair(pen->json, "look", look[0], look[1]);
    if (pitch != look[1] && !is_first) {
        json_add_double(pen->json, "tilt", fmin(fmax(pitch - look[1], -MOST_TILT), MOST_TILT));
    }
}

static void add_move(Pen *pen, const mcam_frame *frame)
{
    float *move = pen->told->move;
    if (frame->move_right != move[0] || frame->move_forward != move[1]) {
        move[0] = frame->move_right;
        move[1] = frame->move_forward;
        json_add_word(pen->json, "move", "[");
        json_add_float(pen->json, NULL, glm_clamp(move[0], -MOST_STICK, MOST_STICK));
        json_add_float(pen->json, NULL, glm_clamp(move[1], -MOST_STICK, MOST_STICK));
        json_add_raw(pen->json, "]");
    }
}

static void add_subject(Pen *pen, const Name *motion, bool crouched, const Capsule *capsule, bool is_first)
{
    Json *json = pen->json;
    Told *told = pen->told;
    const Capsule *before = &told->capsule;
    const mcam_angles angles = capsule->rotation;
    if (is_first || !glms_vec3_eqv(capsule->velocity, before->velocity)) {
        add_vector(json, "velocity", capsule->velocity);
    }
    if (is_first || angles.yaw != before->rotation.yaw || angles.pitch != before->rotation.pitch ||
        angles.roll != before->rotation.roll) {
        json_add_floats(json, "rotation", angles.yaw, angles.pitch, angles.roll);
    }
    if (is_first || capsule->radius != before->radius || capsule->height != before->height ||
        capsule->lift != before->lift) {
        json_add_floats(json, "capsule", capsule->radius, capsule->height, capsule->lift);
    }
    if (is_first || crouched != told->crouched) {
        json_add_boolean(json, "crouched", crouched);
    }
    if (is_first || !name_equal(motion, &told->motion)) {
        json_add_string(json, "motion", motion->text);
    }
    told->capsule = *capsule;
    told->crouched = crouched;
    told->motion = *motion;
}

static void add_camera(Pen *pen, const CameraState *camera, const mcam_frame *frame, bool is_first)
{
    Told *told = pen->told;
    const bool look_was_set = camera->player_yaw != told->player_yaw || camera->stack.steer.yaw != told->steer.yaw ||
                              camera->stack.steer.pitch != told->steer.pitch;
    if (is_first) {
        json_add_double(pen->json, "first_dt", frame->dt);
    } else if (look_was_set) {
        add_pair(pen->json, "set_look", camera_look_yaw(camera, &camera->stack.steer), camera->stack.steer.pitch);
    }
    if (frame->cut) {
        json_add_boolean(pen->json, "cut", true);
    }
    if (camera->shakes.scale != told->shake_scale) {
        json_add_float(pen->json, "shake_scale", camera->shakes.scale);
        told->shake_scale = camera->shakes.scale;
    }
}

void capture_add_frame(Capture *capture, const HostCamera *found, const mcam_frame *frame, const Capsule *capsule,
                       double time)
{
    const CameraState *camera = &found->camera.state;
    const bool is_first = !capture->has_frame;
    Pen pen = {&capture->json, &capture->told, time, 0};
    add_time_scale(pen, frame, capture->time);
    add_facts(&pen, &camera->facts);
    add_actions(&pen, &camera->actions);
    add_events(&pen, &camera->events);
    add_orders(&pen, found);
    /* Two keys at one time make a jump that is no teleport. */
    if (frame->cut && !frame->teleported && !is_first) {
        open_line(&pen);
        add_at(&pen);
        close_line(&pen, "}");
    }
    open_line(&pen);
    pen.told->at = unshifted(pen.told, capsule->position);
    add_at(&pen);
    if (frame->teleported && !is_first) {
        json_add_boolean(pen.json, "teleport", true);
    }
    add_look(&pen, camera, frame, is_first);
    add_move(&pen, frame);

    const uint32_t before_host = pen.json->text.count;
    json_add_word(pen.json, "host", "{");
    const uint32_t inside_host = pen.json->text.count;
    add_subject(&pen, &camera->subject.motion, frame->crouched, capsule, is_first);
    add_camera(&pen, camera, frame, is_first);
    const bool is_empty = pen.json->text.count == inside_host;
    pen.json->text.count = is_empty ? before_host : pen.json->text.count;
    close_line(&pen, is_empty ? "}" : "}}");
}
