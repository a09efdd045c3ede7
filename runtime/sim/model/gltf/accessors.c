#include <stdlib.h>

#include "sim/model/gltf/gltf.h"

enum { GLTF_INT8 = 5120, GLTF_UINT8, GLTF_INT16, GLTF_UINT16, GLTF_INT32, GLTF_UINT32, GLTF_FLOAT };

/* Where an accessor's elements are, or those of its sparse part. */
typedef struct GltfElements {
    const uint8_t *bytes; /* null when they are all zero */
    size_t stride;
    uint32_t type, width, count;
} GltfElements;

typedef union GltfNumber {
    float real;
    uint32_t whole;
} GltfNumber;

static size_t component_size(uint32_t type)
{
    static const size_t sizes[] = {1, 1, 2, 2, 4, 4, 4};
    return type >= GLTF_INT8 && type <= GLTF_FLOAT ? sizes[type - GLTF_INT8] : 0;
}

/* 0 for the smaller matrices, which nothing here has a use for. */
static uint32_t width_of(const json_t *accessor)
{
    static const char *const names[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        if (gltf_text_is(accessor, "type", names[i])) {
            return i + 1;
        }
    }
    return gltf_text_is(accessor, "type", "MAT4") ? 16 : 0;
}

static uint32_t whole_at(const uint8_t *bytes, uint32_t type)
{
    if (type <= GLTF_UINT8) {
        return bytes[0];
    }
    return type <= GLTF_UINT16 ? bytes[0] | (uint32_t)bytes[1] << 8U : little_endian_32(bytes);
}

static float real_at(const uint8_t *bytes, uint32_t type)
{
    const GltfNumber number = {.whole = whole_at(bytes, type)};
    switch (type) {
    case GLTF_FLOAT:
        return number.real;
    case GLTF_INT8:
        return (int8_t)number.whole;
    case GLTF_INT16:
        return (int16_t)number.whole;
    case GLTF_INT32:
        return (float)(int32_t)number.whole;
    default:
        return (float)number.whole;
    }
}

/* Finds the elements in the view that `place` names, and checks that they lie within it. */
static bool locate(Gltf *gltf, int32_t accessor, const json_t *place, GltfElements *elements)
{
    const json_t *reference = json_object_get(place, "bufferView");
    const ByteSpan view = gltf_view(gltf, reference);
    const uint64_t offset = gltf_offset(gltf, place);
    const size_t size = component_size(elements->type) * elements->width;
    const uint32_t stride = gltf_size(gltf, gltf_item(gltf, "bufferViews", reference), "byteStride");
    elements->stride = stride > 0 ? stride : size;
    const uint64_t length = elements->count > 0 ? (uint64_t)elements->stride * (elements->count - 1) + size : 0;
    if (gltf->reader->has_failed || size == 0 || offset > view.length || length > view.length - offset) {
        reader_fail(gltf->reader, "accessors[%d] does not fit in its buffer view", accessor);
        return false;
    }
    elements->bytes = view.bytes + offset;
    return true;
}

static void copy_element(const GltfElements *from, size_t index, GltfNumber *to, uint32_t width, bool is_whole)
{
    const uint8_t *bytes = from->bytes + index * from->stride;
    const size_t size = component_size(from->type);
    for (uint32_t i = 0; i < width && i < from->width; i++) {
        if (is_whole) {
            to[i].whole = whole_at(bytes + i * size, from->type);
        } else {
            to[i].real = real_at(bytes + i * size, from->type);
        }
    }
}

static void apply_sparse(Gltf *gltf, int32_t accessor, const json_t *sparse, GltfElements dense, GltfNumber *numbers,
                         uint32_t width, bool is_whole)
{
    const json_t *index_place = json_object_get(sparse, "indices");
    const uint32_t count = gltf_size(gltf, sparse, "count");
    GltfElements indices = {.type = gltf_size(gltf, index_place, "componentType"), .width = 1, .count = count};
    GltfElements values = {.type = dense.type, .width = dense.width, .count = count};
    if (!locate(gltf, accessor, index_place, &indices) ||
        !locate(gltf, accessor, json_object_get(sparse, "values"), &values) || !gltf_reserve(gltf, count)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t index = whole_at(indices.bytes + i * indices.stride, indices.type);
        if (index >= dense.count) {
            reader_fail(gltf->reader, "a sparse index of accessors[%d] is past its end", accessor);
            return;
        }
        copy_element(&values, i, numbers + index * width, width, is_whole);
    }
}

void gltf_normalise(const json_t *accessor, float *numbers, size_t count)
{
    static const float largest[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    const float type = gltf_number(accessor, "componentType", 0);
    if (json_is_true(json_object_get(accessor, "normalized")) && type >= GLTF_INT8 && type <= GLTF_UINT16) {
        for (size_t i = 0; i < count; i++) {
            numbers[i] = glm_max(numbers[i] / largest[(int)type - GLTF_INT8], -1);
        }
    }
}

static void *read_accessor(Gltf *gltf, const json_t *reference, uint32_t width, bool is_whole, uint32_t *count)
{
    *count = 0;
    const int32_t index = gltf_index(gltf, "accessors", reference);
    if (index == MODEL_NONE) {
        return NULL;
    }
    const json_t *accessor = gltf_item(gltf, "accessors", reference);
    GltfElements elements = {.type = gltf_size(gltf, accessor, "componentType"),
                             .width = width_of(accessor),
                             .count = gltf_size(gltf, accessor, "count")};
    if (component_size(elements.type) == 0 || elements.width < (width == 4 ? 3 : width) ||
        (is_whole && elements.type == GLTF_FLOAT)) {
        reader_fail(gltf->reader, "accessors[%d] has the wrong 'type' or 'componentType' for its use", index);
        return NULL;
    }
    const size_t total = (size_t)elements.count * width;
    if ((json_object_get(accessor, "bufferView") && !locate(gltf, index, accessor, &elements)) ||
        !gltf_reserve(gltf, total * sizeof(GltfNumber))) {
        return NULL;
    }
    GltfNumber *numbers = must_allocate(total, sizeof *numbers);
    for (size_t i = 0; elements.bytes && i < elements.count; i++) {
        copy_element(&elements, i, numbers + i * width, width, is_whole);
    }
    const json_t *sparse = json_object_get(accessor, "sparse");
    if (sparse) {
        apply_sparse(gltf, index, sparse, elements, numbers, width, is_whole);
    }
    if (!is_whole) {
        gltf_normalise(accessor, (float *)numbers, total);
    }
    for (size_t i = 0; elements.width < width && i < elements.count; i++) {
        numbers[i * width + 3].real = 1;
    }
    *count = elements.count;
    return numbers;
}

float *gltf_floats(Gltf *gltf, const json_t *reference, uint32_t width, uint32_t *count)
{
    return read_accessor(gltf, reference, width, false, count);
}

uint32_t *gltf_integers(Gltf *gltf, const json_t *reference, uint32_t *count)
{
    return read_accessor(gltf, reference, 1, true, count);
}
