/* What is written over the picture: the mode, the keys, news, errors and the reticle. */
#pragma once

#include "viewer/app/state.h"

void overlay_draw(Viewer *viewer);

/* Keeps the window's title up with the level, the mode, the transport and any error. */
void overlay_title_window(Viewer *viewer);
void overlay_free(Overlay *overlay);
