/* The mark that shows what the player is aiming at. */
#pragma once

#include "viewer/state.h"

/* Call for each camera in every frame. It draws only while the player aims. */
void reticle_draw(Reticle *reticle, const Viewer *viewer, uint32_t camera, const Lens *lens);
