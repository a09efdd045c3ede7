#include "sim/model/reader.h"

#include <cglm/struct/mat4.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

#define MAX_WARNINGS 8
#define MAX_PATH_ENDS 4

bool reader_fail(ModelReader *reader, const char *format, ...)
{
    if (reader->has_failed) {
        return false;
    }
    reader->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->cause.text, sizeof reader->cause.text, format, arguments);
    va_end(arguments);
    return fault_at(reader->fault, reader->source.path, reader->line, "%s", reader->cause.text);
}

void reader_warn(ModelReader *reader, const char *format, ...)
{
    if (reader->model->warnings.count < MAX_WARNINGS) {
        Fault cause;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause.text, sizeof cause.text, format, arguments);
        va_end(arguments);
        *MUST_PUSH(&reader->model->warnings) = must_copy(cause.text);
    }
}

void reader_forgive(ModelReader *reader, const char *what_is_lost)
{
    if (reader->has_failed) {
        reader_warn(reader, "%s, so %s left out", reader->cause.text, what_is_lost);
        reader->has_failed = false;
    }
}

bool reader_count(ModelReader *reader, uint64_t vertices, uint64_t triangles)
{
    reader->vertices += vertices;
    reader->triangles += triangles;
    return (reader->vertices <= MODEL_MAX_VERTICES && reader->triangles <= MODEL_MAX_TRIANGLES) ||
           reader_fail(reader, "it is over the limit of 20 million triangles");
}

bool reader_check_depth(ModelReader *reader, uint32_t depth)
{
    return depth <= MODEL_MAX_DEPTH || reader_fail(reader, "its nodes nest more than %d deep", MODEL_MAX_DEPTH);
}

bool reader_check_copies(ModelReader *reader, size_t copies)
{
    return copies <= MODEL_MAX_COPIES ||
           reader_fail(reader, "its nodes have more than one parent, and make over %d copies", MODEL_MAX_COPIES);
}

/* This and `product` round as assimp does, and alike on every processor, so that a take replays on the very triangles
 * that it was recorded on. */
mat4s matrix_of_pose(NodePose pose)
{
    const versors q = pose.rotation;
    const vec3s axes[] = {
        {{1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w), 2 * (q.x * q.z - q.y * q.w)}},
        {{2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.x * q.w)}},
        {{2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w), 1 - 2 * (q.x * q.x + q.y * q.y)}},
    };
    mat4s matrix;
    for (size_t i = 0; i < 3; i++) {
        matrix.col[i] = glms_vec4(glms_vec3_scale(axes[i], pose.scale.raw[i]), 0);
    }
    matrix.col[3] = glms_vec4(pose.position, 1);
    return matrix;
}

static mat4s product(const mat4s *left, const mat4s *right)
{
    mat4s result = GLMS_MAT4_ZERO_INIT;
    for (size_t column = 0; column < 4; column++) {
        for (size_t row = 0; row < 4; row++) {
            for (size_t i = 0; i < 4; i++) {
                result.raw[column][row] += left->raw[i][row] * right->raw[column][i];
            }
        }
    }
    return result;
}

NodePose pose_of_matrix(mat4s matrix)
{
    NodePose pose = {.position = glms_vec3(matrix.col[3]), .rotation = GLMS_QUAT_IDENTITY_INIT};
    mat4s turn = GLMS_MAT4_IDENTITY_INIT;
    const bool is_mirrored = glms_mat4_det(matrix) < 0;
    for (size_t i = 0; i < 3; i++) {
        const vec3s axis = glms_vec3(matrix.col[i]);
        pose.scale.raw[i] = glms_vec3_norm(axis) * (i == 0 && is_mirrored ? -1.0F : 1.0F);
        turn.col[i] = glms_vec4(glms_vec3_divs(axis, pose.scale.raw[i]), 0);
    }
    const versors rotation = glms_mat4_quat(turn);
    if (isfinite(glms_quat_dot(rotation, rotation))) { /* a scale of 0 leaves no rotation to find */
        pose.rotation = glms_quat_normalize(rotation);
    }
    return pose;
}

void reader_add_root(ModelReader *reader, mat4s declared)
{
    const ModelSource *source = &reader->source;
    const float scale = source->scale != 0 ? source->scale : 1;
    const float kept = source->z_up ? 0 : scale;
    const float swapped = source->z_up ? scale : 0;
    const mat4s given = {{{scale, 0, 0, 0}, {0, kept, -swapped, 0}, {0, swapped, kept, 0}, {0, 0, 0, 1}}};
    reader_add_node(reader, "", MODEL_NONE, source->scale != 0 || source->z_up ? given : declared);
}

static char *copy_as_utf8(const char *name)
{
    char *copy = must_copy(name);
    mend_utf8(copy, strlen(copy));
    return copy;
}

int32_t reader_add_node(ModelReader *reader, const char *name, int32_t parent, mat4s matrix)
{
    Model *model = reader->model;
    if (model->nodes.count >= MODEL_MAX_NODES) {
        reader_fail(reader, "it is over the limit of 4 million nodes");
    }
    const ModelNode node = {
        .name = copy_as_utf8(name),
        .parent = parent,
        .local = pose_of_matrix(matrix),
        .world = parent == MODEL_NONE ? matrix : product(&model->nodes.items[parent].world, &matrix),
        .mesh = MODEL_NONE,
        .skin = MODEL_NONE,
    };
    *MUST_PUSH(&model->nodes) = node;
    return (int32_t)model->nodes.count - 1;
}

Material *reader_add_material(ModelReader *reader, const char *name)
{
    Material *material = MUST_PUSH(&reader->model->materials);
    *material = (Material){.name = copy_as_utf8(name),
                           .colour = {{1, 1, 1, 1}},
                           .colour_texture.image = MODEL_NONE,
                           .emission_texture.image = MODEL_NONE,
                           .cutoff = 0.5F};
    return material;
}

/* Free the result. */
static char *percent_decoded(const char *text)
{
    char *decoded = must_allocate(strlen(text) + 1, 1);
    for (char *end = decoded; *text; end++) {
        if (text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            *end = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 3;
        } else {
            *end = *text++;
        }
    }
    return decoded;
}

char *reader_find_file(const ModelReader *reader, const char *name)
{
    char *path = path_beside(reader->source.path, name);
    if (strchr(name, '%') && disk_look(path).kind == DISK_NOTHING) {
        char *decoded = percent_decoded(name);
        free(path);
        path = path_beside(reader->source.path, decoded);
        free(decoded);
    }
    return path;
}

char *reader_find_image(const ModelReader *reader, const char *name)
{
    const size_t length = strlen(name);
    const bool is_quoted = length > 2 && name[0] == '"' && name[length - 1] == '"';
    char *bare = is_quoted ? must_format("%.*s", (int)length - 2, name + 1) : must_copy(name);
    char *path = reader_find_file(reader, bare);
    const bool is_lost = disk_look(path).kind != DISK_FILE;
    for (size_t at = strlen(bare), tried = 0; is_lost && at > 0 && tried < MAX_PATH_ENDS; at--) {
        if (strchr("/\\", bare[at - 1]) && !strchr("/\\", bare[at])) {
            char *other = reader_find_file(reader, bare + at);
            const bool is_there = disk_look(other).kind == DISK_FILE;
            free(is_there ? path : other);
            path = is_there ? other : path;
            tried++;
        }
    }
    free(bare);
    return path;
}

int32_t reader_image_file(ModelReader *reader, const char *name)
{
    const json_t *known = json_object_get(reader->image_indices, name);
    if (known) {
        return (int32_t)json_integer_value(known);
    }
    const int32_t index = (int32_t)reader->model->images.count;
    char *path = reader_find_image(reader, name);
    path_list_add(reader->side_files, path);
    *MUST_PUSH(&reader->model->images) = (ModelImage){.name = copy_as_utf8(name), .path = path};
    json_object_set_new_nocheck(reader->image_indices, name, json_integer(index));
    return index;
}

void reader_note_image_file(ModelReader *reader, const char *name)
{
    if (!json_object_get(reader->image_indices, name)) {
        char *path = reader_find_image(reader, name);
        path_list_add(reader->side_files, path);
        free(path);
    }
}

void material_finish_classic(Material *material)
{
    /* Exporters disagree on which end is clear, so 0 is far more often a solid surface than an unseen one. */
    const float opacity = material->colour.w > 0 && material->colour.w < 1 ? material->colour.w : 1;
    const bool is_textured = material->colour_texture.image != MODEL_NONE;
    material->colour = glms_vec4(is_textured ? glms_vec3_one() : glms_vec3(material->colour), opacity);
    material->alpha = opacity < 1 ? ALPHA_BLEND : material->alpha;
    material->emission = material->emission_texture.image != MODEL_NONE ? glms_vec3_one() : material->emission;
    material->is_double_sided = true;
}

uint8_t *read_whole_file(const char *path, const char *what, size_t *length, Fault *fault)
{
    const DiskEntry entry = disk_look(path);
    if (entry.kind != DISK_FILE && entry.kind != DISK_NOTHING && entry.kind != DISK_FOLDER) {
        fault_at(fault, path, 0, "cannot read the %s: it is not an ordinary file", what);
        return NULL;
    }
    if (entry.size > UINT32_MAX) {
        fault_at(fault, path, 0, "cannot read the %s: it is over the limit of 4 GiB", what);
        return NULL;
    }
    FILE *file = file_open(path, what, fault);
    if (!file) {
        return NULL;
    }
    uint8_t *bytes = must_allocate((size_t)entry.size + 1, 1);
    *length = fread(bytes, 1, (size_t)entry.size, file);
    fclose(file);
    return bytes;
}

void mend_utf8(char *text, size_t length)
{
    for (size_t i = 0; i < length;) {
        const size_t step = (unsigned char)text[i] < 0x80 ? 1 : utf8_character_length(text + i);
        if (step == 0) {
            text[i] = '?';
        }
        i += step;
    }
}

void part_add_weight(MeshPart *part, uint32_t vertex, uint16_t joint, float weight)
{
    float *weights = part->weights[vertex].raw;
    size_t weakest = 0;
    for (size_t i = 1; i < 4; i++) {
        weakest = weights[i] < weights[weakest] ? i : weakest;
    }
    if (isfinite(weight) && weight > weights[weakest]) {
        weights[weakest] = weight;
        part->joints[vertex][weakest] = joint;
    }
}

/* NaN gives 0. */
static float fraction(float value)
{
    return value > 0 ? fminf(value, 1) : 0;
}

float linear_of_srgb(float value)
{
    value = fraction(value);
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

uint8_t srgb_byte_of_linear(float value)
{
    return byte_of_fraction(value <= 0.0031308F ? 12.92F * value : 1.055F * powf(value, 1 / 2.4F) - 0.055F);
}

uint8_t byte_of_fraction(float value)
{
    return (uint8_t)lroundf(255 * fraction(value));
}
