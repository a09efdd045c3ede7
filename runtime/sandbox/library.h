/* Trimming Lua's own libraries. */
#pragma once

#include <lua.h>

/* Removes fields from the table on top. The names end with null. */
static inline void sandbox_remove(lua_State *lua, const char *const *names)
{
    for (; *names; names++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, *names);
    }
}
