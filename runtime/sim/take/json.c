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

static mcam_value table_from_json(const char *key, const json_t *json, bool vectors)
{
    mcam_value *entries = must_allocate(json_array_size(json) + json_object_size(json), sizeof *entries);
    uint32_t count = 0;
    for (; count < json_array_size(json); count++) {
        entries[count] = plain_from_json(NULL, json_array_get(json, count), vectors);
    }
    const char *name = NULL;
    json_t *field = NULL;
    json_object_foreach((json_t *)json, name, field)
    {
        if (!json_is_null(field)) {
            entries[count++] = plain_from_json(name, field, vectors);
        }
    }
    return mcam_table(key, entries, count);
}

mcam_value plain_from_json(const char *key, const json_t *json, bool vectors)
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
    if (vectors && is_vector(json)) {
        return mcam_vector(own_key, (mcam_vec3){component(json, 0), component(json, 1), component(json, 2)});
    }
    if (json_is_array(json) || json_is_object(json)) {
        return table_from_json(own_key, json, vectors);
    }
    return (mcam_value){.type = MCAM_NIL, .key = own_key};
}

mcam_value plain_clone(const mcam_value *value)
{
    mcam_value copy = *value;
    copy.key = must_copy(value->key);
    if (value->type == MCAM_STRING) {
        copy.as.string = must_copy(value->as.string);
    } else if (value->type == MCAM_TABLE) {
        mcam_value *entries = must_allocate(value->as.table.count, sizeof *entries);
        for (uint32_t i = 0; i < value->as.table.count; i++) {
            entries[i] = plain_clone(&value->as.table.entries[i]);
        }
        copy.as.table.entries = entries;
    }
    return copy;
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

/* The length of the character that `text` starts with, or 0 when jansson does not take it for UTF-8. */
static size_t character_length(const char *text, size_t available)
{
    for (size_t length = 1; length <= 4 && length <= available; length++) {
        json_t *character = json_stringn(text, length);
        if (character) {
            json_decref(character);
            return length;
        }
    }
    return 0;
}

json_t *text_to_json(const char *text)
{
    json_t *json = json_string(text);
    if (json) {
        return json;
    }
    static const char replacement[] = "\xEF\xBF\xBD";
    const size_t length = strlen(text);
    char *mended = must_allocate(length + 1, sizeof replacement);
    size_t used = 0;
    for (size_t i = 0; i < length;) {
        const size_t good = character_length(text + i, length - i);
        const size_t count = good ? good : sizeof replacement - 1;
        memcpy(mended + used, good ? text + i : replacement, count);
        used += count;
        i += good ? good : 1;
    }
    json = json_stringn(mended, used);
    free(mended);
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

void write_number(FILE *file, double number)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number + 0.0);
        if (strtod(text, NULL) == number) {
            break;
        }
    }
    fputs(text, file);
}

static void write_object(FILE *file, const json_t *object)
{
    const char *separator = "";
    const char *key = NULL;
    json_t *field = NULL;
    fputc('{', file);
    json_object_foreach((json_t *)object, key, field)
    {
        json_t *name = json_string(key);
        fputs(separator, file);
        write_json(file, name);
        fputc(':', file);
        write_json(file, field);
        json_decref(name);
        separator = ",";
    }
    fputc('}', file);
}

void write_json(FILE *file, const json_t *json)
{
    if (json_is_real(json)) {
        write_number(file, json_real_value(json));
    } else if (json_is_object(json)) {
        write_object(file, json);
    } else if (json_is_array(json)) {
        fputc('[', file);
        for (size_t i = 0; i < json_array_size(json); i++) {
            fputs(i > 0 ? "," : "", file);
            write_json(file, json_array_get(json, i));
        }
        fputc(']', file);
    } else {
        json_dumpf(json, file, JSON_ENCODE_ANY);
    }
}
