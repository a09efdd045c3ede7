/* Chooses a file's reader, and holds what it read to the promises of model.h. */
#include "sim/model/model.h"

#include <cglm/struct/vec4.h>
#include <stdlib.h>
#include <string.h>

#include "sim/model/assimp/nesting.h"
#include "sim/model/reader.h"

static bool are_finite(const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i])) {
            return false;
        }
    }
    return true;
}

static bool is_finite_matrix(const mat4s *matrix)
{
    return are_finite((const float *)matrix, 16);
}

/* Exporters leave NaN in these where a triangle has no area, which is no reason to refuse a level. */
static void mend_attributes(MeshPart *part)
{
    for (uint32_t i = 0; part->normals && i < part->vertex_count; i++) {
        const vec3s up = vec3_make(0, 1, 0);
        part->normals[i] = vec3_is_finite(part->normals[i]) ? vec3_direction(part->normals[i], up) : up;
    }
    for (uint32_t i = 0; part->uvs && i < part->vertex_count; i++) {
        part->uvs[i] = are_finite(part->uvs[i].raw, 2) ? part->uvs[i] : (vec2s){{0, 0}};
    }
    for (uint32_t i = 0; part->weights && i < part->vertex_count; i++) {
        const vec4s weights = part->weights[i];
        const float sum = weights.x + weights.y + weights.z + weights.w;
        part->weights[i] = isnormal(sum) ? glms_vec4_divs(weights, sum) : (vec4s){{1, 0, 0, 0}};
    }
}

/* Leaves out each face, of `corners` indices, that names a missing vertex. The rest are added to the mesh's bounds.
 * Returns how many those are. */
static uint32_t keep_whole_faces(ModelReader *reader, ModelMesh *mesh, const MeshPart *part, uint32_t *indices,
                                 uint32_t count, size_t corners)
{
    Bounds bounds = mesh->bounds;
    uint32_t kept = 0;
    for (size_t face = 0; face < count; face++) {
        const uint32_t *from = indices + face * corners;
        bool is_whole = true;
        for (size_t i = 0; i < corners; i++) {
            is_whole = is_whole && from[i] < part->vertex_count;
        }
        for (size_t i = 0; is_whole && i < corners; i++) {
            indices[kept * corners + i] = from[i];
            bounds = bounds_with(bounds, part->positions[from[i]]);
        }
        kept += is_whole;
    }
    mesh->bounds = bounds;
    if (kept == 0 && count > 0) {
        reader_fail(reader, "each face names a vertex that is not there, in the mesh '%s'", mesh->name);
    } else if (kept < count) {
        reader_warn(reader, "a face that names a vertex that is not there is left out: %u of %u in the mesh '%s'",
                    count - kept, count, mesh->name);
    }
    return kept;
}

/* Returns how many joints a skin needs to be used with the mesh. */
static uint32_t finish_mesh(ModelReader *reader, ModelMesh *mesh)
{
    uint32_t joints = 0;
    mend_utf8(mesh->name, strlen(mesh->name));
    mesh->bounds = bounds_empty();
    for (uint32_t i = 0; i < mesh->parts.count; i++) {
        MeshPart *part = &mesh->parts.items[i];
        for (uint32_t vertex = 0; vertex < part->vertex_count; vertex++) {
            if (!vec3_is_finite(part->positions[vertex])) {
                reader_fail(reader, "vertex %u of the mesh '%s' is NaN or infinite", vertex, mesh->name);
            }
            for (size_t slot = 0; part->joints && slot < 4; slot++) {
                joints = part->joints[vertex][slot] < joints ? joints : part->joints[vertex][slot] + 1U;
            }
        }
        part->triangle_count = keep_whole_faces(reader, mesh, part, part->indices, part->triangle_count, 3);
        part->line_count = keep_whole_faces(reader, mesh, part, part->line_indices, part->line_count, 2);
        mend_attributes(part);
    }
    return joints;
}

static void finish_nodes(ModelReader *reader)
{
    Model *model = reader->model;
    uint32_t *joints_needed = must_allocate(model->meshes.count, sizeof *joints_needed);
    for (uint32_t i = 0; i < model->meshes.count; i++) {
        joints_needed[i] = finish_mesh(reader, &model->meshes.items[i]);
    }
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        if (!is_finite_matrix(&node->world) || !vec3_is_finite(node->local.scale)) {
            reader_fail(reader, "the transform of the node '%s' is NaN or infinite", node->name);
        }
        if (node->skin != MODEL_NONE && joints_needed[node->mesh] > model->skins.items[node->skin].joint_count) {
            reader_fail(reader, "the mesh of the node '%s' names a joint that its skin lacks", node->name);
        }
    }
    free(joints_needed);
}

static void finish_clip(ModelReader *reader, Clip *clip)
{
    mend_utf8(clip->name, strlen(clip->name));
    float start = INFINITY;
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        start = fminf(start, clip->channels.items[i].times[0]);
    }
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        ClipChannel *channel = &clip->channels.items[i];
        float latest = 0;
        for (uint32_t key = 0; key < channel->key_count; key++) {
            const float time = channel->times[key] - start;
            vec4s *value = &channel->values[key];
            if (!isfinite(time) || !isfinite(glms_vec4_norm2(*value))) {
                reader_fail(reader, "a key of the animation '%s' is NaN or infinite", clip->name);
            }
            channel->times[key] = latest = fmaxf(latest, time);
            if (channel->target == CHANNEL_ROTATION) {
                *value = glms_vec4_norm(*value) > 1e-6F ? glms_vec4_normalize(*value) : (vec4s){{0, 0, 0, 1}};
            }
        }
        clip->duration = fmaxf(clip->duration, latest);
    }
}

static void finish(ModelReader *reader)
{
    Model *model = reader->model;
    finish_nodes(reader);
    for (uint32_t i = 0; i < model->materials.count; i++) {
        const Material *material = &model->materials.items[i];
        if (!are_finite(material->colour.raw, 4) || !vec3_is_finite(material->emission) ||
            !isfinite(material->cutoff)) {
            reader_fail(reader, "a number of the material '%s' is NaN or infinite", material->name);
        }
    }
    for (uint32_t i = 0; i < model->skins.count; i++) {
        const Skin *skin = &model->skins.items[i];
        if (!are_finite((const float *)skin->inverse_binds, 16 * (size_t)skin->joint_count)) {
            reader_fail(reader, "a skin's inverse bind matrix is NaN or infinite");
        }
    }
    for (uint32_t i = 0; i < model->clips.count; i++) {
        finish_clip(reader, &model->clips.items[i]);
    }
}

static void read_fbx(ModelReader *reader)
{
    size_t length = 0;
    uint8_t *bytes = read_whole_file(reader->source.path, "level", &length, reader->fault);
    reader->has_failed = !bytes || !nesting_check_fbx(reader, (ByteSpan){bytes, length});
    free(bytes);
    if (!reader->has_failed) {
        assimp_read(reader);
    }
}

static void read_by_format(ModelReader *reader, FILE *file)
{
    const char *path = reader->source.path;
    char start[8] = "";
    if (fread(start, 1, sizeof start - 1, file) == 0) {
        reader_fail(reader, "it is an empty file");
    } else if (path_has_extension(path, ".obj")) {
        obj_read(reader, file);
    } else if (strncmp(start, "glTF", 4) == 0 || start[0] == '{' || path_has_extension(path, ".gltf")) {
        gltf_read(reader);
    } else if (strcmp(start, "Kaydara") == 0 || strncmp(start, "; FBX", 5) == 0 || path_has_extension(path, ".fbx")) {
        read_fbx(reader);
    } else {
        assimp_read(reader);
    }
}

Model *model_load(ModelSource source, PathList *side_files, Fault *fault)
{
    FILE *file = file_open(source.path, "level", fault);
    if (!file) {
        return NULL;
    }
    ModelReader reader = {.source = source,
                          .model = must_allocate(1, sizeof(Model)),
                          .side_files = side_files,
                          .fault = fault,
                          .image_indices = json_object()};
    read_by_format(&reader, file);
    fclose(file);
    json_decref(reader.image_indices);
    if (!reader.has_failed) {
        finish(&reader);
    }
    if (reader.has_failed) {
        model_free(reader.model);
        return NULL;
    }
    return reader.model;
}

static void free_mesh(ModelMesh *mesh)
{
    for (uint32_t i = 0; i < mesh->parts.count; i++) {
        MeshPart *part = &mesh->parts.items[i];
        free(part->positions);
        free(part->normals);
        free(part->uvs);
        free(part->colours);
        free(part->joints);
        free(part->weights);
        free(part->indices);
        free(part->line_indices);
    }
    ARRAY_FREE(&must_allocator, &mesh->parts);
    free(mesh->name);
}

static void free_clip(Clip *clip)
{
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        free(clip->channels.items[i].times);
        free(clip->channels.items[i].values);
    }
    ARRAY_FREE(&must_allocator, &clip->channels);
    free(clip->name);
}

void model_free(Model *model)
{
    if (!model) {
        return;
    }
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        free(model->nodes.items[i].name);
        json_decref(model->nodes.items[i].properties);
    }
    for (uint32_t i = 0; i < model->meshes.count; i++) {
        free_mesh(&model->meshes.items[i]);
    }
    for (uint32_t i = 0; i < model->materials.count; i++) {
        free(model->materials.items[i].name);
    }
    for (uint32_t i = 0; i < model->images.count; i++) {
        free(model->images.items[i].name);
        free(model->images.items[i].path);
        free(model->images.items[i].bytes);
    }
    for (uint32_t i = 0; i < model->skins.count; i++) {
        free(model->skins.items[i].joints);
        free(model->skins.items[i].inverse_binds);
    }
    for (uint32_t i = 0; i < model->clips.count; i++) {
        free_clip(&model->clips.items[i]);
    }
    for (uint32_t i = 0; i < model->camera_tracks.count; i++) {
        free(model->camera_tracks.items[i].times);
        free(model->camera_tracks.items[i].values);
    }
    for (uint32_t i = 0; i < model->warnings.count; i++) {
        free(model->warnings.items[i]);
    }
    ARRAY_FREE(&must_allocator, &model->warnings);
    ARRAY_FREE(&must_allocator, &model->nodes);
    ARRAY_FREE(&must_allocator, &model->meshes);
    ARRAY_FREE(&must_allocator, &model->materials);
    ARRAY_FREE(&must_allocator, &model->images);
    ARRAY_FREE(&must_allocator, &model->skins);
    ARRAY_FREE(&must_allocator, &model->clips);
    ARRAY_FREE(&must_allocator, &model->camera_tracks);
    free(model);
}
