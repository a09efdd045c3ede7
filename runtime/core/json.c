#include "core/json.h"

#include <stdio.h>
#include <string.h>

#include "core/number.h"

static void add_escaped(Json *json, char letter)
{
    static const char special[] = "\"\\\b\f\n\r\t";
    static const char short_forms[] = "\"\\bfnrt";
    const char *found = strchr(special, letter);
    char escape[8];
    if (found) {
        snprintf(escape, sizeof escape, "\\%c", short_forms[found - special]);
    } else {
        snprintf(escape, sizeof escape, "\\u%04X", (unsigned char)letter);
    }
    text_add(json, escape);
}

static bool is_plain_ascii(char letter)
{
    return (unsigned char)letter >= ' ' && (unsigned char)letter < 0x80 && letter != '"' && letter != '\\';
}

static void add_quoted(Json *json, const char *text)
{
    text_add(json, "\"");
    while (*text) {
        size_t length = 0;
        while (is_plain_ascii(text[length])) {
            length++;
        }
        if (length == 0 && (unsigned char)*text < 0x80) {
            add_escaped(json, *text++);
            continue;
        }
        length = length > 0 ? length : utf8_character_length(text);
        text_add_bytes(json, length > 0 ? text : "?", length > 0 ? length : 1);
        text += length > 0 ? length : 1;
    }
    text_add(json, "\"");
}

void json_add_word(Json *json, const char *key, const char *word)
{
    if (json->chars.count > 0 && !strchr("{[\n", json->chars.items[json->chars.count - 1])) {
        text_add(json, ",");
    }
    if (key) {
        add_quoted(json, key);
        text_add(json, ":");
    }
    text_add(json, word);
}

void json_add_boolean(Json *json, const char *key, bool boolean)
{
    json_add_word(json, key, boolean ? "true" : "false");
}

void json_add_double(Json *json, const char *key, double number)
{
    json_add_word(json, key, number_format(number).text);
}

void json_add_float(Json *json, const char *key, float number)
{
    json_add_word(json, key, number_format_float(number).text);
}

void json_add_doubles(Json *json, const char *key, const double *numbers, size_t count)
{
    json_add_word(json, key, "[");
    for (size_t i = 0; i < count; i++) {
        json_add_double(json, NULL, numbers[i]);
    }
    text_add(json, "]");
}

void json_end_with_floats(Json *json, const float *numbers, size_t count)
{
    char *end = text_make_room(json, count * (1 + sizeof(NumberText)) + 1);
    if (!end) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (end[-1] != '[') {
            *end++ = ',';
        }
        end = number_write_float(end, numbers[i]);
    }
    *end++ = ']';
    json->chars.count = (uint32_t)(end - json->chars.items);
}

void json_add_floats(Json *json, const char *key, float x, float y, float z)
{
    json_add_word(json, key, "[");
    json_end_with_floats(json, (float[]){x, y, z}, 3);
}

void json_add_string(Json *json, const char *key, const char *text)
{
    json_add_word(json, key, text ? "" : "null");
    if (text) {
        add_quoted(json, text);
    }
}

static bool is_utf8(const char *text)
{
    size_t length = 1;
    for (; *text && length > 0; text += length) {
        length = utf8_character_length(text);
    }
    return length > 0;
}

typedef void ValueAdder(Json *json, const char *key, const mcam_value *value, int depth);

static void add_fields(Json *json, const mcam_value *entries, uint32_t count, int depth, ValueAdder *add)
{
    uint32_t items = 0;
    for (uint32_t i = 0; i < count; i++) {
        char index[16];
        const char *key = entries[i].key;
        if (!key) {
            snprintf(index, sizeof index, "%u", ++items);
        }
        /* Skips a field that a later one repeats, and a list item whose index is also the key of a field. */
        const uint32_t first_other = key ? i + 1 : 0;
        const mcam_value others = mcam_table(NULL, entries + first_other, count - first_other);
        key = key ? key : index;
        if (key[0] && strlen(key) <= MCAM_MAX_NAME && is_utf8(key) && !mcam_field(&others, key)) {
            add(json, key, &entries[i], depth);
        }
    }
}

static void add_table(Json *json, const char *key, const mcam_value *table, int depth, ValueAdder *add)
{
    const mcam_value *entries = table->as.table.entries;
    const uint32_t count = table->as.table.count;
    bool is_list = count > 0;
    for (uint32_t i = 0; i < count; i++) {
        is_list = is_list && !entries[i].key;
    }
    json_add_word(json, key, is_list ? "[" : "{");
    for (uint32_t i = 0; is_list && i < count; i++) {
        add(json, NULL, &entries[i], depth - 1);
    }
    if (!is_list) {
        add_fields(json, entries, count, depth - 1, add);
    }
    text_add(json, is_list ? "]" : "}");
}

void json_add_value(Json *json, const char *key, const mcam_value *value, int depth)
{
    if (value->type == MCAM_BOOLEAN) {
        json_add_boolean(json, key, value->as.boolean);
    } else if (value->type == MCAM_NUMBER) {
        json_add_double(json, key, value->as.number);
    } else if (value->type == MCAM_STRING) {
        json_add_string(json, key, value->as.string);
    } else if (value->type == MCAM_VECTOR && depth > 0) {
        json_add_floats(json, key, value->as.vector.x, value->as.vector.y, value->as.vector.z);
    } else if (value->type == MCAM_TABLE && depth > 0) {
        add_table(json, key, value, depth, json_add_value);
    } else {
        json_add_word(json, key, "null");
    }
}

void json_add_exact_value(Json *json, const char *key, const mcam_value *value, int depth)
{
    if (value->type == MCAM_VECTOR && depth > 0) {
        json_add_word(json, key, "{");
        json_add_value(json, "vec3", value, depth);
        text_add(json, "}");
    } else if (value->type == MCAM_TABLE && depth > 0) {
        add_table(json, key, value, depth, json_add_exact_value);
    } else {
        json_add_value(json, key, value, depth);
    }
}
