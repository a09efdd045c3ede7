#include "viewer/app/events.h"

#include "viewer/app/commands.h"
#include "viewer/app/runs.h"

void events_follow_window(Viewer *viewer)
{
    const float aspect = glm_clamp(viewer->window.size.x / viewer->window.size.y, 0.1F, 10);
    if (!viewer->def->fixed_aspect && aspect != viewer->playtest.aspect) {
        playtest_set_aspect(&viewer->playtest, aspect);
    }
}

static void track_pointer(Viewer *viewer, const SDL_Event *event)
{
    UiPointer *pointer = &viewer->pointer;
    const bool down = event->type == SDL_MOUSEBUTTONDOWN;
    if (event->type == SDL_MOUSEMOTION) {
        pointer->spot = window_spot(&viewer->window, event->motion.x, event->motion.y);
        pointer->present = true;
    } else if (down || event->type == SDL_MOUSEBUTTONUP) {
        pointer->spot = window_spot(&viewer->window, event->button.x, event->button.y);
        pointer->present = true;
        pointer->left = event->button.button == SDL_BUTTON_LEFT ? down : pointer->left;
        pointer->right = event->button.button == SDL_BUTTON_RIGHT ? down : pointer->right;
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE) {
        pointer->present = pointer->left || pointer->right;
    }
}

static void handle_free_mouse(Viewer *viewer, const SDL_Event *event)
{
    /* ImGui reports hover a frame late, so the mouse's position is checked too. */
    if (ui_wants_mouse() || !area_holds(viewer->layout.room, viewer->pointer.spot)) {
        return;
    }
    if (viewer->workbench.handles.has_mouse && event->type != SDL_MOUSEWHEEL) {
        return;
    }
    if (viewer->shown.observer) {
        observer_handle(&viewer->observer, event);
    } else {
        input_handle_wheel(&viewer->input, event);
    }
    const bool clicked = event->type == SDL_MOUSEBUTTONDOWN && (!viewer->shown.observer || event->button.clicks == 2);
    if (clicked && viewer->playtest.playback.transport == TRANSPORT_LIVE) {
        input_capture(&viewer->input, true);
    }
}

/* These keys belong to the game and its mods, except while markers are placed. True when the key was one of them. */
static bool handle_placing_key(Viewer *viewer, const SDL_Event *event)
{
    if (event->type != SDL_KEYDOWN || !shown_places(&viewer->shown) || ui_wants_keys() || viewer->pointer.left) {
        return false;
    }
    const SDL_Keysym key = event->key.keysym;
    if (key.sym == SDLK_DELETE) {
        editor_delete(&viewer->workbench.editor, &viewer->playtest, true);
    } else if (key.mod & (KMOD_CTRL | KMOD_GUI) && (key.sym == SDLK_z || key.sym == SDLK_y)) {
        editor_undo(&viewer->workbench.editor, &viewer->playtest, key.sym == SDLK_y || key.mod & KMOD_SHIFT ? 1 : -1);
    } else {
        return false;
    }
    return true;
}

static void handle_event(Viewer *viewer, const SDL_Event *event)
{
    viewer->last_activity = platform_seconds();
    ui_handle(event);
    track_pointer(viewer, event);
    editor_follow_level(&viewer->workbench.editor, game_level(viewer->playtest.playback.game));
    if (!handle_placing_key(viewer, event)) {
        commands_run(viewer, input_handle(&viewer->input, event, ui_wants_keys()));
    }
    if (event->type == SDL_QUIT) {
        viewer->quits = true;
    } else if (event->type == SDL_DROPFILE) {
        path_use_slashes(event->drop.file);
        runs_open(viewer, event->drop.file);
        SDL_free(event->drop.file);
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        window_measure(&viewer->window);
        events_follow_window(viewer);
    } else if (!viewer->input.captured) {
        handle_free_mouse(viewer, event);
    }
}

/* Widgets see the mouse and the keys once a frame. So that a slow frame loses no click, drag or keystroke, each of
 * those ends the frame's events, and the rest wait for the next. */
static void handle_queue(Viewer *viewer)
{
    bool moved = false;
    SDL_Event event;
    SDL_PumpEvents();
    while (!viewer->quits && SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        const bool widgets_listen = viewer->shown.workbench && !viewer->input.captured;
        const bool is_click = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
        if (widgets_listen && is_click && moved) {
            return;
        }
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        const bool had_workbench = viewer->shown.workbench;
        handle_event(viewer, &event);
        moved |= event.type == SDL_MOUSEMOTION;
        const bool is_keystroke = event.type == SDL_KEYDOWN && ui_wants_keys();
        if ((widgets_listen && (is_click || is_keystroke)) || had_workbench != viewer->shown.workbench) {
            return;
        }
    }
}

/* The mouse turns the look only in live play, and goes back to that when a replay ends. */
static void share_mouse(Viewer *viewer)
{
    const bool live = viewer->playtest.playback.transport == TRANSPORT_LIVE;
    if (viewer->input.captured && !live) {
        input_capture(&viewer->input, false);
        viewer->recaptures = true;
    } else if (viewer->recaptures && live) {
        input_capture(&viewer->input, !viewer->shown.workbench);
        viewer->recaptures = false;
    }
}

void events_handle(Viewer *viewer)
{
    handle_queue(viewer);
    share_mouse(viewer);
}
