/* Routes SDL events to the widgets, the game and the observer. */
#pragma once

#include "viewer/app/state.h"

/* Call once a frame. */
void events_handle(Viewer *viewer);

/* Gives the cameras the window's aspect, unless theirs is fixed. */
void events_follow_window(Viewer *viewer);
