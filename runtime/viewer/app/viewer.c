#include "viewer/app/viewer.h"

#include "viewer/app/layout.h"
#include "viewer/app/list.h"
#include "viewer/app/orders.h"
#include "viewer/app/runs.h"
#include "viewer/app/tweaks.h"
#include "viewer/input/events.h"
#include "viewer/panels/overlay.h"
#include "viewer/panels/ui.h"
#include "viewer/panels/workbench.h"
#include "viewer/render/debug.h"

static const double LONGEST_FRAME = 0.25; /* seconds; after a longer stall the game loses time and does not leap */
static const double PATIENCE = 0.15;      /* seconds of catching up between pictures */
static const double STILL_SECONDS = 0.5;
static const Uint32 HIDDEN_REST = 50; /* milliseconds between frames that nobody sees */

static void watch_level(Viewer *viewer)
{
    Fault fault;
    const LevelChange change = game_watch_level(viewer->playback.game, &fault);
    if (change == LEVEL_BROKEN) {
        viewer->level_error = fault;
        console_say(viewer->console, MCAM_LOG_ERROR, "%s", fault.text);
    } else if (change == LEVEL_RELOADED) {
        const Level *level = game_level(viewer->playback.game);
        viewer->level_error.text[0] = '\0';
        renderer_set_level(&viewer->renderer, level);
        playback_note_level(&viewer->playback);
        console_say(viewer->console, MCAM_LOG_INFO, "reloaded %s", level->source.path);
        tweaks_note_change(viewer);
        viewer->rewinds = true;
    }
}

static void watch_scripts(Viewer *viewer)
{
    mcam_update_runtime(viewer->runtime);
    if (viewer->console->scripts_changed) {
        catalogue_read(&viewer->catalogue, viewer->runtime);
        input_bind(&viewer->input, viewer->runtime);
        viewer->console->scripts_changed = false;
        tweaks_note_change(viewer);
        viewer->rewinds = true;
    }
}

/* Live play takes a change in its stride. A replay is gone over again, once the user has let go of any slider. */
static void answer_change(Viewer *viewer)
{
    Playback *playback = &viewer->playback;
    if (!viewer->changed || ui_is_dragging()) {
        return;
    }
    if (playback->transport != TRANSPORT_LIVE) {
        if (viewer->rewinds && playback->looping && playback->transport == TRANSPORT_PLAYING) {
            playback_seek(playback, playback->loop_from);
        }
        viewer->review_start = clock_now();
        playback_review(playback);
    }
    viewer->changed = viewer->rewinds = false;
}

static void time_review(Viewer *viewer)
{
    const Playback *playback = &viewer->playback;
    if (viewer->review_start > 0 && !playback->rushing) {
        if (viewer->shown.frame_rate) {
            fprintf(stderr, "replayed %.1f s in %.0f ms\n", score_seconds(playback->reels[0].score),
                    1000 * (clock_now() - viewer->review_start));
        }
        viewer->review_start = 0;
    }
}

static bool advance(Viewer *viewer, double seconds, Fault *fault)
{
    Playback *playback = &viewer->playback;
    answer_change(viewer);
    playback_tick(playback, seconds);
    if (!playback_catch_up(playback, PATIENCE, fault)) {
        return false;
    }
    time_review(viewer);
    if (playback->transport != TRANSPORT_LIVE || playback->rushing) {
        input_ignore(&viewer->input);
        return true;
    }
    if (playback->playhead + seconds >= TAKE_MAX_SECONDS) {
        runs_start_afresh(viewer);
    }
    return playback_play_live(playback, seconds, input_read(&viewer->input, playback->take, seconds), fault);
}

/* While the game rushes to the playhead, the last picture stands. */
static void draw(Viewer *viewer, bool shows_widgets)
{
    Layout *layout = &viewer->layout;
    const bool ready = !viewer->playback.rushing;
    console_read_sources(viewer->console, viewer->runtime);
    if (ready) {
        const bool shows_unseen = viewer->shown.debug && viewer->shown.debug_parts & DEBUG_LEVEL;
        layout_views(viewer);
        scene_build(&viewer->scene, viewer->runtime, viewer->playback.game, layout->lenses, layout->count,
                    shows_unseen);
    }
    renderer_draw(&viewer->renderer, &viewer->scene, layout->lenses, layout->count);
    ui_begin_frame(viewer->window.size, viewer->window.density,
                   viewer->input.captured ? (UiPointer){0} : viewer->pointer);
    if (ready) {
        debug_draw(viewer);
    }
    overlay_draw(viewer);
    if (viewer->shown.workbench) {
        workbench_draw(viewer);
    }
    ui_end_frame(shows_widgets);
}

static void rest_until(const Viewer *viewer, double time)
{
    const bool unseen = SDL_GetWindowFlags(viewer->window.handle) & SDL_WINDOW_MINIMIZED;
    SDL_Delay(unseen ? HIDDEN_REST : (Uint32)fmax(1000 * (time - clock_now()), 0));
}

/* A paused picture that nobody is touching is drawn seldom, which spares the processor while a script is edited. */
static bool needs_drawing(Viewer *viewer)
{
    const double now = clock_now();
    const Message *news = console_news(viewer->console);
    if (viewer->playback.transport != TRANSPORT_PAUSED || viewer->playback.rushing || viewer->shown.frame_rate) {
        viewer->stirred = now;
    }
    return fmax(viewer->stirred, news ? news->clock : 0) > viewer->drawn - STILL_SECONDS ||
           now > viewer->drawn + STILL_SECONDS;
}

static bool make_frame(Viewer *viewer, double seconds, Fault *fault)
{
    events_handle(viewer);
    if (viewer->quits) {
        return true;
    }
    mcam_set_profiling(viewer->runtime, viewer->shown.workbench && viewer->shown.tab == TAB_MODS);
    watch_scripts(viewer);
    watch_level(viewer);
    if (!advance(viewer, seconds, fault)) {
        return false;
    }
    runs_keep_recording(viewer);
    if (!needs_drawing(viewer)) {
        return true;
    }
    viewer->drawn = clock_now();
    draw(viewer, true);
    if (viewer->wants_screenshot && !viewer->playback.rushing) {
        runs_save_picture(viewer);
        viewer->wants_screenshot = false;
    }
    SDL_GL_SwapWindow(viewer->window.handle);
    overlay_title_window(viewer);
    return true;
}

static bool play(Viewer *viewer, Fault *fault)
{
    const ViewerDef *def = viewer->def;
    viewer->recaptures = true;
    sound_open(&viewer->sound);
    bool good = make_frame(viewer, 0, fault);
    const double first = clock_now();
    input_find_gamepads();
    double last = first;
    unsigned long frames = 0;
    for (; good && !viewer->quits && !def->interrupted() && last - first < def->quit_after; frames++) {
        /* In case the display does not hold the swap back. */
        rest_until(viewer, last + 1.0 / window_refresh_rate(&viewer->window));
        const double seconds = clock_now() - last;
        last += seconds;
        viewer->frame_seconds += (seconds - viewer->frame_seconds) * approach_share(4, (float)fmin(seconds, 0.03));
        good = make_frame(viewer, fmin(seconds, LONGEST_FRAME), fault);
    }
    if (viewer->shown.frame_rate) {
        fprintf(stderr, "first picture after %.2f s; %lu frames in %.2f s\n", first - def->started, frames,
                clock_now() - first);
    }
    return good;
}

static bool take_screenshot(Viewer *viewer, Fault *fault)
{
    /* Widgets find their sizes in their first frame. */
    enum { SETTLING_FRAMES = 1 };
    viewer->playback.transport = TRANSPORT_PAUSED;
    do {
        if (!playback_catch_up(&viewer->playback, PATIENCE, fault)) {
            return false;
        }
        if (viewer->def->interrupted()) {
            return fault_set(fault, "interrupted before the picture was taken");
        }
    } while (viewer->playback.rushing);
    for (int i = 0; viewer->shown.workbench && i < SETTLING_FRAMES; i++) {
        draw(viewer, false);
    }
    draw(viewer, true);
    return renderer_save_picture(&viewer->renderer, viewer->def->screenshot, fault);
}

static bool open_window(Viewer *viewer, Fault *fault)
{
    const ViewerDef *def = viewer->def;
    const bool hidden = def->screenshot != NULL;
    if (window_open(&viewer->window, def->width, def->height, hidden)) {
        if (renderer_create(&viewer->renderer, &viewer->window, hidden)) {
            renderer_set_level(&viewer->renderer, game_level(viewer->playback.game));
            ui_open(viewer->window.handle, viewer->window.context, viewer->window.density);
            return true;
        }
        renderer_destroy(&viewer->renderer);
    }
    fault_set(fault, "mooncam play: %s.\n'mooncam run TAKE' plays a take with no window.", SDL_GetError());
    window_close(&viewer->window);
    return false;
}

static void close_window(Viewer *viewer)
{
    sound_close(&viewer->sound);
    ui_close();
    input_close(&viewer->input);
    scene_free(&viewer->scene);
    renderer_destroy(&viewer->renderer);
    window_close(&viewer->window);
}

static bool cue_up(Viewer *viewer, Fault *fault)
{
    const ViewerDef *def = viewer->def;
    Playback *playback = &viewer->playback;
    catalogue_read(&viewer->catalogue, viewer->runtime);
    input_bind(&viewer->input, viewer->runtime);
    viewer->console->scripts_changed = false;
    events_follow_window(viewer);
    viewer->layout.room = (Area){0, 0, viewer->window.size.x, viewer->window.size.y};
    if (def->at >= 0 && !playback->take->path && !playback_stand_still(playback, def->at, fault)) {
        return false;
    }
    if (def->loop[1] > def->loop[0]) {
        playback_set_loop(playback, def->loop[0], def->loop[1]);
    }
    if (def->at >= 0) {
        playback_seek(playback, def->at);
        playback->transport = TRANSPORT_PAUSED;
    }
    if (playback->take->path && (!def->screenshot || viewer->shown.workbench)) {
        playback_review(playback);
    }
    return true;
}

bool viewer_run(const ViewerDef *def, Fault *fault)
{
    Viewer viewer = {
        .def = def,
        .runtime = def->game.runtime,
        .console = def->console,
        .shown.debug_parts = MCAM_DEBUG_ARMS | MCAM_DEBUG_GUARD | MCAM_DEBUG_SCRIPTS | DEBUG_BODY | DEBUG_LEVEL,
        .frame_seconds = 1.0 / 60,
    };
    if (!orders_show(&viewer.shown, def->show, fault)) {
        take_destroy(def->game.take);
        return false;
    }
    bool good = runs_start(&viewer, def->game, fault) && open_window(&viewer, fault);
    if (good) {
        good = cue_up(&viewer, fault) && (!def->record || runs_start_recording(&viewer, def->record, fault)) &&
               (def->screenshot ? take_screenshot(&viewer, fault) : play(&viewer, fault));
        runs_end_recording(&viewer);
        close_window(&viewer);
    }
    if (viewer.tuner.unsaved) {
        tune_report_unsaved(&viewer);
    }
    tweaks_pin(&viewer, PINNING_NONE);
    arrfree(viewer.mod_times.mods);
    overlay_free(&viewer.overlay);
    catalogue_free(&viewer.catalogue);
    playback_close(&viewer.playback);
    return good && (!viewer.failed || fault_set(fault, "mooncam play: the run was not kept to its end"));
}
