/* A triangle mesh and its BVH, in one reference-counted block that bodies share. */
#pragma once

#include "collide/bvh.h"
#include "core/message.h"
#include "math/space.h"
#include "mooncam/collision.h"

enum { MESH_MAX_TRIANGLES = 30000000 };

/* The largest coordinate, size or move that is accepted, in metres. */
#define MAX_COORDINATE 1e9F

typedef struct Mesh {
    const Node *nodes;       /* the root is the first */
    const float *corners;    /* a leaf of n triangles is nine rows of n: x, y and z of each corner in turn */
    const uint32_t *numbers; /* of the triangles, as the host gave them, in the order of the leaves */
    uint64_t serial;         /* no other mesh of its world has had it */
    uint32_t triangle_count, node_count;
    Box box;
    uint32_t ref_count; /* one for each body, and one for the mesh's id */
} Mesh;

/* Validates the definition, whose vertices are in the host's axes and unit, and builds a mesh with one reference. */
mcam_status mesh_create(const Allocator *allocator, const mcam_mesh_def *def, const Space *space, Mesh **result,
                        Error *error);

/* Drops a reference, and frees the mesh with the last. Null is allowed. */
void mesh_release(const Allocator *allocator, Mesh *mesh);

/* Writes three vertices for each triangle, in the order that the host gave them. */
void mesh_read_triangles(const Mesh *mesh, mcam_vec3 *vertices);

/* A corner of one of a leaf's triangles. */
static inline vec3s mesh_corner(const Mesh *mesh, Child leaf, uint32_t lane, uint32_t corner)
{
    const size_t count = leaf_count(leaf);
    const float *x = mesh->corners + (size_t)leaf_first(leaf) * 9 + count * 3 * corner + lane;
    return vec3_make(x[0], x[count], x[2 * count]);
}

/* Prefetches a node, or a leaf's triangles. */
static ALWAYS_INLINE void mesh_prefetch(const Mesh *mesh, Child child)
{
    const size_t to_corners = (size_t)((const char *)mesh->corners - (const char *)mesh->nodes);
    const size_t to_leaf = to_corners + leaf_first(child) * sizeof(float[9]);
    const size_t to_node = child * sizeof(Node);
    /* Selected without a branch, since leaf or node is unpredictable. */
    const size_t offset = to_node ^ ((to_node ^ to_leaf) & (0 - (size_t)child_is_leaf(child)));
    memory_fetch_early((const char *)mesh->nodes + offset, sizeof(float[8][9]));
}

/* False for NaN too. */
static inline bool is_in_range(vec3s v)
{
    return fabsf(v.x) <= MAX_COORDINATE && fabsf(v.y) <= MAX_COORDINATE && fabsf(v.z) <= MAX_COORDINATE;
}
