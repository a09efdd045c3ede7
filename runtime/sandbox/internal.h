/* What the sandbox's own files share. */
#pragma once

#include <lauxlib.h>

#include "sandbox/heap.h"
#include "sandbox/sandbox.h"

enum {
    SANDBOX_MAX_STRING = 256 * 1024, /* bytes */
    SANDBOX_MAX_RESULTS = 4096       /* of table.unpack */
};

/* Bytes that one run may use. A host has twice this: the rest is for the frames around the run, and for the last call,
 * which does not come back into Lua. */
#if defined(__SANITIZE_ADDRESS__)
enum { SANDBOX_MAX_C_STACK = 512 * 1024 }; /* its frames are several times larger */
#else
enum { SANDBOX_MAX_C_STACK = 64 * 1024 };
#endif

/* Times a call. It starts at the first check, so a short call never reads a clock. */
typedef struct Stopwatch {
    double limit; /* seconds */
    double elapsed;
    double checked;   /* when, on platform_seconds, or 0 */
    double cpu_began; /* on platform_thread_seconds, or 0 */
} Stopwatch;

typedef struct SandboxState {
    Sandbox shared;
    SandboxLimits limits;
    void *locale;

    int64_t instructions_left;
    int64_t untimed_work; /* instructions charged by C since the last time check */
    Stopwatch stopwatch;
    uintptr_t c_stack_start;
    int hook_period;     /* instructions between hooks */
    bool is_over_budget; /* kept in C, where a script's pcall cannot clear it */
    size_t failed_size;  /* of an allocation that failed and has not succeeded since, or 0 */

    size_t used; /* bytes */
    uint64_t object_count;
    const void *stack;          /* the block that holds Lua's stack, while Lua grows it in place */
    const char *newest_object;  /* its block */
    size_t userdata_offsets[3]; /* from block to contents, with 0, 1 and 2 user values */
    bool records_table_lines;   /* each new table gets the line that made it */
    Heap heap;

    lua_Hook hook;       /* sandbox_on_hook, or while lines are watched one that stands in front of it */
    bool is_compiling;   /* its reader then minds the depth, so that the error names the file being compiled */
    bool has_metatables; /* a script has had one, so any instruction may recurse through C */
    int hook_mask;       /* the events that the hook is called for */
    LineWatcher line_watcher;

    Log log;
    double print_credit; /* lines */
    double print_time;
    bool is_print_muted;
    uint64_t own_random;
    const char *last_path;
    Error failure; /* why the run was stopped */
} SandboxState;

static inline SandboxState *sandbox_state(lua_State *lua)
{
    return (SandboxState *)sandbox_of(lua);
}

static inline bool sandbox_is_stopped(const SandboxState *state)
{
    return state->is_over_budget || state->failed_size > 0;
}

static inline uintptr_t c_stack_position(void)
{
#if defined(__GNUC__)
    return (uintptr_t)__builtin_frame_address(0); /* a sanitizer may keep locals off the stack */
#else
    char local = 0;
    const uintptr_t position = (uintptr_t)&local; /* returning the address itself draws a warning */
    return position;
#endif
}

/* Bytes of the C stack that the run is using. */
static inline uintptr_t sandbox_depth(const SandboxState *state)
{
    const uintptr_t start = state->c_stack_start;
    const uintptr_t here = c_stack_position();
    return start > here ? start - here : here - start;
}

static inline bool sandbox_is_too_deep(const SandboxState *state)
{
    return sandbox_depth(state) > SANDBOX_MAX_C_STACK;
}

/* sandbox.c */

/* The hook that holds a run to its limits. */
void sandbox_on_hook(lua_State *lua, lua_Debug *event);

/* Has the hook check the depth at every call for the rest of this run, which costs a frame a tenth. */
void sandbox_watch_depth(lua_State *lua);

/* Raises if the run has passed a limit. */
void sandbox_check(lua_State *lua);

/* Marks the run as over budget when its time is up. */
void sandbox_check_time(SandboxState *state);

/* Makes the next instruction call the hook. */
void sandbox_interrupt(SandboxState *state);

/* memory.c */

/* A lua_Alloc. */
void *sandbox_allocate(void *user, void *block, size_t old_size, size_t size);
void sandbox_measure_userdata(lua_State *lua);

/* error.c */

typedef struct SourceLine {
    const char *path;
    int line;
} SourceLine;

/* The innermost line of Lua that is running. Allocates nothing. */
SourceLine sandbox_current_line(const SandboxState *state);
SourceLine sandbox_fallback_line(const SandboxState *state);

/* Registers a path as one that error messages may start with, and returns a copy that lasts as long as the state. */
const char *sandbox_intern_path(lua_State *lua, const char *path);

/* Message handlers. The first only restores a path that Lua shortened; the second also makes any error a string that
 * starts with its place. */
int sandbox_restore_path(lua_State *lua);
int sandbox_describe_error(lua_State *lua);

/* hint.c */

/* Calls `visit` for each local and upvalue of the function that called the running one, with the value on top of the
 * stack. `visit` leaves the stack as it was. */
typedef void VariableVisitor(void *context, const char *name);
void sandbox_visit_variables(lua_State *lua, VariableVisitor *visit, void *context);

/* For a message handler. If the message is about a missing field and a similar name exists, pushes and returns the
 * message with a "did you mean" hint. Otherwise returns it unchanged. */
const char *sandbox_add_hint(lua_State *lua, const char *message);

/* The safe standard library. Each leaves the stack as it was. */
void sandbox_open_globals(lua_State *lua);
void sandbox_guard_globals(lua_State *lua);
void sandbox_open_string(lua_State *lua);
void sandbox_open_table(lua_State *lua);
void sandbox_open_math(lua_State *lua);
int sandbox_pairs(lua_State *lua);
int sandbox_next(lua_State *lua);

/* Like luaL_tolstring, without addresses. */
const char *sandbox_to_text(lua_State *lua, int index, size_t *length);

/* Raises if a string of this many bytes would be too long. */
void sandbox_check_length(lua_State *lua, size_t length);

/* Removes fields from the table on top. The names end with null. */
void sandbox_remove_fields(lua_State *lua, const char *const *names);

/* Replaces a function of the table on top with `wrapper`, which gets the original as its upvalue. */
void sandbox_wrap(lua_State *lua, const char *name, lua_CFunction wrapper);

/* For a wrapper: runs the original on the arguments as they now stand. */
static inline int sandbox_call_wrapped(lua_State *lua)
{
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}
