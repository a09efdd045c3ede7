/* For a binding to another language: values in and out with no union, and no string that must outlast its call.
 *
 * A flat value is a `type` with what that type reads: `x` for a number, and for a boolean, which is true unless 0;
 * `x`, `y` and `z` for a vector; `string` for a string; nothing for nil. A table is not flat, and is refused. */
#ifndef MOONCAM_FLAT_H
#define MOONCAM_FLAT_H

#include "mooncam/value.h"

/* As mcam_set_fact. Nil removes the fact. */
MCAM_API mcam_status mcam_set_flat_fact(mcam_runtime *runtime, mcam_camera_id camera, const char *key,
                                        mcam_value_type type, double x, double y, double z, const char *string);

/* As mcam_set_param. Nil withdraws the value. */
MCAM_API mcam_status mcam_set_flat_param(mcam_runtime *runtime, mcam_camera_id camera, const char *name,
                                         mcam_value_type type, double x, double y, double z, const char *string);

/* Builds a table that owns its keys and strings, such as a request's `args`. Start with `*table` null. Each call frees
 * it and puts there a copy with one more entry, so it suits small tables; mcam_parse_data makes large or nested ones.
 * `key` is null for an item of a list. Free the last with mcam_free_value.
 *
 * For a call that takes `count` values, such as mcam_send_event, give mcam_entry(*table, 0) and how many were added. */
MCAM_API mcam_status mcam_add_flat_entry(mcam_runtime *runtime, const mcam_value **table, const char *key,
                                         mcam_value_type type, double x, double y, double z, const char *string);

/* A table's entries, from index 0 until null. Null too when `table` is null or no table. */
MCAM_API const mcam_value *mcam_entry(const mcam_value *table, uint32_t index);

/* Gives a value's type, which is nil for null, and writes its key, its x, y and z, and its string, with null or 0 for
 * those that it lacks. A table's x is its number of entries. Any pointer may be null. Strings last as the value does.
 */
MCAM_API mcam_value_type mcam_read_flat(const mcam_value *value, const char **key, double numbers[3],
                                        const char **string);

#endif
