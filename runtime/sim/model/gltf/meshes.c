#include <stdlib.h>
#include <string.h>

#include "sim/model/gltf/draco_mesh.h"
#include "sim/model/gltf/gltf.h"

enum { GLTF_POINTS, GLTF_LINES, GLTF_LINE_LOOP, GLTF_LINE_STRIP, GLTF_TRIANGLES, GLTF_STRIP, GLTF_FAN };

typedef struct GltfPrimitive {
    Gltf *gltf;
    const json_t *json, *morph_weights;
    const char *mesh_name;
    MeshPart *part;
    DracoMesh *draco; /* or null */
    const json_t *draco_ids;
} GltfPrimitive;

static const json_t *attribute_of(const GltfPrimitive *primitive, const char *name)
{
    return json_object_get(json_object_get(primitive->json, "attributes"), name);
}

/* The numbers of an accessor that has an element for each vertex. */
static float *read_per_vertex(const GltfPrimitive *primitive, const json_t *reference, const char *name, uint32_t width)
{
    uint32_t count = 0;
    float *numbers = gltf_floats(primitive->gltf, reference, width, &count);
    if (numbers && count < primitive->part->vertex_count) {
        reader_fail(primitive->gltf->reader, "the mesh '%s' has %u vertices, but %u of %s", primitive->mesh_name,
                    primitive->part->vertex_count, count, name);
        free(numbers);
        return NULL;
    }
    return numbers;
}

static float *read_from_draco(const GltfPrimitive *primitive, const char *name, uint32_t width)
{
    Gltf *gltf = primitive->gltf;
    const size_t total = (size_t)primitive->part->vertex_count * width;
    float *numbers = must_allocate(total, sizeof *numbers);
    const uint32_t found =
        draco_mesh_attribute(primitive->draco, gltf_size(gltf, primitive->draco_ids, name), width, numbers);
    if (found == 0) {
        reader_fail(gltf->reader, "the Draco data of the mesh '%s' lacks its %s", primitive->mesh_name, name);
    }
    gltf_normalise(gltf_item(gltf, "accessors", attribute_of(primitive, name)), numbers, total);
    for (size_t i = 3; width == 4 && found == 3 && i < total; i += 4) {
        numbers[i] = 1;
    }
    return numbers;
}

static void add_morphs(const GltfPrimitive *primitive, const char *name, uint32_t width, float *numbers)
{
    const json_t *targets = json_object_get(primitive->json, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++) {
        const float weight = (float)json_number_value(json_array_get(primitive->morph_weights, i));
        const json_t *reference = json_object_get(json_array_get(targets, i), name);
        float *offsets = weight != 0 ? read_per_vertex(primitive, reference, name, width) : NULL;
        for (size_t j = 0; offsets && j < (size_t)primitive->part->vertex_count * width; j++) {
            numbers[j] += weight * offsets[j];
        }
        free(offsets);
    }
}

/* `width` floats for each vertex, or null. */
static void *read_attribute(const GltfPrimitive *primitive, const char *name, uint32_t width)
{
    float *numbers = json_object_get(primitive->draco_ids, name)
                         ? read_from_draco(primitive, name, width)
                         : read_per_vertex(primitive, attribute_of(primitive, name), name, width);
    if (numbers && width < 4) {
        add_morphs(primitive, name, width, numbers);
    }
    return numbers;
}

/* One of a numbered set, such as TEXCOORD_1. */
static void *read_numbered(const GltfPrimitive *primitive, const char *stem, uint32_t number, uint32_t width)
{
    char name[32];
    snprintf(name, sizeof name, "%s_%u", stem, number);
    return read_attribute(primitive, name, width);
}

static void read_uvs(const GltfPrimitive *primitive)
{
    Gltf *gltf = primitive->gltf;
    MeshPart *part = primitive->part;
    const json_t *texture =
        gltf_main_texture(gltf_item(gltf, "materials", json_object_get(primitive->json, "material")));
    const json_t *transform = gltf_extension(texture, "KHR_texture_transform");
    const uint32_t set = gltf_size(gltf, json_object_get(transform, "texCoord") ? transform : texture, "texCoord");
    part->uvs = read_numbered(primitive, "TEXCOORD", set, 2);
    if (!part->uvs || !transform) {
        return;
    }
    vec2s offset = {{0, 0}};
    vec2s scale = {{1, 1}};
    gltf_vector(transform, "offset", offset.raw, 2);
    gltf_vector(transform, "scale", scale.raw, 2);
    const float cosine = cosf(gltf_number(transform, "rotation", 0));
    const float sine = sinf(gltf_number(transform, "rotation", 0));
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        const float u = part->uvs[i].x * scale.x;
        const float v = part->uvs[i].y * scale.y;
        part->uvs[i] = (vec2s){{offset.x + cosine * u + sine * v, offset.y - sine * u + cosine * v}};
    }
}

static void read_colours(const GltfPrimitive *primitive)
{
    MeshPart *part = primitive->part;
    vec4s *colours = read_attribute(primitive, "COLOR_0", 4);
    part->colours = colours ? must_allocate(part->vertex_count, sizeof *part->colours) : NULL;
    for (uint32_t i = 0; colours && i < part->vertex_count; i++) {
        for (size_t channel = 0; channel < 3; channel++) {
            part->colours[i][channel] = srgb_byte_of_linear(colours[i].raw[channel]);
        }
        part->colours[i][3] = byte_of_fraction(colours[i].w);
    }
    free(colours);
}

/* Reads one set of four joints for each vertex. False when there is none. */
static bool read_joints(const GltfPrimitive *primitive, uint32_t set)
{
    MeshPart *part = primitive->part;
    float *joints = read_numbered(primitive, "JOINTS", set, 4);
    float *weights = read_numbered(primitive, "WEIGHTS", set, 4);
    const bool is_there = joints && weights;
    if (is_there && set == 0) {
        part->joints = must_allocate(part->vertex_count, sizeof *part->joints);
        part->weights = must_allocate(part->vertex_count, sizeof *part->weights);
    }
    for (size_t i = 0; is_there && i < 4 * (size_t)part->vertex_count; i++) {
        const uint16_t joint = joints[i] >= 0 && joints[i] < UINT16_MAX ? (uint16_t)joints[i] : UINT16_MAX;
        part_add_weight(part, (uint32_t)(i / 4), joint, weights[i]);
    }
    free(joints);
    free(weights);
    return is_there;
}

static void make_lines(MeshPart *part, uint32_t mode, const uint32_t *corners, uint32_t count)
{
    const size_t step = mode == GLTF_LINES ? 2 : 1;
    part->line_count = mode == GLTF_LINES ? count / 2 : count - (mode == GLTF_LINE_STRIP);
    part->line_indices = must_allocate(part->line_count, 2 * sizeof *part->line_indices);
    for (size_t i = 0; i < part->line_count; i++) {
        part->line_indices[2 * i] = corners[step * i];
        part->line_indices[2 * i + 1] = corners[(step * i + 1) % count];
    }
}

static void make_triangles(MeshPart *part, uint32_t mode, const uint32_t *corners, uint32_t count)
{
    part->triangle_count = mode == GLTF_TRIANGLES ? count / 3 : count - 2;
    part->indices = must_allocate(part->triangle_count, 3 * sizeof *part->indices);
    if (mode == GLTF_TRIANGLES) {
        memcpy(part->indices, corners, 3 * sizeof *corners * part->triangle_count);
        return;
    }
    for (size_t i = 0; i < part->triangle_count; i++) {
        /* Every other triangle of a strip is wound the other way. */
        part->indices[3 * i] = corners[mode == GLTF_FAN ? 0 : i + i % 2];
        part->indices[3 * i + 1] = corners[mode == GLTF_FAN ? i + 1 : i + 1 - i % 2];
        part->indices[3 * i + 2] = corners[i + 2];
    }
}

static void read_faces(const GltfPrimitive *primitive, uint32_t mode)
{
    MeshPart *part = primitive->part;
    uint32_t count = 0;
    uint32_t *corners = gltf_integers(primitive->gltf, json_object_get(primitive->json, "indices"), &count);
    if (!corners) {
        count = part->vertex_count;
        corners = must_allocate(count, sizeof *corners);
        for (uint32_t i = 0; i < count; i++) {
            corners[i] = i;
        }
    }
    if (count >= 2 && reader_count(primitive->gltf->reader, 0, mode == GLTF_TRIANGLES ? count / 3 : count)) {
        (mode < GLTF_TRIANGLES ? make_lines : make_triangles)(part, mode, corners, count);
    }
    free(corners);
}

static void open_draco(GltfPrimitive *primitive, const json_t *extension)
{
    ModelReader *reader = primitive->gltf->reader;
    MeshPart *part = primitive->part;
    const ByteSpan packed = gltf_view(primitive->gltf, json_object_get(extension, "bufferView"));
    if (packed.bytes) {
        primitive->draco = draco_mesh_decode(packed.bytes, packed.length, &part->vertex_count, &part->triangle_count);
    }
    if (!primitive->draco) {
        reader_fail(reader, "the Draco data of the mesh '%s' is damaged", primitive->mesh_name);
    } else if (reader_count(reader, 0, part->triangle_count)) {
        primitive->draco_ids = json_object_get(extension, "attributes");
        part->indices = must_allocate(part->triangle_count, 3 * sizeof *part->indices);
        draco_mesh_indices(primitive->draco, part->indices);
    }
}

static void read_primitive(GltfPrimitive *primitive, uint32_t mode, const json_t *positions)
{
    Gltf *gltf = primitive->gltf;
    MeshPart *part = primitive->part;
    *part = (MeshPart){.material = gltf_index(gltf, "materials", json_object_get(primitive->json, "material")),
                       .vertex_count = gltf_size(gltf, positions, "count")};
    const json_t *draco = gltf_extension(primitive->json, "KHR_draco_mesh_compression");
    if (draco) {
        open_draco(primitive, draco);
    }
    if (gltf->reader->has_failed || !reader_count(gltf->reader, part->vertex_count, 0)) {
        return;
    }
    part->positions = read_attribute(primitive, "POSITION", 3);
    if (part->positions && !draco) {
        read_faces(primitive, mode);
    }
    if (gltf->reader->source.wants & MODEL_LOOKS && !gltf->reader->has_failed) {
        part->normals = read_attribute(primitive, "NORMAL", 3);
        reader_forgive(gltf->reader, "normals are");
        read_uvs(primitive);
        reader_forgive(gltf->reader, "texture coordinates are");
        read_colours(primitive);
        reader_forgive(gltf->reader, "vertex colours are");
    }
    if (gltf->reader->source.wants & MODEL_SKELETON) {
        for (uint32_t set = 0; read_joints(primitive, set);) {
            set++;
        }
    }
}

static int32_t add_mesh(Gltf *gltf, const json_t *json, const json_t *morph_weights)
{
    Model *model = gltf->reader->model;
    ModelMesh *mesh = MUST_PUSH(&model->meshes);
    *mesh = (ModelMesh){.name = must_copy(gltf_text(json, "name"))};
    const json_t *list = json_object_get(json, "primitives");
    for (size_t i = 0; i < json_array_size(list) && gltf_reserve(gltf, sizeof(MeshPart)); i++) {
        GltfPrimitive primitive = {
            .gltf = gltf, .json = json_array_get(list, i), .morph_weights = morph_weights, .mesh_name = mesh->name};
        const bool has_mode = json_is_number(json_object_get(primitive.json, "mode"));
        const uint32_t mode = has_mode ? gltf_size(gltf, primitive.json, "mode") : GLTF_TRIANGLES;
        const json_t *positions = gltf_item(gltf, "accessors", attribute_of(&primitive, "POSITION"));
        if (mode > GLTF_FAN) {
            reader_warn(gltf->reader, "a part of the mesh '%s' has the unknown mode %u, and is left out", mesh->name,
                        mode);
        } else if (mode != GLTF_POINTS && positions) {
            primitive.part = MUST_PUSH(&mesh->parts);
            read_primitive(&primitive, mode, positions);
            draco_mesh_free(primitive.draco);
        }
    }
    return (int32_t)model->meshes.count - 1;
}

int32_t gltf_read_mesh(Gltf *gltf, const json_t *node)
{
    const int32_t index = gltf_index(gltf, "meshes", json_object_get(node, "mesh"));
    if (index == MODEL_NONE) {
        return MODEL_NONE;
    }
    const json_t *mesh = gltf_item(gltf, "meshes", json_object_get(node, "mesh"));
    const json_t *weights = json_object_get(mesh, "weights");
    const json_t *own_weights = json_object_get(node, "weights");
    if (own_weights && !json_equal(own_weights, weights)) {
        return add_mesh(gltf, mesh, own_weights);
    }
    if (gltf->meshes[index] == MODEL_NONE) {
        gltf->meshes[index] = add_mesh(gltf, mesh, weights);
    }
    return gltf->meshes[index];
}
