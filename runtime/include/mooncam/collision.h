/* What cameras and characters collide with, and the queries on it. Triangles block from both sides. A box is its
 * twelve triangles, so it is hollow; a capsule is solid. */
#ifndef MOONCAM_COLLISION_H
#define MOONCAM_COLLISION_H

#include "mooncam/base.h"

/* The most sweeps in one fan. */
#define MCAM_MAX_FAN 16

typedef struct mcam_mesh_def {
    uint32_t size;
    const mcam_vec3 *vertices;
    uint32_t vertex_count;
    const uint32_t *indices; /* three a triangle; null takes the vertices three at a time */
    uint32_t triangle_count;
    uint8_t reserved[4];
} mcam_mesh_def;
MCAM_GROWABLE(mesh_def)

/* Builds a mesh that any number of bodies can use. Slivers and triangles of no area are allowed. */
MCAM_API mcam_status mcam_create_mesh(mcam_runtime *runtime, const mcam_mesh_def *def, mcam_mesh_id *result);

/* Gives up the id. The mesh itself lasts until no body uses it. */
MCAM_API mcam_status mcam_destroy_mesh(mcam_runtime *runtime, mcam_mesh_id mesh);

typedef enum mcam_shape { MCAM_SHAPE_BOX, MCAM_SHAPE_CAPSULE, MCAM_SHAPE_MESH } mcam_shape;

typedef struct mcam_body_def {
    uint32_t size;
    mcam_shape shape;
    mcam_vec3 position; /* of a box's or a capsule's centre, or of a mesh's origin */
    mcam_quat rotation;
    mcam_vec3 half_size; /* of a box */
    float radius;        /* of a capsule */
    float half_height;   /* of a capsule, along the up axis, caps included */
    mcam_mesh_id mesh;
    mcam_tags tags;
    mcam_actor_id actor; /* whose body it is, if anyone's: ignoring the actor ignores the body */
    mcam_body_id id;     /* to take; zero (the default) for a new one */
    uint64_t user;       /* the host's own, which mcam_get_hit_info gives back */
    /* Of a mesh, before its rotation. Each is 1 by default, negative to mirror, and from 1e-6 to 1e6 in size. */
    mcam_vec3 scale;
    uint8_t reserved[4];
} mcam_body_def;
MCAM_GROWABLE(body_def)

/* Adds a body. Any body may be moved later. `result` may be null. */
MCAM_API mcam_status mcam_create_body(mcam_runtime *runtime, const mcam_body_def *def, mcam_body_id *result);
MCAM_API mcam_status mcam_destroy_body(mcam_runtime *runtime, mcam_body_id body);

/* Puts a body somewhere else. It never allocates, and its time grows with the logarithm of the number of bodies, so
 * call it for every moving body in every frame. */
MCAM_API mcam_status mcam_move_body(mcam_runtime *runtime, mcam_body_id body, mcam_vec3 position, mcam_quat rotation);

/* Everything within `radius` of the segment from centre - half_axis to centre + half_axis. With no half axis it is a
 * sphere, and with no radius either, a point. */
typedef struct mcam_capsule {
    mcam_vec3 centre;
    mcam_vec3 half_axis;
    float radius;
} mcam_capsule;

/* What a query passes through. It is applied inside the query, so an ignored thing never hides what is behind it. */
typedef struct mcam_filter {
    uint32_t size;
    mcam_tags ignored_tags; /* bodies with any of these */
    mcam_body_id ignored_body;
    const mcam_actor_id *ignored_actors;
    uint32_t ignored_actor_count;
    mcam_tags behind_tags; /* bodies with any of these count only where touched at or behind the plane below */
    mcam_vec3 plane_point;
    mcam_vec3 plane_normal; /* points to the side that is ignored */
} mcam_filter;
MCAM_GROWABLE(filter)

/* Where a sweep stopped. A shape that starts in overlap is stopped at fraction 0 by a surface that it is moving
 * deeper into, and passes one that it is moving along or out of. A sweep of no length hits nothing. */
typedef struct mcam_hit {
    bool hit;
    float fraction;   /* of the move, 0 to 1; 1 for a miss */
    mcam_vec3 point;  /* on the surface */
    mcam_vec3 normal; /* unit, from the surface toward the shape */
    mcam_body_id body;
    mcam_actor_id actor;
    mcam_tags tags;
} mcam_hit;

/* One surface that a shape overlaps: a triangle or a capsule. */
typedef struct mcam_contact {
    mcam_vec3 point;       /* the surface's nearest to the shape's axis */
    mcam_vec3 normal;      /* unit, from the point toward the axis; the face's own where the axis touches it */
    mcam_vec3 face_normal; /* unit, the surface's own, on the side of the shape's centre */
    float depth;           /* how far the shape must move along `normal` to be clear of it */
    mcam_body_id body;
    mcam_actor_id actor;
    mcam_tags tags;
} mcam_contact;

/* One of a fan's sweeps. */
typedef struct mcam_feeler {
    mcam_vec3 move;
    float radius;           /* 0 for a ray */
    mcam_tags ignored_tags; /* beside the filter's */
} mcam_feeler;

/* Moves a ray, sphere or capsule by `move` and gives its first hit. `filter` may be null, here and below.
 *
 * - A shape that passes a surface which it starts in also passes every triangle in or behind that face's plane, so a
 *   sunken shape slides over a floor's seams.
 * - A sphere or capsule that meets a surface at under 5.7 degrees and gets no more than 0.2 mm into it is not stopped.
 * - A ray hits a triangle that it passes within 0.01 mm, so none slips through a shared edge. One that starts on a
 *   triangle leaves to either side.
 * - A triangle of no area stops spheres and capsules as a line or a point would, and rays pass it. */
MCAM_API mcam_status mcam_sweep(mcam_runtime *runtime, const mcam_capsule *shape, mcam_vec3 move,
                                const mcam_filter *filter, mcam_hit *result);

/* Sweeps up to MCAM_MAX_FAN rays and spheres from one origin in one traversal, and gives a hit for each. */
MCAM_API mcam_status mcam_sweep_fan(mcam_runtime *runtime, mcam_vec3 origin, const mcam_feeler *feelers, uint32_t count,
                                    const mcam_filter *filter, mcam_hit *results);

/* More about a hit than a sweep stops to find out. */
typedef struct mcam_hit_info {
    uint32_t size;
    int32_t triangle;    /* of a mesh, from 0 in the order of its definition; else -1. At an edge, the one most faced */
    uint64_t body_user;  /* the `user` of the body's definition */
    uint64_t actor_user; /* and of its actor's, or 0 */
    mcam_vec3 face_normal; /* unit, the surface's own, on the side that was hit */
    uint8_t reserved[4];
} mcam_hit_info;

/* Takes a hit from any call, before its body next moves. Null for a miss, and on failure: the body is gone, or is no
 * longer at the hit's point. With a host's own collision only `actor_user` is known, and `face_normal` is the hit's
 * normal. The result lasts until the next of these calls. */
MCAM_API const mcam_hit_info *mcam_get_hit_info(mcam_runtime *runtime, const mcam_hit *hit);

/* Gives all that a sphere or capsule overlaps, or the deepest `capacity` of them; `count` is how many were written.
 * The deepest is first. Where a capsule's axis pierces a triangle, the depth lifts all of it clear of that plane. */
MCAM_API mcam_status mcam_overlap(mcam_runtime *runtime, const mcam_capsule *shape, const mcam_filter *filter,
                                  mcam_contact *contacts, uint32_t capacity, uint32_t *count);

/* Finds a short move that takes a shape out of all that it overlaps. `clear` is false when it fits nowhere near; the
 * move is then the best that was found. It never takes the centre through a surface. */
MCAM_API mcam_status mcam_depenetrate(mcam_runtime *runtime, const mcam_capsule *shape, const mcam_filter *filter,
                                      mcam_vec3 *move, bool *clear);

/* A host's own collision, which then answers every query in place of bodies. Both calls are in the host's axes and
 * unit, are given a filter that is never null, and must not call the library.
 *
 * The guard keeps its promise if they see surfaces from both sides, are right to 1 mm, and report the surfaces that a
 * sphere overlaps. A sweep may report a start in overlap as a hit at fraction 0 whichever way it is moving; the
 * library then works out the result from thinner sweeps and up to 270 overlaps. A fan costs one sweep for each feeler.
 * A hit's `body` comes back as the callback wrote it, so it can carry 64 bits of the host's own. */
typedef struct mcam_collision {
    uint32_t size;
    void *user;
    /* `hit` arrives as a miss. Fill in at least `hit`, `fraction`, `point` and `normal` for the first hit. */
    void (*sweep)(void *user, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter, mcam_hit *hit);
    /* `contacts` arrive zeroed. Fill in at least `point`, `normal` and `depth`; return how many, up to `capacity`. */
    uint32_t (*overlap)(void *user, const mcam_capsule *shape, const mcam_filter *filter, mcam_contact *contacts,
                        uint32_t capacity);
} mcam_collision;
MCAM_GROWABLE(collision)

#endif
