/* Bounding volume hierarchies with eight children to a node. Meshes and the tree of bodies share the node layout and
 * the builder. */
#pragma once

#include "collide/precise.h"
#include "core/memory.h"

enum {
    NODE_WIDTH = 8,
    BVH_MAX_DEPTH = 32,  /* most nodes between the root and a leaf */
    BVH_BUILT_DEPTH = 26 /* the same, in a tree that is fresh from the builder */
};

/* An axis-aligned box. The fourth components are padding, so that a corner fits one SIMD register. */
typedef struct Box {
    float low[4], high[4];
} Box;

static inline Box box_empty(void)
{
    return (Box){{1e30F, 1e30F, 1e30F, 0}, {-1e30F, -1e30F, -1e30F, 0}};
}

static inline void box_include(Box *restrict box, const Box *restrict other)
{
    UNROLL(1) /* left as a loop, it is vectorised */
    for (int axis = 0; axis < 4; axis++) {
        box->low[axis] = lesserf(box->low[axis], other->low[axis]);
        box->high[axis] = greaterf(box->high[axis], other->high[axis]);
    }
}

/* Half the surface area, which is proportional to the chance that a sweep hits the box. */
static inline float box_area(const Box *box)
{
    const float x = box->high[0] - box->low[0];
    const float y = box->high[1] - box->low[1];
    const float z = box->high[2] - box->low[2];
    return x * y + (x + y) * z;
}

/* Either a node's index or a leaf, which is a range of up to 15 items. */
typedef uint32_t Child;

#define CHILD_LEAF 0x80000000U
#define CHILD_NONE CHILD_LEAF /* a leaf of no items */

static inline Child leaf_make(uint32_t first, uint32_t count)
{
    return CHILD_LEAF | first << 4U | count;
}

static inline bool child_is_leaf(Child child)
{
    return child >= CHILD_LEAF;
}

static inline uint32_t leaf_first(Child leaf)
{
    return (leaf & ~CHILD_LEAF) >> 4U;
}

static inline uint32_t leaf_count(Child leaf)
{
    return leaf & 15U;
}

/* The slots in use come first. An unused slot holds CHILD_NONE and the empty box. */
typedef struct Node {
    float bounds[6][NODE_WIDTH]; /* low x, y and z, then high */
    Child children[NODE_WIDTH];
} Node;

typedef ARRAY(Node) NodeArray;

static inline Box node_box(const Node *node, uint32_t slot)
{
    return (Box){{node->bounds[0][slot], node->bounds[1][slot], node->bounds[2][slot], 0},
                 {node->bounds[3][slot], node->bounds[4][slot], node->bounds[5][slot], 0}};
}

/* The box around all of a node's children. */
static inline Box node_bounds(const Node *node)
{
    Box bounds = box_empty();
    for (uint32_t slot = 0; slot < NODE_WIDTH; slot++) {
        const Box box = node_box(node, slot);
        box_include(&bounds, &box);
    }
    return bounds;
}

static inline void node_set(Node *node, uint32_t slot, Child child, const Box *box)
{
    node->children[slot] = child;
    for (int axis = 0; axis < 3; axis++) {
        node->bounds[axis][slot] = box->low[axis];
        node->bounds[axis + 3][slot] = box->high[axis];
    }
}

static inline void node_clear(Node *node)
{
    const Box empty = box_empty();
    for (uint32_t slot = 0; slot < NODE_WIDTH; slot++) {
        node_set(node, slot, CHILD_NONE, &empty);
    }
}

/* The builder's input. It reorders both arrays alike, so that each leaf is a contiguous range. */
typedef struct BvhItems {
    Box *boxes;
    uint32_t *ids;
    uint32_t count;
    uint32_t leaf_size;  /* a range this short is never split */
    uint32_t leaf_limit; /* a range this short is split only to fill a node, and never gets its own node */
} BvhItems;

/* Fills the empty array with a tree whose root is node 0. It needs no more nodes than there are items, or one, and
 * does not allocate where the array has room. False when out of memory. */
bool bvh_build(const Allocator *allocator, const BvhItems *items, NodeArray *nodes);
