/* What the kernel's queries share: finding bodies, and their triangles in groups of eight. */
#pragma once

#include "collide/kernel.h"
#include "collide/prefilter.h"

static ALWAYS_INLINE const Body *body_of(const Bodies *bodies, Child leaf)
{
    return (const Body *)bodies->pool.items + leaf_first(leaf);
}

/* The body of a world that has only one, which needs no walk to find it; else null. */
static ALWAYS_INLINE const Body *only_body(const Bodies *bodies)
{
    const Tree *tree = &bodies->tree;
    return tree->count == 1 ? body_of(bodies, tree->nodes.items[tree->root].children[0]) : NULL;
}

/* The Manhattan length: a cheap upper bound on the true one. */
static ALWAYS_INLINE float manhattan_length(mcam_vec3 v)
{
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

/* Half the size of a capsule's bounds. */
static ALWAYS_INLINE vec3s extent_of(vec3s half_axis, float radius)
{
    return vec3_make(fabsf(half_axis.x) + radius, fabsf(half_axis.y) + radius, fabsf(half_axis.z) + radius);
}

/* The group that starts at a leaf's triangle number `first`. With a `scale`, it is a scaled copy in `rows`: only the
 * walk of a mesh's tree is ever squeezed, so a sphere meets the triangles as a sphere. */
static ALWAYS_INLINE TriangleGroup leaf_group(const Mesh *mesh, Child leaf, uint32_t first, const vec3s *scale,
                                              float rows[9][LANE_COUNT])
{
    const uint32_t count = leaf_count(leaf);
    const TriangleGroup group = {mesh->corners + (size_t)leaf_first(leaf) * 9 + first, count,
                                 ((1U << count) - 1) >> first & 0xFFU};
    if (!scale) {
        return group;
    }
    for (size_t row = 0; row < 9; row++) {
        lanes_store(rows[row], lanes_mul(lanes_load(group.rows + row * count), lanes_splat(scale->raw[row % 3])));
    }
    return (TriangleGroup){rows[0], LANE_COUNT, group.lanes};
}

/* From a body's space to that of its mesh's tree. `scale` is null for none. */
static ALWAYS_INLINE vec3s unscaled(vec3s v, const vec3s *scale)
{
    return scale ? glms_vec3_div(v, *scale) : v;
}

static ALWAYS_INLINE vec3s unscaled_extent(vec3s extent, const vec3s *scale)
{
    return scale ? glms_vec3_abs(glms_vec3_div(extent, *scale)) : extent;
}

/* The three faces of a box that meet at a corner. */
static ALWAYS_INLINE TriangleGroup box_group(vec3s corner, float rows[9][LANE_COUNT])
{
    static const float signs[9][LANE_COUNT] = {
        {1, 1, 1, 1, 1, 1},    {1, 1, 1, 1, 1, 1},    {1, 1, 1, 1, 1, 1},
        {1, 1, 1, -1, -1, -1}, {-1, -1, 1, 1, 1, -1}, {1, -1, -1, -1, 1, 1},
        {1, 1, -1, -1, -1, 1}, {-1, 1, 1, 1, -1, -1}, {-1, -1, -1, 1, 1, 1},
    };
    for (size_t row = 0; row < 9; row++) {
        lanes_store(rows[row], lanes_mul(lanes_load(signs[row]), lanes_splat(corner.raw[row % 3])));
    }
    return (TriangleGroup){rows[0], LANE_COUNT, 0x3FU};
}

/* A sweep from outside a box can first touch it only on the faces at the nearest corner. From inside it needs the
 * opposite corner too. Returns how many corners to try. */
static ALWAYS_INLINE int box_corners(const Body *body, vec3s centre, float margin, vec3s *nearest)
{
    bool outside = false;
    for (int axis = 0; axis < 3; axis++) {
        nearest->raw[axis] = copysignf(body->half_size.raw[axis], centre.raw[axis]);
        outside |= fabsf(centre.raw[axis]) > body->half_size.raw[axis] + margin;
    }
    return outside ? 1 : 2;
}
