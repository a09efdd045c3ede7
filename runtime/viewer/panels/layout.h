/* Shares the window among the cameras' views, the observer and the workbench. */
#pragma once

#include "viewer/input/observer.h"
#include "viewer/model/playtest.h"

typedef enum Tab { TAB_TUNE, TAB_TRY, TAB_WHY, TAB_COMPARE, TAB_MODS, TAB_CONSOLE, TAB_PLACE, TAB_COUNT } Tab;

#define DEBUG_BODY (1U << 16U)  /* the player's climb and side probes, and NPCs' quadrants */
#define DEBUG_LEVEL (1U << 17U) /* markers and invisible solids */

/* Which parts of the viewer are open. */
typedef struct Shown {
    bool keys, frame_rate, debug, observer, grid, workbench;
    Tab tab;
    uint32_t debug_parts;  /* MCAM_DEBUG_ flags, DEBUG_BODY and DEBUG_LEVEL */
    uint32_t pointed_pose; /* in the Why tab, counted from 1; 0 for none */
} Shown;

typedef struct Layout {
    Area room;                                /* the part of the window that the viewports share */
    Viewport viewports[PLAYBACK_CAMERAS + 1]; /* from back to front */
    size_t count;
    const Viewport *cameras;  /* the first of the cameras' viewports */
    const Viewport *observer; /* behind the cameras' or, in the debug view, inset over them; may be null */
    Area insets;              /* at the room's bottom right; empty when there are none */
} Layout;

static inline bool shown_places(const Shown *shown)
{
    return shown->workbench && shown->tab == TAB_PLACE;
}

/* Opens what a list such as "debug,tune" names. */
bool shown_open(Shown *shown, const char *names, Fault *fault);

/* "tune", "try", "why", "compare", "mods", "console" or "place". */
const char *tab_name(Tab tab);

/* `window` is the window's size. */
Area layout_panel(Spot window);
Area layout_timeline(Spot window, const Playtest *playtest);

/* Places the viewports for the game's last frame. */
void layout_views(Layout *layout, Spot window, const Shown *shown, const Playtest *playtest, Observer *observer);
