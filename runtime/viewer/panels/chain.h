/* The pose after each stage, drawn in the observer as a chain of numbered dots, with a list of their source lines. */
#pragma once

#include "viewer/render/viewport.h"

/* `why` is mcam_get_why's answer, and may be null. `pointed` counts its poses from 1, and is 0 for none. The list goes
 * at the bottom left of `room`. */
void chain_draw(const mcam_value *why, uint32_t pointed, const Viewport *viewport, Area room);

bool pose_starts_mode(const mcam_value *pose);
