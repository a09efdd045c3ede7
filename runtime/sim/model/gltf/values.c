#include <string.h>

#include "sim/model/gltf/gltf.h"

size_t gltf_count(const Gltf *gltf, const char *list)
{
    return json_array_size(json_object_get(gltf->json, list));
}

int32_t gltf_index(Gltf *gltf, const char *list, const json_t *reference)
{
    const double index = json_number_value(reference);
    if (!json_is_number(reference) || index < 0) {
        return MODEL_NONE;
    }
    if (index >= (double)gltf_count(gltf, list) || index != floor(index)) {
        reader_fail(gltf->reader, "it names %s[%.10g], but there are only %zu", list, index, gltf_count(gltf, list));
        return MODEL_NONE;
    }
    return (int32_t)index;
}

json_t *gltf_item(Gltf *gltf, const char *list, const json_t *reference)
{
    const int32_t index = gltf_index(gltf, list, reference);
    return index == MODEL_NONE ? NULL : json_array_get(json_object_get(gltf->json, list), (size_t)index);
}

static bool is_size(const json_t *value)
{
    const double size = json_number_value(value);
    return !value || json_is_null(value) ||
           (json_is_number(value) && size >= 0 && size <= UINT32_MAX && size == floor(size));
}

uint32_t gltf_size(Gltf *gltf, const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (!is_size(value)) {
        reader_fail(gltf->reader, "'%s' must be a whole number from 0 to %u", key, UINT32_MAX);
        return 0;
    }
    return (uint32_t)json_number_value(value);
}

uint32_t gltf_offset(Gltf *gltf, const json_t *object)
{
    if (is_size(json_object_get(object, "byteOffset"))) {
        return gltf_size(gltf, object, "byteOffset");
    }
    reader_warn(gltf->reader, "a 'byteOffset' is not a whole number from 0 to %u, and is taken as 0", UINT32_MAX);
    return 0;
}

json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

const char *gltf_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool gltf_text_is(const json_t *object, const char *key, const char *text)
{
    return strcmp(gltf_text(object, key), text) == 0;
}

float gltf_number(const json_t *object, const char *key, float fallback)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? (float)json_number_value(value) : fallback;
}

bool gltf_vector(const json_t *object, const char *key, float *numbers, size_t count)
{
    const json_t *list = json_object_get(object, key);
    if (json_array_size(list) != count) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        numbers[i] = (float)json_number_value(json_array_get(list, i));
    }
    return true;
}
