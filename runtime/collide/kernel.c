#include "collide/kernel.h"

#include "collide/exact.h"
#include "collide/fan_walk.h"
#include "collide/groups.h"
#include "collide/walk.h"

#if defined(KERNEL_AVX2)
#define KERNEL_NAME kernel_avx2
#elif defined(KERNEL_SIMD128)
#define KERNEL_NAME kernel_simd128
#else
#define KERNEL_NAME kernel_portable
#endif

/* Runs the exact test on what the prefilter kept, nearest first, so that an early hit skips the rest. */
static ALWAYS_INLINE void test_nearest_first(Sweep *sweep, uint32_t feeler, const Body *body, TriangleGroup group,
                                             Mask kept, const float *enters)
{
    while (kept) {
        uint32_t nearest = mask_first(kept);
        for (Mask rest = mask_rest(kept); rest; rest = mask_rest(rest)) {
            nearest = enters[mask_first(rest)] < enters[nearest] ? mask_first(rest) : nearest;
        }
        if (enters[nearest] > sweep->hits[feeler].fraction) {
            return;
        }
        exact_sweep_triangle(sweep, feeler, body, group.rows + nearest, group.stride, enters[nearest]);
        kept ^= 1U << nearest;
    }
}

/* Runs the exact test once for each triangle, with the rays that the prefilter kept for it, or with all `rays` where
 * the triangle is `flat` (seen edge on). */
static ALWAYS_INLINE void test_rays(Sweep *sweep, const Body *body, TriangleGroup group, Mask flat, Mask rays,
                                    const RaySets *sets)
{
    float kept[LANE_COUNT];
    float inside[LANE_COUNT];
    lanes_store(kept, sets->kept);
    lanes_store(inside, sets->inside);
    for (Mask left = group.lanes & (flat | lanes_at_most(lanes_splat(1), sets->kept)); left; left = mask_rest(left)) {
        const uint32_t lane = mask_first(left);
        const bool is_flat = flat >> lane & 1U;
        exact_rays_triangle(sweep, is_flat ? rays : (Mask)kept[lane], is_flat ? 0 : (Mask)inside[lane], body,
                            group.rows + lane, group.stride);
    }
}

/* One sweep, in a body's space. */
typedef struct LocalSweep {
    Sweep *sweep;
    const Body *body;
    vec3s centre, extent;
    PrefilterShape shape;
    float margin;
} LocalSweep;

static NEVER_INLINE void sweep_ray_group(const LocalSweep *local, TriangleGroup group)
{
    const Corners corners = corners_load(group, local->centre);
    const Pyramids pyramids = pyramids_make(&corners, local->margin, manhattan_length(local->sweep->feelers->move));
    RaySets sets = {lanes_splat(0), lanes_splat(0)};
    prefilter_ray(&sets, &pyramids, 0, local->shape.move, local->sweep->hits->fraction);
    test_rays(local->sweep, local->body, group, pyramids.flat, 1, &sets);
}

static NEVER_INLINE void sweep_sphere_group(const LocalSweep *local, TriangleGroup group)
{
    const Corners corners = corners_load(group, local->centre);
    float enters[LANE_COUNT];
    const Mask kept =
        prefilter_shape(&corners, group.lanes, &local->shape, false, local->sweep->hits->fraction, enters);
    test_nearest_first(local->sweep, 0, local->body, group, kept, enters);
}

/* The prism test is loose for a long shape, so bounding boxes are compared first. */
static NEVER_INLINE void sweep_capsule_group(const LocalSweep *local, TriangleGroup group)
{
    const Corners corners = corners_load(group, local->centre);
    const vec3s none = glms_vec3_zero();
    const Mask near =
        group.lanes & prefilter_box(&corners, glms_vec3_sub(glms_vec3_minv(local->shape.move, none), local->extent),
                                    glms_vec3_add(glms_vec3_maxv(local->shape.move, none), local->extent));
    if (near) {
        float enters[LANE_COUNT];
        const Mask kept = prefilter_shape(&corners, near, &local->shape, true, local->sweep->hits->fraction, enters);
        test_nearest_first(local->sweep, 0, local->body, group, kept, enters);
    }
}

static ALWAYS_INLINE void sweep_group(const LocalSweep *local, TriangleGroup group)
{
    if (local->sweep->has_axis) {
        sweep_capsule_group(local, group);
    } else if (local->sweep->feelers->radius > 0) {
        sweep_sphere_group(local, group);
    } else {
        sweep_ray_group(local, group);
    }
}

static ALWAYS_INLINE void sweep_mesh(const LocalSweep *local, const vec3s *scale)
{
    const Mesh *mesh = local->body->mesh;
    const mcam_hit *hit = local->sweep->hits;
    LineWalk walk;
    float rows[9][LANE_COUNT];
    line_walk_begin(&walk, mesh->nodes, 0, unscaled(local->centre, scale), unscaled_extent(local->extent, scale),
                    unscaled(local->shape.move, scale));
    for (Child leaf = 0; (leaf = line_walk_next(&walk, mesh, hit->fraction)) != CHILD_NONE;) {
        for (uint32_t first = 0; first < leaf_count(leaf); first += LANE_COUNT) {
            sweep_group(local, leaf_group(mesh, leaf, first, scale, rows));
        }
    }
}

/* Kept apart, like the fan's, so that an unscaled body runs none of it. */
static NEVER_INLINE void sweep_scaled_mesh(const LocalSweep *local)
{
    sweep_mesh(local, &local->body->scale);
}

static ALWAYS_INLINE void sweep_box(const LocalSweep *local)
{
    float rows[9][LANE_COUNT];
    vec3s corner;
    for (int left = box_corners(local->body, local->centre, local->margin, &corner); left > 0; left--) {
        sweep_group(local, box_group(corner, rows));
        corner = glms_vec3_negate(corner);
    }
}

/* `span` is an upper bound, in metres, on how far the swept shape gets from its starting centre. */
static void sweep_body(Sweep *sweep, const Body *body, float span)
{
    if (body_is_ignored(body, sweep->filter)) {
        return;
    }
    if (body->shape == MCAM_SHAPE_CAPSULE) {
        exact_sweep_capsule(sweep, 0, body);
        return;
    }
    const float margin = rounding_margin(body->max_coordinate + span);
    const PrefilterShape shape = {body_local_vector(body, sweep->feelers->move),
                                  body_local_vector(body, sweep->half_axis), sweep->feelers->radius + margin};
    const LocalSweep local = {
        sweep, body, body_local_point(body, sweep->centre), extent_of(shape.half_axis, shape.radius), shape, margin};
    if (body->shape == MCAM_SHAPE_BOX) {
        sweep_box(&local);
    } else if (body->is_scaled) {
        sweep_scaled_mesh(&local);
    } else {
        sweep_mesh(&local, NULL);
    }
}

static void sweep_bodies(const Bodies *bodies, Sweep *sweep)
{
    const mcam_feeler *feeler = sweep->feelers;
    const float span = manhattan_length(feeler->move) + manhattan_length(sweep->half_axis) + feeler->radius;
    const Body *only = only_body(bodies);
    if (only) {
        sweep_body(sweep, only, span);
        return;
    }
    const float radius = feeler->radius + rounding_margin(manhattan_length(sweep->centre) + span);
    LineWalk walk;
    line_walk_begin(&walk, bodies->tree.nodes.items, bodies->tree.root, vec3_from_public(sweep->centre),
                    extent_of(vec3_from_public(sweep->half_axis), radius), vec3_from_public(feeler->move));
    for (Child leaf = 0; (leaf = line_walk_next(&walk, NULL, sweep->hits->fraction)) != CHILD_NONE;) {
        sweep_body(sweep, body_of(bodies, leaf), span);
    }
}

typedef struct Fan {
    Sweep *sweep;
    FanLanes lanes; /* in the world's axes */
    Mask moving, rays;
    mcam_tags ignored_by_some;
    float span; /* an upper bound on how far any feeler reaches, in metres */
} Fan;

/* A fan in a body's space. */
typedef struct LocalFan {
    Sweep *sweep;
    const Body *body;
    const FanLanes *lanes;
    Mask rays;
    vec3s centre;
    float margin, span;
} LocalFan;

static ALWAYS_INLINE vec3s move_in_lane(const FanLanes *lanes, uint32_t feeler)
{
    return vec3_make(lanes->moves[0][feeler], lanes->moves[1][feeler], lanes->moves[2][feeler]);
}

static NEVER_INLINE void fan_rays_group(const LocalFan *fan, TriangleGroup group, Mask rays)
{
    const Corners corners = corners_load(group, fan->centre);
    const Pyramids pyramids = pyramids_make(&corners, fan->margin, fan->span);
    RaySets sets = {lanes_splat(0), lanes_splat(0)};
    for (Mask left = rays; left; left = mask_rest(left)) {
        const uint32_t ray = mask_first(left);
        prefilter_ray(&sets, &pyramids, ray, move_in_lane(fan->lanes, ray), fan->sweep->hits[ray].fraction);
    }
    test_rays(fan->sweep, fan->body, group, pyramids.flat, rays, &sets);
}

static NEVER_INLINE void fan_sphere_group(const LocalFan *fan, TriangleGroup group, uint32_t sphere)
{
    const Corners corners = corners_load(group, fan->centre);
    const PrefilterShape shape = {.move = move_in_lane(fan->lanes, sphere),
                                  .radius = fan->lanes->radii[sphere] + fan->margin};
    float enters[LANE_COUNT];
    const Mask kept = prefilter_shape(&corners, group.lanes, &shape, false, fan->lanes->limits[sphere], enters);
    test_nearest_first(fan->sweep, sphere, fan->body, group, kept, enters);
}

static ALWAYS_INLINE void fan_group(const LocalFan *fan, TriangleGroup group, Mask feelers)
{
    if (feelers & fan->rays) {
        fan_rays_group(fan, group, feelers & fan->rays);
    }
    for (Mask spheres = feelers & ~fan->rays; spheres; spheres = mask_rest(spheres)) {
        fan_sphere_group(fan, group, mask_first(spheres));
    }
}

static ALWAYS_INLINE void fan_mesh(const LocalFan *fan, size_t width, Mask feelers, const vec3s *scale)
{
    const Mesh *mesh = fan->body->mesh;
    FanWalk walk;
    float rows[9][LANE_COUNT];
    fan_walk_begin(&walk, mesh->nodes, 0, fan->lanes, width, fan->centre, fan->margin, scale);
    do {
        FanLeaf batch[LEAF_BATCH];
        const size_t count = fan_walk_gather(&walk, width, feelers, batch);
        for (size_t i = 0; i < count; i++) {
            mesh_prefetch(mesh, batch[i].child);
        }
        for (const FanLeaf *leaf = batch; leaf < batch + count; leaf++) {
            for (uint32_t first = 0; first < leaf_count(leaf->child); first += LANE_COUNT) {
                fan_group(fan, leaf_group(mesh, leaf->child, first, scale, rows), leaf->feelers);
            }
        }
    } while (fan_walk_has_nodes(&walk));
}

static NEVER_INLINE void fan_scaled_mesh(const LocalFan *fan, Mask feelers)
{
    fan_mesh(fan, fan->lanes->width, feelers, &fan->body->scale);
}

static ALWAYS_INLINE void fan_box(const LocalFan *fan, Mask feelers)
{
    float rows[9][LANE_COUNT];
    vec3s corner;
    for (int left = box_corners(fan->body, fan->centre, fan->margin, &corner); left > 0; left--) {
        fan_group(fan, box_group(corner, rows), feelers);
        corner = glms_vec3_negate(corner);
    }
}

static void unrotate_lanes(const Body *body, const FanLanes *lanes, FanLanes *rotated)
{
    *rotated = *lanes;
    for (size_t axis = 0; axis < 3; axis++) {
        const Vectors direction = vectors_splat(vec3_from_public(precise_rounded(body->axes[axis])));
        for (size_t first = 0; first < lanes->width; first += LANE_COUNT) {
            const Vectors moves = vectors_load(&lanes->moves[0][first], MCAM_MAX_FAN);
            lanes_store(&rotated->moves[axis][first], vectors_dot(moves, direction));
        }
    }
}

static Mask feelers_not_ignoring(const Fan *fan, const Body *body, Mask feelers)
{
    if (body_is_ignored(body, fan->sweep->filter)) {
        return 0;
    }
    for (uint32_t i = 0; (body->tags & fan->ignored_by_some) && i < fan->sweep->count; i++) {
        feelers &= ~((Mask)((body->tags & fan->sweep->feelers[i].ignored_tags) != 0) << i);
    }
    return feelers;
}

static void fan_body(const Fan *fan, const Body *body, Mask feelers)
{
    feelers = feelers_not_ignoring(fan, body, feelers);
    if (!feelers) {
        return;
    }
    if (body->shape == MCAM_SHAPE_CAPSULE) {
        for (; feelers; feelers = mask_rest(feelers)) {
            exact_sweep_capsule(fan->sweep, mask_first(feelers), body);
        }
        return;
    }
    FanLanes rotated;
    if (body->is_rotated) {
        unrotate_lanes(body, &fan->lanes, &rotated);
    }
    const LocalFan local = {fan->sweep,
                            body,
                            body->is_rotated ? &rotated : &fan->lanes,
                            fan->rays,
                            body_local_point(body, fan->sweep->centre),
                            rounding_margin(body->max_coordinate + fan->span),
                            fan->span};
    if (body->shape == MCAM_SHAPE_BOX) {
        fan_box(&local, feelers);
    } else if (body->is_scaled) {
        fan_scaled_mesh(&local, feelers);
    } else if (fan->lanes.width == LANE_COUNT) {
        fan_mesh(&local, LANE_COUNT, feelers, NULL);
    } else {
        fan_mesh(&local, MCAM_MAX_FAN, feelers, NULL);
    }
}

static ALWAYS_INLINE void fan_begin(Fan *fan, Sweep *sweep, size_t width)
{
    static const mcam_feeler still;
    FanLanes *lanes = &fan->lanes;
    lanes->width = width;
    lanes->limits = sweep->limits;
    fan->sweep = sweep;
    Mask moving = 0;
    Mask rays = 0;
    mcam_tags ignored = 0;
    Lanes spans = lanes_splat(0);
    for (size_t first = 0; first < width; first += LANE_COUNT) {
        const void *items[LANE_COUNT];
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            const mcam_feeler *feeler = first + lane < sweep->count ? &sweep->feelers[first + lane] : &still;
            items[lane] = feeler;
            ignored |= feeler->ignored_tags;
        }
        Lanes rows[4]; /* a feeler starts with its move and its radius */
        lanes_transpose(items, rows);
        for (size_t axis = 0; axis < 3; axis++) {
            lanes_store(&lanes->moves[axis][first], rows[axis]);
        }
        lanes_store(&lanes->radii[first], rows[3]);
        lanes_store(&sweep->limits[first], lanes_splat(1));
        const Lanes lengths = lanes_add(lanes_abs(rows[0]), lanes_add(lanes_abs(rows[1]), lanes_abs(rows[2])));
        moving |= (lanes_at_most(lengths, lanes_splat(0)) ^ 0xFFU) << first;
        rays |= lanes_at_most(rows[3], lanes_splat(0)) << first;
        spans = lanes_max(spans, lanes_add(lengths, rows[3]));
    }
    fan->moving = moving;
    fan->rays = rays;
    fan->ignored_by_some = ignored;
    fan->span = lanes_greatest(spans);
}

/* The width is a constant wherever this is inlined, which unrolls the loops over it. */
static ALWAYS_INLINE void fan_bodies_of_width(const Bodies *bodies, Sweep *sweep, size_t width)
{
    Fan fan;
    fan_begin(&fan, sweep, width);
    const Body *only = only_body(bodies);
    if (only) {
        fan_body(&fan, only, fan.moving);
        return;
    }
    FanWalk walk;
    fan_walk_begin(&walk, bodies->tree.nodes.items, bodies->tree.root, &fan.lanes, width,
                   vec3_from_public(sweep->centre), rounding_margin(manhattan_length(sweep->centre) + fan.span), NULL);
    do {
        FanLeaf batch[LEAF_BATCH];
        const size_t count = fan_walk_gather(&walk, width, fan.moving, batch);
        for (const FanLeaf *leaf = batch; leaf < batch + count; leaf++) {
            fan_body(&fan, body_of(bodies, leaf->child), leaf->feelers);
        }
    } while (fan_walk_has_nodes(&walk));
}

static void fan_bodies(const Bodies *bodies, Sweep *sweep)
{
    clear_hits(sweep->hits, sweep->count);
    if (sweep->count <= LANE_COUNT) {
        fan_bodies_of_width(bodies, sweep, LANE_COUNT);
    } else {
        fan_bodies_of_width(bodies, sweep, MCAM_MAX_FAN);
    }
}

static void overlap_group(Overlap *overlap, const Body *body, vec3s centre, const PrefilterShape *shape,
                          TriangleGroup group)
{
    const Corners corners = corners_load(group, centre);
    const vec3s extent = extent_of(shape->half_axis, shape->radius);
    const Mask near = group.lanes & prefilter_box(&corners, glms_vec3_negate(extent), extent);
    float enters[LANE_COUNT];
    for (Mask kept = near ? prefilter_shape(&corners, near, shape, true, 1, enters) : 0; kept; kept = mask_rest(kept)) {
        exact_overlap_triangle(overlap, body, group.rows + mask_first(kept), group.stride);
    }
}

static ALWAYS_INLINE void overlap_mesh(Overlap *overlap, const Body *body, vec3s centre, const PrefilterShape *shape,
                                       const vec3s *scale)
{
    const vec3s middle = unscaled(centre, scale);
    const vec3s extent = unscaled_extent(extent_of(shape->half_axis, shape->radius), scale);
    BoxWalk walk;
    float rows[9][LANE_COUNT];
    box_walk_begin(&walk, body->mesh->nodes, 0, glms_vec3_sub(middle, extent), glms_vec3_add(middle, extent));
    for (Child leaf = 0; (leaf = box_walk_next(&walk, LAST_TO_FIRST)) != CHILD_NONE;) {
        for (uint32_t first = 0; first < leaf_count(leaf); first += LANE_COUNT) {
            overlap_group(overlap, body, centre, shape, leaf_group(body->mesh, leaf, first, scale, rows));
        }
    }
}

static void overlap_body(Overlap *overlap, const Body *body, float span)
{
    if (body_is_ignored(body, overlap->filter)) {
        return;
    }
    if (body->shape == MCAM_SHAPE_CAPSULE) {
        exact_overlap_capsule(overlap, body);
        return;
    }
    const vec3s centre = body_local_point(body, overlap->shape.centre);
    const PrefilterShape shape = {.half_axis = body_local_vector(body, overlap->shape.half_axis),
                                  .radius = overlap->shape.radius + rounding_margin(body->max_coordinate + span)};
    if (body->shape == MCAM_SHAPE_BOX) {
        float rows[9][LANE_COUNT];
        overlap_group(overlap, body, centre, &shape, box_group(body->half_size, rows));
        overlap_group(overlap, body, centre, &shape, box_group(glms_vec3_negate(body->half_size), rows));
    } else if (body->is_scaled) {
        overlap_mesh(overlap, body, centre, &shape, &body->scale);
    } else {
        overlap_mesh(overlap, body, centre, &shape, NULL);
    }
}

static void overlap_bodies(const Bodies *bodies, Overlap *overlap)
{
    const mcam_capsule *shape = &overlap->shape;
    const float span = manhattan_length(shape->half_axis) + shape->radius;
    const Body *only = only_body(bodies);
    if (only) {
        overlap_body(overlap, only, span);
        return;
    }
    const vec3s centre = vec3_from_public(shape->centre);
    const vec3s extent = extent_of(vec3_from_public(shape->half_axis),
                                   shape->radius + rounding_margin(manhattan_length(shape->centre) + span));
    BoxWalk walk;
    box_walk_begin(&walk, bodies->tree.nodes.items, bodies->tree.root, glms_vec3_sub(centre, extent),
                   glms_vec3_add(centre, extent));
    for (Child leaf = 0; (leaf = box_walk_next(&walk, LAST_TO_FIRST)) != CHILD_NONE;) {
        overlap_body(overlap, body_of(bodies, leaf), span);
    }
}

Kernel KERNEL_NAME(void)
{
    return (Kernel){sweep_bodies, fan_bodies, overlap_bodies};
}
