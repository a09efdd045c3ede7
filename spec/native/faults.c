/* Faults made on purpose, to show that the sanitized build catches them. */
#include <lauxlib.h>
#include <limits.h>

#include "core/memory.h"

static const Allocator allocator = {memory_default_allocate, NULL};

/* Many blocks, since a stale pointer on the stack may keep the last one reachable. */
static int leak(lua_State *lua)
{
    for (int block = 0; block < 16; block++) {
        lua_pushboolean(lua, memory_allocate(&allocator, 64) != NULL);
    }
    return 1;
}

/* The library itself reads past the end. */
static int overrun(lua_State *lua)
{
    char *block = memory_allocate(&allocator, 8);
    memory_free(&allocator, memory_copy_text(&allocator, block, (size_t)luaL_checkinteger(lua, 1)));
    memory_free(&allocator, block);
    return 0;
}

static int overflow(lua_State *lua)
{
    const int sum = INT_MAX + (int)luaL_checkinteger(lua, 1);
    lua_pushinteger(lua, sum);
    return 1;
}

int luaopen_native_faults(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"leak", leak}, {"overrun", overrun}, {"overflow", overflow}, {NULL, NULL}};
    luaL_newlib(lua, functions);
    return 1;
}
