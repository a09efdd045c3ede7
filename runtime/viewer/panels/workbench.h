/* The side panel with its tabs, and the timeline. */
#pragma once

#include "viewer/panels/handles.h"
#include "viewer/panels/tabs.h"

typedef struct Workbench {
    TuneTab tune;
    TryTab try_tab;
    Outline why;
    ModsTab mods;
    MarkerEditor editor;
    Handles handles;
    Timeline timeline;
} Workbench;

/* `window` is the window's size. Gives what the user asked for with a button, or COMMAND_NONE. */
ViewerCommand workbench_draw(Workbench *workbench, Spot window, Shown *shown, Playtest *playtest, Observer *observer);
void workbench_free(Workbench *workbench);
