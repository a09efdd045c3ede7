/* The mark that shows what the player is aiming at. */
#pragma once

#include "viewer/app/state.h"

/* Call for each of a camera's frames, drawn or not. */
void reticle_note(Reticle *reticle, const Frame *frame);

/* It draws only while the player aims. */
void reticle_draw(const Reticle *reticle, const Viewer *viewer, uint32_t camera, const Viewport *lens);
