/* The lines that one frame adds to a capture. docs/takes.md has their format. */
#include "api/capture.h"

/* A take's own limits. */
#define MAX_STICK ((float)TAKE_MAX_COORDINATE)
enum { MAX_DEPTH = MCAM_MAX_VALUE_DEPTH - 3 };

/* Writes the lines of one frame. */
typedef struct LineWriter {
    Json *json;
    CapturedInput *written;
    double time;

} LineWriter;

static void open_line(LineWriter *writer)
{
    take_begin_line(writer->json, writer->time);
}

/* Opens a line and, in it, the object of one key. */
static void open_cue(LineWriter *writer, const char *key)
{
    open_line(writer);
    json_add_word(writer->json, key, "{");
}

/* `brackets` close what is open inside the line. */
static void close_line(LineWriter *writer, const char *brackets)
{
    text_add(writer->json, brackets);
    take_end_line(writer->json);
}

static vec3s unshifted(const CapturedInput *written, vec3s place)
{
    return vec3_make((float)(place.x - written->origin[0]), (float)(place.y - written->origin[1]),
                     (float)(place.z - written->origin[2]));
}

static void add_vector(Json *json, const char *key, vec3s vector)
{
    json_add_floats(json, key, vector.x, vector.y, vector.z);
}

static void add_pair(Json *json, const char *key, double first, double second)
{
    json_add_doubles(json, key, (double[]){first, second}, 2);
}

static void remember(LineWriter *writer, Facts *facts, const mcam_value *value)
{
    writer->json->out_of_memory = writer->json->out_of_memory || !facts_store(facts, writer->json->allocator, value);
}

static void add_facts(LineWriter *writer, const Facts *facts)
{
    Facts *written = &writer->written->facts;
    for (uint32_t i = written->count; i-- > 0;) {
        const char *name = written->items[i].box.value->key;
        if (!facts_find(facts, written->items[i].hash, name)) {
            open_cue(writer, "facts");
            json_add_word(writer->json, name, "null");
            close_line(writer, "}");
            facts_remove(written, writer->json->allocator, name);
        }
    }
    for (uint32_t i = 0; i < facts->count; i++) {
        const mcam_value *value = facts->items[i].box.value;
        const Fact *before = facts_find(written, facts->items[i].hash, value->key);
        if (!before || !value_equal(before->box.value, value)) {
            open_cue(writer, "facts");
            json_add_value(writer->json, value->key, value, MAX_DEPTH);
            close_line(writer, "}");
            remember(writer, written, value);
        }
    }
}

static void add_action(LineWriter *writer, const char *action, const char *name)
{
    open_cue(writer, "host");
    json_add_string(writer->json, action, name);
    close_line(writer, "}");
}

static void add_actions(LineWriter *writer, const Facts *actions)
{
    for (uint32_t i = 0; i < actions->count; i++) {
        const Fact *action = &actions->items[i];
        const char *name = action->box.value->key;
        const bool was_held = fact_holds(facts_find(&writer->written->actions, action->hash, name));
        const bool is_held = fact_holds(action);
        const bool goes_down = action->pressed || (is_held && !was_held);
        if (goes_down) {
            add_action(writer, "press", name);
        }
        if (!is_held && (was_held || goes_down)) {
            add_action(writer, "release", name);
        }
        if (is_held != was_held) {
            remember(writer, &writer->written->actions, action->box.value);
        }
    }
}

/* A vector may be a place or a displacement. By convention the field `position` is a place. */
static void add_event(LineWriter *writer, const mcam_value *event)
{
    mcam_value fields[MAX_EVENT_FIELDS + 1];
    const uint32_t count = event->as.table.count;
    for (uint32_t i = 0; i < count; i++) {
        fields[i] = event->as.table.entries[i];
        if (fields[i].type == MCAM_VECTOR && fields[i].key && strcmp(fields[i].key, "position") == 0) {
            fields[i].as.vector = vec3_to_public(unshifted(writer->written, vec3_from_public(fields[i].as.vector)));
        }
    }
    const mcam_value moved = mcam_table(NULL, fields, count);
    open_line(writer);
    json_add_value(writer->json, "event", &moved, MAX_DEPTH + 1);
    close_line(writer, "");
}

static void add_events(LineWriter *writer, const ValueQueue *events)
{
    for (uint32_t i = 0; i < events->count; i++) {
        const mcam_value *event = value_queue_at(events, i);
        if (strcmp(value_string(event, "type", ""), "origin_shift") != 0) {
            add_event(writer, event);
        }
    }
}

static bool is_same_request(const Request *a, const Request *b)
{
    return name_equal(&a->mode, &b->mode) && name_equal(&a->key, &b->key) && value_equal(a->args, b->args) &&
           a->blend_in.time == b->blend_in.time && a->blend_out.time == b->blend_out.time &&
           a->blend_in.freeze == b->blend_in.freeze && a->blend_in.ease.kind == b->blend_in.ease.kind;
}

static void add_request(LineWriter *writer, const HostCamera *found)
{
    CapturedInput *written = writer->written;
    Json *json = writer->json;
    const Request *request = &found->camera.state.request;
    if (found->camera.state.has_request == written->has_request &&
        (!found->camera.state.has_request || is_same_request(request, &written->request))) {
        return;
    }
    written->has_request = found->camera.state.has_request;
    open_line(writer);
    json_add_string(json, "mode", found->camera.state.has_request ? request->mode.text : NULL);
    if (!found->camera.state.has_request) {
        close_line(writer, "");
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
        json_add_value(json, "args", request->args, MAX_DEPTH - 1);
    }
    close_line(writer, "}}");
    json->out_of_memory =
        json->out_of_memory || !value_box_store(&written->request_args, json->allocator, request->args);
    written->request = *request;
    written->request.args = written->request_args.value;
}

static void add_shake_command(LineWriter *writer, const ShakeCommand *command)
{
    Json *json = writer->json;
    const ShakeOptions *options = &command->options;
    open_cue(writer, "host");
    json_add_word(json, command->action == SHAKE_START ? "start_shake" : "stop_shake", "{");
    json_add_double(json, "id", command->serial);
    if (command->action != SHAKE_START) {
        json_add_boolean(json, "at_once", command->action == SHAKE_STOP_AT_ONCE);
        close_line(writer, "}}");
        return;
    }
    json_add_string(json, "name", command->name.text);
    json_add_float(json, "scale", options->scale);
    json_add_float(json, "duration", options->duration);
    json_add_string(json, "space", (const char *[]){"camera", "world", "rotation"}[options->space]);
    json_add_floats(json, "rotation", options->rotation.yaw, options->rotation.pitch, options->rotation.roll);
    if (options->placed) {
        add_vector(json, "position", unshifted(writer->written, options->position));
        json_add_float(json, "inner", options->inner);
        json_add_float(json, "outer", options->outer);
        json_add_float(json, "falloff", options->falloff);
    }
    close_line(writer, "}}");
}

static void open_play_sequence(LineWriter *writer, const Name *name, double priority)
{
    open_cue(writer, "host");
    json_add_word(writer->json, "play_sequence", "{");
    json_add_string(writer->json, "name", name->text);
    json_add_double(writer->json, "priority", priority);
}

static void add_sequence_command(LineWriter *writer, const SequenceCommand *command)
{
    if (command->action == SEQUENCE_SKIP) {
        open_cue(writer, "host");
        json_add_boolean(writer->json, "skip_sequence", true);
        close_line(writer, "}");
    } else if (command->action == SEQUENCE_PLAY && !isnan(command->priority)) {
        open_play_sequence(writer, &command->name, command->priority);
        close_line(writer, "}}");
    } else {
        open_line(writer);
        json_add_string(writer->json, "sequence", command->action == SEQUENCE_PLAY ? command->name.text : NULL);
        close_line(writer, "");
    }
}

/* A replay runs its camera to get there, so this line comes before those whose input that would use up. */
static void add_sequence_under_way(LineWriter *writer, const Playing *playing)
{
    open_play_sequence(writer, &playing->shot.sequence, playing->priority);
    json_add_double(writer->json, "shot", playing->shot.index);
    json_add_double(writer->json, "shot_time", fmin(playing->shot_time, TAKE_MAX_SECONDS));
    close_line(writer, "}}");
}

static void add_commands(LineWriter *writer, const HostCamera *found)
{
    const CameraState *camera = &found->camera.state;
    if (!name_equal(&found->camera.state.default_mode, &writer->written->default_mode)) {
        open_line(writer);
        json_add_string(writer->json, "default_mode",
                        name_is_empty(&found->camera.state.default_mode) ? NULL
                                                                         : found->camera.state.default_mode.text);
        close_line(writer, "");
        writer->written->default_mode = found->camera.state.default_mode;
    }
    add_request(writer, found);
    for (uint32_t i = writer->written->shake_commands; i < camera->commands.shakes.count; i++) {
        if (camera->commands.shakes.items[i].action != SHAKE_SUSTAIN) {
            add_shake_command(writer, &camera->commands.shakes.items[i]);
        }
    }
    for (uint32_t i = 0; i < camera->commands.sequences.count; i++) {
        add_sequence_command(writer, &camera->commands.sequences.items[i]);
    }
}

/* A frame's scale holds from the frame before it. */
static void add_time_scale(LineWriter writer, const mcam_frame *frame, double last_time)
{
    const double scale = capture_step(frame) > 0 ? frame->dt / capture_step(frame) : writer.written->time_scale;
    if (scale != writer.written->time_scale && !isnan(scale)) {
        writer.time = last_time;
        open_cue(&writer, "host");
        json_add_double(writer.json, "time_scale", fmin(scale, 1000));
        close_line(&writer, "}");
        writer.written->time_scale = scale;
    }
}

static void add_at(LineWriter *writer)
{
    add_vector(writer->json, "at", writer->written->at);
}

/* A take holds its first `up` from its start, and its own space starts as the shortest turn to that. */
static void begin_up(LineWriter writer, const CameraState *camera, vec3s up, bool is_first, double last_time)
{
    if (writer.written->has_up || glms_vec3_eq(up, 0)) {
        return;
    }
    writer.written->has_up = true;
    if (!is_first) {
        writer.time = last_time;
        open_line(&writer);
        add_vector(writer.json, "up", OWN_UP);
        close_line(&writer, "");
    } else if (camera_has_run(camera)) {
        const Upright replayed = upright_along(up);
        const Upright own = upright_toward(&camera->space.upright, up, camera_look_yaw(camera, &camera->stack.steer));
        writer.written->twist = upright_twist(&own, &replayed);
    }
}

static double replayed_yaw(const CapturedInput *written, const CameraState *camera)
{
    return angle_wrap((double)camera_look_yaw(camera, &camera->stack.steer) + written->twist);
}

/* The keys are the sum of the player's own turning, since a replay's scripts will steer for themselves. */
static void add_look(LineWriter *writer, const CameraState *camera, const mcam_frame *frame, bool is_first)
{
    double *look = writer->written->look;
    if (is_first) {
        look[0] = replayed_yaw(writer->written, camera);
        look[1] = camera->stack.steer.pitch;
    }
    /* A replay sets its look to the first key outright, so that one leaves out a turn which the camera ignores. */
    const bool turns = !is_first || !camera->holds_look;
    const double pitch = look[1] + (turns ? frame->look_pitch : 0);
    look[0] = angle_wrap(look[0] + (turns ? frame->look_yaw : 0));
    look[1] = fmin(fmax(pitch, -TAKE_MAX_PITCH), TAKE_MAX_PITCH);
    add_pair(writer->json, "look", look[0], look[1]);
    if (pitch != look[1] && !is_first) {
        json_add_double(writer->json, "tilt", fmin(fmax(pitch - look[1], -TAKE_MAX_TILT), TAKE_MAX_TILT));
    }
}

/* A zoom from before the capture, or from a copy onto the camera, is written as the notches that would make it. */
static void add_wheel(LineWriter *writer, const CameraState *camera, const mcam_frame *frame)
{
    const float step = camera->settings.input.zoom_step;
    const float notches = frame->wheel + (step > 1 ? (writer->written->zoom - camera->zoom.target) / logf(step) : 0);
    if (notches != 0) {
        json_add_float(writer->json, "wheel", glm_clamp(notches, -TAKE_MAX_WHEEL, TAKE_MAX_WHEEL));
    }
}

static void add_move(LineWriter *writer, const mcam_frame *frame)
{
    float *move = writer->written->move;
    if (frame->move_right != move[0] || frame->move_forward != move[1]) {
        move[0] = frame->move_right;
        move[1] = frame->move_forward;
        json_add_word(writer->json, "move", "[");
        json_add_float(writer->json, NULL, glm_clamp(move[0], -MAX_STICK, MAX_STICK));
        json_add_float(writer->json, NULL, glm_clamp(move[1], -MAX_STICK, MAX_STICK));
        text_add(writer->json, "]");
    }
}

static void add_subject(LineWriter *writer, const Name *motion, bool crouched, const Capsule *capsule, bool is_first)
{
    Json *json = writer->json;
    CapturedInput *written = writer->written;
    const Capsule *before = &written->capsule;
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
    if (is_first || crouched != written->crouched) {
        json_add_boolean(json, "crouched", crouched);
    }
    if (is_first || !name_equal(motion, &written->motion)) {
        json_add_string(json, "motion", motion->text);
    }
    written->capsule = *capsule;
    written->crouched = crouched;
    written->motion = *motion;
}

static void add_camera(LineWriter *writer, const CameraState *camera, const mcam_frame *frame, bool is_first)
{
    CapturedInput *written = writer->written;
    const bool look_was_set = camera->player_yaw != written->player_yaw ||
                              camera->stack.steer.yaw != written->steer.yaw ||
                              camera->stack.steer.pitch != written->steer.pitch;
    if (is_first) {
        json_add_double(writer->json, "first_dt", frame->dt);
    } else if (look_was_set) {
        add_pair(writer->json, "set_look", replayed_yaw(written, camera), camera->stack.steer.pitch);
    }
    if (frame->carried_yaw != 0) {
        json_add_float(writer->json, "carried_yaw", frame->carried_yaw);
    }
    if (frame->cut) {
        json_add_boolean(writer->json, "cut", true);
    }
    if (camera->shakes.scale != written->shake_scale) {
        json_add_float(writer->json, "shake_scale", camera->shakes.scale);
        written->shake_scale = camera->shakes.scale;
    }
}

void capture_add_frame(Capture *capture, const HostCamera *found, const mcam_frame *frame, const SubjectInput *subject,
                       double time)
{
    const Capsule *capsule = &subject->capsule;
    const CameraState *camera = &found->camera.state;
    const bool is_first = !capture->has_frame;
    LineWriter writer = {&capture->json, &capture->written, time};
    const vec3s up = glms_vec3_eq(subject->up, 0) ? camera->space.up : subject->up;
    add_time_scale(writer, frame, capture->time);
    begin_up(writer, camera, up, is_first, capture->time);
    if (is_first && camera->playing.is_on) {
        add_sequence_under_way(&writer, &camera->playing);
    }
    add_facts(&writer, &camera->facts);
    add_actions(&writer, &camera->actions);
    add_events(&writer, &camera->events);
    add_commands(&writer, found);
    /* Two keys at one time make a jump that is no teleport. */
    if (frame->cut && !frame->teleported && !is_first) {
        open_line(&writer);
        add_at(&writer);
        close_line(&writer, "");
    }
    open_line(&writer);
    writer.written->at = unshifted(writer.written, capsule->position);
    add_at(&writer);
    if (frame->teleported && !is_first) {
        json_add_boolean(writer.json, "teleport", true);
    }
    if (capture->written.has_up) {
        add_vector(writer.json, "up", up);
    }
    add_look(&writer, camera, frame, is_first);
    add_wheel(&writer, camera, frame);
    add_move(&writer, frame);

    const uint32_t before_host = writer.json->chars.count;
    json_add_word(writer.json, "host", "{");
    const uint32_t inside_host = writer.json->chars.count;
    add_subject(&writer, &camera->subject.motion, frame->crouched, capsule, is_first);
    add_camera(&writer, camera, frame, is_first);
    const bool is_empty = writer.json->chars.count == inside_host;
    writer.json->chars.count = is_empty ? before_host : writer.json->chars.count;
    close_line(&writer, is_empty ? "" : "}");
}
