/* Which face of a body a hit was on. It is found afresh from the hit's point, so that no sweep pays to keep it. */
#pragma once

#include "collide/body.h"

typedef struct HitFace {
    int32_t triangle; /* of a mesh, as the host numbered them; else -1 */
    mcam_vec3 normal; /* on the side of the hit's */
} HitFace;

/* Of the faces that hold the point, the one that `normal` is most nearly square to. False when there is none. */
bool body_find_face(const Body *body, mcam_vec3 point, mcam_vec3 normal, HitFace *face);
