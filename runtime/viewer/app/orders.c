#include "viewer/app/orders.h"

#include "viewer/app/runs.h"
#include "viewer/app/tweaks.h"

static const double SLOWEST = 1.0 / 16;
static const double FASTEST = 4;
static const double MOMENT_MARGIN = 1.5; /* seconds of loop on each side */

/* The tabs come first, in their order. */
static const char *const SHOWABLE[] = {"tune",    "try",  "why",   "compare",  "mods",
                                       "console", "keys", "debug", "observer", "fps"};

const char *tab_name(Tab tab)
{
    return SHOWABLE[tab];
}

static bool show_one(Shown *shown, const char *name, Fault *fault)
{
    bool *const switches[] = {&shown->keys, &shown->debug, &shown->observer, &shown->frame_rate};
    for (size_t i = 0; i < COUNT_OF(SHOWABLE); i++) {
        if (strcmp(name, SHOWABLE[i]) != 0) {
            continue;
        }
        if (i < TAB_COUNT) {
            shown->workbench = true;
            shown->tab = (Tab)i;
        } else {
            *switches[i - TAB_COUNT] = true;
        }
        return true;
    }
    fault_set(fault, "--show: there is nothing called '%s' to show", name);
    return fault_suggest(fault, name, SHOWABLE, COUNT_OF(SHOWABLE));
}

bool orders_show(Shown *shown, const char *names, Fault *fault)
{
    while (names && names[0]) {
        const size_t length = strcspn(names, ",");
        Name name;
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        if (!show_one(shown, name, fault)) {
            return false;
        }
        names += length + (names[length] == ',');
    }
    return true;
}

void orders_visit(Viewer *viewer, const Moment *moment)
{
    Playback *playback = &viewer->playback;
    const bool looping = playback->looping;
    playback_set_loop(playback, moment->time - MOMENT_MARGIN, moment->end + MOMENT_MARGIN);
    playback_seek(playback, moment->time);
    playback->looping &= looping;
    playback->transport = TRANSPORT_PAUSED;
    char text[MOMENT_TEXT_SIZE];
    console_say(viewer->console, MCAM_LOG_INFO, "at %.2f s: %s", moment->time, moment_describe(moment, text));
}

/* From the worst moment to the next worst, and round again. */
static void visit_next_moment(Viewer *viewer)
{
    Reel *reel = &viewer->playback.reels[0];
    reel_list_moments(reel);
    if (reel->moment_count == 0) {
        console_say(viewer->console, MCAM_LOG_INFO, "this run has no bad moments");
        return;
    }
    size_t next = 0;
    for (size_t i = 0; i < reel->moment_count; i++) {
        next = reel->moments[i].time == viewer->playback.playhead ? i + 1 : next;
    }
    orders_visit(viewer, &reel->moments[next % reel->moment_count]);
}

static void toggle_full_screen(SDL_Window *window)
{
    const bool full = SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN_DESKTOP;
    SDL_SetWindowFullscreen(window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void toggle_workbench(Viewer *viewer)
{
    viewer->shown.workbench = !viewer->shown.workbench;
    input_capture(&viewer->input, !viewer->shown.workbench && viewer->playback.transport == TRANSPORT_LIVE);
}

static void obey_transport(Viewer *viewer, Order order)
{
    Playback *playback = &viewer->playback;
    switch (order) {
    case ORDER_PAUSE:
        playback_toggle(playback);
        break;
    case ORDER_STEP_BACK:
    case ORDER_STEP:
        playback_step(playback, order == ORDER_STEP ? 1 : -1);
        break;
    case ORDER_SLOWER:
    case ORDER_FASTER:
        playback->speed = SDL_clamp(playback->speed * (order == ORDER_FASTER ? 2 : 0.5), SLOWEST, FASTEST);
        break;
    case ORDER_REWIND:
        playback_seek(playback, playback->looping ? playback->loop_from : 0);
        break;
    case ORDER_LOOP_START:
        playback_set_loop(playback, playback->playhead,
                          playback->loop_to > playback->playhead ? playback->loop_to : playback_duration(playback));
        break;
    case ORDER_LOOP_END:
        playback_set_loop(playback, playback->loop_from < playback->playhead ? playback->loop_from : 0,
                          playback->playhead);
        break;
    case ORDER_LOOP:
        playback_toggle_loop(playback);
        break;
    case ORDER_NEXT_MOMENT:
        visit_next_moment(viewer);
        break;
    case ORDER_GO_LIVE:
        runs_go_live(viewer);
        break;
    default:
        break;
    }
}

void orders_obey(Viewer *viewer, Order order)
{
    Shown *shown = &viewer->shown;
    switch (order) {
    case ORDER_FREE_MOUSE:
        input_capture(&viewer->input, false);
        shown->keys = false;
        break;
    case ORDER_NEXT_MODE:
    case ORDER_PREVIOUS_MODE:
        tweaks_cycle_mode(viewer, order == ORDER_NEXT_MODE ? 1 : -1);
        break;
    case ORDER_KEYS:
        shown->keys = !shown->keys;
        break;
    case ORDER_WORKBENCH:
        toggle_workbench(viewer);
        break;
    case ORDER_DEBUG:
        shown->debug = !shown->debug;
        tweaks_refresh(viewer);
        break;
    case ORDER_OBSERVER:
        shown->observer = !shown->observer;
        viewer->observer.placed = false;
        tweaks_refresh(viewer);
        break;
    case ORDER_SAVE_TAKE:
        runs_save_take(viewer);
        break;
    case ORDER_FRAME_RATE:
        shown->frame_rate = !shown->frame_rate;
        break;
    case ORDER_FULL_SCREEN:
        toggle_full_screen(viewer->window.handle);
        break;
    case ORDER_SCREENSHOT:
        viewer->wants_screenshot = true;
        break;
    default:
        obey_transport(viewer, order);
    }
}
