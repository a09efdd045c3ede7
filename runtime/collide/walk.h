/* BVH traversals that return one leaf at a time: BoxWalk within a box, and LineWalk along a move. Each returns
 * CHILD_NONE at its end. */
#pragma once

#include "collide/lanes.h"
#include "collide/mesh.h"

enum { WALK_CAPACITY = BVH_MAX_DEPTH * (NODE_WIDTH - 1) + 1 };

/* Stands in for a move of zero along an axis, so that no product is NaN. */
#define MIN_MOVE 1e-20F

/* The children whose boxes meet this one. */
static ALWAYS_INLINE Mask node_meets_box(const Node *node, vec3s low, vec3s high)
{
    const Vectors above = vectors_sub(vectors_load(node->bounds[0], NODE_WIDTH), vectors_splat(high));
    const Vectors below = vectors_sub(vectors_splat(low), vectors_load(node->bounds[3], NODE_WIDTH));
    const Lanes apart =
        lanes_max(lanes_max(lanes_max(above.x, below.x), lanes_max(above.y, below.y)), lanes_max(above.z, below.z));
    return lanes_at_most(apart, lanes_splat(0));
}

typedef struct BoxWalk {
    const Node *nodes;
    vec3s low, high;
    size_t count;
    Child pending[WALK_CAPACITY];
} BoxWalk;

static ALWAYS_INLINE void box_walk_begin(BoxWalk *walk, const Node *nodes, Child root, vec3s low, vec3s high)
{
    walk->nodes = nodes;
    walk->low = low;
    walk->high = high;
    walk->count = 1;
    walk->pending[0] = root;
}

/* The order of the leaves decides ties, such as between contacts of equal depth. */
typedef enum LeafOrder { FIRST_TO_LAST, LAST_TO_FIRST } LeafOrder;

static ALWAYS_INLINE Child box_walk_next(BoxWalk *walk, LeafOrder order)
{
    while (walk->count > 0) {
        const Child child = walk->pending[--walk->count];
        if (child_is_leaf(child)) {
            return child;
        }
        const Node *node = &walk->nodes[child];
        for (Mask met = node_meets_box(node, walk->low, walk->high); met;) {
            const uint32_t slot = order == LAST_TO_FIRST ? mask_first(met) : mask_last(met);
            walk->pending[walk->count++] = node->children[slot];
            met = order == LAST_TO_FIRST ? mask_rest(met) : met ^ 1U << slot;
        }
    }
    return CHILD_NONE;
}

typedef struct PendingChild {
    Child child;
    float enter; /* the fraction of the move at which it is reached */
} PendingChild;

/* The fraction at which a moving box meets a plane at x is x * inverse - offset. */
typedef struct LineWalk {
    const Node *nodes;
    vec3s inverse, near_offset, far_offset;
    size_t near_row[3], far_row[3];
    size_t count;
    PendingChild pending[WALK_CAPACITY];
} LineWalk;

static ALWAYS_INLINE void line_walk_begin(LineWalk *walk, const Node *nodes, Child root, vec3s centre, vec3s extent,
                                          vec3s move)
{
    for (size_t axis = 0; axis < 3; axis++) {
        const float inverse = 1 / (move.raw[axis] + copysignf(MIN_MOVE, move.raw[axis]));
        const float middle = centre.raw[axis] * inverse;
        const float lead = extent.raw[axis] * fabsf(inverse);
        const size_t backward = inverse < 0 ? 3 : 0;
        walk->inverse.raw[axis] = inverse;
        walk->near_offset.raw[axis] = middle + lead;
        walk->far_offset.raw[axis] = middle - lead;
        walk->near_row[axis] = axis + backward;
        walk->far_row[axis] = axis + 3 - backward;
    }
    walk->nodes = nodes;
    walk->count = 1;
    walk->pending[0] = (PendingChild){root, 0};
}

static ALWAYS_INLINE Mask node_meets_line(const Node *node, const LineWalk *walk, float limit, float *enters)
{
    Lanes enter = lanes_splat(0);
    Lanes leave = lanes_splat(limit);
    for (size_t axis = 0; axis < 3; axis++) {
        const Lanes inverse = lanes_splat(walk->inverse.raw[axis]);
        const Lanes near = lanes_load(node->bounds[walk->near_row[axis]]);
        const Lanes far = lanes_load(node->bounds[walk->far_row[axis]]);
        enter = lanes_max(enter, lanes_mul_sub(near, inverse, lanes_splat(walk->near_offset.raw[axis])));
        leave = lanes_min(leave, lanes_mul_sub(far, inverse, lanes_splat(walk->far_offset.raw[axis])));
    }
    lanes_store(enters, enter);
    return lanes_at_most(enter, leave);
}

/* Returns the nearest of the children that are hit, and pushes the others. */
static ALWAYS_INLINE PendingChild take_nearest(LineWalk *walk, const Mesh *mesh, const Node *node, Mask met,
                                               const float *enters)
{
    PendingChild nearest = {node->children[mask_first(met)], enters[mask_first(met)]};
    for (met = mask_rest(met); met; met = mask_rest(met)) {
        const PendingChild other = {node->children[mask_first(met)], enters[mask_first(met)]};
        const bool nearer = other.enter < nearest.enter;
        walk->pending[walk->count++] = nearer ? nearest : other;
        nearest = nearer ? other : nearest;
        if (mesh) {
            mesh_prefetch(mesh, walk->pending[walk->count - 1].child);
        }
    }
    return nearest;
}

/* Goes to the nearest child first, and passes over what lies beyond `limit`. `mesh` is null in the tree of bodies. */
static ALWAYS_INLINE Child line_walk_next(LineWalk *walk, const Mesh *mesh, float limit)
{
    while (walk->count > 0) {
        PendingChild next = walk->pending[--walk->count];
        if (next.enter > limit) {
            continue;
        }
        for (;;) {
            if (child_is_leaf(next.child)) {
                return next.child;
            }
            const Node *node = &walk->nodes[next.child];
            float enters[NODE_WIDTH];
            const Mask met = node_meets_line(node, walk, limit, enters);
            if (!met) {
                break;
            }
            next = take_nearest(walk, mesh, node, met, enters);
        }
    }
    return CHILD_NONE;
}
