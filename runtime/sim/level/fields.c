#include "sim/level/fields.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/level/level.h"

#define MAX_TAGS 64U
#define MAX_DEGREES 1e6

Fields fields_within(const Fields *fields, const mcam_value *table, const char *what)
{
    return (Fields){fields->path, table, what, fields->fault};
}

bool fields_refuse(const Fields *fields, const mcam_value *value, const char *format, ...)
{
    Fault cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    const long line = value && value->line > 0 ? value->line : fields->table->line;
    return fault_at(fields->fault, fields->path, line, "%s", cause.text);
}

bool fields_check(const Fields *fields, const char *const *keys, size_t count)
{
    if (fields->table->type != MCAM_TABLE) {
        return fields_refuse(fields, NULL, "%s must be a table, such as { %s = ... }", fields->what, keys[0]);
    }
    for (uint32_t i = 0; i < fields->table->as.table.count; i++) {
        const mcam_value *entry = &fields->table->as.table.entries[i];
        if (!entry->key) {
            return fields_refuse(fields, entry, "%s holds only named values, such as %s = ...%s", fields->what, keys[0],
                                 entry->type == MCAM_NUMBER ? " (is there a decimal comma?)" : "");
        }
        size_t known = 0;
        while (known < count && strcmp(keys[known], entry->key) != 0) {
            known++;
        }
        if (known == count) {
            fields_refuse(fields, entry, "%s has no key '%s'", fields->what, entry->key);
            return fault_suggest(fields->fault, entry->key, keys, count);
        }
    }
    return true;
}

static bool is_number_within(const mcam_value *value, double least, double most)
{
    return value->type == MCAM_NUMBER && value->as.number >= least && value->as.number <= most;
}

bool field_number(const Fields *fields, const char *key, double least, double most, float *result)
{
    const mcam_value *value = mcam_field(fields->table, key);
    if (value && !is_number_within(value, least, most)) {
        return fields_refuse(fields, value, "'%s' must be a number from %.10g to %.10g", key, least, most);
    }
    *result = value ? (float)value->as.number : *result;
    return true;
}

bool field_whole(const Fields *fields, const char *key, uint32_t least, uint32_t most, uint32_t *result)
{
    const mcam_value *value = mcam_field(fields->table, key);
    if (value && (!is_number_within(value, least, most) || value->as.number != floor(value->as.number))) {
        return fields_refuse(fields, value, "'%s' must be a whole number from %u to %u", key, least, most);
    }
    *result = value ? (uint32_t)value->as.number : *result;
    return true;
}

bool field_flag(const Fields *fields, const char *key, bool *result)
{
    const mcam_value *value = mcam_field(fields->table, key);
    if (value && value->type != MCAM_BOOLEAN) {
        return fields_refuse(fields, value, "'%s' must be true or false", key);
    }
    *result = value ? value->as.boolean : *result;
    return true;
}

static bool is_name(const mcam_value *value)
{
    return value->type == MCAM_STRING && value->as.string[0] != '\0' && strlen(value->as.string) <= MCAM_MAX_NAME;
}

bool field_name(const Fields *fields, const char *key, const char **result)
{
    const mcam_value *value = mcam_field(fields->table, key);
    if (value && !is_name(value)) {
        return fields_refuse(fields, value, "'%s' must be a string of 1 to %d bytes", key, MCAM_MAX_NAME);
    }
    *result = value ? value->as.string : *result;
    return true;
}

static bool read_vector(const Fields *fields, const mcam_value *value, const char *key, vec3s *result)
{
    const uint32_t count = value->type == MCAM_TABLE ? value->as.table.count : 0;
    bool good = value->type == MCAM_VECTOR || count == 3;
    double numbers[3] = {0};
    for (uint32_t axis = 0; good && axis < 3; axis++) {
        const mcam_value part = value->type == MCAM_VECTOR
                                    ? mcam_number(NULL, vec3_from_public(value->as.vector).raw[axis])
                                    : value->as.table.entries[axis];
        good = part.type == MCAM_NUMBER && !part.key;
        numbers[axis] = good ? part.as.number : 0;
    }
    if (!good) {
        return fields_refuse(fields, value, "'%s' needs three numbers, { x, y, z }%s", key,
                             count > 3 ? " (is there a decimal comma?)" : "");
    }
    if (fmax(fabs(numbers[0]), fmax(fabs(numbers[1]), fabs(numbers[2]))) > WORLD_REACH) {
        return fields_refuse(fields, value, "'%s' is over the limit of 1,000 km", key);
    }
    *result = vec3_make((float)numbers[0], (float)numbers[1], (float)numbers[2]);
    return true;
}

bool field_vector(const Fields *fields, const char *key, vec3s *result)
{
    const mcam_value *value = mcam_field(fields->table, key);
    return !value || read_vector(fields, value, key, result);
}

bool field_size(const Fields *fields, const char *key, vec3s *result)
{
    const mcam_value *value = mcam_field(fields->table, key);
    if (!value) {
        return true;
    }
    return read_vector(fields, value, key, result) &&
           (glms_vec3_min(*result) > 0 || fields_refuse(fields, value, "each length of '%s' must be above 0", key));
}

bool field_angles(const Fields *fields, mcam_angles *result)
{
    return field_number(fields, "yaw", -MAX_DEGREES, MAX_DEGREES, &result->yaw) &&
           field_number(fields, "pitch", -MAX_DEGREES, MAX_DEGREES, &result->pitch) &&
           field_number(fields, "roll", -MAX_DEGREES, MAX_DEGREES, &result->roll);
}

bool field_colour(const Fields *fields, uint32_t *result)
{
    const mcam_value *value = mcam_field(fields->table, "colour");
    const char *text = value && value->type == MCAM_STRING ? value->as.string : "";
    if (text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6 && text[7] == '\0') {
        *result = (uint32_t)strtoul(text + 1, NULL, 16);
        return true;
    }
    return field_whole(fields, "colour", 0, 0xFFFFFF, result) ||
           fields_refuse(fields, value, "'colour' must be like 0xC08040 or \"#C08040\"");
}

bool field_list(const Fields *fields, const char *key, uint32_t most, const mcam_value **items, uint32_t *count)
{
    const mcam_value *list = mcam_field(fields->table, key);
    *items = NULL;
    *count = 0;
    if (!list) {
        return true;
    }
    /* Fields come after a list's items. */
    const uint32_t length = list->type == MCAM_TABLE ? list->as.table.count : 0;
    if (list->type != MCAM_TABLE || (length > 0 && list->as.table.entries[length - 1].key)) {
        return fields_refuse(fields, list, "'%s' must be a list, { first, second, ... }", key);
    }
    if (length > most) {
        return fields_refuse(fields, list, "'%s' has %u items, over the limit of %u", key, length, most);
    }
    *items = list->as.table.entries;
    *count = length;
    return true;
}

bool field_tags(const Fields *fields, mcam_runtime *runtime, mcam_tags *result)
{
    const mcam_value *names = NULL;
    uint32_t count = 0;
    if (!field_list(fields, "tags", MAX_TAGS, &names, &count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        mcam_tags tag = 0;
        if (!is_name(&names[i])) {
            return fields_refuse(fields, &names[i], "each tag must be a string of 1 to %d bytes", MCAM_MAX_NAME);
        }
        if (mcam_tag(runtime, names[i].as.string, &tag) != MCAM_OK) {
            return fields_refuse(fields, &names[i], "%s", library_error(runtime));
        }
        *result |= tag;
    }
    return true;
}

bool field_points(const Fields *fields, const char *key, uint32_t least, vec3s **points, uint32_t *count)
{
    const mcam_value *list = mcam_field(fields->table, key);
    const mcam_value *items = NULL;
    if (!list || !field_list(fields, key, LEVEL_MAX_POINTS, &items, count)) {
        return !list;
    }
    if (!items || *count < least || items[0].type == MCAM_NUMBER) {
        return fields_refuse(fields, list, "'%s' must be a list of %u or more points, { { x, y, z }, ... }", key,
                             least);
    }
    *points = must_allocate(*count, sizeof **points);
    for (uint32_t i = 0; i < *count; i++) {
        if (!read_vector(fields, &items[i], key, &(*points)[i])) {
            return false;
        }
    }
    return true;
}
