/* Reading the tables that scripts write: definitions, and the options of a call. A fault is raised with the line of its
 * key and the nearest right name. */
#pragma once

#include "core/option.h"
#include "core/value.h"
#include "sandbox/sandbox.h"

enum { MAX_ROUTE = 6 };

/* A place in a table. Passed by value as the reading goes deeper. */
typedef struct Reader {
    lua_State *lua;
    const char *what;        /* the whole table, such as "a mode" or "cam:lag's options" */
    const char *path, *text; /* the file in which to look for the line, or null for the line that is running */
    uint32_t depth;
    const char *route[MAX_ROUTE];
    uint32_t items[MAX_ROUTE]; /* for each key of the route, a place in its list counted from 1, or 0 */
} Reader;

/* The reader for a field. A null key, as of an item in a list, changes nothing. */
Reader reader_at(const Reader *reader, const char *key);

/* The reader for an item of the list that a field holds, counted from 0. */
Reader reader_item(const Reader *reader, uint32_t index);

/* The line that the reader has come to. It must have a file. */
int reader_line(const Reader *reader);

/* Raises "PATH:LINE: 'a.b' PROBLEM". */
_Noreturn void reader_fail(const Reader *reader, const char *format, ...) PRINTF_LIKE(2);

/* Logs "PATH:LINE: PROBLEM" as a warning. The reader must have a file. */
void reader_warn(const Reader *reader, const char *format, ...) PRINTF_LIKE(2);

/* Raises that the table has no such key. The suggestion holds the keys that it may have. */
_Noreturn void reader_fail_key(const Reader *reader, const char *key, Suggestion *suggestion);

/* Raises unless the value is a table of fields alone, or of list items alone. */
void reader_check_fields(const Reader *reader, const mcam_value *value);
void reader_check_list(const Reader *reader, const mcam_value *value);

/* Stores the fields that `table` has, and leaves the rest of the struct as it was. A null table has none. */
void reader_read(const Reader *reader, const mcam_value *table, const Option *options, void *result);
void reader_read_option(const Reader *reader, const mcam_value *value, const Option *option, void *result);

/* Null when there is no such key. */
const Option *option_find(const Option *options, const char *key);

/* The place of a name in a list that ends in null. Raises when it is not there. */
int reader_choose(const Reader *reader, const mcam_value *value, const char *const *choices);

/* The end of a message about a value with no name: { fov = 60,5 } reads as a field and a stray number. */
static inline const char *decimal_comma_hint(bool is_number)
{
    return is_number ? " (is there a decimal comma?)" : "";
}
