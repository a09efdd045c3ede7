/* A host with a Lua of its own, through which specs that run here call the library on another system. Each line of
 * standard input is a chunk to run, and remote.lua is what sends them. */
#include <lualib.h>

#include "../native/api.h"

int luaopen_native_api(lua_State *lua);

/* The library has one too, which a static link must not see. */
int pool_add(void)
{
    return 0;
}

int main(void)
{
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    luaL_requiref(lua, "api", luaopen_native_api, true);
    const bool has_failed = luaL_dostring(lua, "for line in io.lines() do assert(load(line))() end");
    if (has_failed) {
        fprintf(stderr, "%s\n", lua_tostring(lua, -1));
    }
    lua_close(lua);
    return has_failed;
}
