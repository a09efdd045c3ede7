#include "core/value.h"

#include <math.h>
#include <string.h>

static const char *fault_at_depth(const mcam_value *value, int depth)
{
    switch (value->type) {
    case MCAM_NIL:
    case MCAM_BOOLEAN:
        return NULL;
    case MCAM_NUMBER:
        return isfinite(value->as.number) ? NULL : "holds a number that is not finite";
    case MCAM_STRING:
        return value->as.string ? NULL : "holds a null string";
    case MCAM_VECTOR:
        return isfinite(value->as.vector.x) && isfinite(value->as.vector.y) && isfinite(value->as.vector.z)
                   ? NULL
                   : "holds a vector that is not finite";
    case MCAM_TABLE:
        break;
    default:
        return "holds a value of no known type";
    }
    if (depth >= MCAM_MAX_VALUE_DEPTH) {
        return "nests more than 32 tables deep";
    }
    if (value->as.table.count > 0 && !value->as.table.entries) {
        return "holds a table with null entries";
    }
    const char *fault = NULL;
    for (uint32_t i = 0; i < value->as.table.count && !fault; i++) {
        fault = fault_at_depth(&value->as.table.entries[i], depth + 1);
    }
    return fault;
}

const char *value_fault(const mcam_value *value)
{
    return fault_at_depth(value, 0);
}

static size_t text_size(const char *text)
{
    const size_t alignment = _Alignof(mcam_value);
    return text ? (strlen(text) + alignment) / alignment * alignment : 0;
}

size_t value_size(const mcam_value *value)
{
    size_t size = sizeof *value + text_size(value->key);
    if (value->type == MCAM_STRING) {
        size += text_size(value->as.string);
    }
    for (uint32_t i = 0; value->type == MCAM_TABLE && i < value->as.table.count; i++) {
        size += value_size(&value->as.table.entries[i]);
    }
    return size;
}

static const char *place_text(char **cursor, const char *text)
{
    if (!text) {
        return NULL;
    }
    const char *copy = memcpy(*cursor, text, strlen(text) + 1);
    *cursor += text_size(text);
    return copy;
}

static void place_value(char **cursor, mcam_value *copy, const mcam_value *value)
{
    *copy = *value;
    copy->key = place_text(cursor, value->key);
    if (value->type == MCAM_STRING) {
        copy->as.string = place_text(cursor, value->as.string);
    } else if (value->type == MCAM_TABLE) {
        mcam_value *entries = (mcam_value *)(void *)*cursor;
        *cursor += value->as.table.count * sizeof *entries;
        for (uint32_t i = 0; i < value->as.table.count; i++) {
            place_value(cursor, &entries[i], &value->as.table.entries[i]);
        }
        copy->as.table.entries = entries;
    }
}

mcam_value *value_copy_into(void *block, const mcam_value *value)
{
    char *cursor = (char *)block + sizeof *value;
    place_value(&cursor, block, value);
    return block;
}

mcam_value *value_copy(const Allocator *allocator, const mcam_value *value)
{
    void *block = memory_resize(allocator, NULL, value_size(value));
    return block ? value_copy_into(block, value) : NULL;
}

static bool tables_equal(const mcam_value *a, const mcam_value *b)
{
    if (a->as.table.count != b->as.table.count) {
        return false;
    }
    for (uint32_t i = 0; i < a->as.table.count; i++) {
        const mcam_value *left = &a->as.table.entries[i];
        const mcam_value *right = &b->as.table.entries[i];
        const bool same_key = left->key && right->key ? strcmp(left->key, right->key) == 0 : left->key == right->key;
        if (!value_equal(left, same_key ? right : mcam_field(b, left->key))) {
            return false;
        }
    }
    return true;
}

bool value_equal(const mcam_value *a, const mcam_value *b)
{
    if (!a || !b || a->type != b->type) {
        return a == b;
    }
    switch (a->type) {
    case MCAM_BOOLEAN:
        return a->as.boolean == b->as.boolean;
    case MCAM_NUMBER:
        return a->as.number == b->as.number;
    case MCAM_STRING:
        return strcmp(a->as.string, b->as.string) == 0;
    case MCAM_VECTOR:
        return a->as.vector.x == b->as.vector.x && a->as.vector.y == b->as.vector.y && a->as.vector.z == b->as.vector.z;
    case MCAM_TABLE:
        return tables_equal(a, b);
    default:
        return true;
    }
}

void value_map_vectors(mcam_value *value, VectorMap map, const void *context)
{
    if (value->type == MCAM_VECTOR) {
        value->as.vector = map(context, value);
    }
    for (uint32_t i = 0; value->type == MCAM_TABLE && i < value->as.table.count; i++) {
        value_map_vectors((mcam_value *)&value->as.table.entries[i], map, context);
    }
}

const char *value_type_name(const mcam_value *value)
{
    static const char *const names[] = {"nil", "a boolean", "a number", "a string", "a vec3", "a table"};
    return names[value ? value->type : MCAM_NIL];
}

const char *value_string(const mcam_value *table, const char *key, const char *fallback)
{
    const mcam_value *field = mcam_field(table, key);
    return field && field->type == MCAM_STRING ? field->as.string : fallback;
}

double value_number(const mcam_value *table, const char *key, double fallback)
{
    const mcam_value *field = mcam_field(table, key);
    return field && field->type == MCAM_NUMBER ? field->as.number : fallback;
}

bool value_lists(const mcam_value *list, const char *text)
{
    for (uint32_t i = 0; list && i < list->as.table.count; i++) {
        if (strcmp(list->as.table.entries[i].as.string, text) == 0) {
            return true;
        }
    }
    return false;
}
