/* The kernel's query that fills a Nearby. Each step gives false when there is too much. */
#pragma once

#include <string.h>

#include "collide/groups.h"
#include "collide/walk.h"

static ALWAYS_INLINE TriangleGroup nearby_group(const Nearby *nearby, const NearbyBody *near, uint32_t first)
{
    const uint32_t left = near->triangle_count - first;
    return (TriangleGroup){nearby->groups[near->first_group + first / LANE_COUNT][0], LANE_COUNT,
                           left < LANE_COUNT ? (1U << left) - 1 : 0xFFU};
}

static bool gather_triangles(Nearby *nearby, NearbyBody *near, TriangleGroup group, Mask wanted)
{
    for (; wanted; wanted = mask_rest(wanted)) {
        const uint32_t lane = near->triangle_count++ % LANE_COUNT;
        if (lane == 0) {
            if (nearby->group_count == MAX_NEARBY_GROUPS) {
                return false;
            }
            memset(nearby->groups[nearby->group_count++], 0, sizeof nearby->groups[0]);
        }
        for (size_t row = 0; row < 9; row++) {
            nearby->groups[nearby->group_count - 1][row][lane] = group.rows[row * group.stride + mask_first(wanted)];
        }
    }
    return true;
}

/* Half the size, along a body's own axes, of the bounds of a box that has `half` along the world's. */
static ALWAYS_INLINE vec3s local_extent(const Body *body, vec3s half)
{
    vec3s extent = half;
    for (size_t axis = 0; body->is_rotated && axis < 3; axis++) {
        extent.raw[axis] = glms_vec3_dot(glms_vec3_abs(vec3_from_public(precise_rounded(body->axes[axis]))), half);
    }
    return extent;
}

static bool gather_mesh(Nearby *nearby, NearbyBody *near, vec3s middle, vec3s half)
{
    const Body *body = near->body;
    const vec3s *scale = body->is_scaled ? &body->scale : NULL;
    const vec3s centre = body_local_point(body, vec3_to_public(middle));
    const float margin = rounding_margin(body->max_coordinate + manhattan_length(vec3_to_public(half)));
    const vec3s extent = glms_vec3_adds(local_extent(body, half), margin);
    BoxWalk walk;
    float rows[9][LANE_COUNT];
    box_walk_begin(&walk, body->mesh->nodes, 0, glms_vec3_sub(unscaled(centre, scale), unscaled_extent(extent, scale)),
                   glms_vec3_add(unscaled(centre, scale), unscaled_extent(extent, scale)));
    for (Child leaf = 0; (leaf = box_walk_next(&walk, LAST_TO_FIRST)) != CHILD_NONE;) {
        for (uint32_t first = 0; first < leaf_count(leaf); first += LANE_COUNT) {
            const TriangleGroup group = leaf_group(body->mesh, leaf, first, scale, rows);
            const Corners corners = corners_load(group, centre);
            if (!gather_triangles(nearby, near, group,
                                  group.lanes & prefilter_box(&corners, glms_vec3_negate(extent), extent))) {
                return false;
            }
        }
    }
    return true;
}

static bool gather_bodies(const Bodies *bodies, const mcam_filter *filter, Nearby *nearby)
{
    const vec3s middle = vec3_mix(nearby->low, nearby->high, 0.5F);
    const float margin = rounding_margin(manhattan_length(vec3_to_public(middle)));
    const vec3s half = glms_vec3_adds(glms_vec3_sub(nearby->high, middle), margin);
    nearby->body_count = nearby->group_count = 0;
    BoxWalk walk;
    box_walk_begin(&walk, bodies->tree.nodes.items, bodies->tree.root, glms_vec3_sub(middle, half),
                   glms_vec3_add(middle, half));
    for (Child leaf = 0; (leaf = box_walk_next(&walk, LAST_TO_FIRST)) != CHILD_NONE;) {
        NearbyBody near = {body_of(bodies, leaf), nearby->group_count, 0};
        if (body_is_ignored(near.body, filter)) {
            continue;
        }
        const bool is_mesh = near.body->shape == MCAM_SHAPE_MESH;
        if (nearby->body_count == MAX_NEARBY_BODIES || (is_mesh && !gather_mesh(nearby, &near, middle, half))) {
            return false;
        }
        nearby->bodies[nearby->body_count] = near;
        nearby->body_count += !is_mesh || near.triangle_count > 0;
    }
    return true;
}
