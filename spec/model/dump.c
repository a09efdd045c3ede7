/* Prints a Model as JSON, for the specs. Indices count from 0, and one that is missing is -1. */
#include <stdlib.h>
#include <string.h>

#include "sim/model/model.h"

/* Null for an attribute that is not there. */
static json_t *floats(const void *numbers, size_t count)
{
    json_t *list = numbers ? json_array() : NULL;
    for (size_t i = 0; list && i < count; i++) {
        json_array_append_new(list, json_real(((const float *)numbers)[i]));
    }
    return list;
}

static json_t *integers(const void *numbers, size_t count, size_t size)
{
    json_t *list = numbers ? json_array() : NULL;
    for (size_t i = 0; list && i < count; i++) {
        const uint32_t wide = size == 4 ? ((const uint32_t *)numbers)[i] : 0;
        const uint32_t narrow = size == 2 ? ((const uint16_t *)numbers)[i] : ((const uint8_t *)numbers)[i];
        json_array_append_new(list, json_integer(size == 4 ? wide : narrow));
    }
    return list;
}

/* A list of what `describe` makes of each item of an ARRAY. */
#define LIST(array, describe) list_of((array).items, (array).count, sizeof *(array).items, describe)

static json_t *list_of(const void *items, size_t count, size_t size, json_t *(*describe)(const void *))
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, describe((const char *)items + i * size));
    }
    return list;
}

static json_t *describe_node(const void *item)
{
    const ModelNode *node = item;
    return json_pack("{ss si so so so so si si sb sb sb sf sO*}", "name", node->name, "parent", node->parent, "world",
                     floats(&node->world, 16), "position", floats(&node->local.position, 3), "rotation",
                     floats(&node->local.rotation, 4), "scale", floats(&node->local.scale, 3), "mesh", node->mesh,
                     "skin", node->skin, "is_camera", node->is_camera, "is_light", node->is_light, "is_joint",
                     node->is_bone, "fov", (double)node->fov, "properties", node->properties);
}

static json_t *describe_part(const void *item)
{
    const MeshPart *part = item;
    const size_t count = part->vertex_count;
    return json_pack("{si so* so* so* so* so* so* so* so*}", "material", part->material, "positions",
                     floats(part->positions, 3 * count), "normals", floats(part->normals, 3 * count), "uvs",
                     floats(part->uvs, 2 * count), "colours", integers(part->colours, 4 * count, 1), "joints",
                     integers(part->joints, 4 * count, 2), "weights", floats(part->weights, 4 * count), "indices",
                     integers(part->indices, 3 * (size_t)part->triangle_count, 4), "lines",
                     integers(part->line_indices, 2 * (size_t)part->line_count, 4));
}

static json_t *describe_mesh(const void *item)
{
    const ModelMesh *mesh = item;
    return json_pack("{ss so}", "name", mesh->name, "parts", LIST(mesh->parts, describe_part));
}

static json_t *describe_texture(ModelTexture texture)
{
    return json_pack("{si s[ii] sb}", "image", texture.image, "wrap", texture.wrap[0], texture.wrap[1], "is_pixelated",
                     texture.is_pixelated);
}

static json_t *describe_material(const void *item)
{
    static const char *const alphas[] = {"opaque", "cut_out", "blend"};
    const Material *material = item;
    return json_pack(
        "{ss so so so so ss sf sb sb}", "name", material->name, "colour", floats(&material->colour, 4), "emission",
        floats(&material->emission, 3), "colour_texture", describe_texture(material->colour_texture),
        "emission_texture", describe_texture(material->emission_texture), "alpha", alphas[material->alpha], "cutoff",
        (double)material->cutoff, "is_double_sided", material->is_double_sided, "is_unlit", material->is_unlit);
}

static json_t *describe_image(const void *item)
{
    const ModelImage *image = item;
    return json_pack("{so* so*}", "path", json_string(image->path), "bytes", integers(image->bytes, image->length, 1));
}

static json_t *describe_skin(const void *item)
{
    const Skin *skin = item;
    return json_pack("{so so}", "joints", integers(skin->joints, skin->joint_count, 4), "inverse_binds",
                     floats(skin->inverse_binds, 16 * (size_t)skin->joint_count));
}

static json_t *describe_channel(const void *item)
{
    static const char *const targets[] = {"position", "rotation", "scale"};
    const ClipChannel *channel = item;
    return json_pack("{si ss sb so so}", "node", (int)channel->node, "target", targets[channel->target], "is_stepped",
                     channel->is_stepped, "times", floats(channel->times, channel->key_count), "values",
                     floats(channel->values, 4 * (size_t)channel->key_count));
}

static json_t *describe_clip(const void *item)
{
    const Clip *clip = item;
    return json_pack("{ss sf so}", "name", clip->name, "duration", (double)clip->duration, "channels",
                     LIST(clip->channels, describe_channel));
}

static json_t *describe_text(const void *item)
{
    return json_string(*(char *const *)item);
}

int main(int count, char **words)
{
    if (count != 5) {
        fputs("usage: model_dump FILE SCALE Z_UP WANTS\n", stderr);
        return 2;
    }
    const ModelSource source = {words[1], strtof(words[2], NULL), strcmp(words[3], "true") == 0,
                                (unsigned)strtoul(words[4], NULL, 10)};
    PathList side_files = {0};
    Fault fault;
    Model *model = model_load(source, &side_files, &fault);
    json_t *json =
        model ? json_pack("{so so so so so so}", "nodes", LIST(model->nodes, describe_node), "meshes",
                          LIST(model->meshes, describe_mesh), "materials", LIST(model->materials, describe_material),
                          "images", LIST(model->images, describe_image), "skins", LIST(model->skins, describe_skin),
                          "clips", LIST(model->clips, describe_clip))
              : json_pack("{so}", "fault", json_string_nocheck(fault.text));
    if (model) {
        json_object_set_new(json, "warnings", LIST(model->warnings, describe_text));
    }
    json_object_set_new(json, "side_files", LIST(side_files, describe_text));
    const int status = json_dumpf(json, stdout, JSON_COMPACT | JSON_REAL_PRECISION(9));
    json_decref(json);
    path_list_free(&side_files);
    model_free(model);
    return status != 0;
}
