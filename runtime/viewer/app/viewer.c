#include "viewer/app/viewer.h"

#include "viewer/app/commands.h"
#include "viewer/app/events.h"
#include "viewer/app/runs.h"
#include "viewer/app/watching.h"
#include "viewer/panels/debug.h"
#include "viewer/panels/keys.h"

static const double LONGEST_FRAME =
    0.25; /* seconds; a longer stall is clamped to this, so that the game does not jump ahead */
static const double SEEK_BUDGET = 0.15; /* seconds of seeking between two pictures */
static const double IDLE_SECONDS = 0.5;
static const Uint32 MINIMIZED_DELAY = 50; /* milliseconds between frames while minimized */

static uint32_t camera_debug_flags(const Viewer *viewer)
{
    const Shown *shown = &viewer->shown;
    const bool asks_why = (shown->workbench && (shown->tab == TAB_WHY || shown->tab == TAB_TRY)) ||
                          plotted_count(&viewer->playtest.plotted) > 0;
    return (shown->debug || shown->observer ? shown->debug_parts & ~(DEBUG_BODY | DEBUG_LEVEL) : 0) |
           (asks_why ? MCAM_DEBUG_WHY : 0);
}

static void watch_level(Viewer *viewer)
{
    Fault fault;
    const LevelChange change = game_watch_level(viewer->playtest.playback.game, &fault);
    if (change == LEVEL_BROKEN) {
        viewer->playtest.level_error = fault;
        console_log(viewer->playtest.console, MCAM_LOG_ERROR, "%s", fault.text);
    } else if (change != LEVEL_UNCHANGED) {
        const Level *level = game_level(viewer->playtest.playback.game);
        viewer->playtest.level_error.text[0] = '\0';
        if (change == LEVEL_RELOADED) {
            runs_show_level(viewer);
            playback_note_level(&viewer->playtest.playback);
        }
        if (level_name(level)) {
            console_log(viewer->playtest.console, MCAM_LOG_INFO, "reloaded %s%s",
                        change == LEVEL_RELOADED ? "" : "the markers of ", level_name(level));
        }
        runs_report_level(viewer);
        playtest_note_change(&viewer->playtest);
        viewer->rewinds = true;
    }
}

static void watch_scripts(Viewer *viewer)
{
    mcam_update_runtime(viewer->playtest.runtime);
    if (viewer->playtest.console->scripts_changed) {
        catalogue_read(&viewer->playtest.catalogue, viewer->playtest.runtime);
        input_bind(&viewer->input, viewer->playtest.runtime, viewer->playtest.console);
        viewer->playtest.console->scripts_changed = false;
        playtest_note_change(&viewer->playtest);
        viewer->rewinds = true;
    }
}

/* Live play just carries on after a change. A replay is rerun, once the user has let go of any slider. */
static void rerun_after_change(Viewer *viewer)
{
    Playback *playback = &viewer->playtest.playback;
    const bool stands_still = playtest_stands_still(&viewer->playtest);
    /* A game that stops when it loses focus may have given its last frame. */
    const bool awaits_game = playback->transport == TRANSPORT_FOLLOWING && !stands_still &&
                             viewer->link.heard_at <= viewer->playtest.changed_at;
    if (!viewer->playtest.changed || ui_is_dragging() || awaits_game) {
        return;
    }
    if (!playback_is_at_present(playback) || stands_still) {
        /* A sequence keeps its moment, since that is the shot which is being edited. */
        const bool in_sequence =
            playback->rehearsal.is_on || mcam_get_sequence(viewer->playtest.runtime, game_camera(playback->game, 0));
        if (viewer->rewinds && !in_sequence && playback->looping && playback->transport == TRANSPORT_PLAYING) {
            playback_seek(playback, playback->loop_from);
        }
        viewer->rerun_start = platform_seconds();
        playback_rerun(playback);
    }
    viewer->playtest.changed = viewer->rewinds = false;
}

static void report_rerun_time(Viewer *viewer)
{
    const Playback *playback = &viewer->playtest.playback;
    if (viewer->rerun_start > 0 && !playback->seeking) {
        if (viewer->shown.frame_rate) {
            fprintf(stderr, "replayed %.1f s in %.0f ms\n", score_seconds(playback->histories[0].score),
                    1000 * (platform_seconds() - viewer->rerun_start));
        }
        viewer->rerun_start = 0;
    }
}

static bool advance(Viewer *viewer, double seconds, Fault *fault)
{
    Playback *playback = &viewer->playtest.playback;
    rerun_after_change(viewer);
    playback_tick(playback, seconds);
    if (!playback_catch_up(playback, SEEK_BUDGET, fault)) {
        return false;
    }
    report_rerun_time(viewer);
    if (playback->transport != TRANSPORT_LIVE || playback->seeking) {
        input_discard(&viewer->input);
        return true;
    }
    if (playback->playhead + seconds >= TAKE_MAX_SECONDS) {
        runs_start_new(viewer);
    }
    return playback_play_live(playback, seconds, input_read(&viewer->input, playback->game, playback->take, seconds),
                              fault);
}

static ViewerCommand draw_panels(Viewer *viewer)
{
    viewer->overlay.recording = viewer->recorder != NULL;
    viewer->overlay.mouse_captured = viewer->input.captured;
    viewer->overlay.input = &viewer->input;
    overlay_draw(&viewer->overlay, &viewer->playtest, &viewer->layout, &viewer->shown);
    try_draw_notice(&viewer->playtest, &viewer->shown, viewer->layout.room);
    if (viewer->shown.keys) {
        keys_draw(&viewer->input, viewer->layout.room);
    }
    if (!viewer->shown.workbench) {
        return COMMAND_NONE;
    }
    return workbench_draw(&viewer->workbench, viewer->window.size, &viewer->shown, &viewer->playtest,
                          &viewer->observer);
}

static void draw_handles(Viewer *viewer)
{
    Workbench *workbench = &viewer->workbench;
    if (!shown_places(&viewer->shown) || !viewer->shown.observer || viewer->input.captured) {
        workbench->handles = (Handles){0};
        return;
    }
    UiPointer pointer = viewer->pointer;
    pointer.present &= !ui_wants_mouse() && area_holds(viewer->layout.room, pointer.spot) &&
                       !area_holds(viewer->layout.insets, pointer.spot);
    const vec3s shift = frame_shift_since(game_frame(viewer->playtest.playback.game, 0), NULL);
    const Viewport of_level = viewport_shifted(viewer->layout.observer, shift);
    handles_update(&workbench->handles, &workbench->editor, &viewer->playtest, &of_level, pointer,
                   SDL_GetModState() & KMOD_CTRL);
}

static void update_title(const Viewer *viewer)
{
    char title[512];
    overlay_title(&viewer->overlay, &viewer->playtest, title, sizeof title);
    if (!viewer->playtest.playback.seeking && strcmp(title, SDL_GetWindowTitle(viewer->window.handle)) != 0) {
        SDL_SetWindowTitle(viewer->window.handle, title);
    }
}

/* During a seek the last picture of the level stays up. */
static void draw(Viewer *viewer, bool shows_widgets)
{
    Layout *layout = &viewer->layout;
    const bool ready = !viewer->playtest.playback.seeking;
    console_read_sources(viewer->playtest.console, viewer->playtest.runtime);
    editor_follow_level(&viewer->workbench.editor, game_level(viewer->playtest.playback.game));
    if (ready) {
        const bool shows_unseen = viewer->shown.debug && viewer->shown.debug_parts & DEBUG_LEVEL;
        layout_views(layout, viewer->window.size, &viewer->shown, &viewer->playtest, &viewer->observer);
        draw_list_build(&viewer->draw_list, viewer->playtest.playback.game, layout->viewports, layout->count,
                        shows_unseen);
    }
    renderer_show_collision(&viewer->renderer, viewer->shown.grid);
    renderer_draw(&viewer->renderer, &viewer->draw_list, layout->viewports, layout->count);
    for (char *warning = NULL; (warning = renderer_take_warning(&viewer->renderer)); free(warning)) {
        console_log(viewer->playtest.console, MCAM_LOG_WARNING, "%s", warning);
    }
    ui_begin_frame(viewer->window.size, viewer->window.density,
                   viewer->input.captured ? (UiPointer){0} : viewer->pointer);
    if (ready) {
        debug_draw(&viewer->playtest.playback, layout, &viewer->shown);
        draw_handles(viewer);
    }
    const ViewerCommand command = draw_panels(viewer);
    if (!viewer->pointer.left && !ui_wants_keys()) {
        editor_commit(&viewer->workbench.editor, &viewer->playtest);
    }
    ui_end_frame(shows_widgets);
    commands_run(viewer, command);
}

static void sleep_until(const Viewer *viewer, double time)
{
    const bool unseen = SDL_GetWindowFlags(viewer->window.handle) & SDL_WINDOW_MINIMIZED;
    SDL_Delay(unseen ? MINIMIZED_DELAY : (Uint32)fmax(1000 * (time - platform_seconds()), 0));
}

/* A paused picture that nobody is touching is drawn seldom, which saves CPU time while a script is edited. */
static bool needs_drawing(Viewer *viewer)
{
    const double now = platform_seconds();
    const Message *notice = console_last_notice(viewer->playtest.console);
    if (!playtest_stands_still(&viewer->playtest) || viewer->playtest.playback.seeking || viewer->shown.frame_rate) {
        viewer->last_activity = now;
    }
    return fmax(viewer->last_activity, notice ? notice->clock : 0) > viewer->drawn - IDLE_SECONDS ||
           now > viewer->drawn + IDLE_SECONDS;
}

static bool make_frame(Viewer *viewer, double seconds, Fault *fault)
{
    events_handle(viewer);
    if (viewer->quits) {
        return true;
    }
    mcam_set_profiling(viewer->playtest.runtime, viewer->shown.workbench && viewer->shown.tab == TAB_MODS);
    playtest_set_debug(&viewer->playtest, camera_debug_flags(viewer));
    if (!watching_update(viewer, fault)) {
        return false;
    }
    watch_scripts(viewer);
    watch_level(viewer);
    if (!advance(viewer, seconds, fault)) {
        return false;
    }
    runs_update_recording(viewer);
    link_share_tuning(&viewer->link);
    if (!needs_drawing(viewer)) {
        return true;
    }
    viewer->drawn = platform_seconds();
    draw(viewer, true);
    link_share_tuning(&viewer->link);
    if (viewer->wants_screenshot && !viewer->playtest.playback.seeking) {
        runs_save_picture(viewer);
        viewer->wants_screenshot = false;
    }
    SDL_GL_SwapWindow(viewer->window.handle);
    update_title(viewer);
    return true;
}

static bool play(Viewer *viewer, Fault *fault)
{
    const ViewerDef *def = viewer->def;
    viewer->recaptures = true;
    sound_open(&viewer->sound);
    bool good = make_frame(viewer, 0, fault);
    const double first = platform_seconds();
    input_find_gamepads();
    double last = first;
    unsigned long frames = 0;
    for (; good && !viewer->quits && !def->interrupted() && last - first < def->quit_after; frames++) {
        /* Caps the frame rate in case there is no vsync. */
        sleep_until(viewer, last + 1.0 / window_refresh_rate(&viewer->window));
        const double seconds = platform_seconds() - last;
        last += seconds;
        double *mean = &viewer->overlay.frame_seconds;
        *mean += (seconds - *mean) * approach_fraction(4, (float)fmin(seconds, 0.03));
        good = make_frame(viewer, fmin(seconds, LONGEST_FRAME), fault);
    }
    if (viewer->shown.frame_rate) {
        fprintf(stderr, "first picture after %.2f s; %lu frames in %.2f s\n", first - def->started, frames,
                platform_seconds() - first);
    }
    return good;
}

static bool take_screenshot(Viewer *viewer, Fault *fault)
{
    /* Widgets find their sizes in their first frame. */
    enum { SETTLING_FRAMES = 1 };
    if (!watching_catch_up(viewer, fault)) {
        return false;
    }
    if (viewer->playtest.link) {
        watch_scripts(viewer);
        watch_level(viewer);
        link_share_tuning(&viewer->link);
    }
    viewer->playtest.playback.transport = TRANSPORT_PAUSED;
    do {
        if (!playback_catch_up(&viewer->playtest.playback, SEEK_BUDGET, fault)) {
            return false;
        }
        if (viewer->def->interrupted()) {
            return fault_set(fault, "interrupted before the picture was taken");
        }
    } while (viewer->playtest.playback.seeking);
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
            runs_show_level(viewer);
            ui_open(viewer->window.handle, viewer->window.context, viewer->window.density);
            return true;
        }
        renderer_destroy(&viewer->renderer);
    }
    fault_set(fault, "mooncam %s: %s.\n'mooncam run TAKE' plays a take with no window.",
              def->capture ? "watch" : "play", SDL_GetError());
    window_close(&viewer->window);
    return false;
}

static void close_window(Viewer *viewer)
{
    sound_close(&viewer->sound);
    ui_close();
    input_close(&viewer->input);
    draw_list_free(&viewer->draw_list);
    renderer_destroy(&viewer->renderer);
    window_close(&viewer->window);
}

static bool apply_start_options(Viewer *viewer, Fault *fault)
{
    const ViewerDef *def = viewer->def;
    Playback *playback = &viewer->playtest.playback;
    catalogue_read(&viewer->playtest.catalogue, viewer->playtest.runtime);
    input_bind(&viewer->input, viewer->playtest.runtime, viewer->playtest.console);
    viewer->playtest.console->scripts_changed = false;
    events_follow_window(viewer);
    viewer->layout.room = (Area){0, 0, viewer->window.size.x, viewer->window.size.y};
    if (def->capture) {
        return true;
    }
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
        playback_rerun_whole(playback);
    }
    return true;
}

bool viewer_run(const ViewerDef *def, Fault *fault)
{
    Viewer viewer = {
        .def = def,
        .playtest = {.runtime = def->game.runtime, .console = def->console},
        .shown.debug_parts = MCAM_DEBUG_ARMS | MCAM_DEBUG_GUARD | MCAM_DEBUG_SCRIPTS | DEBUG_BODY | DEBUG_LEVEL,
        .overlay = {.for_screenshot = def->screenshot != NULL, .frame_seconds = 1.0 / 60},
        .workbench.mods.folder = def->mods_folder,
    };
    if (!shown_open(&viewer.shown, def->show, fault)) {
        take_destroy(def->game.take);
        return false;
    }
    viewer.playtest.debug_flags = camera_debug_flags(&viewer);
    bool good = runs_start(&viewer, def->game, fault) && runs_claim_files(&viewer, fault) &&
                watching_start(&viewer, fault) && open_window(&viewer, fault);
    if (good) {
        good = apply_start_options(&viewer, fault) &&
               (!def->record || def->capture || runs_start_recording(&viewer, def->record, fault)) &&
               (def->screenshot ? take_screenshot(&viewer, fault) : play(&viewer, fault));
        if (viewer.playtest.playback.game) {
            editor_commit(&viewer.workbench.editor, &viewer.playtest);
        }
        runs_end_recording(&viewer);
        close_window(&viewer);
    }
    if (viewer.workbench.tune.unsaved) {
        tune_report_unsaved(viewer.playtest.runtime, &viewer.playtest.catalogue);
    }
    watching_end(&viewer);
    workbench_free(&viewer.workbench);
    overlay_free(&viewer.overlay);
    playtest_free(&viewer.playtest);
    return good && (!viewer.failed || fault_set(fault, "mooncam play: the recording is incomplete"));
}
