/* The viewer on a running game. Each call does nothing when no game is watched. */
#pragma once

#include "viewer/app/state.h"

/* Call once the stand-in run has started. */
bool watching_start(Viewer *viewer, Fault *fault);

/* Call once a frame. It takes in what the game has written. Fails when the first of its takes cannot be played. */
bool watching_update(Viewer *viewer, Fault *fault);

/* For a screenshot: reads up to --at, or else to the present, and waits for a game that may yet get there. */
bool watching_catch_up(Viewer *viewer, Fault *fault);

/* Takes unsaved tuning back from the game. */
void watching_end(Viewer *viewer);
