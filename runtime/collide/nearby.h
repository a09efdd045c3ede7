/* What lies in a box, gathered once so that many sweeps within it need walk no tree. It lasts until the world changes.
 */
#pragma once

#include "collide/bvh.h"

/* With more than these, a walk of the trees costs a sweep less than trying them all. */
enum { MAX_NEARBY_BODIES = 6, MAX_NEARBY_GROUPS = 6 };

typedef struct NearbyBody {
    const struct Body *body;
    uint32_t first_group, triangle_count; /* none unless it is a mesh */
} NearbyBody;

typedef struct Nearby {
    vec3s low, high;
    uint32_t body_count, group_count;
    NearbyBody bodies[MAX_NEARBY_BODIES];
    float groups[MAX_NEARBY_GROUPS][9][NODE_WIDTH]; /* corners, as a mesh's leaf has them, in their body's space */
} Nearby;
