/* What a take's header notes of the mods and tuning that it was recorded with. */
#include <inttypes.h>
#include <string.h>

#include "sim/take/capture_log.h"
#include "sim/take/json.h"
#include "sim/take/recording.h"

static json_t *list_mods(mcam_runtime *runtime)
{
    json_t *mods = json_object();
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(runtime, i)); i++) {
        if (mod->loaded) {
            json_object_set_new(mods, mod->name, json_sprintf("%016" PRIx64, mod->digest));
        }
    }
    return mods;
}

/* Each param is named as --set would name it. */
static json_t *list_tuning(mcam_runtime *runtime)
{
    json_t *tuning = json_object();
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0; (script = mcam_get_script(runtime, i)); i++) {
        const char *key = script->key;
        const mcam_param_info *param = NULL;
        for (uint32_t j = 0; (param = mcam_get_param(runtime, (mcam_camera_id){0}, key, j)); j++) {
            if (param->source != MCAM_FROM_SCRIPT) {
                char name[3 * MCAM_MAX_NAME];
                snprintf(name, sizeof name, "%s.%s", key, param->name);
                json_object_set_new(tuning, name, plain_to_json(param->value));
            }
        }
    }
    return tuning;
}

void take_note_scripts(Take *take, mcam_runtime *runtime)
{
    json_decref(take->header.mods);
    json_decref(take->header.tuning);
    take->header.mods = list_mods(runtime);
    take->header.tuning = list_tuning(runtime);
}

static void add_difference(Fault *difference, const char *what, const char *name, const char *how)
{
    const size_t length = strlen(difference->text);
    snprintf(difference->text + length, sizeof difference->text - length, "%s%s '%s'%s", length > 0 ? "; " : "", what,
             name, how);
}

/* By the param's own name, since setting it in one script sets it in those that extend that. */
static bool is_replayed(const json_t *replayed, const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && json_object_get(replayed, dot + 1);
}

/* Takes over `now`. */
static void compare_notes(json_t *then, json_t *now, const json_t *replayed, const char *what, Fault *difference)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(then, name, value)
    {
        const json_t *today = json_object_get(now, name);
        if (!json_equal(value, today) && !is_replayed(replayed, name)) {
            add_difference(difference, what, name, today ? " has changed" : " is missing");
        }
    }
    json_object_foreach(now, name, value)
    {
        if (then && !json_object_get(then, name) && !is_replayed(replayed, name)) {
            add_difference(difference, what, name, " is new");
        }
    }
    json_decref(now);
}

/* Takes over `mods`, which may be null. One with no scripts, as mcam_allow_watch makes, has a digest of zero. */
static json_t *without_empty(json_t *mods)
{
    const char *name = NULL;
    json_t *digest = NULL;
    void *next = NULL;
    json_object_foreach_safe(mods, next, name, digest)
    {
        if (json_is_string(digest) && strcmp(json_string_value(digest), "0000000000000000") == 0) {
            json_object_del(mods, name);
        }
    }
    return mods;
}

static void compare_mods(const Take *take, mcam_runtime *runtime, Fault *difference)
{
    json_t *then = json_copy(take->header.mods);
    json_t *now = list_mods(runtime);
    if (take->capture && take->capture->mod_lists <= 1) {
        then = without_empty(then);
        now = without_empty(now);
    }
    compare_notes(then, json_incref(now), NULL, "the mod", difference);
    const char *name = NULL;
    json_t *path = NULL;
    json_t *paths = take->capture ? take->capture->mod_paths : NULL;
    json_object_foreach(paths, name, path)
    {
        if (json_is_string(path) && json_object_get(then, name) && !json_object_get(now, name)) {
            add_difference(difference, "give it with --mod", json_string_value(path), "");
        }
    }
    json_decref(then);
    json_decref(now);
}

bool take_scripts_differ(const Take *take, mcam_runtime *runtime, Fault *difference)
{
    difference->text[0] = '\0';
    if (take->header.mods || take->header.tuning) {
        compare_mods(take, runtime, difference);
        const json_t *replayed = take->capture ? take->capture->param_names : NULL;
        compare_notes(take->header.tuning, list_tuning(runtime), replayed, "the tuning of", difference);
    }
    return difference->text[0] != '\0';
}
