/* A capture's params. They are set for all cameras, so that tools show them, unless the user has chosen a value. */
#include <stdio.h>
#include <string.h>

#include "sim/game/game_state.h"
#include "sim/take/json.h"

static const mcam_camera_id all_cameras = {0};

/* "modes/follow.distance" may also be written "follow.distance". */
static const char *without_kind(const char *name)
{
    const char *slash = strchr(name, '/');
    return slash ? slash + 1 : name;
}

void params_keep_those_set(Game *game)
{
    mcam_runtime *runtime = game->def.runtime;
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0; (script = mcam_get_script(runtime, i)); i++) {
        const char *key = script->key;
        const mcam_param_info *param = NULL;
        for (uint32_t j = 0; (param = mcam_get_param(runtime, all_cameras, key, j)); j++) {
            if (param->source == MCAM_FROM_HOST) {
                char name[3 * MCAM_MAX_NAME];
                snprintf(name, sizeof name, "%s.%s", key, param->name);
                json_object_set_new(game->users_params, without_kind(name), json_false());
            }
        }
    }
}

/* One that no longer fits today's scripts is left out. The message that the scripts differ covers that. */
void params_apply(Game *game)
{
    json_t *wanted = game->playhead.captured.params;
    const char *name = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(game->set_params, next, name, value)
    {
        if (!json_object_get(wanted, name) || json_object_get(game->users_params, without_kind(name))) {
            mcam_set_param(game->def.runtime, all_cameras, name, NULL);
            json_object_del(game->set_params, name);
        }
    }
    json_object_foreach(wanted, name, value)
    {
        if (!json_object_get(game->users_params, without_kind(name)) &&
            !json_equal(value, json_object_get(game->set_params, name))) {
            mcam_value plain = plain_from_json(NULL, value, true);
            mcam_set_param(game->def.runtime, all_cameras, name, &plain);
            plain_release(&plain);
            json_object_set(game->set_params, name, value);
        }
    }
}

void params_play(Game *game, json_t *changes)
{
    Captured *captured = &game->playhead.captured;
    captured->params = captured->params ? captured->params : json_object();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(changes, name, value)
    {
        json_object_del(captured->params, name);
        json_object_set(captured->params, name, json_is_null(value) ? NULL : value);
    }
    params_apply(game);
}

void game_keep_param(Game *game, const char *name)
{
    if (name) {
        json_object_set_new(game->users_params, without_kind(name), json_true());
    }
    const char *kept = NULL;
    json_t *is_tuned = NULL;
    void *next = NULL;
    json_object_foreach_safe(name ? NULL : game->users_params, next, kept, is_tuned)
    {
        if (json_is_true(is_tuned)) {
            json_object_del(game->users_params, kept);
        }
    }
    params_apply(game);
}
