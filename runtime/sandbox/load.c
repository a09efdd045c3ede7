/* Compiling a file, and the rules for its globals. */
#include "sandbox/internal.h"

#include <stdlib.h>
#include <string.h>

#include "core/platform/platform.h"

enum {
    PIECE_BYTES = 32, /* compiled between checks of the stack, on which each byte may be a level of the parser */
    PIECES_PER_TIME_CHECK = 128,
    COMPILE_TIME_FACTOR = 10 /* times a call's time limit; the largest file needs about one */
};

static const char *const blocked_globals[] = {"io",     "os",         "debug",     "package",        "load", "loadfile",
                                              "dofile", "loadstring", "coroutine", "collectgarbage", "warn"};

/* Pushes the globals of the Lua function that is running, or nil. */
static void push_own_globals(lua_State *lua)
{
    lua_Debug frame;
    if (!lua_getstack(lua, 1, &frame) || !lua_getinfo(lua, "f", &frame)) {
        lua_pushnil(lua);
        return;
    }
    const char *name = NULL;
    for (int i = 1; (name = lua_getupvalue(lua, -1, i)) != NULL; i++) {
        if (strcmp(name, "_ENV") == 0 && lua_istable(lua, -1)) {
            lua_remove(lua, -2);
            return;
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    lua_pushnil(lua);
}

/* Pushes the set of names that a file made at its top level. It tells a global that is nil from a misspelt one. */
static bool push_declared(lua_State *lua, int globals)
{
    return luaL_getmetafield(lua, globals, "declared") == LUA_TTABLE;
}

static bool is_declared(lua_State *lua, int globals, int key)
{
    const int top = lua_gettop(lua);
    bool declared = false;
    if (push_declared(lua, globals)) {
        lua_pushvalue(lua, key);
        declared = lua_rawget(lua, -2) != LUA_TNIL;
    }
    lua_settop(lua, top);
    return declared;
}

static void offer_name(void *suggestion, const char *name)
{
    suggestion_offer(suggestion, name);
}

static const char *hint_for_global(lua_State *lua, int globals, const char *name, Suggestion *suggestion)
{
    suggestion_begin(suggestion, name);
    /* A misspelt local reads as a global, so the locals in scope are offered too. */
    sandbox_visit_variables(lua, offer_name, suggestion);
    /* A function that only ever misspells a file's local has no upvalue for it, so offer the commonest one. */
    suggestion_offer(suggestion, "mooncam");
    if (lua_istable(lua, globals)) {
        sandbox_offer_keys(lua, globals, suggestion);
    }
    lua_pushglobaltable(lua);
    sandbox_offer_keys(lua, -1, suggestion);
    lua_pop(lua, 1);
    return suggestion_hint(suggestion);
}

static int read_missing_global(lua_State *lua)
{
    enum { KEY = 2, GLOBALS };
    push_own_globals(lua);
    if (lua_type(lua, KEY) != LUA_TSTRING || is_declared(lua, GLOBALS, KEY)) {
        return 0;
    }
    const char *name = lua_tostring(lua, KEY);
    if (strcmp(name, "_G") == 0) {
        return 1;
    }
    for (size_t i = 0; i < COUNT_OF(blocked_globals); i++) {
        if (strcmp(name, blocked_globals[i]) == 0) {
            sandbox_raise(lua, "'%s' is not available in the sandbox", name);
        }
    }
    if (strcmp(name, "mooncam") == 0) {
        sandbox_raise(lua, "there is no global 'mooncam' (start the file with: local mooncam = require \"mooncam\")");
    }
    if (strcmp(name, "self") == 0) {
        sandbox_raise(lua, "there is no global 'self' (make it the function's first argument: function(self, ...))");
    }
    Suggestion suggestion;
    sandbox_raise(lua, "there is no global '%s'%s", name, hint_for_global(lua, GLOBALS, name, &suggestion));
}

static bool is_inside_function(lua_State *lua)
{
    lua_Debug frame;
    return lua_getstack(lua, 1, &frame) && lua_getinfo(lua, "S", &frame) && strcmp(frame.what, "Lua") == 0;
}

static int make_global(lua_State *lua)
{
    enum { GLOBALS = 1, KEY, VALUE };
    if (is_inside_function(lua) && !is_declared(lua, GLOBALS, KEY)) {
        const char *name = sandbox_to_text(lua, KEY, NULL);
        Suggestion suggestion;
        sandbox_raise(lua, "a function cannot make the global '%s'%s; use 'local', or self.state for what must last",
                      name, hint_for_global(lua, GLOBALS, name, &suggestion));
    }
    if (push_declared(lua, GLOBALS)) {
        lua_pushvalue(lua, KEY);
        lua_pushboolean(lua, true);
        lua_rawset(lua, -3);
    }
    lua_settop(lua, VALUE);
    lua_rawset(lua, GLOBALS);
    return 0;
}

void sandbox_guard_globals(lua_State *lua)
{
    lua_pushglobaltable(lua);
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, read_missing_global);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

static void push_file_globals(lua_State *lua)
{
    lua_newtable(lua);
    lua_createtable(lua, 0, 4);
    lua_pushglobaltable(lua);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, make_global);
    lua_setfield(lua, -2, "__newindex");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_newtable(lua);
    lua_setfield(lua, -2, "declared");
    lua_setmetatable(lua, -2);
}

typedef struct ChunkReader {
    const char *text;
    size_t length;
    size_t piece_count;
    bool is_too_deep;
} ChunkReader;

static bool starts_with(const ChunkReader *reader, const char *mark)
{
    return reader->length >= strlen(mark) && memcmp(reader->text, mark, strlen(mark)) == 0;
}

static void check_encoding(lua_State *lua, const char *path, const ChunkReader *reader)
{
    if (starts_with(reader, "\x1B")) {
        sandbox_raise_at(lua, path, 1, "this is compiled Lua (a binary chunk); only source text is loaded");
    }
    const bool has_wide_letter = reader->length >= 2 && (reader->text[0] == '\0') != (reader->text[1] == '\0');
    if (starts_with(reader, "\xFF\xFE") || starts_with(reader, "\xFE\xFF") || has_wide_letter) {
        sandbox_raise_at(lua, path, 1, "the file is saved as UTF-16; save it as UTF-8");
    }
}

static const char *read_piece(lua_State *lua, void *context, size_t *length)
{
    ChunkReader *reader = context;
    SandboxState *state = sandbox_state(lua);
    if (++reader->piece_count % PIECES_PER_TIME_CHECK == 0) {
        sandbox_check_time(state);
    }
    reader->is_too_deep = reader->is_too_deep || sandbox_is_too_deep(state);
    const char *piece = reader->text;
    *length = reader->length < PIECE_BYTES ? reader->length : PIECE_BYTES;
    reader->text += *length;
    reader->length -= *length;
    return sandbox_is_stopped(state) || reader->is_too_deep ? NULL : piece;
}

/* Compiling is timed apart from the call that asked for it. */
static int compile(lua_State *lua, ChunkReader *reader, const char *chunk_name, const char *mode)
{
    SandboxState *state = sandbox_state(lua);
    Stopwatch caller = state->stopwatch;
    const double began = platform_seconds();
    state->stopwatch = (Stopwatch){.limit = caller.limit * COMPILE_TIME_FACTOR};
    state->is_compiling = true;
    const int outcome = lua_load(lua, read_piece, reader, chunk_name, mode);
    state->is_compiling = false;
    const double spent = platform_seconds() - began;
    caller.checked += caller.checked != 0 ? spent : 0;
    caller.cpu_began += caller.cpu_began != 0 ? spent : 0;
    state->stopwatch = caller;
    return reader->is_too_deep ? LUA_ERRRUN : outcome;
}

static const char *hint_for_syntax(const char *message)
{
    if (strstr(message, "invalid escape sequence")) {
        return " (in a path, write / for each backslash)";
    }
    /* Lua shows only the first byte of a stray character, as in: near '<\194>'. */
    static const char mark[] = "near '<\\";
    const char *stray = strstr(message, mark);
    const bool is_beyond_ascii = stray && strtol(stray + strlen(mark), NULL, 10) > 127;
    return is_beyond_ascii ? " (only ASCII may stand outside strings and comments; look for a curly quote, a no-break "
                             "space or an accent)"
                           : "";
}

static _Noreturn void raise_syntax_error(lua_State *lua, const char *path, int outcome)
{
    if (outcome != LUA_ERRSYNTAX) {
        sandbox_raise_at(lua, path, 1, "the code is nested too deeply or is too large to compile");
    }
    const char *message = lua_tostring(lua, -1);
    const size_t shown = strlen(path) < LUA_IDSIZE ? strlen(path) : LUA_IDSIZE - 1;
    if (strlen(message) <= shown || message[shown] != ':') {
        sandbox_raise_at(lua, path, 1, "%s", message);
    }
    char *rest = NULL;
    const long line = strtol(message + shown + 1, &rest, 10);
    sandbox_raise_at(lua, path, (int)line, "%s%s", rest + strspn(rest, ": "), hint_for_syntax(rest));
}

static int cache_piece(lua_State *lua, const void *piece, size_t length, void *context)
{
    Bytecode *cache = context;
    if (!ARRAY_RESERVE(&sandbox_state(lua)->heap.allocator, cache, cache->count + length)) {
        return 1;
    }
    memcpy(cache->items + cache->count, piece, length);
    cache->count += (uint32_t)length;
    return 0;
}

void sandbox_load(lua_State *lua, const char *path, const char *text, size_t length, Bytecode *cache)
{
    enum { BYTES_PER_INSTRUCTION = 16 };
    luaL_checkstack(lua, 6, NULL);
    sandbox_state(lua)->last_path = sandbox_intern_path(lua, path);
    ChunkReader reader = {.text = text, .length = length};
    if (starts_with(&reader, "\xEF\xBB\xBF")) {
        reader = (ChunkReader){.text = text + 3, .length = length - 3};
    }
    check_encoding(lua, path, &reader);
    sandbox_charge(lua, (uint32_t)(length / BYTES_PER_INSTRUCTION));

    const bool is_compiled = cache && cache->count > 0;
    reader = is_compiled ? (ChunkReader){.text = cache->items, .length = cache->count} : reader;
    const int outcome = compile(lua, &reader, lua_pushfstring(lua, "@%s", path), is_compiled ? "b" : "t");
    sandbox_check(lua);
    if (outcome != LUA_OK) {
        raise_syntax_error(lua, path, outcome);
    }
    if (cache && !is_compiled && lua_dump(lua, cache_piece, cache, false) != 0) {
        cache->count = 0;
        sandbox_raise_no_memory(lua);
    }
    lua_remove(lua, -2);
    push_file_globals(lua);
    lua_pushvalue(lua, -1);
    lua_setupvalue(lua, -3, 1);
}
