/* What is drawn over the views to show why the camera and the player did what they did. */
#pragma once

#include "viewer/panels/layout.h"

void debug_draw(const Playback *playback, const Layout *layout, const Shown *shown);
