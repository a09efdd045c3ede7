/* A collision body: a box, capsule or mesh, with a position and a rotation. Its local space is in metres: a mesh's
 * scale is applied to the mesh, and not to that space. */
#pragma once

#include "collide/mesh.h"
#include "core/pool.h"

typedef struct Body {
    mcam_tags tags;
    mcam_body_id id;
    mcam_actor_id actor;
    mcam_shape shape;
    bool is_rotated;      /* false when its axes are the world's */
    bool is_scaled;       /* false when `scale` is all ones */
    float max_coordinate; /* in its local space; this bounds rounding errors */
    vec3s half_size;      /* of a box */
    Mesh *mesh;
    Precise position;
    Precise axes[3];         /* its local axes, in world space */
    float radius;            /* of a capsule */
    float half_length;       /* of a capsule's axis, which lies along its local Y */
    uint64_t last_move;      /* the number of its newest record in the MoveLog, or 0 */
    uint64_t made_after;     /* the MoveLog's newest when it was made: earlier records of its id are another body's */
    uint64_t moved_at;       /* world_move_count just after it last moved, or 0 */
    uint32_t earlier, later; /* the bodies that last moved before and after it: an index plus one, or 0 */
    versors rotation;        /* as given */
    vec3s scale;             /* of a mesh */
    float half_height;       /* of a capsule, as given */
    uint64_t user;
} Body;

/* The quaternion need not be normalised, but must not be zero. */
void body_set_transform(Body *body, vec3s position, versors rotation);

/* World-space bounds, padded to cover rounding. */
Box body_bounds(const Body *body);

/* Rotate a vector from the body's local space to world space, and back. */
static inline Precise body_rotate(const Body *body, Precise v)
{
    return precise_along(precise_along(precise_scale(body->axes[0], v.x), body->axes[1], v.y), body->axes[2], v.z);
}

static inline Precise body_unrotate(const Body *body, Precise v)
{
    return (Precise){precise_dot(v, body->axes[0]), precise_dot(v, body->axes[1]), precise_dot(v, body->axes[2])};
}

/* A point and a vector, from world space to the body's local space. */
static ALWAYS_INLINE vec3s body_local_point(const Body *body, mcam_vec3 point)
{
    const Precise offset = precise_sub(precise_from(point), body->position);
    return vec3_from_public(precise_rounded(body->is_rotated ? body_unrotate(body, offset) : offset));
}

static ALWAYS_INLINE vec3s body_local_vector(const Body *body, mcam_vec3 v)
{
    return vec3_from_public(body->is_rotated ? precise_rounded(body_unrotate(body, precise_from(v))) : v);
}

static inline bool body_is_ignored(const Body *body, const mcam_filter *filter)
{
    if ((body->tags & filter->ignored_tags) || ID_EQUAL(body->id, filter->ignored_body)) {
        return true;
    }
    if (!ID_IS_NONE(body->actor)) {
        for (uint32_t i = 0; i < filter->ignored_actor_count; i++) {
            if (ID_EQUAL(body->actor, filter->ignored_actors[i])) {
                return true;
            }
        }
    }
    return false;
}
