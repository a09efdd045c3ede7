/* The lines of a camera's input: the subject, the player's hands, and the host's calls on it. */
#include "api/capture/lines.h"

#define MAX_STICK ((float)TAKE_MAX_COORDINATE)

static void unshift(const WrittenInput *written, vec3s place, double result[3])
{
    for (int axis = 0; axis < 3; axis++) {
        result[axis] = place.raw[axis] - written->origin[axis];
    }
}

/* After a shift it takes a double's digits to give the game's float back. */
static void add_unshifted(LineWriter *writer, const char *key, const double place[3])
{
    const double *origin = writer->input->origin;
    if (origin[0] == 0 && origin[1] == 0 && origin[2] == 0) {
        json_add_floats(writer->json, key, (float)place[0], (float)place[1], (float)place[2]);
    } else {
        json_add_doubles(writer->json, key, place, 3);
    }
}

static void add_place(LineWriter *writer, const char *key, vec3s place)
{
    double unshifted[3];
    unshift(writer->input, place, unshifted);
    add_unshifted(writer, key, unshifted);
}

static void remember(LineWriter *writer, Facts *facts, const mcam_value *value)
{
    had_memory(writer, facts_store(facts, writer->json->allocator, value));
}

static void add_facts(LineWriter *writer, const Facts *facts)
{
    Facts *written = &writer->input->facts;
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
            json_add_value(writer->json, value->key, value, MAX_CAPTURED_DEPTH);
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
        const bool was_held = fact_holds(facts_find(&writer->input->actions, action->hash, name));
        const bool is_held = fact_holds(action);
        const bool goes_down = action->pressed || (is_held && !was_held);
        if (goes_down) {
            add_action(writer, "press", name);
        }
        if (!is_held && (was_held || goes_down)) {
            add_action(writer, "release", name);
        }
        if (is_held != was_held) {
            remember(writer, &writer->input->actions, action->box.value);
        }
    }
}

/* A vector may be a place or a displacement. By convention the field `position` is a place. */
static void add_event(LineWriter *writer, const mcam_value *event)
{
    const mcam_value *position = mcam_field(event, "position");
    const bool has_place = position && position->type == MCAM_VECTOR;
    mcam_value fields[MAX_EVENT_FIELDS + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i < event->as.table.count; i++) {
        const mcam_value *field = &event->as.table.entries[i];
        if (!has_place || !field->key || strcmp(field->key, "position") != 0) {
            fields[count++] = *field;
        }
    }
    const mcam_value others = mcam_table(NULL, fields, count);
    open_line(writer);
    json_add_value(writer->json, "event", &others, MAX_CAPTURED_DEPTH + 1);
    if (has_place && !writer->json->out_of_memory) {
        writer->json->chars.count--; /* opens the event again */
        add_place(writer, "position", vec3_from_public(position->as.vector));
    }
    close_line(writer, has_place ? "}" : "");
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

static void add_request(LineWriter *writer, const CameraState *camera)
{
    WrittenInput *written = writer->input;
    Json *json = writer->json;
    const Request *request = &camera->request;
    if (camera->has_request == written->has_request &&
        (!camera->has_request || is_same_request(request, &written->request))) {
        return;
    }
    written->has_request = camera->has_request;
    open_line(writer);
    json_add_string(json, "mode", camera->has_request ? request->mode.text : NULL);
    if (!camera->has_request) {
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
        json_add_value(json, "args", request->args, MAX_CAPTURED_DEPTH - 1);
    }
    close_line(writer, "}}");
    had_memory(writer, value_box_store(&written->request_args, json->allocator, request->args));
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
    json_add_string(json, "space", shake_space_names[options->space]);
    add_angles(json, "rotation", options->rotation);
    if (options->placed) {
        add_place(writer, "position", options->position);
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

static void add_commands(LineWriter *writer, const CameraState *camera)
{
    if (!name_equal(&camera->default_mode, &writer->input->default_mode)) {
        open_line(writer);
        json_add_string(writer->json, "default_mode",
                        name_is_empty(&camera->default_mode) ? NULL : camera->default_mode.text);
        close_line(writer, "");
        writer->input->default_mode = camera->default_mode;
    }
    add_request(writer, camera);
    for (uint32_t i = writer->input->shake_commands; i < camera->commands.shakes.count; i++) {
        if (camera->commands.shakes.items[i].action != SHAKE_SUSTAIN) {
            add_shake_command(writer, &camera->commands.shakes.items[i]);
        }
    }
    for (uint32_t i = 0; i < camera->commands.sequences.count; i++) {
        add_sequence_command(writer, &camera->commands.sequences.items[i]);
    }
}

/* A frame's scale holds from the frame before it. */
static void add_time_scale(LineWriter writer, const mcam_frame *frame)
{
    const double scale = capture_step(frame) > 0 ? frame->dt / capture_step(frame) : writer.input->time_scale;
    if (scale != writer.input->time_scale && !isnan(scale)) {
        writer.time = writer.last_time;
        open_cue(&writer, "host");
        json_add_double(writer.json, "time_scale", fmin(scale, 1000));
        close_line(&writer, "}");
        writer.input->time_scale = scale;
    }
}

/* A take holds its first `up` from its start, and its own space starts as the shortest turn to that. */
static void begin_up(LineWriter writer, const CameraState *camera, vec3s up)
{
    if (writer.input->has_up || glms_vec3_eq(up, 0)) {
        return;
    }
    writer.input->has_up = true;
    if (!writer.is_first) {
        writer.time = writer.last_time;
        open_line(&writer);
        add_vector(writer.json, "up", OWN_UP);
        close_line(&writer, "");
    } else if (camera_has_run(camera)) {
        const Upright replayed = upright_along(up);
        const Upright own = upright_toward(&camera->space.upright, up, camera_look_yaw(camera, &camera->stack.steer));
        writer.input->twist = upright_twist(&own, &replayed);
    }
}

static double replayed_yaw(const WrittenInput *written, const CameraState *camera)
{
    return angle_wrap((double)camera_look_yaw(camera, &camera->stack.steer) + written->twist);
}

/* The keys are the sum of the player's own turning, since a replay's scripts will steer for themselves. */
static void add_look(LineWriter *writer, const CameraState *camera, const mcam_frame *frame)
{
    double *look = writer->input->look;
    if (writer->is_first) {
        look[0] = replayed_yaw(writer->input, camera);
        look[1] = camera->stack.steer.pitch;
    }
    /* A replay sets its look to the first key outright, so that one leaves out a turn which the camera ignores. */
    const bool turns = !writer->is_first || !camera->holds_look;
    const double pitch = look[1] + (turns ? frame->look_pitch : 0);
    look[0] = angle_wrap(look[0] + (turns ? frame->look_yaw : 0));
    look[1] = fmin(fmax(pitch, -TAKE_MAX_PITCH), TAKE_MAX_PITCH);
    add_pair(writer->json, "look", look[0], look[1]);
    if (pitch != look[1] && !writer->is_first) {
        json_add_double(writer->json, "tilt", fmin(fmax(pitch - look[1], -TAKE_MAX_TILT), TAKE_MAX_TILT));
    }
}

/* A zoom from before the capture, or from a copy onto the camera, is written as the notches that would make it. */
static void add_wheel(LineWriter *writer, const CameraState *camera, const mcam_frame *frame)
{
    const float step = camera->settings.input.zoom_step;
    const float notches = frame->wheel + (step > 1 ? (writer->input->zoom - camera->zoom.target) / logf(step) : 0);
    if (notches != 0) {
        json_add_float(writer->json, "wheel", glm_clamp(notches, -TAKE_MAX_WHEEL, TAKE_MAX_WHEEL));
    }
}

static void add_move(LineWriter *writer, const mcam_frame *frame)
{
    float *move = writer->input->move;
    if (frame->move_right != move[0] || frame->move_forward != move[1]) {
        move[0] = frame->move_right;
        move[1] = frame->move_forward;
        json_add_word(writer->json, "move", "[");
        json_add_float(writer->json, NULL, glm_clamp(move[0], -MAX_STICK, MAX_STICK));
        json_add_float(writer->json, NULL, glm_clamp(move[1], -MAX_STICK, MAX_STICK));
        text_add(writer->json, "]");
    }
}

static void add_subject(LineWriter *writer, const Name *motion, bool crouched, const Capsule *capsule)
{
    Json *json = writer->json;
    WrittenInput *written = writer->input;
    const Capsule *before = &written->capsule;
    if (writer->is_first || !glms_vec3_eqv(capsule->velocity, before->velocity)) {
        add_vector(json, "velocity", capsule->velocity);
    }
    if (writer->is_first || !are_same_angles(capsule->rotation, before->rotation)) {
        add_angles(json, "rotation", capsule->rotation);
    }
    if (writer->is_first || capsule->radius != before->radius || capsule->height != before->height ||
        capsule->lift != before->lift) {
        json_add_floats(json, "capsule", capsule->radius, capsule->height, capsule->lift);
    }
    if (writer->is_first || crouched != written->crouched) {
        json_add_boolean(json, "crouched", crouched);
    }
    if (writer->is_first || !name_equal(motion, &written->motion)) {
        json_add_string(json, "motion", motion->text);
    }
    written->capsule = *capsule;
    written->crouched = crouched;
    written->motion = *motion;
}

static void add_camera(LineWriter *writer, const CameraState *camera, const mcam_frame *frame)
{
    WrittenInput *written = writer->input;
    const bool look_was_set = camera->player_yaw != written->player_yaw ||
                              camera->stack.steer.yaw != written->steer.yaw ||
                              camera->stack.steer.pitch != written->steer.pitch;
    if (writer->is_first) {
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

static vec3s subject_up(const CameraState *camera, const SubjectInput *subject)
{
    return glms_vec3_eq(subject->up, 0) ? camera->space.up : subject->up;
}

void input_lines_begin(LineWriter *writer, const CameraState *camera, const mcam_frame *frame,
                       const SubjectInput *subject)
{
    add_time_scale(*writer, frame);
    begin_up(*writer, camera, subject_up(camera, subject));
}

void input_lines_add(LineWriter *writer, const CameraState *camera, const mcam_frame *frame,
                     const SubjectInput *subject)
{
    double *at = writer->input->at;
    if (writer->is_first && camera->playing.is_on) {
        add_sequence_under_way(writer, &camera->playing);
    }
    add_facts(writer, &camera->facts);
    add_actions(writer, &camera->actions);
    add_events(writer, &camera->events);
    add_commands(writer, camera);
    /* Two keys at one time make a jump that is no teleport. */
    if (frame->cut && !frame->teleported && !writer->is_first) {
        open_line(writer);
        add_unshifted(writer, "at", at);
        close_line(writer, "");
    }
    open_line(writer);
    unshift(writer->input, subject->capsule.position, at);
    add_unshifted(writer, "at", at);
    if (frame->teleported && !writer->is_first) {
        json_add_boolean(writer->json, "teleport", true);
    }
    if (writer->input->has_up) {
        add_vector(writer->json, "up", subject_up(camera, subject));
    }
    add_look(writer, camera, frame);
    add_wheel(writer, camera, frame);
    add_move(writer, frame);
    json_add_word(writer->json, "host", "{");
    add_subject(writer, &camera->subject.motion, frame->crouched, &subject->capsule);
    add_camera(writer, camera, frame);
}

/* A replay has no need of this, but a reader that joins in the middle cannot know the look without it. */
static void add_steered(LineWriter *writer, const CameraState *camera)
{
    WrittenInput *written = writer->input;
    const float yaw = (float)angle_wrap(replayed_yaw(written, camera) - written->look[0]);
    const float pitch = (float)(camera->stack.steer.pitch - written->look[1]);
    if (fabsf(yaw - written->steered[0]) + fabsf(pitch - written->steered[1]) > 0.01F) {
        written->steered[0] = yaw;
        written->steered[1] = pitch;
        json_add_word(writer->json, "steered", "[");
        json_end_with_floats(writer->json, written->steered, 2);
    }
}

void input_lines_end(LineWriter *writer, const CameraState *camera)
{
    add_steered(writer, camera);
    add_place(writer, "eye", own_point_out(&camera->space, camera->pose.eye));
    close_line(writer, "}");
    WrittenInput *written = writer->input;
    written->player_yaw = camera->player_yaw;
    written->steer = camera->stack.steer;
    written->zoom = camera->zoom.target;
    written->shake_commands = camera->commands.shakes.count;
}

void written_input_free(WrittenInput *written, const Allocator *allocator)
{
    facts_free(&written->facts, allocator);
    facts_free(&written->actions, allocator);
    value_box_free(&written->request_args, allocator);
    *written = (WrittenInput){0};
}
