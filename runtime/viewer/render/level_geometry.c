#include "viewer/render/level_geometry.h"

#include <stdlib.h>

#include "viewer/list.h"
#include "viewer/render/draw_list.h"
#include "viewer/render/solid_shapes.h"

/* A part of a prop, waiting to be merged with others of its solid and style. */
typedef struct LoosePart {
    const Prop *prop;
    const MeshPart *part;
    PartLook look;
    size_t order;
} LoosePart;

/* One of the level's collision meshes. */
typedef struct MeshSharing {
    uint32_t solid_count;
    const MeshChunk *chunks; /* an stb_ds array, once it is uploaded */
} MeshSharing;

typedef struct GeometryBuilder {
    const Level *level;
    ModelCache *cache;
    LevelLayer layer;
    LevelGeometry geometry;
    Shapes shapes;
    uint32_t *owners; /* an stb_ds array: the solid of each merged chunk */
    LoosePart *loose; /* an stb_ds array */
} GeometryBuilder;

static bool is_seen(const Solid *solid)
{
    return !(solid->tags & MCAM_TAG_CAMERA_ONLY);
}

static uint32_t unseen_colour(const Solid *solid)
{
    return (is_seen(solid) ? COLOUR_STAND_IN : COLOUR_CAMERA_ONLY) >> 8U;
}

/* Where a solid's triangles are kept: in the world, unless it moves. */
static Transform kept_pose(const Solid *solid)
{
    return solid->moves ? (Transform){.rotation = glms_quat_identity()} : solid->pose;
}

static mat4s prop_transform(const Level *level, const Prop *prop)
{
    return glms_mat4_mul(matrix_of_pose(kept_pose(&level->solids[prop->solid])), prop->transform);
}

static void place_chunk(GeometryBuilder *builder, const MeshChunk *chunk, uint32_t solid, mat4s transform)
{
    LevelGeometry *geometry = &builder->geometry;
    const Solid *owner = &builder->level->solids[solid];
    const ChunkUse use = {.transform = transform,
                          .bounds = bounds_through(transform, chunk->bounds),
                          .colour = builder->layer == LAYER_UNSEEN ? unseen_colour(owner) : owner->colour,
                          .opacity = 1,
                          .is_level = true};
    if (owner->moves) {
        arrput(geometry->moving, ((LevelChunk){chunk, use, solid}));
    } else {
        arrput(geometry->still, ((LevelChunk){chunk, use, solid}));
        geometry->bounds = bounds_joined(geometry->bounds, use.bounds);
    }
}

static void merge_from(GeometryBuilder *builder, size_t first, SurfaceStyle style, uint32_t solid)
{
    style.features |= builder->level->solids[solid].moves ? 0 : SHADER_IN_WORLD;
    gpu_mesh_add_chunks(&builder->geometry.merged, &builder->shapes, first, &style);
    while (arrlenu(builder->owners) < arrlenu(builder->geometry.merged.chunks)) {
        arrput(builder->owners, solid);
    }
}

/* A few copies of a very small mesh cost less than a call of their own. */
static bool is_instanced(uint64_t triangles, uint32_t uses)
{
    return (uses - 1) * triangles > TRIANGLES_IN_CHUNK;
}

static bool is_in_layer(const Solid *solid, LevelLayer layer)
{
    if (layer == LAYER_UNSEEN) {
        return !is_seen(solid) || solid->is_stand_in;
    }
    return is_seen(solid) && (solid->is_drawn || layer == LAYER_COLLISION);
}

/* Adds a solid's collision mesh at a pose, and gives its style. With no colours of its own it is white, to be tinted.
 */
static SurfaceStyle add_collision_mesh(Shapes *shapes, Solid solid, Transform pose, LevelLayer layer)
{
    const bool is_unseen = layer == LAYER_UNSEEN;
    solid.pose = pose;
    solid.colour = NO_TINT;
    solid.mesh.colours = is_unseen ? NULL : solid.mesh.colours;
    shapes_solid(shapes, &solid, is_unseen ? VOLUME_OPACITY : 1);
    SurfaceStyle style = is_unseen ? style_translucent() : style_plain(SIDES_CLOSED);
    style.sides = solid.mesh.closed ? SIDES_CLOSED : SIDES_BOTH;
    style.is_tinted = !solid.mesh.colours;
    return style;
}

GpuMesh solid_gpu_mesh(const Solid *solid, LevelLayer layer)
{
    Shapes shapes = {0};
    GpuMesh mesh = gpu_mesh_create();
    const SurfaceStyle style =
        add_collision_mesh(&shapes, *solid, (Transform){.rotation = glms_quat_identity()}, layer);
    gpu_mesh_add_chunks(&mesh, &shapes, 0, &style);
    gpu_mesh_fill(&mesh, &shapes, NULL, GL_STATIC_DRAW);
    shapes_free(&shapes);
    return mesh;
}

static void add_solid(GeometryBuilder *builder, uint32_t index, MeshSharing *sharing)
{
    const Solid *solid = &builder->level->solids[index];
    if (!is_instanced(solid->mesh.triangle_count, sharing->solid_count)) {
        const size_t first = arrlenu(builder->shapes.indices);
        const SurfaceStyle style = add_collision_mesh(&builder->shapes, *solid, kept_pose(solid), builder->layer);
        merge_from(builder, first, style, index);
        return;
    }
    if (!sharing->chunks) {
        arrput(builder->geometry.shared, solid_gpu_mesh(solid, builder->layer));
        sharing->chunks = arrlast(builder->geometry.shared).chunks;
    }
    for (size_t i = 0; i < arrlenu(sharing->chunks); i++) {
        place_chunk(builder, &sharing->chunks[i], index, matrix_of_pose(kept_pose(solid)));
    }
}

static void add_solids(GeometryBuilder *builder)
{
    const Level *level = builder->level;
    MeshSharing *sharing = must_allocate(level->meshes.count, sizeof *sharing);
    for (uint32_t i = 0; i < level->solid_count; i++) {
        if (solid_has_body(&level->solids[i])) {
            sharing[level->solids[i].mesh_index].solid_count++;
        }
    }
    for (uint32_t i = 0; i < level->solid_count; i++) {
        if (solid_has_body(&level->solids[i]) && is_in_layer(&level->solids[i], builder->layer)) {
            add_solid(builder, i, &sharing[level->solids[i].mesh_index]);
        }
    }
    free(sharing);
}

static uint64_t count_triangles(const ModelMesh *mesh)
{
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < mesh->parts.count; i++) {
        triangles += mesh->parts.items[i].triangle_count;
    }
    return triangles;
}

static void add_prop(GeometryBuilder *builder, const Prop *prop)
{
    CachedModel *cached = model_cache_find(builder->cache, prop->model, false);
    const ModelMesh *mesh = &prop->model->meshes.items[prop->mesh];
    if (is_instanced(count_triangles(mesh), cached->meshes[prop->mesh][0].prop_count)) {
        const MeshChunk *chunks = model_cache_mesh(builder->cache, cached, prop->mesh, false)->gpu.chunks;
        for (size_t i = 0; i < arrlenu(chunks); i++) {
            place_chunk(builder, &chunks[i], prop->solid, prop_transform(builder->level, prop));
        }
        return;
    }
    for (uint32_t i = 0; i < mesh->parts.count; i++) {
        const MeshPart *part = &mesh->parts.items[i];
        const LoosePart loose = {prop, part, model_cache_look(builder->cache, cached, part), arrlenu(builder->loose)};
        arrput(builder->loose, loose);
    }
}

static int compare_groups(const LoosePart *a, const LoosePart *b)
{
    if (a->prop->solid != b->prop->solid) {
        return a->prop->solid < b->prop->solid ? -1 : 1;
    }
    return style_compare(&a->look.style, &b->look.style);
}

static int compare_loose_parts(const void *left, const void *right)
{
    const LoosePart *a = left;
    const LoosePart *b = right;
    const int by_group = compare_groups(a, b);
    return by_group ? by_group : (a->order > b->order) - (a->order < b->order);
}

/* Blended parts stay apart, to be sorted in each view. */
static void merge_loose_parts(GeometryBuilder *builder)
{
    const size_t count = arrlenu(builder->loose);
    if (count > 0) {
        qsort(builder->loose, count, sizeof *builder->loose, compare_loose_parts);
    }
    size_t first = arrlenu(builder->shapes.indices);
    for (size_t i = 0; i < count; i++) {
        const LoosePart *loose = &builder->loose[i];
        shapes_part(&builder->shapes, loose->part, loose->look.colour, prop_transform(builder->level, loose->prop));
        if (i + 1 == count || loose->look.style.features & SHADER_BLENDED || compare_groups(loose, loose + 1) != 0) {
            merge_from(builder, first, loose->look.style, loose->prop->solid);
            first = arrlenu(builder->shapes.indices);
        }
    }
}

static void add_props(GeometryBuilder *builder)
{
    const Level *level = builder->level;
    for (uint32_t i = 0; i < level->props.count; i++) {
        const Prop *prop = &level->props.items[i];
        model_cache_find(builder->cache, prop->model, false)->meshes[prop->mesh][0].prop_count++;
    }
    for (uint32_t i = 0; i < level->props.count; i++) {
        if (is_seen(&level->solids[level->props.items[i].solid])) {
            add_prop(builder, &level->props.items[i]);
        }
    }
    merge_loose_parts(builder);
}

LevelGeometry level_geometry_create(const Level *level, ModelCache *cache, LevelLayer layer)
{
    GeometryBuilder builder = {level, cache, layer,
                               .geometry = {.merged = gpu_mesh_create(), .bounds = bounds_empty()}};
    if (!level->endless) {
        add_solids(&builder);
    }
    if (layer == LAYER_LOOKS) {
        add_props(&builder);
    }
    for (size_t i = 0; i < arrlenu(builder.owners); i++) {
        place_chunk(&builder, &builder.geometry.merged.chunks[i], builder.owners[i], glms_mat4_identity());
    }
    gpu_mesh_fill(&builder.geometry.merged, &builder.shapes, NULL, GL_STATIC_DRAW);
    shapes_free(&builder.shapes);
    arrfree(builder.owners);
    arrfree(builder.loose);
    return builder.geometry;
}

void level_geometry_destroy(LevelGeometry *geometry)
{
    gpu_mesh_destroy(&geometry->merged);
    for (size_t i = 0; i < arrlenu(geometry->shared); i++) {
        gpu_mesh_destroy(&geometry->shared[i]);
    }
    arrfree(geometry->shared);
    arrfree(geometry->still);
    arrfree(geometry->moving);
    *geometry = (LevelGeometry){0};
}
