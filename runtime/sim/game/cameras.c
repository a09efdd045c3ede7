#include "sim/game/cameras.h"

#include <stdlib.h>
#include <string.h>

#include "sim/take/json.h"

static mcam_status create(Cameras *cameras, uint32_t index)
{
    const GameDef *game = cameras->def;
    GameCamera *camera = &cameras->items[index];
    mcam_camera_def def = mcam_default_camera_def();
    def.mode = camera->mode;
    def.seed = game->take->header.seed;
    camera->started = camera->has_run = false;
    const mcam_status status = mcam_create_camera(game->runtime, &def, &camera->id);
    if (status == MCAM_OK && game->camera_made) {
        game->camera_made(game->user, index, camera->id);
    }
    return status;
}

static bool set_fact(mcam_runtime *runtime, mcam_camera_id camera, const char *name, const json_t *value)
{
    mcam_value fact = plain_from_json(name, value, true);
    const mcam_status status = mcam_set_fact(runtime, camera, fact);
    plain_release(&fact);
    return status == MCAM_OK;
}

static bool request(mcam_runtime *runtime, mcam_camera_id camera, const char *mode)
{
    mcam_request wanted = mcam_default_request();
    wanted.mode = mode;
    return mcam_request_mode(runtime, camera, mode ? &wanted : NULL) == MCAM_OK;
}

static void copy_inputs(const Cameras *cameras, mcam_camera_id camera, const json_t *facts)
{
    mcam_runtime *runtime = cameras->def->runtime;
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)facts, name, value)
    {
        set_fact(runtime, camera, name, value);
    }
    json_object_foreach(cameras->held, name, value)
    {
        mcam_set_action(runtime, camera, name, true);
    }
    request(runtime, camera, cameras->requested);
}

bool cameras_add(Cameras *cameras, const char *mode, const json_t *facts, Fault *fault)
{
    if (cameras->count == GAME_MAX_CAMERAS) {
        return fault_set(fault, "a game has at most %d cameras", GAME_MAX_CAMERAS);
    }
    GameCamera *camera = &cameras->items[cameras->count];
    *camera = (GameCamera){.mode = must_copy(mode), .aspect = cameras->def->aspect};
    if (create(cameras, cameras->count) != MCAM_OK) {
        free(camera->mode);
        return fault_set(fault, "%s", library_error(cameras->def->runtime));
    }
    copy_inputs(cameras, camera->id, facts);
    cameras->count++;
    return true;
}

void cameras_remove_last(Cameras *cameras)
{
    GameCamera *camera = &cameras->items[--cameras->count];
    mcam_destroy_camera(cameras->def->runtime, camera->id);
    events_free(&camera->events);
    events_free(&camera->channels);
    free(camera->mode);
    *camera = (GameCamera){0};
}

static void clear_inputs(Cameras *cameras)
{
    json_decref(cameras->held);
    free(cameras->requested);
    cameras->held = NULL;
    cameras->requested = NULL;
}

void cameras_restart(Cameras *cameras)
{
    clear_inputs(cameras);
    for (uint32_t i = 0; i < cameras->count; i++) {
        GameCamera *camera = &cameras->items[i];
        mcam_destroy_camera(cameras->def->runtime, camera->id);
        if (create(cameras, i) == MCAM_ERROR_NOT_FOUND) {
            /* Its mode's file has gone since. */
            free(camera->mode);
            camera->mode = NULL;
            create(cameras, i);
        }
    }
}

void cameras_destroy(Cameras *cameras)
{
    clear_inputs(cameras);
    while (cameras->count > 0) {
        cameras_remove_last(cameras);
    }
}

bool cameras_set_fact(Cameras *cameras, const char *name, const json_t *value)
{
    bool accepted = true;
    for (uint32_t i = 0; accepted && i < cameras->count; i++) {
        accepted = set_fact(cameras->def->runtime, cameras->items[i].id, name, value);
    }
    return accepted;
}

bool cameras_request(Cameras *cameras, const char *mode)
{
    free(cameras->requested);
    cameras->requested = must_copy(mode);
    bool accepted = true;
    for (uint32_t i = 0; accepted && i < cameras->count; i++) {
        accepted = request(cameras->def->runtime, cameras->items[i].id, mode);
    }
    return accepted;
}

bool cameras_shake(Cameras *cameras, const char *name)
{
    mcam_shake_def shake = mcam_default_shake_def();
    shake.name = name;
    bool accepted = true;
    for (uint32_t i = 0; accepted && i < cameras->count; i++) {
        accepted = mcam_start_shake(cameras->def->runtime, cameras->items[i].id, &shake, NULL) == MCAM_OK;
    }
    return accepted;
}

bool cameras_play_sequence(Cameras *cameras, const char *name)
{
    bool accepted = true;
    for (uint32_t i = 0; accepted && i < cameras->count; i++) {
        accepted = mcam_play_sequence(cameras->def->runtime, cameras->items[i].id, name, -1) == MCAM_OK;
    }
    return accepted;
}

bool cameras_send(Cameras *cameras, const mcam_value *event)
{
    mcam_value *fields = must_allocate(event->as.table.count, sizeof *fields);
    uint32_t count = 0;
    for (uint32_t i = 0; i < event->as.table.count; i++) {
        const mcam_value *entry = &event->as.table.entries[i];
        if (entry->type != MCAM_NIL && strcmp(entry->key, "type") != 0) {
            fields[count++] = *entry;
        }
    }
    bool accepted = true;
    for (uint32_t i = 0; accepted && i < cameras->count; i++) {
        accepted =
            mcam_send_event(cameras->def->runtime, cameras->items[i].id, event_type(event), fields, count) == MCAM_OK;
    }
    free(fields);
    return accepted;
}

void cameras_set_action(Cameras *cameras, const char *name, bool held)
{
    cameras->held = cameras->held ? cameras->held : json_object();
    json_object_del(cameras->held, name);
    json_object_set_new(cameras->held, name, held ? json_true() : NULL);
    for (uint32_t i = 0; i < cameras->count; i++) {
        /* A take need not release an action before it presses it again. */
        mcam_set_action(cameras->def->runtime, cameras->items[i].id, name, false);
        mcam_set_action(cameras->def->runtime, cameras->items[i].id, name, held);
    }
}

static void read_results(const Cameras *cameras, GameCamera *camera, const Frame *shared, const mcam_view *view)
{
    mcam_runtime *runtime = cameras->def->runtime;
    Frame *frame = &camera->frame;
    const bool is_cut = view->cut || (cameras->was_unseen && frame->view.cut);
    *frame = *shared;
    frame->view = *view;
    frame->view.cut = is_cut;
    frame->is_blending = mcam_get_share(runtime, camera->id, 1) != NULL;
    frame->fades = &camera->fades;
    if (!cameras->was_unseen) {
        events_clear(&camera->events);
    }
    events_clear(&camera->channels);
    for (uint32_t i = 0; i < shared->event_count; i++) {
        events_add_copy(&camera->events, &shared->events[i]);
    }
    camera->first_emitted = camera->events.count;
    const mcam_value *value = NULL;
    for (uint32_t i = 0; (value = mcam_get_event(runtime, camera->id, i)); i++) {
        events_add_copy(&camera->events, value);
    }
    for (uint32_t i = 0; (value = mcam_get_channel(runtime, camera->id, i)); i++) {
        events_add_copy(&camera->channels, value);
    }
    frame->events = camera->events.items;
    frame->event_count = camera->events.count;
    frame->channels = camera->channels.items;
    frame->channel_count = camera->channels.count;
}

/* The `camera` settings that are lengths on the subject's body. */
static bool is_body_length(const char *name)
{
    static const char *const names[] = {"subject_height", "pivot_height", "chest_height",
                                        "crouch_drop",    "fade_from",    "fade_to"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

/* Scales those settings to the player, but for any that the user has tuned or set. A bulky one fades from further
 * off, before it fills the picture. */
static void fit_to_player(mcam_runtime *runtime, GameCamera *camera, float scale, float bulk)
{
    const bool is_unusual = scale != 1 || bulk > 0;
    camera->is_fitted = camera->is_fitted || is_unusual;
    const mcam_param_info *param = NULL;
    for (uint32_t i = 0; camera->is_fitted && (param = mcam_get_param(runtime, (mcam_camera_id){0}, "camera", i));
         i++) {
        if (!is_body_length(param->name) || param->value->type != MCAM_NUMBER) {
            continue;
        }
        char name[2 * MCAM_MAX_NAME];
        snprintf(name, sizeof name, "camera.%s", param->name);
        const bool scales = param->source == MCAM_FROM_SCRIPT && is_unusual;
        const double shared = param->value->as.number;
        const double margin = strncmp(param->name, "fade_", strlen("fade_")) == 0 ? bulk : 0;
        const mcam_value wanted = mcam_number(NULL, scales ? fmin((shared + margin) * scale, param->max) : shared);
        if (mcam_get_param(runtime, camera->id, "camera", i)->value->as.number != wanted.as.number) {
            mcam_set_param(runtime, camera->id, name, scales ? &wanted : NULL);
        }
    }
}

/* What frame_twist will give once the camera's space has turned to this frame's up. A camera that joins late, or that a
 * respawn takes across a planet, has come to that up by another way than the player. `yaw` is its look
 * to come, in the player's space. */
static float coming_twist(const GameCamera *camera, const Frame *shared, float yaw)
{
    const Upright last = frame_space(&camera->frame);
    const vec3s ahead = upright_in(&last, upright_out(&shared->player->space, ahead_of(yaw)));
    const Upright coming = upright_toward(&last, shared->up, camera->has_run ? yaw_of(ahead) : 0);
    return (float)rounded(upright_twist(&shared->player->space, &coming));
}

bool cameras_update(Cameras *cameras, mcam_frame input, const Frame *shared, const double look[2], Fault *fault)
{
    mcam_runtime *runtime = cameras->def->runtime;
    for (uint32_t i = 0; i < cameras->count; i++) {
        GameCamera *camera = &cameras->items[i];
        mcam_frame own = input;
        own.aspect = input.aspect > 0 ? input.aspect : camera->aspect;
        fit_to_player(runtime, camera, shared->scene ? 1 : shared->player->size.scale,
                      shared->scene ? 0 : shared->player->size.bulk);
        if (!camera->started) {
            camera->twist = coming_twist(camera, shared, (float)remainder(look[0], 360));
            const double yaw = remainder(look[0] + camera->twist, 360);
            mcam_set_look(runtime, camera->id, (float)yaw, (float)look[1]);
            /* A captured look has more digits than that call takes. */
            own.look_yaw = shared->scene ? yaw - (float)yaw : 0;
            own.look_pitch = shared->scene ? look[1] - (float)look[1] : 0;
            own.cut = true;
            camera->started = camera->has_run = true;
        }
        if (cameras->def->camera_due) {
            cameras->def->camera_due(cameras->def->user, i, camera->id);
        }
        const mcam_view *view = NULL;
        if (mcam_update_camera(runtime, camera->id, &own, &view) != MCAM_OK) {
            return fault_set(fault, "at %.3f s: %s", shared->time, library_error(runtime));
        }
        read_results(cameras, camera, shared, view);
        if (cameras->def->level.wants_looks) {
            fades_advance(&camera->fades, runtime, camera->id, (float)fmax(own.real_dt, 0), view->cut);
        }
    }
    return true;
}
