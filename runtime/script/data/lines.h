/* Finds the line of each entry of a data file. */
#pragma once

#include "script/data/plain.h"

/* Lua gives a table the line of the token before its '{'. This edits `text` so that such a token stands on the line of
 * the brace, then pushes an index of the entries that are not on their table's line. */
void plain_lines_prepare(lua_State *lua, char *text, size_t length);

/* The line of a field, or with a null key of the item at `position`, in the table that starts on `table_line`. */
int plain_lines_find(lua_State *lua, int lines, int table_line, const char *key, lua_Integer position);

/* plain_read, with lines from the index at `lines`. */
const mcam_value *plain_read_with_lines(lua_State *lua, int index, const char *what, int lines);
