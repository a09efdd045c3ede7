/* Plain values as Lua source, laid out as a person would write it. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/platform/platform.h"
#include "script/data/plain.h"

typedef struct Writer {
    const Allocator *allocator;
    ARRAY(char) text;
    bool has_failed;
} Writer;

static void write_text(Writer *writer, const char *text)
{
    const size_t length = strlen(text);
    if (writer->has_failed || !ARRAY_RESERVE(writer->allocator, &writer->text, writer->text.count + length + 1)) {
        writer->has_failed = true;
        return;
    }
    memcpy(writer->text.items + writer->text.count, text, length + 1);
    writer->text.count += (uint32_t)length;
}

/* The fewest digits that read back as the same number. */
static void write_number(Writer *writer, double number, bool is_float)
{
    char text[32];
    for (int digits = is_float ? 6 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        const double read = strtod(text, NULL);
        if (is_float ? (float)read == (float)number : read == number) {
            break;
        }
    }
    write_text(writer, text);
}

static void write_string(Writer *writer, const char *string)
{
    write_text(writer, "\"");
    for (; *string; string++) {
        char text[8] = {*string};
        if (*string == '"' || *string == '\\' || *string == '\n') {
            snprintf(text, sizeof text, "\\%c", *string == '\n' ? 'n' : *string);
        } else if (iscntrl((unsigned char)*string)) {
            snprintf(text, sizeof text, "\\%03d", *string);
        }
        write_text(writer, text);
    }
    write_text(writer, "\"");
}

static bool is_identifier(const char *key)
{
    static const char *const keywords[] = {"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
                                           "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
                                           "repeat",   "return", "then", "true", "until",  "while"};
    bool is_word = key[0] != '\0' && !isdigit((unsigned char)key[0]);
    for (const char *letter = key; *letter; letter++) {
        is_word = is_word && (isalnum((unsigned char)*letter) || *letter == '_');
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        is_word = is_word && strcmp(key, keywords[i]) != 0;
    }
    return is_word;
}

static void write_key(Writer *writer, const char *key)
{
    if (is_identifier(key)) {
        write_text(writer, key);
    } else {
        write_text(writer, "[");
        write_string(writer, key);
        write_text(writer, "]");
    }
    write_text(writer, " = ");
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

static void write_gap(Writer *writer, bool breaks_line, int depth)
{
    write_text(writer, breaks_line ? "\n" : " ");
    for (int i = 0; breaks_line && i < depth; i++) {
        write_text(writer, "  ");
    }
}

static void write_value(Writer *writer, const mcam_value *value, int depth);

/* Lists stay on one line; fields get a line each, so that a changed value is a changed line. */
static void write_table(Writer *writer, const mcam_value *table, int depth)
{
    const uint32_t count = table->as.table.count;
    const bool breaks_lines = holds(table, has_fields);
    write_text(writer, "{");
    for (uint32_t i = 0; i < count; i++) {
        const mcam_value *entry = &table->as.table.entries[i];
        write_gap(writer, breaks_lines, depth + 1);
        if (entry->key) {
            write_key(writer, entry->key);
        }
        write_value(writer, entry, depth + 1);
        write_text(writer, breaks_lines || i + 1 < count ? "," : "");
    }
    if (count > 0) {
        write_gap(writer, breaks_lines, depth);
    }
    write_text(writer, "}");
}

static void write_vector(Writer *writer, mcam_vec3 vector)
{
    const float parts[] = {vector.x, vector.y, vector.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        write_text(writer, i == 0 ? "mooncam.vec3(" : ", ");
        write_number(writer, parts[i], true);
    }
    write_text(writer, ")");
}

static void write_value(Writer *writer, const mcam_value *value, int depth)
{
    switch (value->type) {
    case MCAM_BOOLEAN:
        write_text(writer, value->as.boolean ? "true" : "false");
        break;
    case MCAM_NUMBER:
        write_number(writer, value->as.number, false);
        break;
    case MCAM_STRING:
        write_string(writer, value->as.string);
        break;
    case MCAM_VECTOR:
        write_vector(writer, value->as.vector);
        break;
    case MCAM_TABLE:
        write_table(writer, value, depth);
        break;
    default:
        write_text(writer, "nil");
    }
}

char *plain_format(const Allocator *allocator, const mcam_value *value)
{
    void *locale = platform_locale_create();
    if (!locale) {
        return NULL;
    }
    void *host_locale = platform_locale_use(locale);
    Writer writer = {.allocator = allocator};
    write_text(&writer, holds(value, is_vector) ? "local mooncam = require \"mooncam\"\n\nreturn " : "return ");
    write_value(&writer, value, 0);
    write_text(&writer, "\n");
    platform_locale_use(host_locale);
    platform_locale_destroy(locale);
    if (writer.has_failed) {
        ARRAY_FREE(allocator, &writer.text);
    }
    return writer.text.items;
}
