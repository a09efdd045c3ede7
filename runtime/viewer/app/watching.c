#include "viewer/app/watching.h"

#include "core/platform/process.h"
#include "sim/files.h"
#include "viewer/app/runs.h"

static const double POLL_SECONDS = 0.02;

bool watching_start(Viewer *viewer, Fault *fault)
{
    const ViewerDef *def = viewer->def;
    Playtest *playtest = &viewer->playtest;
    if (!def->capture) {
        return true;
    }
    playtest->link = &viewer->link;
    if (!link_open(playtest->link, def->capture, playtest->runtime, playtest->console, fault) ||
        !playback_play_live(&playtest->playback, 0, (Sticks){0}, fault)) {
        return false;
    }
    playtest->link->goal =
        def->loop[1] > def->loop[0] && (def->at < 0 || def->loop[0] < def->at) ? def->loop[0] : def->at;
    playtest->playback.ends_live = false;
    playback_follow(&playtest->playback);
    return true;
}

static bool have_one_level(const TakeHeader *header, const TakeHeader *other)
{
    return strcmp(header->level ? header->level : "", other->level ? other->level : "") == 0;
}

static void load_mods(Viewer *viewer)
{
    viewer->playtest.console->scripts_changed |= link_load_mods(viewer->playtest.link);
}

/* The user's choice of a mode outlasts the game's runs. */
static bool prepare_game(Viewer *viewer, Take *take, GameDef *game, Fault *fault)
{
    const Playtest *playtest = &viewer->playtest;
    if (!viewer->def->prepare(viewer->def->user, take, game, fault)) {
        return false;
    }
    if (playtest->keeps_mode) {
        free(take->header.mode);
        game->mode = take->header.mode = must_copy(playtest->mode[0] ? playtest->mode : NULL);
        game->keeps_mode = true;
    }
    return true;
}

/* The game runs, whatever it names that is not to be had here. */
static bool start_run(Viewer *viewer, GameDef game, Fault *fault)
{
    Playtest *playtest = &viewer->playtest;
    Fault cause;
    if (game.level.path && !level_loads(playtest->runtime, game.level, &cause)) {
        console_log(playtest->console, MCAM_LOG_WARNING, "%s; the replay goes on without the level", cause.text);
        game.level.path = NULL;
    }
    catalogue_read(&playtest->catalogue, playtest->runtime);
    if (game.mode && (!game.keeps_mode || playtest->keeps_mode) && !catalogue_find(&playtest->catalogue, game.mode)) {
        console_log(playtest->console, MCAM_LOG_WARNING, "no mod here has the mode '%s'", printable(game.mode).text);
        game.mode = NULL;
    }
    runs_end_recording(viewer);
    playback_close(&playtest->playback);
    if (!runs_start(viewer, game, fault)) {
        return false;
    }
    runs_show_level(viewer);
    return true;
}

static void announce(Viewer *viewer, bool is_first, bool has_restarted)
{
    Playtest *playtest = &viewer->playtest;
    const Take *take = playtest->playback.take;
    const Message *notice = console_last_notice(playtest->console);
    if (is_first && notice && notice->level == MCAM_LOG_INFO) {
        console_dismiss_notice(playtest->console); /* to the library, the game's mods were a reload */
    }
    Fault difference;
    if (is_first && !take->header.capture && take_scripts_differ(take, playtest->runtime, &difference)) {
        console_log(playtest->console, MCAM_LOG_WARNING, "the scripts differ from the game's: %s", difference.text);
    } else if (has_restarted) {
        console_log(playtest->console, MCAM_LOG_INFO, "the game has restarted");
    }
}

static bool show_next(Viewer *viewer, Fault *fault)
{
    Playtest *playtest = &viewer->playtest;
    Playback *playback = &playtest->playback;
    GameLink *link = playtest->link;
    const bool is_first = !link->shown.excerpt.take;
    const bool has_restarted = link->is_replaced && !link->tail.carries_on;
    const bool was_recording = viewer->recorder != NULL;
    Take *take = link->next.excerpt.take;
    GameDef game;
    load_mods(viewer);
    if (!prepare_game(viewer, take, &game, fault)) {
        return false;
    }
    link_take_next(link);
    if (!is_first && !has_restarted && have_one_level(&take->header, &playback->take->header)) {
        runs_carry_on(viewer, game);
    } else if (!start_run(viewer, game, fault)) {
        return false;
    }
    playback->grows = true;
    playback->origin = link->shown.excerpt.origin;
    playback_follow(playback);
    if (was_recording) {
        runs_resume_recording(viewer);
    }
    announce(viewer, is_first, has_restarted);
    return !is_first || (claim_level(viewer->def->claims, game_level(playback->game), fault) &&
                         (!viewer->def->record || runs_start_recording(viewer, viewer->def->record, fault)));
}

/* Acts on --at and --loop once the game has come that far. */
static void go_to_goal(Viewer *viewer)
{
    const ViewerDef *def = viewer->def;
    Playback *playback = &viewer->playtest.playback;
    GameLink *link = viewer->playtest.link;
    const double end = playback->origin + playback_duration(playback);
    const bool will_grow = playback->grows && (link->is_behind || link_is_running(link));
    if (link->goal < 0 || !link->shown.excerpt.take || end < fmax(def->at, def->loop[0]) ||
        (end < def->loop[1] && will_grow)) {
        return;
    }
    link->goal = -1;
    if (def->loop[1] > def->loop[0]) {
        playback_set_loop(playback, def->loop[0] - playback->origin, def->loop[1] - playback->origin);
        playback->transport = TRANSPORT_PLAYING;
    }
    if (def->at >= 0) {
        playback_seek(playback, def->at - playback->origin);
        playback->transport = TRANSPORT_PAUSED;
    }
    playback_rerun(playback);
}

bool watching_update(Viewer *viewer, Fault *fault)
{
    Playback *playback = &viewer->playtest.playback;
    GameLink *link = viewer->playtest.link;
    if (!link) {
        return true;
    }
    if (!link->shown.excerpt.take) {
        playback_follow(playback);
    }
    link_read(link, playback);
    if (playback->grows) {
        load_mods(viewer);
    }
    go_to_goal(viewer);
    if (link_has_next(link, playback) && !show_next(viewer, fault)) {
        return false;
    }
    go_to_goal(viewer);
    return true;
}

bool watching_catch_up(Viewer *viewer, Fault *fault)
{
    const ViewerDef *def = viewer->def;
    Playback *playback = &viewer->playtest.playback;
    const GameLink *link = viewer->playtest.link;
    const bool has_goal = link && link->goal >= 0;
    bool is_done = !link;
    if (has_goal && !link->tail.header) {
        fprintf(stderr, "waiting for the game to write %s\n", def->capture);
    }
    while (!is_done && !def->interrupted() && platform_seconds() - def->started < def->quit_after) {
        if (!watching_update(viewer, fault)) {
            return false;
        }
        const bool has_read_all =
            !link->is_behind && !(has_goal && (link_is_running(link) || !link->shown.excerpt.take));
        is_done = has_read_all || (has_goal && link->goal < 0);
        process_sleep(is_done || link->is_behind ? 0 : POLL_SECONDS);
    }
    if (has_goal && link->goal >= 0) {
        return fault_at(fault, def->capture, 0, "the capture is %g s long, so %s is past its end", link->tail.time,
                        def->at > link->tail.time ? "--at" : "--loop");
    }
    if (playback->transport == TRANSPORT_FOLLOWING) {
        playback_follow(playback);
    }
    return true;
}

void watching_end(Viewer *viewer)
{
    if (viewer->playtest.link) {
        link_close(viewer->playtest.link);
    }
    viewer->playtest.link = NULL;
}
