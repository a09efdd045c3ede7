/* Compiling a file, and the rules for its globals. */
#include "sandbox/internal.h"

#include <stdlib.h>
#include <string.h>

#include "core/platform/platform.h"

enum {
    PIECE_BYTES = 4096,    /* compiled between looks at the clock */
    COMPILE_ALLOWANCE = 10 /* times a call's; the largest file needs about one */
};

static const char *const withheld_globals[] = {
    "io", "os", "debug", "package", "load", "loadfile", "dofile", "loadstring", "coroutine", "collectgarbage", "warn"};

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

/* A misspelt local reads as a global, so the locals in sight are offered too. */
static void offer_locals(lua_State *lua, Suggestion *suggestion)
{
    lua_Debug frame;
    if (!lua_getstack(lua, 1, &frame)) {
        return;
    }
    const char *name = NULL;
    for (int i = 1; (name = lua_getlocal(lua, &frame, i)) != NULL; i++) {
        lua_pop(lua, 1);
        if (name[0] != '(') {
            suggestion_offer(suggestion, name);
        }
    }
    lua_getinfo(lua, "f", &frame);
    for (int i = 1; (name = lua_getupvalue(lua, -1, i)) != NULL; i++) {
        lua_pop(lua, 1);
        suggestion_offer(suggestion, name);
    }
    lua_pop(lua, 1);
}

static const char *hint_for_global(lua_State *lua, int globals, const char *name, Suggestion *suggestion)
{
    suggestion_begin(suggestion, name);
    offer_locals(lua, suggestion);
    /* A function holds no upvalue for a local of its file that it only ever misspells. */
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
    for (size_t i = 0; i < COUNT_OF(withheld_globals); i++) {
        if (strcmp(name, withheld_globals[i]) == 0) {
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
    bool has_begun;
} ChunkReader;

static bool starts_with(const ChunkReader *source, const char *mark)
{
    return source->length >= strlen(mark) && memcmp(source->text, mark, strlen(mark)) == 0;
}

static void check_encoding(lua_State *lua, const char *path, const ChunkReader *source)
{
    if (starts_with(source, "\x1B")) {
        sandbox_raise_at(lua, path, 1, "this is compiled Lua (a binary chunk); only source text is loaded");
    }
    const bool has_wide_letter = source->length >= 2 && (source->text[0] == '\0') != (source->text[1] == '\0');
    if (starts_with(source, "\xFF\xFE") || starts_with(source, "\xFE\xFF") || has_wide_letter) {
        sandbox_raise_at(lua, path, 1, "the file is saved as UTF-16; save it as UTF-8");
    }
}

static const char *read_piece(lua_State *lua, void *context, size_t *length)
{
    ChunkReader *source = context;
    SandboxState *state = sandbox_state(lua);
    if (source->has_begun && source->length > 0) {
        sandbox_look_at_clock(state);
    }
    source->has_begun = true;
    const char *piece = source->text;
    *length = source->length < PIECE_BYTES ? source->length : PIECE_BYTES;
    source->text += *length;
    source->length -= *length;
    return sandbox_is_stopped(state) ? NULL : piece;
}

/* Compiling is timed apart from the call that asked for it. */
static int compile(lua_State *lua, ChunkReader *source, const char *chunk_name, const char *form)
{
    SandboxState *state = sandbox_state(lua);
    Stopwatch caller = state->stopwatch;
    const double began = platform_seconds();
    state->stopwatch = (Stopwatch){.allowance = caller.allowance * COMPILE_ALLOWANCE};
    const int outcome = lua_load(lua, read_piece, source, chunk_name, form);
    const double spent = platform_seconds() - began;
    caller.began += caller.began != 0 ? spent : 0;
    caller.cpu_began += caller.cpu_began != 0 ? spent : 0;
    state->stopwatch = caller;
    return outcome;
}

/* Lua shows only the first byte of a stray character, as in: near '<\194>'. */
static const char *hint_for_syntax(const char *message)
{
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

static int keep_piece(lua_State *lua, const void *piece, size_t length, void *context)
{
    Bytecode *kept = context;
    if (!ARRAY_RESERVE(&sandbox_state(lua)->heap.allocator, kept, kept->count + length)) {
        return 1;
    }
    memcpy(kept->items + kept->count, piece, length);
    kept->count += (uint32_t)length;
    return 0;
}

void sandbox_load(lua_State *lua, const char *path, const char *text, size_t length, Bytecode *kept)
{
    enum { BYTES_PER_INSTRUCTION = 16 };
    luaL_checkstack(lua, 6, NULL);
    sandbox_state(lua)->last_path = sandbox_keep_path(lua, path);
    ChunkReader source = {text, length, false};
    if (starts_with(&source, "\xEF\xBB\xBF")) {
        source = (ChunkReader){text + 3, length - 3, false};
    }
    check_encoding(lua, path, &source);
    sandbox_charge(lua, (uint32_t)(length / BYTES_PER_INSTRUCTION));

    const bool is_compiled = kept && kept->count > 0;
    source = is_compiled ? (ChunkReader){kept->items, kept->count, false} : source;
    const int outcome = compile(lua, &source, lua_pushfstring(lua, "@%s", path), is_compiled ? "b" : "t");
    sandbox_check(lua);
    if (outcome != LUA_OK) {
        raise_syntax_error(lua, path, outcome);
    }
    if (kept && !is_compiled && lua_dump(lua, keep_piece, kept, false) != 0) {
        kept->count = 0;
        sandbox_raise_no_memory(lua);
    }
    lua_remove(lua, -2);
    push_file_globals(lua);
    lua_pushvalue(lua, -1);
    lua_setupvalue(lua, -3, 1);
}
