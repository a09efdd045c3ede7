#include "viewer/app/tweaks.h"

#include "sim/take/json.h"
#include "viewer/app/list.h"

static const uint32_t LIBRARY_DEBUG = MCAM_DEBUG_ARMS | MCAM_DEBUG_GUARD | MCAM_DEBUG_SCRIPTS;

static const char *or_null(const char *name)
{
    return name[0] ? name : NULL;
}

static void set_debug(const Viewer *viewer, mcam_camera_id camera)
{
    const bool draws = viewer->shown.debug || viewer->shown.observer;
    mcam_set_debug(viewer->runtime, camera, draws ? viewer->shown.debug_parts & LIBRARY_DEBUG : 0);
}

static void request_solo(const Viewer *viewer, mcam_camera_id camera)
{
    mcam_request request = mcam_default_request();
    request.mode = viewer->solo;
    mcam_request_mode(viewer->runtime, camera, viewer->solo[0] ? &request : NULL);
}

void tweaks_prepare(void *viewer, uint32_t index, mcam_camera_id camera)
{
    const Viewer *self = viewer;
    set_debug(self, camera);
    if (index == 0 && self->solo[0]) {
        request_solo(self, camera);
    }
    /* A pin that no longer fits its script is refused, which leaves the param as the first camera has it. */
    for (size_t i = 0; index > 0 && i < arrlenu(self->comparison.pins); i++) {
        mcam_set_param(self->runtime, camera, self->comparison.pins[i].key, &self->comparison.pins[i].value);
    }
}

void tweaks_refresh(Viewer *viewer)
{
    Game *game = viewer->playback.game;
    for (uint32_t i = 0; i < game_camera_count(game); i++) {
        set_debug(viewer, game_camera(game, i));
        game_set_aspect(game, i, viewer->aspect);
    }
    Fault fault;
    if (!playback_refresh(&viewer->playback, &fault)) {
        console_say(viewer->console, MCAM_LOG_WARNING, "%s", fault.text);
    }
}

void tweaks_note_change(Viewer *viewer)
{
    viewer->playback.stale = true;
    viewer->changed = true;
    tweaks_refresh(viewer);
}

/* The mode that would run if no rule asked for another. Empty before the first frame. */
static void read_default_mode(const Viewer *viewer, Name mode)
{
    const mcam_camera_id camera = game_camera(viewer->playback.game, 0);
    const mcam_request_info *request = NULL;
    double lowest = INFINITY;
    mode[0] = '\0';
    for (uint32_t i = 0; (request = mcam_get_request(viewer->runtime, camera, i)); i++) {
        const bool is_default = strcmp(request->by, "default") == 0;
        if (is_default || request->priority < lowest) {
            lowest = is_default ? -INFINITY : request->priority;
            SDL_strlcpy(mode, request->mode, sizeof(Name));
        }
    }
}

void tweaks_drop_mode_changes(Take *take)
{
    for (size_t i = 0; i < take->line_count; i++) {
        json_object_del(take->lines[i].cues, "default_mode");
    }
}

static void set_whole_run_mode(Viewer *viewer, const char *mode)
{
    Take *take = viewer->playback.take;
    Fault fault;
    if (!game_set_mode(viewer->playback.game, 0, or_null(mode), &fault)) {
        console_say(viewer->console, MCAM_LOG_WARNING, "%s", fault.text);
        return;
    }
    tweaks_drop_mode_changes(take);
    free(take->header.mode);
    take->header.mode = must_copy(or_null(mode));
    take->cuts++; /* so that a recording is written anew */
    tweaks_note_change(viewer);
}

void tweaks_set_mode(Viewer *viewer, const char *mode)
{
    if (viewer->playback.transport == TRANSPORT_LIVE) {
        take_cue(viewer->playback.take, json_pack("{s:o}", "default_mode", mode[0] ? text_to_json(mode) : json_null()));
    } else {
        set_whole_run_mode(viewer, mode);
    }
    SDL_strlcpy(viewer->mode, mode, sizeof viewer->mode);
    if (viewer->comparison.on && !viewer->comparison.mode[0]) {
        tweaks_compare(viewer);
    }
}

void tweaks_cycle_mode(Viewer *viewer, int step)
{
    /* Modes come first in the catalogue. */
    const ListedScript *scripts = viewer->catalogue.scripts;
    int count = 0;
    while (count < arrlen(scripts) && scripts[count].kind == MCAM_SCRIPT_MODE) {
        count++;
    }
    Name mode;
    read_default_mode(viewer, mode);
    const ListedScript *now = catalogue_find(&viewer->catalogue, viewer->mode[0] ? viewer->mode : mode);
    if (count > 0) {
        const int index = now ? (int)(now - scripts) : 0;
        tweaks_set_mode(viewer, scripts[(index + count + step) % count].name);
    }
}

void tweaks_solo(Viewer *viewer)
{
    request_solo(viewer, game_camera(viewer->playback.game, 0));
    tweaks_note_change(viewer);
}

void tweaks_compare(Viewer *viewer)
{
    Comparison *comparison = &viewer->comparison;
    game_remove_camera(viewer->playback.game);
    reel_clear(&viewer->playback.reels[1]);
    if (!comparison->on) {
        return;
    }
    Fault fault;
    if (!game_add_camera(viewer->playback.game, or_null(comparison->mode[0] ? comparison->mode : viewer->mode),
                         &fault)) {
        console_say(viewer->console, MCAM_LOG_WARNING, "%s", fault.text);
        comparison->on = false;
    }
    tweaks_note_change(viewer);
}

static void pin_script(Viewer *viewer, const char *script, Pinning pinning)
{
    const mcam_param_info *param = NULL;
    for (uint32_t i = 0; (param = mcam_get_param(viewer->runtime, (mcam_camera_id){0}, script, i)); i++) {
        Pin pin = {.value = plain_clone(pinning == PINNING_DEFAULTS ? param->default_value : param->value)};
        snprintf(pin.key, sizeof pin.key, "%s.%s", script, param->name);
        arrput(viewer->comparison.pins, pin);
    }
}

void tweaks_pin(Viewer *viewer, Pinning pinning)
{
    Comparison *comparison = &viewer->comparison;
    for (size_t i = 0; i < arrlenu(comparison->pins); i++) {
        plain_release(&comparison->pins[i].value);
    }
    arrfree(comparison->pins);
    comparison->pinning = pinning;
    for (size_t i = 0; pinning != PINNING_NONE && i < arrlenu(viewer->catalogue.scripts); i++) {
        pin_script(viewer, viewer->catalogue.scripts[i].key, pinning);
    }
}

void tweaks_shake(Viewer *viewer, const char *name)
{
    Game *game = viewer->playback.game;
    if (viewer->playback.transport == TRANSPORT_LIVE) {
        take_cue(viewer->playback.take, json_pack("{s:o}", "shake", text_to_json(name)));
        return;
    }
    mcam_shake_def def = mcam_default_shake_def();
    def.name = name;
    for (uint32_t i = 0; i < game_camera_count(game); i++) {
        mcam_start_shake(viewer->runtime, game_camera(game, i), &def, NULL);
    }
}

void tweaks_send_event(Viewer *viewer, const char *type, json_t *fields)
{
    Game *game = viewer->playback.game;
    if (viewer->playback.transport == TRANSPORT_LIVE) {
        json_object_set_new(fields, "type", text_to_json(type));
        take_cue(viewer->playback.take, json_pack("{s:o}", "event", fields));
        return;
    }
    mcam_value table = plain_from_json(NULL, fields, true);
    for (uint32_t i = 0; i < game_camera_count(game); i++) {
        mcam_send_event(viewer->runtime, game_camera(game, i), type, table.as.table.entries, table.as.table.count);
    }
    plain_release(&table);
    json_decref(fields);
}
