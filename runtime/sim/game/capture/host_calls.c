/* The fields of `host` that stand for calls on a camera. */
#include <stdio.h>
#include <string.h>

#include "sim/game/capture/host.h"
#include "sim/take/json.h"

static mcam_status request(mcam_runtime *runtime, mcam_camera_id camera, const json_t *object)
{
    mcam_value args = plain_from_json(NULL, json_object_get(object, "args"), true);
    mcam_request wanted = mcam_default_request();
    wanted.mode = key_text(object, "mode");
    wanted.args = args.type == MCAM_NIL ? NULL : &args;
    wanted.key = key_text(object, "key");
    wanted.blend_in = key_float(object, "blend_in", wanted.blend_in);
    wanted.blend_out = key_float(object, "blend_out", wanted.blend_out);
    wanted.ease = key_text(object, "ease");
    wanted.freeze = json_is_true(json_object_get(object, "freeze"));
    const mcam_status status = mcam_request_mode(runtime, camera, &wanted);
    plain_release(&args);
    return status;
}

/* The list of a shake's index in each camera, which is made if need be. */
static json_t *shake_indices(Captured *captured, const json_t *object)
{
    char id[32];
    snprintf(id, sizeof id, "%.17g", json_number_value(json_object_get(object, "id")));
    captured->shakes = captured->shakes ? captured->shakes : json_object();
    if (!json_object_get(captured->shakes, id)) {
        json_object_set_new(captured->shakes, id, json_array());
    }
    return json_object_get(captured->shakes, id);
}

static mcam_status start_shake(mcam_runtime *runtime, mcam_camera_id camera, const json_t *object, json_t *indices)
{
    mcam_shake_def def = mcam_default_shake_def();
    def.name = key_text(object, "name");
    def.scale = key_float(object, "scale", def.scale);
    def.duration = key_float(object, "duration", def.duration);
    const json_t *space = json_object_get(object, "space");
    def.space = space ? (mcam_shake_space)key_choice(space, shake_space_names) : def.space;
    def.rotation = key_angles(object, "rotation", def.rotation);
    def.placed = json_object_get(object, "position") != NULL;
    def.position = key_vector(object, "position", def.position);
    def.inner = key_float(object, "inner", def.inner);
    def.outer = key_float(object, "outer", def.outer);
    def.falloff = key_float(object, "falloff", def.falloff);
    mcam_shake_id shake = {0};
    const mcam_status status = mcam_start_shake(runtime, camera, &def, &shake);
    json_array_append_new(indices, json_pack("[II]", (json_int_t)shake.index, (json_int_t)shake.generation));
    return status;
}

/* A shake that began before the capture, or before this camera, is not there to stop. */
static mcam_status stop_shake(mcam_runtime *runtime, mcam_camera_id camera, const json_t *object, const json_t *id)
{
    const mcam_shake_id shake = ID_FROM_JSON(mcam_shake_id, id);
    const bool at_once = json_is_true(json_object_get(object, "at_once"));
    return shake.generation != 0 ? mcam_stop_shake(runtime, camera, shake, at_once) : MCAM_OK;
}

/* Runs a sequence that has just been asked for up to a time in one of its shots, with one update for each. */
static mcam_status wind_on(mcam_runtime *runtime, mcam_camera_id camera, const json_t *object, vec3s feet)
{
    const double wanted = json_number_value(json_object_get(object, "shot"));
    mcam_frame frame = mcam_default_frame();
    frame.position = vec3_to_public(feet);
    mcam_status status = mcam_update_camera(runtime, camera, &frame, NULL);
    for (int i = 0; status == MCAM_OK && i < CAPTURE_MAX_SHOTS; i++) {
        const mcam_sequence_info *playing = mcam_get_sequence(runtime, camera);
        const mcam_shot_info *shot =
            playing && playing->shot < wanted ? mcam_get_shot(runtime, playing->name, playing->shot) : NULL;
        if (!shot) {
            break;
        }
        frame.dt = shot->until_event ? 0 : fmin(shot->time, CAPTURE_LONGEST_FRAME);
        status = shot->until_event ? mcam_send_event(runtime, camera, shot->until_event, NULL, 0) : MCAM_OK;
        status = status == MCAM_OK ? mcam_update_camera(runtime, camera, &frame, NULL) : status;
    }
    frame.dt = json_number_value(json_object_get(object, "shot_time"));
    return status == MCAM_OK ? mcam_update_camera(runtime, camera, &frame, NULL) : status;
}

static mcam_status play_sequence(mcam_runtime *runtime, mcam_camera_id camera, const json_t *object, vec3s feet)
{
    const mcam_status status =
        mcam_play_sequence(runtime, camera, key_text(object, "name"), key_float(object, "priority", -1));
    return status == MCAM_OK && json_object_get(object, "shot") ? wind_on(runtime, camera, object, feet) : status;
}

mcam_status captured_call(Captured *captured, const Cameras *cameras, uint32_t index, const char *key,
                          const json_t *value, vec3s feet)
{
    mcam_runtime *runtime = cameras->def->runtime;
    const mcam_camera_id camera = cameras->items[index].id;
    if (strcmp(key, "set_look") == 0) {
        return mcam_set_look(runtime, camera, (float)json_number_value(json_array_get(value, 0)),
                             (float)json_number_value(json_array_get(value, 1)));
    }
    if (strcmp(key, "request") == 0) {
        return request(runtime, camera, value);
    }
    if (strcmp(key, "start_shake") == 0) {
        return start_shake(runtime, camera, value, shake_indices(captured, value));
    }
    if (strcmp(key, "stop_shake") == 0) {
        return stop_shake(runtime, camera, value, json_array_get(shake_indices(captured, value), index));
    }
    if (strcmp(key, "shake_scale") == 0) {
        return mcam_set_shake_scale(runtime, camera, (float)json_number_value(value));
    }
    if (strcmp(key, "play_sequence") == 0) {
        return play_sequence(runtime, camera, value, feet);
    }
    if (strcmp(key, "skip_sequence") == 0 && json_is_true(value)) {
        return mcam_skip_sequence(runtime, camera);
    }
    return MCAM_OK;
}
