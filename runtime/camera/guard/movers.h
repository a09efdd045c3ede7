/* Whether a moving solid has passed over the eye since its last frame. */
#pragma once

#include "camera/probe.h"

/* Finds a solid that has moved since the world's move `since`, and that the eye passes through, as that solid sees it,
 * on its way from `last_eye` to `eye`. `carried` gets where the last eye would be had it gone along with that solid. */
bool find_crossed_mover(const Probe *probe, uint64_t since, vec3s last_eye, vec3s eye, vec3s *carried);
