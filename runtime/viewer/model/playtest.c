#include "viewer/model/playtest.h"

#include <SDL_stdinc.h>

#include "core/value.h"
#include "sim/take/json.h"
#include "viewer/list.h"

static const char *or_null(const char *name)
{
    return name[0] ? name : NULL;
}

static void request_solo(const Playtest *playtest, mcam_camera_id camera)
{
    mcam_request request = mcam_default_request();
    request.mode = playtest->solo;
    mcam_request_mode(playtest->runtime, camera, playtest->solo[0] ? &request : NULL);
}

void playtest_prepare_camera(void *user, uint32_t index, mcam_camera_id camera)
{
    const Playtest *playtest = user;
    if (playtest->link && playtest->link->shown.seed.generation != 0) {
        const bool has_own_mode = index > 0 && playtest->comparison.mode[0];
        mcam_copy_camera(playtest->runtime, playtest->link->shown.seed, camera);
        mcam_request_mode(playtest->runtime, camera, NULL);
        mcam_set_default_mode(playtest->runtime, camera,
                              or_null(has_own_mode ? playtest->comparison.mode : playtest->mode));
    }
    mcam_set_debug(playtest->runtime, camera, playtest->debug_flags);
    if (index == 0 && playtest->solo[0]) {
        request_solo(playtest, camera);
    }
    /* A pin that no longer fits its script is refused, which leaves the param as the first camera has it. */
    for (size_t i = 0; index > 0 && i < arrlenu(playtest->comparison.pins); i++) {
        mcam_set_param(playtest->runtime, camera, playtest->comparison.pins[i].key, playtest->comparison.pins[i].value);
    }
}

bool playtest_stands_still(const Playtest *playtest)
{
    const Transport transport = playtest->playback.transport;
    return transport == TRANSPORT_PAUSED || (transport == TRANSPORT_FOLLOWING && !link_is_running(playtest->link));
}

/* Applies the aspect and the debug flags, and makes a frame that stands still again. */
static void refresh(Playtest *playtest)
{
    Game *game = playtest->playback.game;
    for (uint32_t i = 0; i < game_camera_count(game); i++) {
        mcam_set_debug(playtest->runtime, game_camera(game, i), playtest->debug_flags);
        game_set_aspect(game, i, playtest->aspect);
    }
    Fault fault;
    if (playtest_stands_still(playtest) && !playback_refresh(&playtest->playback, &fault)) {
        console_log(playtest->console, MCAM_LOG_WARNING, "%s", fault.text);
    }
}

void playtest_note_change(Playtest *playtest)
{
    replay_invalidate(&playtest->playback.replay);
    playtest->playback.stale = true;
    playtest->changed = true;
    playtest->changed_at = platform_seconds();
    if (playtest->link) {
        playtest->link->has_changes = true;
    }
    refresh(playtest);
}

void playtest_set_aspect(Playtest *playtest, float aspect)
{
    playtest->aspect = aspect;
    playtest->playback.take->header.aspect = aspect;
    playtest->playback.take->cuts++; /* so that a recording is written anew */
    refresh(playtest);
}

void playtest_set_debug(Playtest *playtest, uint32_t flags)
{
    if (flags != playtest->debug_flags) {
        Playback *playback = &playtest->playback;
        playtest->debug_flags = flags;
        refresh(playtest);
        /* That frame took no time, and so has no events. Where it is cheap, the real one is made again. */
        if (playtest_stands_still(playtest) && playback->replay.exact && !playback->seeking) {
            replay_seek(&playback->replay, nextafter(playback->replay.time, -1));
            playback->seeking = true;
        }
    }
}

/* The mode that would run if no rule asked for another. Empty before the first frame. */
static void read_default_mode(const Playtest *playtest, NameText mode)
{
    const mcam_camera_id camera = game_camera(playtest->playback.game, 0);
    const mcam_request_info *request = NULL;
    double lowest = INFINITY;
    mode[0] = '\0';
    for (uint32_t i = 0; (request = mcam_get_request(playtest->runtime, camera, i)); i++) {
        const bool is_default = strcmp(request->by, "default") == 0;
        if (is_default || request->priority < lowest) {
            lowest = is_default ? -INFINITY : request->priority;
            SDL_strlcpy(mode, request->mode, sizeof(NameText));
        }
    }
}

static void set_whole_run_mode(Playtest *playtest, const char *mode)
{
    Take *take = playtest->playback.take;
    Fault fault;
    if (!game_set_mode(playtest->playback.game, 0, or_null(mode), &fault)) {
        console_log(playtest->console, MCAM_LOG_WARNING, "%s", fault.text);
        return;
    }
    take_drop_cues(take, "default_mode");
    playtest->keeps_mode = true;
    free(take->header.mode);
    take->header.mode = must_copy(or_null(mode));
    take->cuts++; /* so that a recording is written anew */
    playtest_note_change(playtest);
}

void playtest_set_mode(Playtest *playtest, const char *mode)
{
    if (playtest->playback.transport == TRANSPORT_LIVE) {
        take_cue(playtest->playback.take,
                 json_pack("{s:o}", "default_mode", mode[0] ? text_to_json(mode) : json_null()));
    } else {
        set_whole_run_mode(playtest, mode);
    }
    SDL_strlcpy(playtest->mode, mode, sizeof playtest->mode);
    if (playtest->comparison.on && !playtest->comparison.mode[0]) {
        playtest_apply_comparison(playtest);
    }
}

void playtest_cycle_mode(Playtest *playtest, int step)
{
    /* Modes come first in the catalogue. */
    const ListedScript *scripts = playtest->catalogue.scripts;
    int count = 0;
    while (count < arrlen(scripts) && scripts[count].kind == MCAM_SCRIPT_MODE) {
        count++;
    }
    NameText mode;
    read_default_mode(playtest, mode);
    const ListedScript *now = catalogue_find(&playtest->catalogue, playtest->mode[0] ? playtest->mode : mode);
    if (count > 0) {
        const int index = now ? (int)(now - scripts) : 0;
        playtest_set_mode(playtest, scripts[(index + count + step) % count].name);
    }
}

void playtest_apply_solo(Playtest *playtest)
{
    request_solo(playtest, game_camera(playtest->playback.game, 0));
    replay_forget(&playtest->playback.replay);
    playtest_note_change(playtest);
}

void playtest_apply_comparison(Playtest *playtest)
{
    Comparison *comparison = &playtest->comparison;
    game_remove_camera(playtest->playback.game);
    history_clear(&playtest->playback.histories[1]);
    if (!comparison->on) {
        return;
    }
    Fault fault;
    if (!game_add_camera(playtest->playback.game, or_null(comparison->mode[0] ? comparison->mode : playtest->mode),
                         &fault)) {
        console_log(playtest->console, MCAM_LOG_WARNING, "%s", fault.text);
        comparison->on = false;
    }
    playtest_note_change(playtest);
}

static void pin_script(Playtest *playtest, const char *script, Pinning pinning)
{
    const mcam_param_info *param = NULL;
    for (uint32_t i = 0; (param = mcam_get_param(playtest->runtime, (mcam_camera_id){0}, script, i)); i++) {
        PinnedParam pin = {
            .value = value_copy(&must_allocator, pinning == PINNING_DEFAULTS ? param->default_value : param->value)};
        snprintf(pin.key, sizeof pin.key, "%s.%s", script, param->name);
        arrput(playtest->comparison.pins, pin);
    }
}

void playtest_pin(Playtest *playtest, Pinning pinning)
{
    Comparison *comparison = &playtest->comparison;
    for (size_t i = 0; i < arrlenu(comparison->pins); i++) {
        memory_free(&must_allocator, comparison->pins[i].value);
    }
    arrfree(comparison->pins);
    comparison->pinning = pinning;
    for (size_t i = 0; pinning != PINNING_NONE && i < arrlenu(playtest->catalogue.scripts); i++) {
        pin_script(playtest, playtest->catalogue.scripts[i].key, pinning);
    }
}

void playtest_play_sequence(Playtest *playtest, const char *name)
{
    if (playtest->playback.transport == TRANSPORT_LIVE) {
        take_cue_sequence(playtest->playback.take, name);
    } else {
        playback_rehearse(&playtest->playback, name, false);
    }
}

void playtest_stop_sequence(Playtest *playtest)
{
    Game *game = playtest->playback.game;
    if (playtest->playback.transport == TRANSPORT_LIVE) {
        take_cue_sequence(playtest->playback.take, NULL);
        return;
    }
    replay_diverge(&playtest->playback.replay);
    for (uint32_t i = 0; i < game_camera_count(game); i++) {
        mcam_play_sequence(playtest->runtime, game_camera(game, i), NULL, -1);
    }
}

void playtest_skip_sequence(Playtest *playtest)
{
    Game *game = playtest->playback.game;
    if (playtest->playback.transport == TRANSPORT_LIVE) {
        take_cue_action(playtest->playback.take, "skip_sequence", true);
        take_cue_action(playtest->playback.take, "skip_sequence", false);
        return;
    }
    replay_diverge(&playtest->playback.replay);
    for (uint32_t i = 0; i < game_camera_count(game); i++) {
        mcam_skip_sequence(playtest->runtime, game_camera(game, i));
    }
}

void playtest_shake(Playtest *playtest, const char *name)
{
    Game *game = playtest->playback.game;
    if (playtest->playback.transport == TRANSPORT_LIVE) {
        take_cue(playtest->playback.take, json_pack("{s:o}", "shake", text_to_json(name)));
        return;
    }
    replay_diverge(&playtest->playback.replay);
    mcam_shake_def def = mcam_default_shake_def();
    def.name = name;
    for (uint32_t i = 0; i < game_camera_count(game); i++) {
        mcam_start_shake(playtest->runtime, game_camera(game, i), &def, NULL);
    }
}

void playtest_send_event(Playtest *playtest, const char *type, json_t *fields)
{
    Game *game = playtest->playback.game;
    if (playtest->playback.transport == TRANSPORT_LIVE) {
        json_object_set_new(fields, "type", text_to_json(type));
        take_cue(playtest->playback.take, json_pack("{s:o}", "event", fields));
        return;
    }
    replay_diverge(&playtest->playback.replay);
    mcam_value table = plain_from_json(NULL, fields, true);
    for (uint32_t i = 0; i < game_camera_count(game); i++) {
        mcam_send_event(playtest->runtime, game_camera(game, i), type, table.as.table.entries, table.as.table.count);
    }
    plain_release(&table);
    json_decref(fields);
}

void playtest_free(Playtest *playtest)
{
    playtest_pin(playtest, PINNING_NONE);
    json_decref(playtest->tried_facts.now);
    json_decref(playtest->tried_facts.ever);
    json_decref(playtest->tried_actions.now);
    json_decref(playtest->tried_actions.ever);
    catalogue_free(&playtest->catalogue);
    playback_close(&playtest->playback);
}
