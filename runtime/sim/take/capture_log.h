/* The frames of a capture that holds its scene. */
#pragma once

#include "mooncam/base.h"
#include "sim/fault.h"

typedef struct CaptureLog {
    ARRAY(mcam_vec3) vertices; /* of its file of meshes, as far as its lines have named them */
} CaptureLog;
