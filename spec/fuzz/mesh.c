/* The input is a glTF, a GLB, or an OBJ with its MTL after an '@'. Its Model must keep the promises of model.h, and is
 * then played as a level and as a character. An FBX goes only as far as the check of its nesting, since the rest is
 * assimp's. */
#include <stdlib.h>
#include <string.h>

#include "kit.h"
#include "sim/model/assimp/nesting.h"

void prepare_runtime(mcam_runtime *runtime)
{
    (void)runtime;
}

static void require_finite(const void *numbers, size_t count)
{
    for (size_t i = 0; numbers && i < count; i++) {
        require(isfinite(((const float *)numbers)[i]), "every number is finite");
    }
}

static void require_index(int64_t index, uint32_t count)
{
    require(index >= MODEL_NONE && index < count, "every index is in range");
}

static void check_part(const Model *model, const MeshPart *part)
{
    const size_t count = part->vertex_count;
    require_index(part->material, model->materials.count);
    require_finite(part->positions, 3 * count);
    require_finite(part->normals, 3 * count);
    require_finite(part->uvs, 2 * count);
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        require_index(part->indices[i], part->vertex_count);
    }
    for (size_t i = 0; i < 2 * (size_t)part->line_count; i++) {
        require_index(part->line_indices[i], part->vertex_count);
    }
    for (size_t i = 0; part->weights && i < count; i++) {
        const vec4s weights = part->weights[i];
        require(fabsf(weights.x + weights.y + weights.z + weights.w - 1) < 1e-3F, "weights add up to 1");
    }
}

static void check_node(const Model *model, uint32_t index)
{
    const ModelNode *node = &model->nodes.items[index];
    require(node->name && (index == 0) == (node->parent == MODEL_NONE), "a node has a name and a parent");
    require_index(node->parent, index);
    require_index(node->mesh, model->meshes.count);
    require_index(node->skin, model->skins.count);
    require_finite(&node->world, 16);
    require_finite(&node->local, 10);
    require_finite(&node->fov, 1);
    for (uint32_t i = 0; node->skin != MODEL_NONE && i < model->meshes.items[node->mesh].parts.count; i++) {
        const MeshPart *part = &model->meshes.items[node->mesh].parts.items[i];
        for (size_t j = 0; part->joints && j < 4 * (size_t)part->vertex_count; j++) {
            require_index(part->joints[j / 4][j % 4], model->skins.items[node->skin].joint_count);
        }
    }
}

static void check_clip(const Model *model, const Clip *clip)
{
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        const ClipChannel *channel = &clip->channels.items[i];
        require_index(channel->node, model->nodes.count);
        require_finite(channel->values, 4 * (size_t)channel->key_count);
        require(channel->times[0] >= 0 && channel->times[channel->key_count - 1] <= clip->duration,
                "keys are within their clip");
    }
}

static void check_model(const Model *model)
{
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        check_node(model, i);
    }
    for (uint32_t i = 0; i < model->meshes.count; i++) {
        for (uint32_t j = 0; j < model->meshes.items[i].parts.count; j++) {
            check_part(model, &model->meshes.items[i].parts.items[j]);
        }
    }
    for (uint32_t i = 0; i < model->materials.count; i++) {
        require_finite(&model->materials.items[i].colour, 4);
        require_index(model->materials.items[i].colour_texture.image, model->images.count);
        require_index(model->materials.items[i].emission_texture.image, model->images.count);
    }
    for (uint32_t i = 0; i < model->skins.count; i++) {
        for (uint32_t j = 0; j < model->skins.items[i].joint_count; j++) {
            require_index(model->skins.items[i].joints[j], model->nodes.count);
        }
    }
    for (uint32_t i = 0; i < model->clips.count; i++) {
        check_clip(model, &model->clips.items[i]);
    }
}

/* The model may be of no use as either, so a refusal is no fault. */
static void play_with(mcam_runtime *runtime, const char *path)
{
    static const char *const levels[] = {"return { spawn = { at = { 0, 0, 0 } }, solids = { { mesh = file } } }",
                                         "return { solids = { { box = { 20, 1, 20 } } }, character = file }"};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        char *text = must_format("local file = '%s' %s", path, levels[i]);
        write_text("level.lua", text);
        free(text);
        Take *take = brisk_take();
        play_briefly(runtime, take, "level.lua", i == 0 ? "animated" : "first_person");
        take_destroy(take);
    }
}

static bool try_model(mcam_runtime *runtime, const char *path)
{
    PathList side_files = {0};
    Fault fault = {""};
    Model *model = model_load((ModelSource){.path = path, .wants = MODEL_LOOKS | MODEL_SKELETON}, &side_files, &fault);
    require(model || strncmp(fault.text, path, strlen(path)) == 0, "a refusal names the file");
    const bool is_accepted = model != NULL;
    if (model) {
        check_model(model);
        play_with(runtime, path);
    } else if (getenv("MOONCAM_FUZZ_LOG")) {
        fprintf(stderr, "%s\n", fault.text);
    }
    model_free(model);
    path_list_free(&side_files);
    return is_accepted;
}

static bool starts_with(const uint8_t *bytes, size_t length, const char *text)
{
    return length >= strlen(text) && memcmp(bytes, text, strlen(text)) == 0;
}

bool try_input(mcam_runtime *runtime, const uint8_t *bytes, size_t length)
{
    if (starts_with(bytes, length, "{") || starts_with(bytes, length, "glTF")) {
        write_bytes("mesh.gltf", bytes, length);
        return try_model(runtime, "mesh.gltf");
    }
    if (starts_with(bytes, length, "; FBX") || starts_with(bytes, length, "Kaydara")) {
        uint8_t *ended = memcpy(must_allocate(length + 1, 1), bytes, length);
        ModelReader reader = {.source.path = "mesh.fbx", .fault = &(Fault){""}};
        const bool is_accepted = nesting_check_fbx(&reader, (ByteSpan){ended, length});
        free(ended);
        return is_accepted;
    }
    const uint8_t *mark = memchr(bytes, '@', length);
    const size_t obj_length = mark ? (size_t)(mark - bytes) : length;
    write_bytes("mesh.obj", bytes, obj_length);
    write_bytes("mesh.mtl", mark ? mark + 1 : bytes, mark ? length - obj_length - 1 : 0);
    return try_model(runtime, "mesh.obj");
}
