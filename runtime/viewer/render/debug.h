/* What is drawn into the views to show why the camera and the player did what they did. */
#pragma once

#include "viewer/app/state.h"

void debug_draw(const Viewer *viewer);

/* Each camera has a colour of its own, in views and in plots. */
static inline Colour colour_of_camera(size_t index)
{
    return index == 0 ? COLOUR_ACCENT : COLOUR_WARNING;
}
