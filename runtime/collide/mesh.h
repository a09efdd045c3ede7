/* Triangles under a tree of boxes, in one block of memory that bodies share. */
#pragma once

#include "collide/bvh.h"
#include "core/message.h"
#include "math/space.h"
#include "mooncam/collision.h"

enum { MESH_MAX_TRIANGLES = 30000000 };

/* Metres from the origin, along any axis, within which places must lie. It also bounds sizes and moves. */
#define MAX_COORDINATE 1e9F

typedef struct Mesh {
    const Node *nodes;    /* the root is the first */
    const float *corners; /* a leaf of n triangles is nine rows of n: x, y and z of each corner in turn */
    Box box;
    float reach;    /* the largest coordinate, which bounds rounding errors */
    uint32_t users; /* bodies, and one for the id */
} Mesh;

/* Checks the definition, whose vertices are in the host's terms, and builds a mesh with one user. */
mcam_status mesh_create(const Allocator *allocator, const mcam_mesh_def *def, const Space *space, Mesh **result,
                        Error *error);

/* Takes a user away, and frees the mesh with the last. Null is allowed. */
void mesh_release(const Allocator *allocator, Mesh *mesh);

/* Asks for the memory of a node or a leaf before it is needed. */
static ALWAYS_INLINE void mesh_fetch_early(const Mesh *mesh, Child child)
{
    const size_t to_corners = (size_t)((const char *)mesh->corners - (const char *)mesh->nodes);
    const size_t to_leaf = to_corners + leaf_first(child) * sizeof(float[9]);
    const size_t to_node = child * sizeof(Node);
    /* Which kind it is cannot be predicted, so that takes no branch. */
    const size_t offset = to_node ^ ((to_node ^ to_leaf) & (0 - (size_t)child_is_leaf(child)));
    memory_fetch_early((const char *)mesh->nodes + offset, sizeof(float[8][9]));
}

/* False for NaN too. */
static inline bool is_in_range(vec3s v)
{
    return fabsf(v.x) <= MAX_COORDINATE && fabsf(v.y) <= MAX_COORDINATE && fabsf(v.z) <= MAX_COORDINATE;
}
