#include "core/json.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_bytes(Json *json, const char *bytes, size_t length)
{
    json->was_refused = json->was_refused || !ARRAY_RESERVE(json->allocator, &json->text, json->text.count + length);
    if (!json->was_refused && length > 0) {
        memcpy(json->text.items + json->text.count, bytes, length);
        json->text.count += (uint32_t)length;
    }
}

void json_add_raw(Json *json, const char *text)
{
    add_bytes(json, text, strlen(text));
}

/* Bytes in the character that `text` starts with, or 0 when it is not UTF-8. */
static size_t character_length(const unsigned char *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80) {
        return 1;
    }
    if (text[0] < 0xC0 || text[0] >= 0xF8) {
        return 0;
    }
    const size_t length = 2U + (text[0] >= 0xE0) + (text[0] >= 0xF0);
    uint32_t code = text[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0U) != 0x80) {
            return 0;
        }
        code = code << 6U | (text[i] & 0x3FU);
    }
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

static void add_quoted(Json *json, const char *text)
{
    json_add_raw(json, "\"");
    while (*text) {
        const size_t length = character_length((const unsigned char *)text);
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*text);
            json_add_raw(json, escape);
        } else {
            add_bytes(json, length > 0 ? text : "?", length > 0 ? length : 1);
        }
        text += length > 0 ? length : 1;
    }
    json_add_raw(json, "\"");
}

void json_add_word(Json *json, const char *key, const char *word)
{
    if (json->text.count > 0 && !strchr("{[\n", json->text.items[json->text.count - 1])) {
        json_add_raw(json, ",");
    }
    if (key) {
        add_quoted(json, key);
        json_add_raw(json, ":");
    }
    json_add_raw(json, word);
}

void json_add_boolean(Json *json, const char *key, bool boolean)
{
    json_add_word(json, key, boolean ? "true" : "false");
}

void json_add_double(Json *json, const char *key, double number)
{
    char text[32];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number + 0.0);
        if (strtod(text, NULL) == number) {
            break;
        }
    }
    json_add_word(json, key, text);
}

void json_add_float(Json *json, const char *key, float number)
{
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)number + 0.0);
        if ((float)strtod(text, NULL) == number) {
            break;
        }
    }
    json_add_word(json, key, text);
}

void json_add_floats(Json *json, const char *key, float x, float y, float z)
{
    json_add_word(json, key, "[");
    json_add_float(json, NULL, x);
    json_add_float(json, NULL, y);
    json_add_float(json, NULL, z);
    json_add_raw(json, "]");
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
        length = character_length((const unsigned char *)text);
    }
    return length > 0;
}

static void add_fields(Json *json, const mcam_value *entries, uint32_t count, int depth)
{
    uint32_t items = 0;
    for (uint32_t i = 0; i < count; i++) {
        char place[16];
        const char *key = entries[i].key;
        if (!key) {
            snprintf(place, sizeof place, "%u", ++items);
        }
        /* An item gives way to a field that is named like its place. */
        const uint32_t first_rival = key ? i + 1 : 0;
        const mcam_value rivals = mcam_table(NULL, entries + first_rival, count - first_rival);
        key = key ? key : place;
        if (key[0] && strlen(key) <= MCAM_MAX_NAME && is_utf8(key) && !mcam_field(&rivals, key)) {
            json_add_value(json, key, &entries[i], depth);
        }
    }
}

static void add_table(Json *json, const char *key, const mcam_value *entries, uint32_t count, int depth)
{
    bool is_list = count > 0;
    for (uint32_t i = 0; i < count; i++) {
        is_list = is_list && !entries[i].key;
    }
    json_add_word(json, key, is_list ? "[" : "{");
    for (uint32_t i = 0; is_list && i < count; i++) {
        json_add_value(json, NULL, &entries[i], depth - 1);
    }
    if (!is_list) {
        add_fields(json, entries, count, depth - 1);
    }
    json_add_raw(json, is_list ? "]" : "}");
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
        add_table(json, key, value->as.table.entries, value->as.table.count, depth);
    } else {
        json_add_word(json, key, "null");
    }
}
