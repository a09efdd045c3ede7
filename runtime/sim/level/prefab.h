/* A mesh file at one scale, as solids and props that can be placed any number of times. */
#pragma once

#include "sim/level/roles.h"

/* Its solids have only their mesh, tags, rest pose and `is_stand_in`. The first is at the origin, and may have no
 * triangles. */
typedef struct Prefab {
    ARRAY(Solid) solids;
    ARRAY(Prop) props;
    bool has_markers;
} Prefab;

/* The level holds the meshes. Free the prefab, after a failure too. */
bool prefab_build(Prefab *prefab, Level *level, const LevelModel *file, float scale, Fault *fault);
void prefab_free(Prefab *prefab);
