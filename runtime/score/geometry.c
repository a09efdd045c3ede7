#include "score/geometry.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAF_TRIANGLES = 4,
    MAX_MIDDLE_SPLITS = 48, /* below this depth a node is halved by count, which bounds the recursion */
    PYRAMID_FACES = 5,
    MAX_POLYGON = 32 /* each face adds one corner to a convex polygon, but may add half again to a rounded sliver */
};

/* Metres by which boxes grow, so that rounding never culls a triangle that the exact test would find. */
#define BOX_MARGIN 1e-6

typedef struct ExactTriangle {
    Point corners[3];
    const ExactInstance *instance; /* when set, this is no triangle, and its corners span that */
} ExactTriangle;

typedef struct ExactBox {
    Point low, high;
} ExactBox;

/* Nodes are stored depth first, so a node's first child follows it. */
typedef struct ExactNode {
    ExactBox box;
    size_t after;        /* the node that follows its last descendant */
    size_t first, count; /* of a leaf's triangles; the count is 0 for any other node */
} ExactNode;

static Point rotate(versors rotation, double sign, Point point)
{
    const Point axis = {sign * rotation.x, sign * rotation.y, sign * rotation.z};
    const double scale = 2 / (point_dot(axis, axis) + (double)rotation.w * rotation.w);
    const Point across = point_cross(axis, point);
    return point_along(point_along(point, across, scale * rotation.w), point_cross(axis, across), scale);
}

Point point_turned(versors rotation, Point point)
{
    return rotate(rotation, 1, point);
}

Point point_unturned(versors rotation, Point point)
{
    return rotate(rotation, -1, point);
}

static Point to_world(const Placement *placement, Point local)
{
    const Point scale = placement->scale;
    const Point scaled = {local.x * scale.x, local.y * scale.y, local.z * scale.z};
    return point_along(rotate(placement->rotation, 1, scaled), placement->position, 1);
}

Point placement_to_local(const Placement *placement, Point world)
{
    const Point scaled = rotate(placement->rotation, -1, point_sub(world, placement->position));
    return (Point){scaled.x / placement->scale.x, scaled.y / placement->scale.y, scaled.z / placement->scale.z};
}

static ExactBox empty_box(void)
{
    return (ExactBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static void widen(double *low, double *high, double value)
{
    *low = value - BOX_MARGIN < *low ? value - BOX_MARGIN : *low;
    *high = value + BOX_MARGIN > *high ? value + BOX_MARGIN : *high;
}

static void box_include(ExactBox *box, Point point)
{
    widen(&box->low.x, &box->high.x, point.x);
    widen(&box->low.y, &box->high.y, point.y);
    widen(&box->low.z, &box->high.z, point.z);
}

static bool boxes_meet(const ExactBox *a, const ExactBox *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y && b->low.y <= a->high.y &&
           a->low.z <= b->high.z && b->low.z <= a->high.z;
}

static Point corner_sum(const ExactTriangle *triangle)
{
    return point_along(point_along(triangle->corners[0], triangle->corners[1], 1), triangle->corners[2], 1);
}

/* Puts first the triangles in the lower half of their longest extent, and returns how many they are. */
static size_t partition(ExactTriangle *triangles, size_t count)
{
    ExactBox sums = empty_box();
    for (size_t i = 0; i < count; i++) {
        box_include(&sums, corner_sum(&triangles[i]));
    }
    const Point size = point_sub(sums.high, sums.low);
    Point axis = size.y > size.z ? (Point){0, 1, 0} : (Point){0, 0, 1};
    axis = size.x > point_dot(size, axis) ? (Point){1, 0, 0} : axis;
    const double middle = point_dot(point_along(sums.low, size, 0.5), axis);

    size_t lower = 0;
    for (size_t i = 0; i < count; i++) {
        if (point_dot(corner_sum(&triangles[i]), axis) < middle) {
            const ExactTriangle moved_up = triangles[lower];
            triangles[lower++] = triangles[i];
            triangles[i] = moved_up;
        }
    }
    return lower;
}

static void build_nodes(ExactTree *tree, size_t first, size_t count, int depth)
{
    if (tree->node_count == tree->node_capacity) {
        tree->node_capacity = 2 * tree->node_capacity + 16;
        tree->nodes = must_resize(tree->nodes, tree->node_capacity, sizeof *tree->nodes);
    }
    const size_t index = tree->node_count++;
    ExactNode node = {.box = empty_box(), .first = first};
    if (count <= LEAF_TRIANGLES) {
        node.count = count;
        for (size_t corner = 0; corner < 3 * count; corner++) {
            box_include(&node.box, tree->triangles[first + corner / 3].corners[corner % 3]);
        }
    } else {
        size_t lower = depth < MAX_MIDDLE_SPLITS ? partition(tree->triangles + first, count) : 0;
        lower = lower == 0 || lower == count ? count / 2 : lower;
        build_nodes(tree, first, lower, depth + 1);
        const size_t second = tree->node_count;
        build_nodes(tree, first + lower, count - lower, depth + 1);
        node.box = tree->nodes[index + 1].box;
        box_include(&node.box, tree->nodes[second].box.low);
        box_include(&node.box, tree->nodes[second].box.high);
    }
    node.after = tree->node_count;
    tree->nodes[index] = node;
}

static ExactTriangle *add_triangle(ExactTree *tree)
{
    if (tree->triangle_count == tree->triangle_capacity) {
        tree->triangle_capacity = 2 * tree->triangle_capacity + 16;
        tree->triangles = must_resize(tree->triangles, tree->triangle_capacity, sizeof *tree->triangles);
    }
    return &tree->triangles[tree->triangle_count++];
}

void exact_add_mesh(ExactTree *tree, const LevelMesh *mesh, Transform pose)
{
    const Placement placement = placement_of(pose);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        ExactTriangle *triangle = add_triangle(tree);
        triangle->instance = NULL;
        for (size_t corner = 0; corner < 3; corner++) {
            const mcam_vec3 local = mesh->vertices[mesh->indices[3 * i + corner]];
            triangle->corners[corner] = to_world(&placement, point_from(vec3_from_public(local)));
        }
    }
}

void exact_add_instance(ExactTree *tree, const ExactInstance *instance)
{
    if (instance->mesh->node_count == 0) {
        return;
    }
    const ExactBox own = instance->mesh->nodes[0].box;
    ExactBox box = empty_box();
    for (unsigned i = 0; i < 8; i++) {
        const Point corner = {i & 1U ? own.high.x : own.low.x, i & 2U ? own.high.y : own.low.y,
                              i & 4U ? own.high.z : own.low.z};
        box_include(&box, to_world(&instance->placement, corner));
    }
    *add_triangle(tree) = (ExactTriangle){{box.low, box.high, box.low}, instance};
}

void exact_build(ExactTree *tree)
{
    if (tree->triangle_count > 0) {
        build_nodes(tree, 0, tree->triangle_count, 0);
    }
}

void exact_free(ExactTree *tree)
{
    free(tree->triangles);
    free(tree->nodes);
    *tree = (ExactTree){0};
}

/* Each tests one triangle, or one instance, against a shape. */
typedef bool TriangleTest(const ExactTriangle *triangle, const void *shape);
typedef bool InstanceTest(const ExactInstance *instance, const void *shape);

typedef struct ExactQuery {
    ExactBox box;
    TriangleTest *meets_triangle;
    InstanceTest *meets_instance;
    const void *shape;
} ExactQuery;

static bool any_triangle(const ExactTree *tree, const ExactQuery *query)
{
    for (size_t index = 0; index < tree->node_count;) {
        const ExactNode *node = &tree->nodes[index];
        if (!boxes_meet(&node->box, &query->box)) {
            index = node->after;
            continue;
        }
        for (size_t i = 0; i < node->count; i++) {
            const ExactTriangle *triangle = &tree->triangles[node->first + i];
            const ExactInstance *instance = triangle->instance;
            if (instance ? instance->mesh && query->meets_instance(instance, query->shape)
                         : query->meets_triangle(triangle, query->shape)) {
                return true;
            }
        }
        index++;
    }
    return false;
}

/* Two triangles work out their shared edge with opposite signs and the same rounding, so no line slips between. */
static bool segment_meets_triangle(const ExactTriangle *triangle, const void *shape)
{
    const Point *ends = shape;
    const Point step = point_sub(ends[1], ends[0]);
    const Point a = point_sub(triangle->corners[0], ends[0]);
    const Point b = point_sub(triangle->corners[1], ends[0]);
    const Point c = point_sub(triangle->corners[2], ends[0]);
    const double u = point_dot(step, point_cross(b, c));
    const double v = point_dot(step, point_cross(c, a));
    const double w = point_dot(step, point_cross(a, b));
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) {
        return false;
    }
    const Point normal = point_cross(point_sub(b, a), point_sub(c, a));
    const double closing = point_dot(step, normal);
    const double fraction = closing != 0 ? point_dot(a, normal) / closing : -1;
    return fraction >= 0 && fraction <= 1;
}

static bool segment_meets_instance(const ExactInstance *instance, const void *shape)
{
    const Point *ends = shape;
    return exact_blocks_line(instance->mesh, placement_to_local(&instance->placement, ends[0]),
                             placement_to_local(&instance->placement, ends[1]));
}

bool exact_blocks_line(const ExactTree *tree, Point from, Point to)
{
    const Point ends[2] = {from, to};
    ExactQuery query = {empty_box(), segment_meets_triangle, segment_meets_instance, ends};
    box_include(&query.box, from);
    box_include(&query.box, to);
    return any_triangle(tree, &query);
}

typedef struct Face {
    Point point;
    Point inward;
} Face;

typedef struct FacedPyramid {
    Pyramid pyramid;
    Face faces[PYRAMID_FACES];
} FacedPyramid;

/* Keeps the part of a polygon that is on or inside a face, and returns its new number of corners. */
static size_t clip_polygon(Point *corners, size_t count, const Face *face)
{
    Point kept[MAX_POLYGON];
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const Point from = corners[i];
        const Point to = corners[(i + 1) % count];
        const double from_depth = point_dot(point_sub(from, face->point), face->inward);
        const double to_depth = point_dot(point_sub(to, face->point), face->inward);
        if (from_depth >= 0) {
            kept[kept_count++] = from;
        }
        if ((from_depth >= 0) != (to_depth >= 0)) {
            kept[kept_count++] = point_along(from, point_sub(to, from), from_depth / (from_depth - to_depth));
        }
    }
    memcpy(corners, kept, kept_count * sizeof *kept);
    return kept_count;
}

static bool pyramid_meets_triangle(const ExactTriangle *triangle, const void *shape)
{
    const Face *faces = ((const FacedPyramid *)shape)->faces;
    Point corners[MAX_POLYGON];
    memcpy(corners, triangle->corners, sizeof triangle->corners);
    size_t count = 3;
    for (size_t i = 0; i < PYRAMID_FACES && count > 0; i++) {
        count = clip_polygon(corners, count, &faces[i]);
    }
    return count > 0;
}

static Face face_through(Point a, Point b, Point c, Point inside)
{
    const Point normal = point_cross(point_sub(b, a), point_sub(c, a));
    const double sign = point_dot(normal, point_sub(inside, a)) < 0 ? -1 : 1;
    return (Face){a, point_along((Point){0}, normal, sign)};
}

static bool pyramid_meets_instance(const ExactInstance *instance, const void *shape)
{
    return exact_instance_touches_pyramid(instance, ((const FacedPyramid *)shape)->pyramid);
}

bool exact_touches_pyramid(const ExactTree *tree, Pyramid pyramid)
{
    FacedPyramid faced = {.pyramid = pyramid};
    ExactQuery query = {empty_box(), pyramid_meets_triangle, pyramid_meets_instance, &faced};
    const Point *base = pyramid.base;
    box_include(&query.box, pyramid.apex);
    for (size_t i = 0; i < 4; i++) {
        box_include(&query.box, base[i]);
        faced.faces[i] = face_through(pyramid.apex, base[i], base[(i + 1) % 4], base[(i + 2) % 4]);
    }
    faced.faces[4] = face_through(base[0], base[1], base[2], pyramid.apex);
    return any_triangle(tree, &query);
}

/* A scale leaves a pyramid a pyramid. */
bool exact_instance_touches_pyramid(const ExactInstance *instance, Pyramid pyramid)
{
    pyramid.apex = placement_to_local(&instance->placement, pyramid.apex);
    for (size_t i = 0; i < 4; i++) {
        pyramid.base[i] = placement_to_local(&instance->placement, pyramid.base[i]);
    }
    return exact_touches_pyramid(instance->mesh, pyramid);
}
