#include "collide/mesh.h"

#include <string.h>

enum {
    LEAF_SIZE = 8,
    LEAF_LIMIT = 12 /* a node for fewer triangles than this would take a mesh past 60 bytes for each */
};

static uint32_t vertex_index(const mcam_mesh_def *def, uint32_t triangle, uint32_t corner)
{
    const uint32_t place = triangle * 3 + corner;
    return def->indices ? def->indices[place] : place;
}

static mcam_status bound_triangle(const mcam_mesh_def *def, const Space *space, uint32_t triangle, Box *box,
                                  Error *error)
{
    Box sum = box_empty();
    for (uint32_t corner = 0; corner < 3; corner++) {
        const uint32_t index = vertex_index(def, triangle, corner);
        if (index >= def->vertex_count) {
            return error_set(error, MCAM_ERROR_ARGUMENT, "triangle %u uses vertex %u, but there are only %u vertices",
                             triangle, index, def->vertex_count);
        }
        const vec3s v = space_vector_in(space, def->vertices[index]);
        if (!is_in_range(v)) {
            const bool finite = vec3_is_finite(vec3_from_public(def->vertices[index]));
            return error_set(error, MCAM_ERROR_ARGUMENT, "triangle %u uses vertex %u, which is %s", triangle, index,
                             finite ? "over a million kilometres from the origin" : "not finite");
        }
        box_include(&sum, &(Box){{v.x, v.y, v.z, 0}, {v.x, v.y, v.z, 0}});
    }
    *box = sum;
    return MCAM_OK;
}

/* Fills in `order`, the triangles as the leaves hold them, and `nodes`. */
static mcam_status build_tree(const Allocator *allocator, const mcam_mesh_def *def, const Space *space, uint32_t *order,
                              NodeArray *nodes, Error *error)
{
    Box *boxes = memory_resize(allocator, NULL, def->triangle_count * sizeof *boxes);
    if (!boxes) {
        return error_no_memory(error);
    }
    mcam_status status = MCAM_OK;
    for (uint32_t triangle = 0; triangle < def->triangle_count && status == MCAM_OK; triangle++) {
        order[triangle] = triangle;
        status = bound_triangle(def, space, triangle, &boxes[triangle], error);
    }
    const BvhItems items = {boxes, order, def->triangle_count, LEAF_SIZE, LEAF_LIMIT};
    if (status == MCAM_OK && !bvh_build(allocator, &items, nodes)) {
        status = error_no_memory(error);
    }
    memory_free(allocator, boxes);
    return status;
}

static void write_leaf(const mcam_mesh_def *def, const Space *space, const uint32_t *order, Child leaf, float *corners)
{
    const size_t count = leaf_count(leaf);
    float *rows = corners + (size_t)leaf_first(leaf) * 9;
    for (size_t lane = 0; lane < count; lane++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            const uint32_t index = vertex_index(def, order[leaf_first(leaf) + lane], corner);
            const vec3s v = space_vector_in(space, def->vertices[index]);
            for (size_t axis = 0; axis < 3; axis++) {
                rows[((size_t)corner * 3 + axis) * count + lane] = v.raw[axis];
            }
        }
    }
}

static Mesh *pack_mesh(const Allocator *allocator, const mcam_mesh_def *def, const Space *space, const uint32_t *order,
                       const NodeArray *tree)
{
    /* Rows are read eight numbers at a time, so the last needs room after it. */
    const size_t corner_bytes = ((size_t)def->triangle_count * 9 + LEAF_SIZE) * sizeof(float);
    const size_t node_bytes = tree->count * sizeof(Node);
    const size_t number_bytes = def->triangle_count * sizeof *order;
    Mesh *mesh = memory_allocate(allocator, sizeof *mesh + CACHE_LINE + node_bytes + corner_bytes + number_bytes);
    if (!mesh) {
        return NULL;
    }
    char *after = (char *)(mesh + 1);
    Node *nodes = (Node *)(after + (CACHE_LINE - (uintptr_t)after % CACHE_LINE));
    float *corners = (float *)(nodes + tree->count);
    for (uint32_t index = 0; index < tree->count; index++) {
        nodes[index] = tree->items[index];
        for (uint32_t slot = 0; slot < NODE_WIDTH; slot++) {
            if (child_is_leaf(nodes[index].children[slot])) {
                write_leaf(def, space, order, nodes[index].children[slot], corners);
            }
        }
    }
    *mesh = (Mesh){.nodes = nodes,
                   .corners = corners,
                   .numbers = memcpy((char *)corners + corner_bytes, order, number_bytes),
                   .triangle_count = def->triangle_count,
                   .node_count = tree->count,
                   .box = def->triangle_count > 0 ? node_bounds(nodes) : (Box){{0}, {0}},
                   .ref_count = 1};
    return mesh;
}

mcam_status mesh_create(const Allocator *allocator, const mcam_mesh_def *def, const Space *space, Mesh **result,
                        Error *error)
{
    if (def->triangle_count > MESH_MAX_TRIANGLES) {
        return error_set(error, MCAM_ERROR_LIMIT, "a mesh may have %d triangles, and this one has %u",
                         MESH_MAX_TRIANGLES, def->triangle_count);
    }
    uint32_t *order = memory_allocate(allocator, def->triangle_count * sizeof *order);
    if (!order) {
        return error_no_memory(error);
    }
    NodeArray tree = {0};
    mcam_status status = build_tree(allocator, def, space, order, &tree, error);
    if (status == MCAM_OK) {
        *result = pack_mesh(allocator, def, space, order, &tree);
        status = *result ? MCAM_OK : error_no_memory(error);
    }
    ARRAY_FREE(allocator, &tree);
    memory_free(allocator, order);
    return status;
}

void mesh_read_triangles(const Mesh *mesh, mcam_vec3 *vertices)
{
    for (size_t slot = 0; slot < (size_t)mesh->node_count * NODE_WIDTH; slot++) {
        const Child child = mesh->nodes[slot / NODE_WIDTH].children[slot % NODE_WIDTH];
        for (uint32_t lane = 0; child_is_leaf(child) && lane < leaf_count(child); lane++) {
            mcam_vec3 *triangle = vertices + (size_t)mesh->numbers[leaf_first(child) + lane] * 3;
            for (uint32_t corner = 0; corner < 3; corner++) {
                triangle[corner] = vec3_to_public(mesh_corner(mesh, child, lane, corner));
            }
        }
    }
}

void mesh_release(const Allocator *allocator, Mesh *mesh)
{
    if (mesh && --mesh->ref_count == 0) {
        memory_free(allocator, mesh);
    }
}
