#include "core/lua_text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "core/number.h"

static void write_string(TextBuffer *source, const char *string)
{
    text_add(source, "\"");
    for (; *string; string++) {
        char text[8] = {*string};
        if (*string == '"' || *string == '\\' || *string == '\n') {
            snprintf(text, sizeof text, "\\%c", *string == '\n' ? 'n' : *string);
        } else if ((unsigned char)*string < ' ' || *string == '\x7F') {
            snprintf(text, sizeof text, "\\%03d", *string);
        }
        text_add(source, text);
    }
    text_add(source, "\"");
}

static bool is_identifier(const char *key)
{
    static const char *const keywords[] = {"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
                                           "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
                                           "repeat",   "return", "then", "true", "until",  "while"};
    /* Not isalnum, which follows the locale. */
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    bool is_word = key[0] != '\0' && !isdigit((unsigned char)key[0]) && key[strspn(key, letters)] == '\0';
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        is_word = is_word && strcmp(key, keywords[i]) != 0;
    }
    return is_word;
}

void lua_text_key(TextBuffer *source, const char *key)
{
    if (is_identifier(key)) {
        text_add(source, key);
    } else {
        text_add(source, "[");
        write_string(source, key);
        text_add(source, "]");
    }
    text_add(source, " = ");
}

/* Whether a value is, or holds, one that passes the test. */
static bool holds(const mcam_value *value, bool (*test)(const mcam_value *value))
{
    bool found = false;
    for (uint32_t i = 0; value->type == MCAM_TABLE && i < value->as.table.count && !found; i++) {
        found = holds(&value->as.table.entries[i], test);
    }
    return found || test(value);
}

static bool is_vector(const mcam_value *value)
{
    return value->type == MCAM_VECTOR;
}

static bool has_fields(const mcam_value *value)
{
    bool found = false;
    for (uint32_t i = 0; value->type == MCAM_TABLE && i < value->as.table.count; i++) {
        found = found || value->as.table.entries[i].key;
    }
    return found;
}

static void write_gap(TextBuffer *source, bool breaks_line, int depth)
{
    text_add(source, breaks_line ? "\n" : " ");
    for (int i = 0; breaks_line && i < depth; i++) {
        text_add(source, "  ");
    }
}

static void write_value(TextBuffer *source, const mcam_value *value, int depth);

/* Lists stay on one line; fields get a line each, so that a changed value is a changed line. A negative depth keeps all
 * on one line. */
static void write_table(TextBuffer *source, const mcam_value *table, int depth)
{
    const uint32_t count = table->as.table.count;
    const bool breaks_lines = depth >= 0 && holds(table, has_fields);
    text_add(source, "{");
    for (uint32_t i = 0; i < count; i++) {
        const mcam_value *entry = &table->as.table.entries[i];
        write_gap(source, breaks_lines, depth + 1);
        if (entry->key) {
            lua_text_key(source, entry->key);
        }
        write_value(source, entry, depth < 0 ? depth : depth + 1);
        text_add(source, breaks_lines || i + 1 < count ? "," : "");
    }
    if (count > 0) {
        write_gap(source, breaks_lines, depth);
    }
    text_add(source, "}");
}

void lua_text_coordinates(TextBuffer *source, mcam_vec3 vector)
{
    const float parts[] = {vector.x, vector.y, vector.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_add(source, i == 0 ? "" : ", ");
        text_add(source, number_format_float(parts[i]).text);
    }
}

static void write_vector(TextBuffer *source, mcam_vec3 vector)
{
    text_add(source, "mooncam.vec3(");
    lua_text_coordinates(source, vector);
    text_add(source, ")");
}

static void write_value(TextBuffer *source, const mcam_value *value, int depth)
{
    switch (value->type) {
    case MCAM_BOOLEAN:
        text_add(source, value->as.boolean ? "true" : "false");
        break;
    case MCAM_NUMBER:
        text_add(source, number_format(value->as.number).text);
        break;
    case MCAM_STRING:
        write_string(source, value->as.string);
        break;
    case MCAM_VECTOR:
        write_vector(source, value->as.vector);
        break;
    case MCAM_TABLE:
        write_table(source, value, depth);
        break;
    default:
        text_add(source, "nil");
    }
}

void lua_text_value(TextBuffer *source, const mcam_value *value)
{
    write_value(source, value, 0);
}

void lua_text_line(TextBuffer *source, const mcam_value *value)
{
    write_value(source, value, -1);
}

const char *lua_text_preamble(const mcam_value *value)
{
    return holds(value, is_vector) ? "local mooncam = require \"mooncam\"\n\n" : "";
}
