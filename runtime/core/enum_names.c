#include "core/enum_names.h"

#include <stddef.h>

const char *const shake_space_names[] = {"camera", "world", "rotation", NULL};
const char *const body_shape_names[] = {"box", "capsule", "mesh", NULL};
const char *const marker_kind_names[] = {"pose", "path", "volume", NULL};
