/* Plain data between Lua and C. */
#pragma once

#include "core/value.h"
#include "sandbox/sandbox.h"

/* Pushes a value, with whole numbers as integers. Null pushes nil. */
void plain_push(lua_State *lua, const mcam_value *value);

/* Reads the value at `index` into a userdata, which is pushed and owns the result, so that an error leaks nothing.
 * Raises, naming `what` and the key at fault, unless it is plain: booleans, finite numbers, strings, vec3s, and
 * tables that hold a list and string keys, no deeper than MCAM_MAX_VALUE_DEPTH. */
const mcam_value *plain_read(lua_State *lua, int index, const char *what);

/* Raises as that does, but lets rotations pass. */
void plain_check_state(lua_State *lua, int index, const char *what);

/* Runs a data file in a sandbox of its own, and gives what it returns with lines filled in. memory_free frees it. */
mcam_status plain_parse(const Allocator *allocator, const Log *log, SandboxLimits limits, const char *path,
                        const char *text, size_t length, mcam_value **result, Error *error);

/* A value as a whole Lua file, `return` included, that plain_parse reads back equal, whatever the locale. memory_free
 * frees it; null when out of memory. */
char *plain_format(const Allocator *allocator, const mcam_value *value);

/* Like plain_format, but as an edit of a file's `text`: every comment stays, and so does the source of each field that
 * has not changed. Where that cannot give the value, the file is written afresh below its comments. memory_free frees
 * the result, which ends in a zero that `result_length` does not count; null when out of memory. */
char *plain_edit(const Allocator *allocator, SandboxLimits limits, const char *text, size_t length,
                 const mcam_value *value, size_t *result_length);
