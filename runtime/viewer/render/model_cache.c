#include "viewer/render/model_cache.h"

#include <stdlib.h>

#include "viewer/list.h"

/* The alpha from which a blend counts as opaque. Artists often mark hair, leaves or a whole character as one. */
static const float OPAQUE_ALPHA = 0.9F;
static const Material NO_MATERIAL = {.colour = {{1, 1, 1, 1}},
                                     .colour_texture.image = MODEL_NONE,
                                     .emission_texture.image = MODEL_NONE,
                                     .is_double_sided = true};

void model_cache_clear(ModelCache *cache)
{
    for (size_t i = 0; i < arrlenu(cache->models); i++) {
        CachedModel *cached = cache->models[i];
        for (uint32_t j = 0; j < 2 * cached->mesh_count; j++) {
            CachedMesh *mesh = &cached->meshes[j / 2][j % 2];
            if (mesh->gpu.layout) {
                gpu_mesh_destroy(&mesh->gpu);
                arrfree(mesh->joint_bounds);
            }
        }
        free(cached->meshes);
        free(cached->images);
        free(cached);
    }
    arrfree(cache->models);
}

static bool has_art(const Model *model)
{
    bool found = false;
    for (uint32_t i = 0; i < model->materials.count; i++) {
        const Material *material = &model->materials.items[i];
        found |= material->colour_texture.image != MODEL_NONE || material->emission_texture.image != MODEL_NONE;
    }
    for (uint32_t i = 0; i < model->meshes.count; i++) {
        for (uint32_t j = 0; j < model->meshes.items[i].parts.count; j++) {
            found |= model->meshes.items[i].parts.items[j].colours != NULL;
        }
    }
    return found;
}

CachedModel *model_cache_find(ModelCache *cache, const Model *model, bool is_character)
{
    for (size_t i = arrlenu(cache->models); i-- > 0;) {
        if (cache->models[i]->model == model && cache->models[i]->is_character == is_character) {
            return cache->models[i];
        }
    }
    CachedModel *cached = must_allocate(1, sizeof *cached);
    *cached = (CachedModel){.model = model,
                            .is_character = is_character,
                            .is_blockout = !is_character && !has_art(model),
                            .mesh_count = model->meshes.count,
                            .meshes = must_allocate(model->meshes.count, sizeof *cached->meshes),
                            .images = must_allocate(model->images.count, sizeof *cached->images)};
    arrput(cache->models, cached);
    return cached;
}

static SampledTexture load_map(ModelCache *cache, CachedModel *cached, const MeshPart *part, ModelTexture texture)
{
    if (texture.image == MODEL_NONE || !part->uvs) {
        return (SampledTexture){0};
    }
    CachedImage *image = &cached->images[texture.image];
    if (!image->is_tried) {
        *image = (CachedImage){textures_load(&cache->textures, &cached->model->images.items[texture.image]), true};
    }
    return (SampledTexture){image->texture, image->texture ? textures_sampler(&cache->textures, texture) : 0};
}

static vec3s to_srgb(vec3s linear)
{
    const vec3s held = glms_vec3_maxv(linear, glms_vec3_zero());
    return vec3_make(powf(held.x, 1 / 2.2F), powf(held.y, 1 / 2.2F), powf(held.z, 1 / 2.2F));
}

/* A surface whose emission texture is lost does not glow, since most of that is usually black. */
static void add_emission(SurfaceStyle *style, ModelCache *cache, CachedModel *cached, const MeshPart *part,
                         const Material *material)
{
    if (material->is_unlit || glms_vec3_max(material->emission) <= 0) {
        return;
    }
    style->emission_map = material->emission_texture.image == MODEL_NONE
                              ? (SampledTexture){cache->textures.white, 0}
                              : load_map(cache, cached, part, material->emission_texture);
    if (style->emission_map.texture) {
        style->features |= SHADER_EMISSIVE;
        style->emission = to_srgb(material->emission);
    }
}

PartLook model_cache_look(ModelCache *cache, CachedModel *cached, const MeshPart *part)
{
    const Material *material =
        part->material == MODEL_NONE ? &NO_MATERIAL : &cached->model->materials.items[part->material];
    const vec4s colour = glms_vec4_clamp(glms_vec4(to_srgb(glms_vec3(material->colour)), material->colour.w), 0, 1);
    SurfaceStyle style = {
        .sides = material->is_double_sided || cached->is_blockout ? SIDES_BOTH : SIDES_FRONT,
        .colour_map = load_map(cache, cached, part, material->colour_texture),
        .lighting = {.rim = cached->is_character,
                     .fill = cached->is_blockout ? 0.0F : 1.0F,
                     .unlit = material->is_unlit,
                     .smooth_grid = 1},
    };
    style.features |= style.colour_map.texture ? SHADER_TEXTURED : 0;
    style.features |= cached->is_blockout && !material->is_unlit ? SHADER_GRID : 0;
    style.features |= style.sides == SIDES_BOTH && part->normals ? SHADER_TWO_SIDED : 0;
    if (material->alpha == ALPHA_CUT_OUT) {
        style.features |= SHADER_CUT_OUT;
        style.cutoff = material->cutoff;
    } else if (material->alpha == ALPHA_BLEND) {
        style.features |= SHADER_BLENDED;
        style.cutoff = colour.w < OPAQUE_ALPHA ? CUTOFF_ALL : OPAQUE_ALPHA;
    }
    add_emission(&style, cache, cached, part, material);

    /* White is what exporters write for no colour, and for one that only multiplies a texture. */
    const bool has_lost_texture = material->colour_texture.image != MODEL_NONE && !style.colour_map.texture;
    const bool is_bare = part->material == MODEL_NONE || has_lost_texture || style.features & SHADER_GRID;
    style.is_tinted = is_bare && !part->colours && glms_vec3_min(glms_vec3(colour)) > 0.998F;
    return (PartLook){style, colour};
}

static Vertex part_vertex(const MeshPart *part, uint32_t index, vec4s colour, vec3s position, vec3s normal)
{
    /* Not cglm's, which takes the normal of a very small triangle for zero. */
    const float length = glms_vec3_norm(normal);
    const bool has_length = length > 0 && isfinite(length);
    Vertex vertex =
        vertex_make(position, has_length ? glms_vec3_divs(normal, length) : vec3_make(0, 1, 0), 0, !part->normals);
    for (int channel = 0; channel < 4; channel++) {
        const float own = part->colours ? (float)part->colours[index][channel] : 255;
        vertex.colour[channel] = (uint8_t)(own * colour.raw[channel] + 0.499F);
    }
    if (part->uvs) {
        vertex.uv = part->uvs[index];
    }
    return vertex;
}

static void add_smooth_vertices(Shapes *shapes, const MeshPart *part, vec4s colour, mat4s transform)
{
    /* The inverse transpose but for its scale, which exists even for a transform that flattens. */
    mat4s turn = glms_mat4_identity();
    for (int axis = 0; axis < 3; axis++) {
        const vec3s across =
            glms_vec3_cross(glms_vec3(transform.col[(axis + 1) % 3]), glms_vec3(transform.col[(axis + 2) % 3]));
        turn.col[axis] = glms_vec4(matrix_mirrors(transform) ? glms_vec3_negate(across) : across, 0);
    }
    Vertex *vertices = arraddnptr(shapes->vertices, part->vertex_count);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        vertices[i] = part_vertex(part, i, colour, glms_mat4_mulv3(transform, part->positions[i], 1),
                                  glms_mat4_mulv3(turn, part->normals[i], 0));
    }
}

/* One for each corner of each triangle. */
static void add_flat_vertices(Shapes *shapes, const MeshPart *part, vec4s colour, mat4s transform)
{
    const size_t count = (size_t)3 * part->triangle_count;
    Vertex *vertices = arraddnptr(shapes->vertices, count);
    for (size_t first = 0; first < count; first += 3) {
        vec3s corners[3];
        for (size_t i = 0; i < 3; i++) {
            corners[i] = glms_mat4_mulv3(transform, part->positions[part->indices[first + i]], 1);
        }
        const vec3s normal =
            glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
        for (size_t i = 0; i < 3; i++) {
            vertices[first + i] = part_vertex(part, part->indices[first + i], colour, corners[i], normal);
        }
    }
}

void shapes_part(Shapes *shapes, const MeshPart *part, vec4s colour, mat4s transform)
{
    if (part->triangle_count == 0) {
        return;
    }
    const uint32_t base = (uint32_t)arrlenu(shapes->vertices);
    (part->normals ? add_smooth_vertices : add_flat_vertices)(shapes, part, colour, transform);
    const bool mirrors = matrix_mirrors(transform);
    const uint32_t count = 3 * part->triangle_count;
    uint32_t *indices = arraddnptr(shapes->indices, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t corner = mirrors ? i + 2 - 2 * (i % 3) : i;
        indices[i] = base + (part->normals ? part->indices[corner] : corner);
    }
}

static void note_joints(CachedMesh *mesh, const VertexSkin *skin, vec3s position)
{
    for (int i = 0; i < 4; i++) {
        if (skin->weights.raw[i] > 0) {
            while (arrlenu(mesh->joint_bounds) <= skin->joints[i]) {
                arrput(mesh->joint_bounds, bounds_empty());
            }
            mesh->joint_bounds[skin->joints[i]] = bounds_with(mesh->joint_bounds[skin->joints[i]], position);
        }
    }
}

/* Gives an item to each vertex that the part has just added. */
static void add_skin(CachedMesh *mesh, VertexSkin **skins, const Shapes *shapes, const MeshPart *part)
{
    for (size_t i = 0; arrlenu(*skins) < arrlenu(shapes->vertices); i++) {
        const size_t index = part->normals ? i : part->indices[i];
        VertexSkin skin = {0};
        if (part->joints && part->weights) {
            memcpy(skin.joints, part->joints[index], sizeof skin.joints);
            skin.weights = part->weights[index];
            note_joints(mesh, &skin, part->positions[index]);
        }
        arrput(*skins, skin);
    }
}

const CachedMesh *model_cache_mesh(ModelCache *cache, CachedModel *cached, uint32_t mesh, bool is_skinned)
{
    CachedMesh *result = &cached->meshes[mesh][is_skinned];
    if (result->gpu.layout) {
        return result;
    }
    const ModelMesh *source = &cached->model->meshes.items[mesh];
    Shapes shapes = {0};
    VertexSkin *skins = NULL;
    result->gpu = gpu_mesh_create();
    for (uint32_t i = 0; i < source->parts.count; i++) {
        const MeshPart *part = &source->parts.items[i];
        const size_t first = arrlenu(shapes.indices);
        PartLook look = model_cache_look(cache, cached, part);
        shapes_part(&shapes, part, look.colour, glms_mat4_identity());
        if (is_skinned) {
            add_skin(result, &skins, &shapes, part);
            look.style.features |= part->joints && part->weights ? SHADER_SKINNED : 0;
        }
        gpu_mesh_add_chunks(&result->gpu, &shapes, first, &look.style);
    }
    gpu_mesh_fill(&result->gpu, &shapes, skins, GL_STATIC_DRAW);
    shapes_free(&shapes);
    arrfree(skins);
    return result;
}
