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
    const Solid *copy; /* when set, this is no triangle: its corners span a solid whose mesh has a tree of its own */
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

typedef struct ExactTree {
    ExactTriangle *triangles;
    ExactNode *nodes;
    size_t triangle_count, triangle_capacity, node_count, node_capacity;
} ExactTree;

struct Scenery {
    ExactTree world;   /* all that stands still */
    ExactTree *meshes; /* for each of the level's meshes; empty unless it moves or is repeated */
    uint32_t mesh_count;
    ARRAY(const Solid *) movers;
};

static const Transform identity = {.rotation = {{0, 0, 0, 1}}};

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

static Point to_world(Transform pose, Point local)
{
    return point_along(rotate(pose.rotation, 1, local), point_from(pose.position), 1);
}

static Point to_local(Transform pose, Point world)
{
    return rotate(pose.rotation, -1, point_sub(world, point_from(pose.position)));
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

static void add_triangles(ExactTree *tree, const LevelMesh *mesh, Transform pose)
{
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        ExactTriangle *triangle = add_triangle(tree);
        triangle->copy = NULL;
        for (size_t corner = 0; corner < 3; corner++) {
            const mcam_vec3 local = mesh->vertices[mesh->indices[3 * i + corner]];
            triangle->corners[corner] = to_world(pose, point_from(vec3_from_public(local)));
        }
    }
}

static const ExactTree *tree_of_mesh(Scenery *scenery, const Solid *solid)
{
    ExactTree *tree = &scenery->meshes[solid->mesh_index];
    if (tree->triangle_count == 0) {
        add_triangles(tree, &solid->mesh, identity);
        build_nodes(tree, 0, tree->triangle_count, 0);
    }
    return tree;
}

static void add_copy(Scenery *scenery, const Solid *solid)
{
    const ExactBox own = tree_of_mesh(scenery, solid)->nodes[0].box;
    ExactBox box = empty_box();
    for (unsigned i = 0; i < 8; i++) {
        const Point corner = {i & 1U ? own.high.x : own.low.x, i & 2U ? own.high.y : own.low.y,
                              i & 4U ? own.high.z : own.low.z};
        box_include(&box, to_world(solid->pose, corner));
    }
    *add_triangle(&scenery->world) = (ExactTriangle){{box.low, box.high, box.low}, solid};
}

/* False for what the camera may pass through or cannot see. */
static bool solid_blocks_view(const Solid *solid)
{
    return solid_has_body(solid) &&
           (solid->tags & (MCAM_TAG_IGNORE_CAMERA | MCAM_TAG_CAMERA_ONLY | MCAM_TAG_PAWN)) == 0;
}

Scenery *scenery_create(const Level *level)
{
    Scenery *scenery = must_allocate(1, sizeof *scenery);
    scenery->mesh_count = level->meshes.count;
    scenery->meshes = must_allocate(scenery->mesh_count, sizeof *scenery->meshes);
    uint32_t *uses = must_allocate(scenery->mesh_count, sizeof *uses);
    for (uint32_t i = 0; i < level->solid_count; i++) {
        uses[level->solids[i].mesh_index]++;
    }
    for (uint32_t i = 0; i < level->solid_count; i++) {
        const Solid *solid = &level->solids[i];
        if (!solid_blocks_view(solid)) {
            continue;
        }
        if (solid->moves || level->endless) {
            tree_of_mesh(scenery, solid);
            *MUST_PUSH(&scenery->movers) = solid;
        } else if (uses[solid->mesh_index] > 1) {
            add_copy(scenery, solid);
        } else {
            add_triangles(&scenery->world, &solid->mesh, solid->pose);
        }
    }
    if (scenery->world.triangle_count > 0) {
        build_nodes(&scenery->world, 0, scenery->world.triangle_count, 0);
    }
    free(uses);
    return scenery;
}

static void free_tree(ExactTree *tree)
{
    free(tree->triangles);
    free(tree->nodes);
}

void scenery_destroy(Scenery *scenery)
{
    if (!scenery) {
        return;
    }
    for (size_t i = 0; i < scenery->mesh_count; i++) {
        free_tree(&scenery->meshes[i]);
    }
    free_tree(&scenery->world);
    ARRAY_FREE(&must_allocator, &scenery->movers);
    free(scenery->meshes);
    free(scenery);
}

/* Each tests one triangle, or the mesh of one solid where that stands, against a shape. */
typedef bool TriangleTest(const ExactTriangle *triangle, const void *shape);
typedef bool SolidTest(const Scenery *scenery, const Solid *solid, const void *shape);

typedef struct ExactQuery {
    const Scenery *scenery;
    ExactBox box;
    TriangleTest *meets_triangle;
    SolidTest *meets_solid;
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
            if (triangle->copy ? query->meets_solid(query->scenery, triangle->copy, query->shape)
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

static SolidTest segment_meets_solid;

static bool tree_blocks(const Scenery *scenery, const ExactTree *tree, Point from, Point to)
{
    const Point ends[2] = {from, to};
    ExactQuery query = {scenery, empty_box(), segment_meets_triangle, segment_meets_solid, ends};
    box_include(&query.box, from);
    box_include(&query.box, to);
    return any_triangle(tree, &query);
}

static bool segment_meets_solid(const Scenery *scenery, const Solid *solid, const void *shape)
{
    const Point *ends = shape;
    return tree_blocks(scenery, &scenery->meshes[solid->mesh_index], to_local(solid->pose, ends[0]),
                       to_local(solid->pose, ends[1]));
}

bool scenery_blocks_step(const Scenery *scenery, Point from, Point to, const Transform *poses_before)
{
    for (size_t i = 0; i < scenery->movers.count; i++) {
        const Solid *solid = scenery->movers.items[i];
        if (tree_blocks(scenery, &scenery->meshes[solid->mesh_index],
                        to_local(poses_before ? poses_before[i] : solid->pose, from), to_local(solid->pose, to))) {
            return true;
        }
    }
    return tree_blocks(scenery, &scenery->world, from, to);
}

bool scenery_blocks_line(const Scenery *scenery, Point from, Point to)
{
    return scenery_blocks_step(scenery, from, to, NULL);
}

Transform *scenery_note_poses(const Scenery *scenery, Transform *poses)
{
    poses = must_resize(poses, scenery->movers.count, sizeof *poses);
    for (size_t i = 0; i < scenery->movers.count; i++) {
        poses[i] = scenery->movers.items[i]->pose;
    }
    return poses;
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

static SolidTest pyramid_meets_solid;

static bool tree_touches(const Scenery *scenery, const ExactTree *tree, Pyramid pyramid)
{
    FacedPyramid faced = {.pyramid = pyramid};
    ExactQuery query = {scenery, empty_box(), pyramid_meets_triangle, pyramid_meets_solid, &faced};
    const Point *base = pyramid.base;
    box_include(&query.box, pyramid.apex);
    for (size_t i = 0; i < 4; i++) {
        box_include(&query.box, base[i]);
        faced.faces[i] = face_through(pyramid.apex, base[i], base[(i + 1) % 4], base[(i + 2) % 4]);
    }
    faced.faces[4] = face_through(base[0], base[1], base[2], pyramid.apex);
    return any_triangle(tree, &query);
}

static bool solid_touches(const Scenery *scenery, const Solid *solid, Pyramid pyramid)
{
    pyramid.apex = to_local(solid->pose, pyramid.apex);
    for (size_t i = 0; i < 4; i++) {
        pyramid.base[i] = to_local(solid->pose, pyramid.base[i]);
    }
    return tree_touches(scenery, &scenery->meshes[solid->mesh_index], pyramid);
}

static bool pyramid_meets_solid(const Scenery *scenery, const Solid *solid, const void *shape)
{
    return solid_touches(scenery, solid, ((const FacedPyramid *)shape)->pyramid);
}

bool scenery_touches_pyramid(const Scenery *scenery, const Pyramid *pyramid)
{
    for (size_t i = 0; i < scenery->movers.count; i++) {
        if (solid_touches(scenery, scenery->movers.items[i], *pyramid)) {
            return true;
        }
    }
    return tree_touches(scenery, &scenery->world, *pyramid);
}
