/* Gives every error a whole path and a line. */
#include "sandbox/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEVELS_SEARCHED = 32 };

/* Its address is the registry key of the set of known script paths. */
static const char paths_key = 0;

SourceLine sandbox_fallback_line(const SandboxState *state)
{
    const char *path = state->shared.path ? state->shared.path : state->last_path;
    return (SourceLine){path ? path : "script", 1};
}

SourceLine sandbox_current_line(const SandboxState *state)
{
    lua_State *lua = state->shared.lua;
    lua_Debug frame;
    for (int level = 0; lua && lua_getstack(lua, level, &frame); level++) {
        if (lua_getinfo(lua, "Sl", &frame) && frame.source[0] == '@') {
            return (SourceLine){frame.source + 1, frame.currentline > 0 ? frame.currentline : 1};
        }
    }
    return sandbox_fallback_line(state);
}

static void push_paths(lua_State *lua)
{
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &paths_key) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &paths_key);
    }
}

const char *sandbox_intern_path(lua_State *lua, const char *path)
{
    luaL_checkstack(lua, 3, NULL);
    push_paths(lua);
    if (lua_getfield(lua, -1, path) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_pushstring(lua, path);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, path);
    }
    const char *kept = lua_tostring(lua, -1);
    lua_pop(lua, 2);
    return kept;
}

static bool is_line_mark(const char *text)
{
    const size_t digits = text[0] == ':' ? strspn(text + 1, "0123456789") : 0;
    return digits > 0 && text[1 + digits] == ':';
}

static bool starts_with_place(lua_State *lua, const char *message)
{
    bool found = false;
    push_paths(lua);
    for (size_t i = 0; message[i] && i < MESSAGE_CAPACITY && !found; i++) {
        if (is_line_mark(message + i)) {
            lua_pushlstring(lua, message, i);
            found = lua_rawget(lua, -2) != LUA_TNIL;
            lua_pop(lua, 1);
        }
    }
    lua_pop(lua, 1);
    return found;
}

int sandbox_restore_path(lua_State *lua)
{
    lua_settop(lua, 1);
    const char *message = lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : "";
    if (strncmp(message, "...", 3) != 0 || sandbox_is_stopped(sandbox_state(lua))) {
        return 1;
    }
    lua_Debug frame;
    for (int level = 0; level < LEVELS_SEARCHED && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "S", &frame);
        const size_t length = strlen(frame.short_src);
        if (frame.source[0] == '@' && strncmp(message, frame.short_src, length) == 0 &&
            is_line_mark(message + length)) {
            lua_pushfstring(lua, "%s%s", frame.source + 1, message + length);
            break;
        }
    }
    return 1;
}

static int convert_to_text(lua_State *lua)
{
    sandbox_to_text(lua, 1, NULL);
    return 1;
}

/* Pushes the text of the error value on top. */
static const char *push_error_text(lua_State *lua)
{
    const int error = lua_gettop(lua);
    if (lua_isstring(lua, error)) {
        return lua_tostring(lua, error);
    }
    if (luaL_getmetafield(lua, error, "__tostring") != LUA_TNIL) {
        lua_pushcfunction(lua, convert_to_text);
        lua_pushvalue(lua, error);
        if (lua_pcall(lua, 1, 1, 0) == LUA_OK) {
            return lua_tostring(lua, -1);
        }
    }
    return lua_pushfstring(lua, "error was given a %s value in place of a message", luaL_typename(lua, error));
}

int sandbox_describe_error(lua_State *lua)
{
    const SandboxState *state = sandbox_state(lua);
    if (sandbox_is_stopped(state)) {
        return 1;
    }
    sandbox_restore_path(lua);
    const char *message = sandbox_add_hint(lua, push_error_text(lua));
    if (!starts_with_place(lua, message)) {
        const SourceLine place = sandbox_current_line(state);
        Error located;
        error_set(&located, MCAM_ERROR_SCRIPT, "%s:%d: %s", place.path, place.line, message);
        lua_pushstring(lua, located.text);
    }
    return 1;
}

static _Noreturn void raise_text(lua_State *lua, SourceLine place, const char *text)
{
    lua_pushfstring(lua, "%s:%d: %s", sandbox_intern_path(lua, place.path), place.line, text);
    lua_error(lua);
    abort(); /* lua_error never returns, but is not declared so */
}

_Noreturn void sandbox_raise(lua_State *lua, const char *format, ...)
{
    char text[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    raise_text(lua, sandbox_current_line(sandbox_state(lua)), text);
}

_Noreturn void sandbox_raise_at(lua_State *lua, const char *path, int line, const char *format, ...)
{
    char text[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    raise_text(lua, (SourceLine){path, line > 0 ? line : 1}, text);
}

void sandbox_warn_at(lua_State *lua, const char *path, int line, const char *text)
{
    log_write(&sandbox_state(lua)->log, MCAM_LOG_WARNING, "%s:%d: %s", path, line, text);
}

_Noreturn void sandbox_raise_no_memory(lua_State *lua)
{
    SandboxState *state = sandbox_state(lua);
    error_no_memory(&state->failure);
    state->is_over_budget = true;
    sandbox_interrupt(state);
    sandbox_raise(lua, "out of memory");
}

void sandbox_offer_keys(lua_State *lua, int index, Suggestion *suggestion)
{
    enum { COST_OF_OFFER = 20 };
    const int table = lua_absindex(lua, index);
    luaL_checkstack(lua, 3, NULL);
    lua_pushnil(lua);
    while (lua_next(lua, table)) {
        lua_pop(lua, 1);
        sandbox_charge(lua, COST_OF_OFFER);
        if (lua_type(lua, -1) == LUA_TSTRING) {
            suggestion_offer(suggestion, lua_tostring(lua, -1));
        }
    }
}
