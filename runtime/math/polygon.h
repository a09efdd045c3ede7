/* The closed paths that a marker's `extrude` makes into volumes. */
#pragma once

#include "math/space.h"
#include "mooncam/scene.h"

enum { MAX_POLYGON_CORNERS = 128 };

/* A polygon's normal, as long as twice its area. */
vec3s polygon_area(const mcam_marker_def *def);

/* Why a path that has `extrude` is no polygon, such as "its edges cross". Null when it is one, or has no `extrude`. */
const char *polygon_fault(const mcam_marker_def *def);
