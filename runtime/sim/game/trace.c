#include "sim/game/trace.h"

#include "core/number.h"
#include "sim/take/json.h"

/* Reserved at once, so that most lines need one allocation. */
#define USUAL_LINE_BYTES 512U

static void add_number(Json *json, const char *key, double number)
{
    json_add_word(json, key, isfinite(number) ? number_format_fixed(number).text : "null");
}

static void add_numbers(Json *json, const char *key, const float *numbers, size_t count)
{
    json_add_word(json, key, "[");
    for (size_t i = 0; i < count; i++) {
        add_number(json, NULL, numbers[i]);
    }
    text_add(json, "]");
}

/* A trace has the shifts of the origin taken out. */
static void add_place(Json *json, const char *key, const Frame *frame, vec3s place)
{
    json_add_word(json, key, "[");
    for (size_t i = 0; i < 3; i++) {
        add_number(json, NULL, place.raw[i] - frame->origin[i]);
    }
    text_add(json, "]");
}

static json_t *event_to_json(const Frame *frame, const mcam_value *event)
{
    json_t *json = plain_to_json(event);
    const mcam_value *position = mcam_field(event, "position");
    for (size_t i = 0; frame->scene && position && position->type == MCAM_VECTOR && i < 3; i++) {
        const double unshifted = vec3_from_public(position->as.vector).raw[i] - frame->origin[i];
        json_real_set(json_array_get(json_object_get(json, "position"), i), round(unshifted * 1e6) / 1e6);
    }
    return json;
}

/* Takes over the tree. */
static void add_new_tree(Json *json, const char *key, json_t *tree)
{
    json_add_tree(json, key, tree);
    json_decref(tree);
}

static void add_channels(Json *json, const Frame *frame)
{
    json_add_word(json, "channels", "{");
    for (uint32_t i = 0; i < frame->channel_count; i++) {
        json_t *name = text_to_json(frame->channels[i].key);
        add_number(json, json_string_value(name), frame->channels[i].as.number);
        json_decref(name);
    }
    text_add(json, "}");
}

static void add_frame(Json *json, const Frame *frame)
{
    const mcam_view *view = &frame->view;
    text_add(json, "{");
    json_add_double(json, "t", frame->time);
    add_place(json, "eye", frame, vec3_from_public(view->eye));
    add_numbers(json, "rot", (float[]){view->rotation.yaw, view->rotation.pitch, view->rotation.roll}, 3);
    add_number(json, "fov", view->fov);
    add_number(json, "near", view->near_plane);
    add_number(json, "aspect", view->aspect);
    if (view->orthographic > 0) {
        add_number(json, "orthographic", view->orthographic);
    }
    add_new_tree(json, "mode", text_to_json(view->mode ? view->mode : ""));
    add_place(json, "subject", frame, frame->subject);
    if (frame->up.x != 0 || frame->up.z != 0 || frame->up.y < 0) {
        add_numbers(json, "up", frame->up.raw, 3);
    }
    const float twist = frame_twist(frame);
    const float facing = frame->player->rotation.yaw;
    add_number(json, "facing", twist != 0 ? turn_between(0, facing + twist) : facing);
    add_number(json, "radius", frame->player->radius);
    add_number(json, "height", frame->player->height);
    add_number(json, "lift", frame->player->lift);
    add_number(json, "lean", frame->player->lean);
    add_numbers(json, "look", (float[]){view->look_yaw, view->look_pitch}, 2);
    json_add_string(json, "motion", motion_name(frame->motion));
    json_add_boolean(json, "cut", view->cut);
    add_number(json, "fade", view->fade);
    add_number(json, "time_scale", view->time_scale);
    add_number(json, "sweeps", view->sweeps);
    if (frame->channel_count > 0) {
        add_channels(json, frame);
    }
    json_add_word(json, "events", "[");
    for (uint32_t i = 0; i < frame->event_count; i++) {
        add_new_tree(json, NULL, event_to_json(frame, &frame->events[i]));
    }
    text_add(json, "]}\n");
}

void trace_write(FILE *file, const Frame *frame)
{
    Json json = {.allocator = &must_allocator};
    (void)ARRAY_RESERVE(json.allocator, &json.chars, USUAL_LINE_BYTES);
    add_frame(&json, frame);
    json_flush(&json, file);
    text_free(&json);
}
