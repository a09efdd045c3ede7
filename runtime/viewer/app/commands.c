#include "viewer/app/commands.h"

#include "viewer/app/runs.h"

static const double SLOWEST = 1.0 / 16;
static const double FASTEST = 4;

static void toggle_full_screen(SDL_Window *window)
{
    const bool full = SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN_DESKTOP;
    SDL_SetWindowFullscreen(window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void toggle_workbench(Viewer *viewer)
{
    viewer->shown.workbench = !viewer->shown.workbench;
    input_capture(&viewer->input, !viewer->shown.workbench && viewer->playtest.playback.transport == TRANSPORT_LIVE);
}

static void toggle_placing(Viewer *viewer)
{
    Shown *shown = &viewer->shown;
    if (shown_places(shown)) {
        shown->observer = false;
        shown->tab = TAB_TUNE;
        toggle_workbench(viewer);
        return;
    }
    viewer->observer.placed &= shown->observer;
    shown->workbench = shown->observer = true;
    shown->tab = TAB_PLACE;
    input_capture(&viewer->input, false);
}

/* The large picture's: the observer's, or else the camera's. */
static void save_view(Viewer *viewer)
{
    const Game *game = viewer->playtest.playback.game;
    const mcam_view *view = &viewer->layout.viewports[0].view;
    if (viewer->layout.count == 0 || viewer->playtest.playback.seeking) {
        return;
    }
    if (game_level(game)->source.path) {
        editor_add_camera(&viewer->workbench.editor, &viewer->playtest, view);
        return;
    }
    const vec3s eye = frame_unshifted(game_frame(game, 0), vec3_from_public(view->eye));
    char *marker = must_format("{ at = { %.3f, %.3f, %.3f }, yaw = %.1f, pitch = %.1f, data = { fov = %.1f } }", eye.x,
                               eye.y, eye.z, remainderf(view->rotation.yaw, 360), view->rotation.pitch, view->fov);
    SDL_SetClipboardText(marker);
    console_log(viewer->playtest.console, MCAM_LOG_INFO, "this run has no level file, so the view was copied: %s",
                marker);
    free(marker);
}

static void run_transport(Playback *playback, ViewerCommand command)
{
    switch (command) {
    case COMMAND_PAUSE:
        playback_toggle(playback);
        break;
    case COMMAND_STEP_BACK:
    case COMMAND_STEP:
        playback_step(playback, command == COMMAND_STEP ? 1 : -1);
        break;
    case COMMAND_SLOWER:
    case COMMAND_FASTER:
        playback->speed = SDL_clamp(playback->speed * (command == COMMAND_FASTER ? 2 : 0.5), SLOWEST, FASTEST);
        break;
    case COMMAND_REWIND:
        playback_seek(playback, playback->looping ? playback->loop_from : 0);
        break;
    case COMMAND_LOOP_START:
        playback_set_loop(playback, playback->playhead,
                          playback->loop_to > playback->playhead ? playback->loop_to : playback_duration(playback));
        break;
    case COMMAND_LOOP_END:
        playback_set_loop(playback, playback->loop_from < playback->playhead ? playback->loop_from : 0,
                          playback->playhead);
        break;
    case COMMAND_LOOP:
        playback_toggle_loop(playback);
        break;
    case COMMAND_NEXT_MOMENT:
        playback_visit_next(playback);
        break;
    default:
        break;
    }
}

void commands_run(Viewer *viewer, ViewerCommand command)
{
    Shown *shown = &viewer->shown;
    switch (command) {
    case COMMAND_FREE_MOUSE:
        input_capture(&viewer->input, false);
        shown->keys = false;
        break;
    case COMMAND_NEXT_MODE:
    case COMMAND_PREVIOUS_MODE:
        playtest_cycle_mode(&viewer->playtest, command == COMMAND_NEXT_MODE ? 1 : -1);
        break;
    case COMMAND_KEYS:
        shown->keys = !shown->keys;
        break;
    case COMMAND_WORKBENCH:
        toggle_workbench(viewer);
        break;
    case COMMAND_DEBUG:
        shown->debug = !shown->debug;
        break;
    case COMMAND_GRID:
        shown->grid = !shown->grid;
        break;
    case COMMAND_OBSERVER:
        shown->observer = !shown->observer;
        viewer->observer.placed = false;
        break;
    case COMMAND_PLACE:
        toggle_placing(viewer);
        break;
    case COMMAND_SAVE_VIEW:
        save_view(viewer);
        break;
    case COMMAND_GO_LIVE:
        runs_go_live(viewer);
        break;
    case COMMAND_NEW_RUN:
        runs_start_new(viewer);
        break;
    case COMMAND_OPEN_PATH:
        if (runs_open(viewer, viewer->workbench.mods.path)) {
            viewer->workbench.mods.path[0] = '\0';
        }
        break;
    case COMMAND_SAVE_TAKE:
        runs_save_take(viewer);
        break;
    case COMMAND_FRAME_RATE:
        shown->frame_rate = !shown->frame_rate;
        break;
    case COMMAND_FULL_SCREEN:
        toggle_full_screen(viewer->window.handle);
        break;
    case COMMAND_SCREENSHOT:
        viewer->wants_screenshot = true;
        break;
    default:
        run_transport(&viewer->playtest.playback, command);
    }
}
