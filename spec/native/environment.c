/* The environment that a spec's child processes inherit, which Lua can read but not change. */
#define _POSIX_C_SOURCE 200809L

#include <lauxlib.h>
#include <stdlib.h>

/* set(name, value): a nil value removes the variable. */
static int set(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    const char *value = luaL_optstring(lua, 2, NULL);
    if ((value ? setenv(name, value, 1) : unsetenv(name)) != 0) {
        return luaL_error(lua, "cannot set the variable '%s'", name);
    }
    return 0;
}

int luaopen_native_environment(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"set", set}, {NULL, NULL}};
    luaL_newlib(lua, functions);
    return 1;
}
