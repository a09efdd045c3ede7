/* One contained Lua state: a safe standard library, a memory cap, and a budget for each call. */
#pragma once

#include <lua.h>

#include "core/memory.h"
#include "core/message.h"

typedef struct SandboxLimits {
    size_t memory;
    uint32_t instructions;
    double seconds;
} SandboxLimits;

typedef struct Sandbox {
    lua_State *lua;
    void *owner;      /* the creator's own pointer, for its bindings */
    uint64_t *random; /* math.random's stream; the owner points it at the running script's */
    double time;      /* seconds, set by the owner; `print` is rate-limited by it */
    const char *path; /* the file to blame when no line of Lua is running; null for the one loaded last */
    bool was_stopped, was_out_of_memory; /* in its last failed run: by any limit, and by one on memory */
} Sandbox;

/* The state has the safe globals and the vec3 type, but no `require`. */
mcam_status sandbox_create(const Allocator *allocator, const Log *log, SandboxLimits limits, void *owner,
                           Sandbox **result, Error *error);
void sandbox_destroy(Sandbox *sandbox);

/* Stops the run if it has used too much of the C stack: Lua limits the number of nested C calls, but not their size. C
 * must ask before it calls a script's function, or recurses. */
void sandbox_check_depth(lua_State *lua);

/* An object's number in order of creation. It replaces the address, which would differ from run to run. 0 for a
 * function of the standard library. */
uint64_t sandbox_object_id(lua_State *lua, int index);

/* Gives a copy of a table the number of its original, so that it prints and sorts as that does. */
void sandbox_copy_id(lua_State *lua, int original, int copy);

static inline Sandbox *sandbox_of(lua_State *lua)
{
    return *(Sandbox **)lua_getextraspace(lua);
}

/* The only way in: calls `function` protected and with a fresh budget, with `context` as a light userdata at index 1.
 * On failure the message starts with the file and line of the script at fault, however the error was raised. The
 * status is MCAM_ERROR_MEMORY when the host's allocator failed, and MCAM_ERROR_SCRIPT otherwise. Runs of one
 * sandbox do not nest. A run that passes a limit fails, even if the error is caught. */
mcam_status sandbox_run(Sandbox *sandbox, lua_CFunction function, void *context, Error *error);

typedef struct LineWatcher {
    void (*ran)(void *user, const char *path, uint32_t line); /* null for none */
    void *user;
} LineWatcher;

/* Has later runs tell of each line as it starts. */
void sandbox_watch_lines(Sandbox *sandbox, LineWatcher watcher);

/* Bytes that Lua holds. */
size_t sandbox_memory(const Sandbox *sandbox);

/* The calls below are for use inside sandbox_run, and raise Lua errors. */

/* What one text compiled to, from the sandboxes' allocator. A zeroed one is empty. */
typedef ARRAY(char) Bytecode;

/* Compiles text, and pushes the function and then its own table of globals. Reading a global that was never set is an
 * error with a hint; so is creating one anywhere but at a file's top level. `cache`, unless null, keeps the bytecode
 * for later loads of the same text: compiling is half the cost of a reload. */
void sandbox_load(lua_State *lua, const char *path, const char *text, size_t length, Bytecode *cache);

/* Counts work done in C against the budget. */
void sandbox_charge(lua_State *lua, uint32_t instructions);

/* Gives the running call a fresh budget, as between the files of one load. */
void sandbox_reset_budget(lua_State *lua);

/* Raises "PATH:LINE: message" for the innermost line of Lua that is running. Paths are never shortened. The format is
 * printf's. Bindings use this in place of luaL_error. */
_Noreturn void sandbox_raise(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);

/* Raises a message that already names its own file and line. */
_Noreturn void sandbox_raise_at(lua_State *lua, const char *path, int line, const char *format, ...) PRINTF_LIKE(4);

/* Logs "PATH:LINE: TEXT" as a warning. */
void sandbox_warn_at(lua_State *lua, const char *path, int line, const char *text);

/* Fails the run as MCAM_ERROR_MEMORY, for a binding whose own allocation failed. */
_Noreturn void sandbox_raise_no_memory(lua_State *lua);

/* Adds each string key of the table at `index` to the candidates for a "did you mean" hint. */
void sandbox_offer_keys(lua_State *lua, int index, Suggestion *suggestion);
