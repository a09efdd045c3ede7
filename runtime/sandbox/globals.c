/* The basic functions that scripts get: Lua's own where they are safe, and replacements where they are not. */
#include "sandbox/internal.h"

#include <lualib.h>
#include <math.h>

enum { PRINT_BURST = 40, PRINTS_PER_SECOND = 10 };

void sandbox_remove_fields(lua_State *lua, const char *const *names)
{
    for (; *names; names++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, *names);
    }
}

void sandbox_wrap(lua_State *lua, const char *name, lua_CFunction wrapper)
{
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
}

const char *sandbox_to_text(lua_State *lua, int index, size_t *length)
{
    const int type = lua_type(lua, index);
    if (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING) {
        return luaL_tolstring(lua, index, length);
    }
    if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
        return luaL_tolstring(lua, index, length);
    }
    lua_pushfstring(lua, "%s: #%I", lua_typename(lua, type), (lua_Integer)sandbox_object_id(lua, index));
    return lua_tolstring(lua, -1, length);
}

static int safe_tostring(lua_State *lua)
{
    luaL_checkany(lua, 1);
    sandbox_to_text(lua, 1, NULL);
    return 1;
}

static bool may_print(SandboxState *state)
{
    const double elapsed = fmax(state->shared.time - state->print_time, 0);
    state->print_time = state->shared.time;
    state->print_credit = fmin(state->print_credit + elapsed * PRINTS_PER_SECOND, PRINT_BURST);
    if (state->print_credit >= PRINT_BURST) {
        state->is_print_muted = false;
    }
    if (state->print_credit >= 1) {
        state->print_credit -= 1;
        return true;
    }
    if (!state->is_print_muted) {
        const SourceLine place = sandbox_current_line(state);
        log_write(&state->log, MCAM_LOG_WARNING, "%s:%d: print is limited to %d lines a second; the rest are dropped",
                  place.path, place.line, PRINTS_PER_SECOND);
    }
    state->is_print_muted = true;
    return false;
}

static int safe_print(lua_State *lua)
{
    SandboxState *state = sandbox_state(lua);
    if (!may_print(state)) {
        return 0;
    }
    const int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count && luaL_bufflen(&line) < MESSAGE_CAPACITY; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        sandbox_to_text(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\0');
    const SourceLine place = sandbox_current_line(state);
    log_write(&state->log, MCAM_LOG_PRINT, "%s:%d: %s", place.path, place.line, luaL_buffaddr(&line));
    return 0;
}

/* The stack holds a message handler, a function and its arguments. */
static int call_protected(lua_State *lua)
{
    enum { COST_OF_ERROR = 50 };
    sandbox_check_depth(lua);
    const bool succeeded = lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, 1) == LUA_OK;
    if (!succeeded) {
        sandbox_check(lua);
        sandbox_charge(lua, COST_OF_ERROR);
    }
    luaL_checkstack(lua, 1, NULL);
    lua_pushboolean(lua, succeeded);
    lua_replace(lua, 1);
    return lua_gettop(lua);
}

static int safe_pcall(lua_State *lua)
{
    luaL_checkany(lua, 1);
    lua_pushcfunction(lua, sandbox_restore_path);
    lua_insert(lua, 1);
    return call_protected(lua);
}

/* Hooks are off while an error from a hook is handled, so the script's handler must not run then. */
static int call_handler(lua_State *lua)
{
    if (sandbox_is_stopped(sandbox_state(lua))) {
        return 1;
    }
    sandbox_check_depth(lua);
    sandbox_restore_path(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, -2);
    lua_call(lua, 1, 1);
    return 1;
}

static int safe_xpcall(lua_State *lua)
{
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_remove(lua, 2);
    lua_pushcclosure(lua, call_handler, 1);
    lua_insert(lua, 1);
    return call_protected(lua);
}

static void note_metatable(lua_State *lua)
{
    sandbox_state(lua)->has_metatables = true;
    sandbox_watch_depth(lua);
}

static int safe_setmetatable(lua_State *lua)
{
    note_metatable(lua);
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL) {
            sandbox_raise(lua, "__gc is not available in the sandbox, since no budget holds while it runs");
        }
        /* A weak table would show when the collector runs, which differs from run to run. */
        lua_pushliteral(lua, "__mode");
        lua_pushnil(lua);
        lua_rawset(lua, 2);
    }
    lua_settop(lua, 2);
    return sandbox_call_wrapped(lua);
}

/* A script that reached a userdata's metatable could give it a __gc, or call its methods on something else. */
static int safe_getmetatable(lua_State *lua)
{
    note_metatable(lua);
    if (!lua_isuserdata(lua, 1)) {
        return sandbox_call_wrapped(lua);
    }
    if (luaL_getmetafield(lua, 1, "__metatable") == LUA_TNIL) {
        lua_pushboolean(lua, false);
    }
    return 1;
}

void sandbox_open_globals(lua_State *lua)
{
    static const char *const removed[] = {"_G", "collectgarbage", "dofile", "load", "loadfile", "warn", NULL};
    static const luaL_Reg replaced[] = {
        {"next", sandbox_next},      {"pairs", sandbox_pairs}, {"pcall", safe_pcall}, {"print", safe_print},
        {"tostring", safe_tostring}, {"xpcall", safe_xpcall},  {NULL, NULL},
    };
    sandbox_state(lua)->print_credit = PRINT_BURST;
    luaopen_base(lua);
    sandbox_remove_fields(lua, removed);
    luaL_setfuncs(lua, replaced, 0);
    sandbox_wrap(lua, "setmetatable", safe_setmetatable);
    sandbox_wrap(lua, "getmetatable", safe_getmetatable);
    lua_pop(lua, 1);
}
