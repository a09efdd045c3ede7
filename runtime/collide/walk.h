/* Ways through a tree of boxes, a leaf at a time: along one move, or within a box. Each gives CHILD_NONE at its end. */
#pragma once

#include "collide/lanes.h"
#include "collide/mesh.h"

enum { WALK_CAPACITY = BVH_MAX_DEPTH * (NODE_WIDTH - 1) + 1 };

/* Stands in for a move of zero along an axis, so that no product is NaN. */
#define LEAST_MOVE 1e-20F

/* The children whose boxes meet this one. */
static ALWAYS_INLINE Mask node_meets_box(const Node *node, vec3s low, vec3s high)
{
    const Vectors above = vectors_sub(vectors_load(node->bounds[0], NODE_WIDTH), vectors_all(high));
    const Vectors below = vectors_sub(vectors_all(low), vectors_load(node->bounds[3], NODE_WIDTH));
    const Lanes apart =
        lanes_max(lanes_max(lanes_max(above.x, below.x), lanes_max(above.y, below.y)), lanes_max(above.z, below.z));
    return lanes_at_most(apart, lanes_all(0));
}

typedef struct BoxWalk {
    const Node *nodes;
    vec3s low, high;
    size_t count;
    Child waiting[WALK_CAPACITY];
} BoxWalk;

static ALWAYS_INLINE void box_walk_begin(BoxWalk *walk, const Node *nodes, Child root, vec3s low, vec3s high)
{
    walk->nodes = nodes;
    walk->low = low;
    walk->high = high;
    walk->count = 1;
    walk->waiting[0] = root;
}

static ALWAYS_INLINE Child box_walk_next(BoxWalk *walk)
{
    while (walk->count > 0) {
        const Child child = walk->waiting[--walk->count];
        if (child_is_leaf(child)) {
            return child;
        }
        const Node *node = &walk->nodes[child];
        for (Mask met = node_meets_box(node, walk->low, walk->high); met; met = mask_rest(met)) {
            walk->waiting[walk->count++] = node->children[mask_first(met)];
        }
    }
    return CHILD_NONE;
}

typedef struct Waiting {
    Child child;
    float enter; /* the fraction of the move at which it is reached */
} Waiting;

/* The fraction at which a moving box meets a plane at x is x * inverse - offset. */
typedef struct LineWalk {
    const Node *nodes;
    vec3s inverse, near_offset, far_offset;
    size_t near_row[3], far_row[3];
    size_t count;
    Waiting waiting[WALK_CAPACITY];
} LineWalk;

static ALWAYS_INLINE void line_walk_begin(LineWalk *walk, const Node *nodes, Child root, vec3s centre, vec3s extent,
                                          vec3s move)
{
    for (size_t axis = 0; axis < 3; axis++) {
        const float inverse = 1 / (move.raw[axis] + copysignf(LEAST_MOVE, move.raw[axis]));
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
    walk->waiting[0] = (Waiting){root, 0};
}

static ALWAYS_INLINE Mask node_meets_line(const Node *node, const LineWalk *walk, float limit, float *enters)
{
    Lanes enter = lanes_all(0);
    Lanes leave = lanes_all(limit);
    for (size_t axis = 0; axis < 3; axis++) {
        const Lanes inverse = lanes_all(walk->inverse.raw[axis]);
        const Lanes near = lanes_load(node->bounds[walk->near_row[axis]]);
        const Lanes far = lanes_load(node->bounds[walk->far_row[axis]]);
        enter = lanes_max(enter, lanes_mul_sub(near, inverse, lanes_all(walk->near_offset.raw[axis])));
        leave = lanes_min(leave, lanes_mul_sub(far, inverse, lanes_all(walk->far_offset.raw[axis])));
    }
    lanes_store(enters, enter);
    return lanes_at_most(enter, leave);
}

/* Gives the nearest of the children that are met, and has the others wait. */
static ALWAYS_INLINE Waiting take_nearest(LineWalk *walk, const Mesh *mesh, const Node *node, Mask met,
                                          const float *enters)
{
    Waiting nearest = {node->children[mask_first(met)], enters[mask_first(met)]};
    for (met = mask_rest(met); met; met = mask_rest(met)) {
        const Waiting other = {node->children[mask_first(met)], enters[mask_first(met)]};
        const bool nearer = other.enter < nearest.enter;
        walk->waiting[walk->count++] = nearer ? nearest : other;
        nearest = nearer ? other : nearest;
        if (mesh) {
            mesh_fetch_early(mesh, walk->waiting[walk->count - 1].child);
        }
    }
    return nearest;
}

/* Goes to the nearest child first, and passes over what lies beyond `limit`. `mesh` is null in the tree of bodies. */
static ALWAYS_INLINE Child line_walk_next(LineWalk *walk, const Mesh *mesh, float limit)
{
    while (walk->count > 0) {
        Waiting next = walk->waiting[--walk->count];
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
