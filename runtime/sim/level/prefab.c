/* Meshes with the same tags merge into one solid, which is quickest to sweep. One that is repeated much is held once
 * for each stretch instead, which may have a shear that no body's scale can give. A mesh tagged ignore_camera is
 * a solid of its own, so that it fades alone. */
#include "sim/level/prefab.h"

#include <cglm/struct/mat3.h>
#include <cglm/struct/mat4.h>
#include <inttypes.h>
#include <stdlib.h>

#include "sim/level/node_markers.h"
#include "sim/level/topology.h"
#include "sim/model/reader.h"

/* A mesh is shared from this many uses, or when its copies would come to this many triangles. */
#define SHARED_USES 64U
#define SHARED_TRIANGLES 100000U

/* Scales that are within about one part in this many count as the same, since a turned matrix rounds them. */
#define SCALE_STEPS 16384.0F

/* One node that collides. */
typedef struct Collidable {
    uint32_t node;
    uint32_t shape; /* its mesh * COLLIDER_COUNT + its collider */
    int32_t stretch_key[6];
    bool is_mirrored;
    bool is_flat; /* so that it has no rotation to take out */
} Collidable;

typedef struct PrefabBuilder {
    Prefab *prefab;
    Level *level;
    const LevelModel *file;
    float scale;
    bool keeps_colours;
    LevelMesh *shapes;  /* by Collidable.shape, made when first needed */
    uint32_t *solid_of; /* for each node, the solid that carries its prop and, unless it is shared, its triangles */
    bool *is_shared;    /* for each node */
    Fault *fault;
} PrefabBuilder;

static mat4s matrix_of(const PrefabBuilder *builder, uint32_t node)
{
    mat4s matrix = builder->file->model->nodes.items[node].world;
    for (size_t column = 0; column < 4; column++) {
        matrix.col[column] =
            glms_vec4(glms_vec3_scale(glms_vec3(matrix.col[column]), builder->scale), matrix.col[column].w);
    }
    return matrix;
}

/* The order of these sums is fixed, so that a take meets the very same triangles on every replay. */
static mcam_vec3 transformed(const mat4s *matrix, mcam_vec3 point)
{
    vec3s result;
    for (size_t row = 0; row < 3; row++) {
        result.raw[row] = matrix->raw[0][row] * point.x + matrix->raw[1][row] * point.y +
                          matrix->raw[2][row] * point.z + matrix->raw[3][row];
    }
    return vec3_to_public(result);
}

/* `to` has the room. */
static void append_mesh(LevelMesh *to, const LevelMesh *from, mat4s matrix)
{
    const bool is_mirrored = glms_mat3_det(glms_mat4_pick3(matrix)) < 0;
    uint32_t *indices = to->indices + 3 * (size_t)to->triangle_count;
    for (size_t i = 0; i < 3 * (size_t)from->triangle_count; i++) {
        indices[i] = to->vertex_count + from->indices[is_mirrored ? i + 2 - 2 * (i % 3) : i];
    }
    for (uint32_t i = 0; to->colours && i < from->triangle_count; i++) {
        to->colours[to->triangle_count + i] = from->colours ? from->colours[i] : SOLID_COLOUR;
    }
    to->triangle_count += from->triangle_count;
    for (uint32_t i = 0; i < from->vertex_count; i++) {
        to->vertices[to->vertex_count++] = transformed(&matrix, from->vertices[i]);
    }
}

/* White is no colour, since it only multiplies a texture. */
static uint32_t colour_of(const Material *material)
{
    const uint32_t colour = (uint32_t)srgb_byte_of_linear(material->colour.x) << 16U |
                            (uint32_t)srgb_byte_of_linear(material->colour.y) << 8U |
                            srgb_byte_of_linear(material->colour.z);
    return colour == NO_TINT ? SOLID_COLOUR : colour;
}

static bool has_colours(const Model *model)
{
    bool found = false;
    for (uint32_t i = 0; !found && i < model->materials.count; i++) {
        found = colour_of(&model->materials.items[i]) != SOLID_COLOUR;
    }
    return found;
}

static LevelMesh make_room(const PrefabBuilder *builder, size_t vertices, size_t triangles)
{
    LevelMesh mesh = mesh_with_room(vertices, triangles);
    mesh.colours = builder->keeps_colours ? must_allocate(triangles, sizeof *mesh.colours) : NULL;
    return mesh;
}

static LevelMesh join_parts(const PrefabBuilder *builder, const ModelMesh *mesh)
{
    size_t vertices = 0;
    size_t triangles = 0;
    for (uint32_t i = 0; i < mesh->parts.count; i++) {
        vertices += mesh->parts.items[i].vertex_count;
        triangles += mesh->parts.items[i].triangle_count;
    }
    LevelMesh joined = make_room(builder, vertices, triangles);
    for (uint32_t index = 0; index < mesh->parts.count; index++) {
        const MeshPart *part = &mesh->parts.items[index];
        for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
            joined.indices[3 * (size_t)joined.triangle_count + i] = joined.vertex_count + part->indices[i];
        }
        const Material *materials = builder->file->model->materials.items;
        const uint32_t colour = part->material != MODEL_NONE ? colour_of(&materials[part->material]) : SOLID_COLOUR;
        for (uint32_t i = 0; joined.colours && i < part->triangle_count; i++) {
            joined.colours[joined.triangle_count + i] = colour;
        }
        joined.triangle_count += part->triangle_count;
        for (uint32_t i = 0; part->triangle_count > 0 && i < part->vertex_count; i++) {
            joined.vertices[joined.vertex_count++] = vec3_to_public(part->positions[i]);
        }
    }
    return joined;
}

static uint32_t shape_index(const PrefabBuilder *builder, uint32_t node)
{
    return (uint32_t)builder->file->model->nodes.items[node].mesh * COLLIDER_COUNT +
           builder->file->roles[node].collider;
}

static const LevelMesh *shape_of(const PrefabBuilder *builder, uint32_t node)
{
    const Model *model = builder->file->model;
    const ModelMesh *mesh = &model->meshes.items[model->nodes.items[node].mesh];
    const Collider collider = builder->file->roles[node].collider;
    LevelMesh *shape = &builder->shapes[shape_index(builder, node)];
    if (!shape->vertices) {
        *shape = collider == COLLIDER_TRIANGLES ? join_parts(builder, mesh)
                                                : topology_hull(mesh, collider == COLLIDER_HULLS);
    }
    return shape;
}

/* Splits a matrix into a rigid pose and the scale, shear and mirroring that come before it. */
static Transform split_matrix(mat4s matrix, mat4s *stretch)
{
    const vec3s x = glms_vec3_normalize(glms_vec3(matrix.col[0]));
    const vec3s y = glms_vec3_normalize(vec3_on_plane(glms_vec3(matrix.col[1]), x));
    const mat3s rotation = {.col = {x, y, glms_vec3_cross(x, y)}};
    mat3s linear = glms_mat3_mul(glms_mat3_transpose(rotation), glms_mat4_pick3(matrix));
    *stretch = glms_mat4_identity();
    glm_mat4_ins3(linear.raw, stretch->raw);
    return (Transform){glms_vec3(matrix.col[3]), glms_quat_normalize(glms_mat3_quat(rotation))};
}

static Collidable describe(const PrefabBuilder *builder, uint32_t node)
{
    Collidable result = {.node = node, .shape = shape_index(builder, node)};
    mat4s stretch;
    split_matrix(matrix_of(builder, node), &stretch);
    result.is_mirrored = stretch.raw[2][2] < 0;
    size_t count = 0;
    for (size_t column = 0; column < 3; column++) {
        const float length = fabsf(stretch.raw[column][column]);
        result.is_flat =
            result.is_flat || !isnormal(length) || length < 0.01F * glms_vec3_norm(glms_vec3(stretch.col[column]));
        for (size_t row = 0; row <= column && !result.is_flat; row++) {
            const float measure = row == column ? logf(length) : stretch.raw[column][row] / length;
            result.stretch_key[count++] = (int32_t)lroundf(measure * SCALE_STEPS);
        }
    }
    return result;
}

static int compare_forms(const Collidable *a, const Collidable *b)
{
    if (a->shape != b->shape) {
        return a->shape < b->shape ? -1 : 1;
    }
    for (size_t i = 0; i < COUNT_OF(a->stretch_key); i++) {
        if (a->stretch_key[i] != b->stretch_key[i]) {
            return a->stretch_key[i] < b->stretch_key[i] ? -1 : 1;
        }
    }
    return a->is_mirrored - b->is_mirrored;
}

static int compare_collidables(const void *first, const void *second)
{
    const Collidable *a = first;
    const Collidable *b = second;
    const int order = compare_forms(a, b);
    return order != 0 ? order : (a->node > b->node) - (a->node < b->node);
}

static bool hold_mesh(const PrefabBuilder *builder, Solid *solid, LevelMesh mesh)
{
    return level_hold_mesh(builder->level, solid, mesh) ||
           fault_at(builder->fault, builder->file->path, 0, "it is over the limit of 20 million triangles");
}

static bool fades_alone(const NodeRole *role)
{
    return role->kind == NODE_MESH && role->collider && role->tags & MCAM_TAG_IGNORE_CAMERA;
}

static bool add_instances(const PrefabBuilder *builder, const Collidable *uses, uint32_t count)
{
    const LevelMesh *shape = shape_of(builder, uses->node);
    LevelMesh mesh = make_room(builder, shape->vertex_count, shape->triangle_count);
    mat4s stretch;
    split_matrix(matrix_of(builder, uses->node), &stretch);
    append_mesh(&mesh, shape, stretch);
    Solid solid = {0};
    if (!hold_mesh(builder, &solid, mesh)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        solid.rest = split_matrix(matrix_of(builder, uses[i].node), &stretch);
        solid.tags = builder->file->roles[uses[i].node].tags;
        solid.is_stand_in = builder->file->roles[uses[i].node].kind == NODE_STAND_IN;
        if (fades_alone(&builder->file->roles[uses[i].node])) {
            builder->solid_of[uses[i].node] = builder->prefab->solids.count;
        }
        *MUST_PUSH(&builder->prefab->solids) = solid;
        builder->is_shared[uses[i].node] = true;
    }
    return true;
}

static bool add_shared_solids(const PrefabBuilder *builder)
{
    const uint32_t node_count = builder->file->model->nodes.count;
    Collidable *uses = must_allocate(node_count, sizeof *uses);
    uint32_t count = 0;
    for (uint32_t i = 0; i < node_count; i++) {
        if (builder->file->roles[i].collider) {
            uses[count] = describe(builder, i);
            count += !uses[count].is_flat;
        }
    }
    qsort(uses, count, sizeof *uses, compare_collidables);
    bool is_added = true;
    for (uint32_t first = 0, end = 0; is_added && first < count; first = end) {
        while (end < count && compare_forms(&uses[first], &uses[end]) == 0) {
            end++;
        }
        const uint64_t copied = (uint64_t)(end - first - 1) * shape_of(builder, uses[first].node)->triangle_count;
        if (end - first >= SHARED_USES || copied >= SHARED_TRIANGLES) {
            is_added = add_instances(builder, uses + first, end - first);
        }
    }
    free(uses);
    return is_added;
}

static bool is_merged(const PrefabBuilder *builder, uint32_t node)
{
    return builder->file->roles[node].collider && !builder->is_shared[node];
}

/* The merged solids are the prefab's first `count`. Sizes are added up first, so that too large a level is refused
 * before its memory is taken. */
static bool merge_meshes(const PrefabBuilder *builder, uint32_t count)
{
    const uint32_t node_count = builder->file->model->nodes.count;
    Solid *solids = builder->prefab->solids.items;
    uint64_t vertices = 0;
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < node_count; i++) {
        if (is_merged(builder, i)) {
            const LevelMesh *shape = shape_of(builder, i);
            solids[builder->solid_of[i]].mesh.vertex_count += shape->vertex_count;
            solids[builder->solid_of[i]].mesh.triangle_count += shape->triangle_count;
            vertices += shape->vertex_count;
            triangles += shape->triangle_count;
        }
    }
    if (triangles > MESH_MAX_TRIANGLES || vertices > 3 * (uint64_t)MESH_MAX_TRIANGLES) {
        return fault_at(builder->fault, builder->file->path, 0, "it is over the limit of 20 million triangles");
    }
    for (uint32_t i = 0; i < count; i++) {
        solids[i].mesh = make_room(builder, solids[i].mesh.vertex_count, solids[i].mesh.triangle_count);
    }
    for (uint32_t i = 0; i < node_count; i++) {
        if (is_merged(builder, i)) {
            append_mesh(&solids[builder->solid_of[i]].mesh, shape_of(builder, i), matrix_of(builder, i));
        }
    }
    bool is_held = true;
    for (uint32_t i = 0; i < count; i++) {
        is_held = hold_mesh(builder, &solids[i], solids[i].mesh) && is_held;
    }
    return is_held;
}

static bool check_reach(const PrefabBuilder *builder, uint32_t node)
{
    const Model *model = builder->file->model;
    const Bounds bounds = model->meshes.items[model->nodes.items[node].mesh].bounds;
    const mat4s matrix = matrix_of(builder, node);
    for (unsigned corner = 0; corner < 8; corner++) {
        const vec3s point = glms_mat4_mulv3(matrix, bounds_corner(bounds, corner), 1);
        if (!vec3_is_finite(point) || glms_vec3_max(glms_vec3_abs(point)) > WORLD_REACH) {
            return fault_at(builder->fault, builder->file->path, 0,
                            "the mesh '%s' reaches more than 1,000 km from the origin; try a smaller --scale",
                            builder->file->roles[node].name);
        }
    }
    return true;
}

static uint32_t add_empty_solid(Prefab *prefab, mcam_tags tags, bool is_stand_in)
{
    *MUST_PUSH(&prefab->solids) =
        (Solid){.tags = tags, .is_stand_in = is_stand_in, .rest.rotation = glms_quat_identity()};
    return prefab->solids.count - 1;
}

/* `known` gives the solid of each set of tags so far. */
static uint32_t solid_with_tags(Prefab *prefab, json_t *known, mcam_tags tags, bool is_stand_in)
{
    char key[24];
    snprintf(key, sizeof key, "%" PRIx64 " %d", tags, is_stand_in);
    if (!json_object_get(known, key)) {
        json_object_set_new(known, key, json_integer(add_empty_solid(prefab, tags, is_stand_in)));
    }
    return (uint32_t)json_integer_value(json_object_get(known, key));
}

/* Makes a solid for each set of tags that meshes have, and another for the stand-ins that do. */
static bool add_merged_solids(const PrefabBuilder *builder)
{
    Prefab *prefab = builder->prefab;
    const Model *model = builder->file->model;
    json_t *known = json_object();
    solid_with_tags(prefab, known, 0, false);
    bool is_in_reach = true;
    for (uint32_t i = 0; is_in_reach && i < model->nodes.count; i++) {
        const NodeRole *role = &builder->file->roles[i];
        prefab->has_markers = prefab->has_markers || is_marker(role->kind);
        if (role->kind == NODE_MESH || role->kind == NODE_STAND_IN) {
            is_in_reach = check_reach(builder, i);
            builder->solid_of[i] = fades_alone(role)
                                       ? add_empty_solid(prefab, role->tags, false)
                                       : solid_with_tags(prefab, known, role->tags, role->kind == NODE_STAND_IN);
        }
    }
    json_decref(known);
    return is_in_reach;
}

static void add_props(const PrefabBuilder *builder)
{
    const Model *model = builder->file->model;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const NodeRole *role = &builder->file->roles[i];
        if (role->kind != NODE_MESH || role->tags & MCAM_TAG_CAMERA_ONLY) {
            continue;
        }
        Prop prop = {model, (uint32_t)model->nodes.items[i].mesh, builder->solid_of[i], matrix_of(builder, i)};
        if (fades_alone(role) && builder->is_shared[i]) {
            split_matrix(prop.transform, &prop.transform); /* its solid has the rest */
        }
        *MUST_PUSH(&builder->prefab->props) = prop;
    }
}

bool prefab_build(Prefab *prefab, Level *level, const LevelModel *file, float scale, Fault *fault)
{
    *prefab = (Prefab){0};
    const size_t shape_count = (size_t)file->model->meshes.count * COLLIDER_COUNT;
    const PrefabBuilder builder = {.prefab = prefab,
                                   .level = level,
                                   .file = file,
                                   .scale = scale,
                                   .keeps_colours = level->source.wants_looks && has_colours(file->model),
                                   .shapes = must_allocate(shape_count, sizeof(LevelMesh)),
                                   .solid_of = must_allocate(file->model->nodes.count, sizeof(uint32_t)),
                                   .is_shared = must_allocate(file->model->nodes.count, sizeof(bool)),
                                   .fault = fault};
    const uint64_t held_before = level->triangle_count;
    bool is_built = add_merged_solids(&builder);
    const uint32_t merged_count = prefab->solids.count;
    is_built = is_built && add_shared_solids(&builder) && merge_meshes(&builder, merged_count);
    if (is_built) {
        add_props(&builder);
    }
    for (size_t i = 0; i < shape_count; i++) {
        mesh_free(&builder.shapes[i]);
    }
    free(builder.shapes);
    free(builder.solid_of);
    free(builder.is_shared);
    /* A file of markers alone is of use only in a Lua level. */
    const bool is_empty = level->triangle_count == held_before && !(prefab->has_markers && level->data);
    return is_built && (!is_empty || fault_at(fault, file->path, 0, "the level has no triangles"));
}

void prefab_free(Prefab *prefab)
{
    ARRAY_FREE(&must_allocator, &prefab->solids);
    ARRAY_FREE(&must_allocator, &prefab->props);
}
