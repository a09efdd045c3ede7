/* Finding what cameras pass through but players cannot see through. */
#pragma once

#include "camera/state.h"

/* Gives a hit for each body tagged ignore_camera that hides some of the subject in the last view, and their count. */
uint32_t camera_find_occluders(const CameraState *camera, mcam_hit *hits, uint32_t capacity);
