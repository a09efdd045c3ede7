/* A capture's first line. */
#include <inttypes.h>

#include "api/capture/capture.h"

static void add_mods(Json *json, mcam_runtime *runtime)
{
    json_add_word(json, "mods", "{");
    const Mod *mod = NULL;
    for (uint32_t i = 0; (mod = library_mod(runtime->library, i)) != NULL; i++) {
        char digest[24];
        snprintf(digest, sizeof digest, "%016" PRIx64, mod->digest);
        if (mod->loaded) {
            json_add_string(json, mod->name.text, digest);
        }
    }
    text_add(json, "}");
}

/* The params that are not at their defaults. Of scripts that replace one another, the one in force gives them. */
static void add_tuning(Json *json, mcam_runtime *runtime, mcam_camera_id camera)
{
    const mcam_script_info *script = NULL;
    json_add_word(json, "tuning", "{");
    for (uint32_t i = 0; (script = mcam_get_script(runtime, i)) != NULL; i++) {
        const char *key = script->key;
        const bool is_in_force = script->usable && !script->replaced_by;
        const mcam_param_info *param = NULL;
        for (uint32_t j = 0; is_in_force && (param = mcam_get_param(runtime, camera, key, j)) != NULL; j++) {
            if (param->source != MCAM_FROM_SCRIPT) {
                char name[3 * sizeof(Name)];
                snprintf(name, sizeof name, "%s.%s", key, param->name);
                json_add_value(json, name, param->value, MCAM_MAX_VALUE_DEPTH);
            }
        }
    }
    text_add(json, "}");
}

void capture_add_header(Capture *capture)
{
    mcam_runtime *runtime = capture->runtime;
    const CameraState *camera = &host_camera_find(runtime, capture->camera, "mcam_capture")->camera.state;
    Json *json = &capture->json;
    const TakeHeaderKeys keys = {.aspect = capture->files.take.aspect,
                                 .level = capture->level,
                                 .seed = camera->seed,
                                 .mode = name_is_empty(&camera->default_mode) ? NULL : camera->default_mode.text};
    take_begin_header(json, &keys, true);
    json_add_word(json, "mooncam_capture", "{");
    json_add_boolean(json, "own_collision", world_is_hosts_own(runtime->world));
    if (capture->from > 0) {
        json_add_double(json, "from", capture->from);
    }
    text_add(json, "}");
    add_mods(json, runtime);
    add_tuning(json, runtime, capture->camera);
    take_end_header(json);
    capture->input = (WrittenInput){.time_scale = NAN, .shake_scale = 1, .default_mode = camera->default_mode};
}
