/* Values as plain arguments, for bindings. */
#include "api/runtime.h"
#include "core/value.h"

#define NOT_FLAT "the type must be nil, boolean, number, string or vector"

static bool is_flat(mcam_value_type type)
{
    return (unsigned)type < MCAM_TABLE;
}

static mcam_value make_value(const char *key, mcam_value_type type, double x, double y, double z, const char *string)
{
    switch (type) {
    case MCAM_BOOLEAN:
        return mcam_boolean(key, x != 0);
    case MCAM_NUMBER:
        return mcam_number(key, x);
    case MCAM_STRING:
        return mcam_string(key, string);
    case MCAM_VECTOR:
        return mcam_vector(key, (mcam_vec3){(float)x, (float)y, (float)z});
    default:
        return (mcam_value){.key = key};
    }
}

mcam_status mcam_set_flat_fact(mcam_runtime *runtime, mcam_camera_id camera, const char *key, mcam_value_type type,
                               double x, double y, double z, const char *string)
{
    REQUIRE(runtime, is_flat(type), NOT_FLAT);
    return mcam_set_fact(runtime, camera, make_value(key, type, x, y, z, string));
}

mcam_status mcam_set_flat_param(mcam_runtime *runtime, mcam_camera_id camera, const char *name, mcam_value_type type,
                                double x, double y, double z, const char *string)
{
    REQUIRE(runtime, is_flat(type), NOT_FLAT);
    const mcam_value value = make_value(NULL, type, x, y, z, string);
    return mcam_set_param(runtime, camera, name, type == MCAM_NIL ? NULL : &value);
}

mcam_status mcam_add_flat_entry(mcam_runtime *runtime, const mcam_value **table, const char *key, mcam_value_type type,
                                double x, double y, double z, const char *string)
{
    REQUIRE(runtime, table && (!*table || (*table)->type == MCAM_TABLE), "`table` must point to a table or to null");
    REQUIRE(runtime, is_flat(type), NOT_FLAT);
    REQUIRE(runtime, !mcam_field(*table, key), "the table has that key already");
    const mcam_value entry = make_value(key, type, x, y, z, string);
    if (value_fault(&entry)) {
        return error_set(&runtime->error, MCAM_ERROR_ARGUMENT, "the entry '%s' %s", key ? key : "",
                         value_fault(&entry));
    }

    const uint32_t count = *table ? (*table)->as.table.count : 0;
    mcam_value *entries = memory_allocate(&runtime->allocator, ((size_t)count + 1) * sizeof *entries);
    if (!entries) {
        return error_no_memory(&runtime->error);
    }
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = *mcam_entry(*table, i);
    }
    entries[count] = entry;
    const mcam_value longer = mcam_table(NULL, entries, count + 1);
    const mcam_value *copy = value_copy(&runtime->allocator, &longer);
    memory_free(&runtime->allocator, entries);
    if (!copy) {
        return error_no_memory(&runtime->error);
    }
    mcam_free_value(runtime, *table);
    *table = copy;
    return MCAM_OK;
}

const mcam_value *mcam_entry(const mcam_value *table, uint32_t index)
{
    const bool has_entries = table && table->type == MCAM_TABLE && table->as.table.entries;
    return has_entries && index < table->as.table.count ? &table->as.table.entries[index] : NULL;
}

mcam_value_type mcam_read_flat(const mcam_value *value, const char **key, double numbers[3], const char **string)
{
    const mcam_value read = value ? *value : (mcam_value){0};
    if (key) {
        *key = read.key;
    }
    if (string) {
        *string = read.type == MCAM_STRING ? read.as.string : NULL;
    }
    if (numbers) {
        const mcam_vec3 vector = read.type == MCAM_VECTOR ? read.as.vector : (mcam_vec3){0};
        numbers[0] = vector.x;
        numbers[1] = vector.y;
        numbers[2] = vector.z;
        if (read.type == MCAM_BOOLEAN) {
            numbers[0] = read.as.boolean;
        } else if (read.type == MCAM_NUMBER) {
            numbers[0] = read.as.number;
        } else if (read.type == MCAM_TABLE) {
            numbers[0] = read.as.table.count;
        }
    }
    return read.type;
}
