/* A shape in a place. */
#pragma once

#include "collide/mesh.h"
#include "core/pool.h"

typedef struct Body {
    mcam_tags tags;
    mcam_body_id id;
    mcam_actor_id actor;
    mcam_shape shape;
    bool turned;     /* false when the axes are the world's */
    float reach;     /* the largest coordinate in its own space */
    vec3s half_size; /* of a box */
    uint32_t moves;  /* how often it has been moved; this wraps */
    Mesh *mesh;
    Precise position;
    Precise axes[3];   /* its own, in the world */
    float radius;      /* of a capsule */
    float half_length; /* of a capsule's axis, which lies along its own Y */
} Body;

/* The rotation may have any length but zero. */
void body_place(Body *body, vec3s position, versors rotation);

/* In the world, and large enough in spite of rounding. */
Box body_bounds(const Body *body);

/* Turns a vector from the body's space to the world's, and back. */
static inline Precise body_turn(const Body *body, Precise v)
{
    return precise_along(precise_along(precise_scale(body->axes[0], v.x), body->axes[1], v.y), body->axes[2], v.z);
}

static inline Precise body_unturn(const Body *body, Precise v)
{
    return (Precise){precise_dot(v, body->axes[0]), precise_dot(v, body->axes[1]), precise_dot(v, body->axes[2])};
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
