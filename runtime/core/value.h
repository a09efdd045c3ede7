/* Checking, copying and comparing plain values. */
#pragma once

#include "core/memory.h"
#include "mooncam/value.h"

/* Why a host's value cannot be taken, such as "holds a number that is not finite", or null when it can. */
const char *value_fault(const mcam_value *value);

/* A deep copy in one block, which memory_free frees. Null when refused. */
mcam_value *value_copy(const Allocator *allocator, const mcam_value *value);

/* Bytes that value_copy_into needs: a multiple of a value's alignment. */
size_t value_size(const mcam_value *value);
mcam_value *value_copy_into(void *block, const mcam_value *value);

/* Compares contents, not lines or the outermost keys. Null equals only null. */
bool value_equal(const mcam_value *a, const mcam_value *b);

/* Replaces every vector in a copy. */
typedef mcam_vec3 (*VectorMap)(const void *context, const mcam_value *field);
void value_map_vectors(mcam_value *value, VectorMap map, const void *context);

/* "a number", "a table" and so on, for messages. */
const char *value_type_name(const mcam_value *value);

/* A field of the right type, or the fallback. */
const char *value_string(const mcam_value *table, const char *key, const char *fallback);
double value_number(const mcam_value *table, const char *key, double fallback);

/* Whether a list of strings has this one. A null list has none. */
bool value_lists(const mcam_value *list, const char *text);

/* Whether a field is true, or a number other than 0, which is how Blender writes true. */
static inline bool value_is_set(const mcam_value *table, const char *key)
{
    const mcam_value *field = mcam_field(table, key);
    return field && field->type == MCAM_BOOLEAN ? field->as.boolean : value_number(table, key, 0) != 0;
}
