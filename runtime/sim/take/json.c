#include "sim/take/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/fault.h"

static bool is_vector(const json_t *json)
{
    return json_array_size(json) == 3 && json_is_number(json_array_get(json, 0)) &&
           json_is_number(json_array_get(json, 1)) && json_is_number(json_array_get(json, 2));
}

static float component(const json_t *list, size_t index)
{
    return (float)json_number_value(json_array_get(list, index));
}

typedef enum VectorForm { VECTORS_NONE, VECTORS_AS_LISTS, VECTORS_AS_OBJECTS } VectorForm;

static mcam_value value_from_json(const char *key, const json_t *json, VectorForm vectors);

static mcam_value table_from_json(const char *key, const json_t *json, VectorForm vectors)
{
    mcam_value *entries = must_allocate(json_array_size(json) + json_object_size(json), sizeof *entries);
    uint32_t count = 0;
    for (; count < json_array_size(json); count++) {
        entries[count] = value_from_json(NULL, json_array_get(json, count), vectors);
    }
    const char *name = NULL;
    json_t *field = NULL;
    json_object_foreach((json_t *)json, name, field)
    {
        if (!json_is_null(field)) {
            entries[count++] = value_from_json(name, field, vectors);
        }
    }
    return mcam_table(key, entries, count);
}

static mcam_value value_from_json(const char *key, const json_t *json, VectorForm vectors)
{
    const char *own_key = must_copy(key);
    if (json_is_boolean(json)) {
        return mcam_boolean(own_key, json_is_true(json));
    }
    if (json_is_number(json)) {
        return mcam_number(own_key, json_number_value(json));
    }
    if (json_is_string(json)) {
        return mcam_string(own_key, must_copy(json_string_value(json)));
    }
    const json_t *list =
        vectors == VECTORS_AS_OBJECTS && json_object_size(json) == 1 ? json_object_get(json, "vec3") : NULL;
    list = vectors == VECTORS_AS_LISTS ? json : list;
    if (is_vector(list)) {
        return mcam_vector(own_key, (mcam_vec3){component(list, 0), component(list, 1), component(list, 2)});
    }
    if (json_is_array(json) || json_is_object(json)) {
        return table_from_json(own_key, json, vectors);
    }
    return (mcam_value){.type = MCAM_NIL, .key = own_key};
}

mcam_value plain_from_json(const char *key, const json_t *json, bool vectors)
{
    return value_from_json(key, json, vectors ? VECTORS_AS_LISTS : VECTORS_NONE);
}

mcam_value plain_from_exact_json(const json_t *json)
{
    return value_from_json(NULL, json, VECTORS_AS_OBJECTS);
}

void plain_release(mcam_value *value)
{
    free((void *)value->key);
    if (value->type == MCAM_STRING) {
        free((void *)value->as.string);
    } else if (value->type == MCAM_TABLE) {
        mcam_value *entries = (mcam_value *)value->as.table.entries;
        for (uint32_t i = 0; i < value->as.table.count; i++) {
            plain_release(&entries[i]);
        }
        free(entries);
    }
    *value = (mcam_value){0};
}

json_t *text_to_json(const char *text)
{
    TextBuffer valid = {.allocator = &must_allocator};
    while (*text) {
        const size_t length = utf8_character_length(text);
        text_add_bytes(&valid, length > 0 ? text : "\xEF\xBF\xBD", length > 0 ? length : 3);
        text += length > 0 ? length : 1;
    }
    json_t *json = json_stringn(valid.chars.count > 0 ? valid.chars.items : "", valid.chars.count);
    text_free(&valid);
    return json;
}

static json_t *number_to_json(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

/* To a millionth, which hides the noise in a float's last digits. */
static json_t *length_to_json(float length)
{
    return number_to_json(round((double)length * 1e6) / 1e6);
}

/* A table with keys is an object, in which list items go by their place, from "1". */
static json_t *table_to_json(const mcam_value *entries, uint32_t count)
{
    bool has_keys = false;
    for (uint32_t i = 0; i < count; i++) {
        has_keys = has_keys || entries[i].key;
    }
    json_t *json = has_keys ? json_object() : json_array();
    for (uint32_t i = 0; i < count; i++) {
        if (has_keys) {
            json_t *key = entries[i].key ? text_to_json(entries[i].key) : json_sprintf("%u", i + 1);
            json_object_set_new(json, json_string_value(key), plain_to_json(&entries[i]));
            json_decref(key);
        } else {
            json_array_append_new(json, plain_to_json(&entries[i]));
        }
    }
    return json;
}

json_t *plain_to_json(const mcam_value *value)
{
    switch (value->type) {
    case MCAM_BOOLEAN:
        return json_boolean(value->as.boolean);
    case MCAM_NUMBER:
        return number_to_json(value->as.number);
    case MCAM_STRING:
        return text_to_json(value->as.string);
    case MCAM_VECTOR:
        return json_pack("[ooo]", length_to_json(value->as.vector.x), length_to_json(value->as.vector.y),
                         length_to_json(value->as.vector.z));
    case MCAM_TABLE:
        return table_to_json(value->as.table.entries, value->as.table.count);
    default:
        return json_null();
    }
}

void json_add_tree(Json *json, const char *key, const json_t *tree)
{
    if (json_is_number(tree)) {
        json_add_double(json, key, json_number_value(tree));
    } else if (json_is_boolean(tree)) {
        json_add_boolean(json, key, json_is_true(tree));
    } else if (json_is_object(tree)) {
        json_add_word(json, key, "{");
        json_add_fields(json, tree);
        text_add(json, "}");
    } else if (json_is_array(tree)) {
        json_add_word(json, key, "[");
        for (size_t i = 0; i < json_array_size(tree); i++) {
            json_add_tree(json, NULL, json_array_get(tree, i));
        }
        text_add(json, "]");
    } else {
        json_add_string(json, key, json_string_value(tree));
    }
}

void json_add_fields(Json *json, const json_t *object)
{
    const char *key = NULL;
    json_t *field = NULL;
    json_object_foreach((json_t *)object, key, field)
    {
        json_add_tree(json, key, field);
    }
}

void json_flush(Json *json, FILE *file)
{
    if (json->chars.count > 0) {
        fwrite(json->chars.items, 1, json->chars.count, file);
    }
    json->chars.count = 0;
}

void write_json(FILE *file, const json_t *tree)
{
    Json json = {.allocator = &must_allocator};
    json_add_tree(&json, NULL, tree);
    json_flush(&json, file);
    text_free(&json);
}
