/* Shares the window among the cameras' views, the observer and the workbench. */
#pragma once

#include "viewer/app/state.h"

Area layout_panel(const Viewer *viewer);
Area layout_timeline(const Viewer *viewer);

/* Fills viewer->layout from the game's last frame. */
void layout_views(Viewer *viewer);
