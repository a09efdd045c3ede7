/* BVH traversal for a fan: up to 16 rays and spheres from one origin. Which children a fan hits is unpredictable, so
 * nothing here branches on that: children are packed into lists, and leaves are returned in batches. */
#pragma once

#include "collide/walk.h"
#include "mooncam/collision.h"

enum {
    BREADTH_FIRST_NODES = 32, /* opened breadth first, so that their loads overlap; the rest go depth first */
    ENOUGH_LEAVES = 16,       /* the hits of one batch shorten the rest of the traversal */
    LEAF_BATCH = ENOUGH_LEAVES + NODE_WIDTH
};

/* The fan's feelers, one in each SIMD lane. Lanes past the last feeler have a zero move. */
typedef struct FanLanes {
    float moves[3][MCAM_MAX_FAN];
    float radii[MCAM_MAX_FAN];
    const float *limits; /* the fraction of each one's first hit so far */
    size_t width;        /* lanes in use, rounded up to a multiple of eight */
} FanLanes;

/* Refers to a child as its parent's index * NODE_WIDTH + its slot. */
typedef uint32_t ChildRef;

/* A node's children are first tested against the bounds of the whole fan, and the survivors against each feeler. */
typedef struct FanWalk {
    const Node *nodes;
    const FanLanes *fan;
    vec3s low, high;
    float inverses[3][MCAM_MAX_FAN], low_offsets[3][MCAM_MAX_FAN], high_offsets[3][MCAM_MAX_FAN];
    size_t first, count, leaf_count;
    ChildRef leaves[LEAF_BATCH];
    ChildRef pending[(BREADTH_FIRST_NODES + 1) * NODE_WIDTH + WALK_CAPACITY];
} FanWalk;

typedef struct FanLeaf {
    Child child;
    Mask feelers; /* that reach it */
} FanLeaf;

static ALWAYS_INLINE void fan_walk_open(FanWalk *walk, uint32_t index, bool is_met)
{
    const Node *node = &walk->nodes[index];
    const Mask met = node_meets_box(node, walk->low, walk->high) & (0 - (Mask)is_met);
    const Mask leaves = mask_of_top_bits(node->children);
    walk->count += mask_pack(met & ~leaves, index * NODE_WIDTH, &walk->pending[walk->count]);
    walk->leaf_count += mask_pack(met & leaves, index * NODE_WIDTH, &walk->leaves[walk->leaf_count]);
}

/* `scale` is that of the tree's boxes, or null for none. The fan is divided by it, which leaves fractions as they are.
 */
static ALWAYS_INLINE void fan_walk_begin(FanWalk *walk, const Node *nodes, uint32_t root, const FanLanes *fan,
                                         size_t width, vec3s centre, float margin, const vec3s *scale)
{
    centre = scale ? glms_vec3_div(centre, *scale) : centre;
    for (size_t axis = 0; axis < 3; axis++) {
        const Lanes origin = lanes_splat(centre.raw[axis]);
        Lanes back = lanes_splat(0);
        Lanes ahead = lanes_splat(0);
        for (size_t first = 0; first < width; first += LANE_COUNT) {
            Lanes move = lanes_load(&fan->moves[axis][first]);
            Lanes radius = lanes_add(lanes_load(&fan->radii[first]), lanes_splat(margin));
            if (scale) {
                move = lanes_div(move, lanes_splat(scale->raw[axis]));
                radius = lanes_div(radius, lanes_splat(fabsf(scale->raw[axis])));
            }
            const Lanes inverse =
                lanes_div(lanes_splat(1), lanes_add(move, lanes_mul_sign(lanes_splat(MIN_MOVE), move)));
            lanes_store(&walk->inverses[axis][first], inverse);
            lanes_store(&walk->low_offsets[axis][first], lanes_mul(lanes_add(origin, radius), inverse));
            lanes_store(&walk->high_offsets[axis][first], lanes_mul(lanes_sub(origin, radius), inverse));
            back = lanes_max(back, lanes_sub(radius, lanes_min(move, lanes_splat(0))));
            ahead = lanes_max(ahead, lanes_add(radius, lanes_max(move, lanes_splat(0))));
        }
        walk->low.raw[axis] = centre.raw[axis] - lanes_greatest(back);
        walk->high.raw[axis] = centre.raw[axis] + lanes_greatest(ahead);
    }
    walk->nodes = nodes;
    walk->fan = fan;
    walk->first = walk->count = walk->leaf_count = 0;
    fan_walk_open(walk, root, true);
}

static ALWAYS_INLINE Mask feelers_meeting(const FanWalk *walk, size_t width, ChildRef slot)
{
    const Node *node = &walk->nodes[slot / NODE_WIDTH];
    Mask met = 0;
    for (size_t first = 0; first < width; first += LANE_COUNT) {
        Lanes enter = lanes_splat(0);
        Lanes leave = lanes_load(&walk->fan->limits[first]);
        for (size_t axis = 0; axis < 3; axis++) {
            const Lanes inverse = lanes_load(&walk->inverses[axis][first]);
            const Lanes low = lanes_mul_sub(lanes_splat(node->bounds[axis][slot % NODE_WIDTH]), inverse,
                                            lanes_load(&walk->low_offsets[axis][first]));
            const Lanes high = lanes_mul_sub(lanes_splat(node->bounds[axis + 3][slot % NODE_WIDTH]), inverse,
                                             lanes_load(&walk->high_offsets[axis][first]));
            enter = lanes_max(enter, lanes_min(low, high));
            leave = lanes_min(leave, lanes_max(low, high));
        }
        met |= lanes_at_most(enter, leave) << first;
    }
    return met;
}

static ALWAYS_INLINE Child child_in(const FanWalk *walk, ChildRef slot)
{
    return walk->nodes[slot / NODE_WIDTH].children[slot % NODE_WIDTH];
}

static ALWAYS_INLINE bool fan_walk_has_nodes(const FanWalk *walk)
{
    return walk->first < walk->count;
}

/* Fills `batch` with the next leaves that any of `feelers` reach, and returns how many, which may be 0. Call it again
 * while fan_walk_has_nodes is true. */
static ALWAYS_INLINE size_t fan_walk_gather(FanWalk *walk, size_t width, Mask feelers, FanLeaf batch[LEAF_BATCH])
{
    while (fan_walk_has_nodes(walk) && walk->leaf_count < ENOUGH_LEAVES) {
        const ChildRef slot = walk->pending[walk->first < BREADTH_FIRST_NODES ? walk->first++ : --walk->count];
        fan_walk_open(walk, child_in(walk, slot), feelers & feelers_meeting(walk, width, slot));
    }
    size_t count = 0;
    for (size_t i = 0; i < walk->leaf_count; i++) {
        batch[count] =
            (FanLeaf){child_in(walk, walk->leaves[i]), feelers & feelers_meeting(walk, width, walk->leaves[i])};
        count += batch[count].feelers != 0;
    }
    walk->leaf_count = 0;
    return count;
}
