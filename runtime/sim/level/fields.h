/* Reading the tables of a Lua data file, with messages that give the file, the line and the cause. A reader leaves
 * its result as it is when the field is not there. */
#pragma once

#include "mooncam/runtime.h"
#include "mooncam/value.h"
#include "sim/fault.h"
#include "sim/geometry.h"

typedef struct Fields {
    const char *path;
    const mcam_value *table;
    const char *what; /* such as "a solid" */
    Fault *fault;
} Fields;

/* The same file's fields in another table. */
Fields fields_within(const Fields *fields, const mcam_value *table, const char *what);

/* Fails at the line of a value, or of the table when that is null. Returns false. */
PRINTF_LIKE(3) bool fields_refuse(const Fields *fields, const mcam_value *value, const char *format, ...);

/* False unless it is a table whose every entry has one of these keys. */
bool fields_check(const Fields *fields, const char *const *keys, size_t count);

bool field_number(const Fields *fields, const char *key, double least, double most, float *result);
bool field_whole(const Fields *fields, const char *key, uint32_t least, uint32_t most, uint32_t *result);
bool field_flag(const Fields *fields, const char *key, bool *result);
bool field_name(const Fields *fields, const char *key, const char **result);
bool field_vector(const Fields *fields, const char *key, vec3s *result);

/* Three lengths above zero. */
bool field_size(const Fields *fields, const char *key, vec3s *result);

/* `yaw`, `pitch` and `roll`. */
bool field_angles(const Fields *fields, mcam_angles *result);

/* `colour`, as 0xRRGGBB or "#RRGGBB". */
bool field_colour(const Fields *fields, uint32_t *result);

/* `tags`, a list of names. They are added to the result. */
bool field_tags(const Fields *fields, mcam_runtime *runtime, mcam_tags *result);

/* The items of a list of at most `most`. */
bool field_list(const Fields *fields, const char *key, uint32_t most, const mcam_value **items, uint32_t *count);

/* A list of at least `least` vectors. Free the result, after a failure too. */
bool field_points(const Fields *fields, const char *key, uint32_t least, vec3s **points, uint32_t *count);
