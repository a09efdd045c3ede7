/* Plain values: what facts, events, params, arguments and data files are made of. */
#ifndef MOONCAM_VALUE_H
#define MOONCAM_VALUE_H

#include "mooncam/base.h"

/* How deeply tables may nest. */
#define MCAM_MAX_VALUE_DEPTH 32

typedef enum mcam_value_type {
    MCAM_NIL = 0,
    MCAM_BOOLEAN,
    MCAM_NUMBER,
    MCAM_STRING,
    MCAM_VECTOR, /* a place or displacement in the host's axes and unit; scripts see a vec3 */
    MCAM_TABLE
} mcam_value_type;

/* A value owns nothing, so a host can build one on its stack. */
typedef struct mcam_value {
    mcam_value_type type;
    int32_t line;    /* where it stands in the file that it was read from, or 0 */
    const char *key; /* its name in the table that holds it; null for an item of a list */
    union {
        bool boolean;
        double number;
        const char *string;
        mcam_vec3 vector;
        struct {
            const struct mcam_value *entries; /* from the library: list items in order, then fields by key */
            uint32_t count;
        } table;
    } as;
} mcam_value;

/* Make a value. `key` may be null. Strings and entries are pointed to, not copied. */
MCAM_API mcam_value mcam_boolean(const char *key, bool boolean);
MCAM_API mcam_value mcam_number(const char *key, double number);
MCAM_API mcam_value mcam_string(const char *key, const char *string);
MCAM_API mcam_value mcam_vector(const char *key, mcam_vec3 vector);
MCAM_API mcam_value mcam_table(const char *key, const mcam_value *entries, uint32_t count);

/* The entry of `table` that has this key. Null when there is none, or when `table` is null or no table. */
MCAM_API const mcam_value *mcam_field(const mcam_value *table, const char *key);

/* Runs `length` bytes of Lua in the sandbox and gives the plain data that they return, each table with its line.
 * `name` stands for the file in messages. Vectors stay as written. Free the result with mcam_free_value. */
MCAM_API mcam_status mcam_parse_data(mcam_runtime *runtime, const char *name, const char *text, size_t length,
                                     const mcam_value **result);

/* Frees a result of mcam_parse_data. Null is allowed. */
MCAM_API void mcam_free_value(mcam_runtime *runtime, const mcam_value *value);

/* Of `count` names, the one that `wrong` most likely misspells, for a "did you mean". Null when none is near. */
MCAM_API const char *mcam_nearest_name(const char *wrong, const char *const *names, size_t count);

#endif
