#include "viewer/render/level_geometry.h"

#include <stdlib.h>

#include "viewer/list.h"
#include "viewer/render/solid_shapes.h"

/* A part of a prop, waiting to be merged with others of its solid and style. */
typedef struct LoosePart {
    const Prop *prop;
    const MeshPart *part;
    PartLook look;
    size_t order;
} LoosePart;

typedef struct GeometryBuilder {
    const Level *level;
    ModelCache *cache;
    LevelGeometry geometry;
    Shapes shapes;
    uint32_t *owners; /* an stb_ds array: the solid of each merged chunk */
    LoosePart *loose; /* an stb_ds array */
} GeometryBuilder;

static bool is_seen(const Solid *solid)
{
    return !(solid->tags & MCAM_TAG_CAMERA_ONLY);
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
                          .colour = owner->colour,
                          .opacity = 1,
                          .is_level = true};
    if (owner->moves) {
        arrput(geometry->moving, ((LevelChunk){chunk, use, solid}));
    } else {
        arrput(geometry->still, ((LevelChunk){chunk, use, solid}));
        geometry->bounds = bounds_joined(geometry->bounds, use.bounds);
    }
}

static void merge_from(GeometryBuilder *builder, size_t first, const SurfaceStyle *style, uint32_t solid)
{
    gpu_mesh_add_chunks(&builder->geometry.merged, &builder->shapes, first, style);
    while (arrlenu(builder->owners) < arrlenu(builder->geometry.merged.chunks)) {
        arrput(builder->owners, solid);
    }
}

static void add_solids(GeometryBuilder *builder, bool shows_collision)
{
    for (uint32_t i = 0; i < builder->level->solid_count; i++) {
        Solid solid = builder->level->solids[i];
        if (is_seen(&solid) && (solid.is_drawn || shows_collision)) {
            const size_t first = arrlenu(builder->shapes.indices);
            const SurfaceStyle style = style_plain(solid.mesh.closed ? SIDES_CLOSED : SIDES_BOTH);
            solid.pose = kept_pose(&solid);
            shapes_solid(&builder->shapes, &solid, 1);
            merge_from(builder, first, &style, i);
        }
    }
}

/* A few copies of a very small mesh cost less than a call of their own. */
static bool is_instanced(const ModelMesh *mesh, uint32_t prop_count)
{
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < mesh->parts.count; i++) {
        triangles += mesh->parts.items[i].triangle_count;
    }
    return (prop_count - 1) * triangles > TRIANGLES_IN_CHUNK;
}

static void add_prop(GeometryBuilder *builder, const Prop *prop)
{
    CachedModel *cached = model_cache_find(builder->cache, prop->model, false);
    const ModelMesh *mesh = &prop->model->meshes.items[prop->mesh];
    if (is_instanced(mesh, cached->meshes[prop->mesh][0].prop_count)) {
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
            merge_from(builder, first, &loose->look.style, loose->prop->solid);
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

LevelGeometry level_geometry_create(const Level *level, ModelCache *cache, bool shows_collision)
{
    GeometryBuilder builder = {level, cache, .geometry = {.merged = gpu_mesh_create(), .bounds = bounds_empty()}};
    if (!level->endless) {
        add_solids(&builder, shows_collision);
    }
    if (!shows_collision) {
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
    arrfree(geometry->still);
    arrfree(geometry->moving);
    *geometry = (LevelGeometry){0};
}
