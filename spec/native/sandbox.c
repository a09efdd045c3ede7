/* The sandbox and plain data, on their own. Values cross between the two Lua states as plain data. */
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "core/platform/platform.h"
#include "sandbox/vector.h"
#include "script/data/plain.h"

typedef struct Host {
    lua_State *lua;
    int log;             /* the stack index of the list of messages */
    lua_Integer allowed; /* allocations left before all are refused, or negative for no end */
    lua_Integer calls, held, peak;
} Host;

static void *allocate(void *user, void *block, size_t old_size, size_t size)
{
    Host *host = user;
    host->calls++;
    if (size > 0 && host->allowed == 0) {
        return NULL;
    }
    host->allowed -= size > 0 && host->allowed > 0;
    host->held += (lua_Integer)size - (lua_Integer)old_size;
    host->peak = host->held > host->peak ? host->held : host->peak;
    return memory_default_allocate(NULL, block, old_size, size);
}

static void write_log(void *user, mcam_log_level level, const char *message)
{
    (void)level;
    const Host *host = user;
    lua_pushstring(host->lua, message);
    lua_rawseti(host->lua, host->log, (lua_Integer)lua_rawlen(host->lua, host->log) + 1);
}

static double option(lua_State *lua, const char *name, double fallback)
{
    const double number = lua_getfield(lua, 2, name) == LUA_TNIL ? fallback : lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return number;
}

static void set_number(lua_State *lua, const char *name, double number)
{
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, name);
}

/* With `as_lines`, each value becomes its line, and a table's own is its field `line`. */
static void push_value(lua_State *lua, const mcam_value *value, bool as_lines)
{
    luaL_checkstack(lua, 4, NULL);
    if (value->type == MCAM_TABLE) {
        lua_newtable(lua);
        for (uint32_t i = 0; i < value->as.table.count; i++) {
            const mcam_value *entry = &value->as.table.entries[i];
            entry->key ? (void)lua_pushstring(lua, entry->key) : lua_pushinteger(lua, i + 1);
            push_value(lua, entry, as_lines);
            lua_rawset(lua, -3);
        }
        if (as_lines) {
            set_number(lua, "line", value->line);
        }
    } else if (as_lines) {
        lua_pushinteger(lua, value->line);
    } else if (value->type == MCAM_VECTOR) {
        lua_newtable(lua);
        set_number(lua, "x", value->as.vector.x);
        set_number(lua, "y", value->as.vector.y);
        set_number(lua, "z", value->as.vector.z);
    } else {
        plain_push(lua, value);
    }
}

typedef struct Trial {
    Host host;
    Allocator allocator;
    Log log;
    SandboxLimits limits;
    const char *path, *text;
    size_t length;
    mcam_value *value;
    Error error;
} Trial;

/* Arguments: the text, and a table of options. */
static void begin_trial(lua_State *lua, Trial *trial)
{
    *trial = (Trial){.allocator = {allocate, &trial->host}, .log = {write_log, &trial->host}};
    trial->text = luaL_checklstring(lua, 1, &trial->length);
    if (lua_isnoneornil(lua, 2)) {
        lua_settop(lua, 1);
        lua_newtable(lua);
    }
    lua_getfield(lua, 2, "path");
    trial->path = luaL_optstring(lua, -1, "test.lua");
    trial->limits = (SandboxLimits){(size_t)option(lua, "memory", 32 << 20), (uint32_t)option(lua, "instructions", 1e6),
                                    option(lua, "seconds", 10)};
    lua_newtable(lua);
    trial->host = (Host){.lua = lua, .log = lua_gettop(lua), .allowed = (lua_Integer)option(lua, "allocations", -1)};
}

/* Pushes { value, lines, error, out_of_memory, log, leaked, peak }. */
static void push_outcome(lua_State *lua, Trial *trial, mcam_status status)
{
    lua_newtable(lua);
    if (status != MCAM_OK) {
        lua_pushstring(lua, trial->error.text);
        lua_setfield(lua, -2, "error");
    } else if (trial->value) {
        push_value(lua, trial->value, false);
        lua_setfield(lua, -2, "value");
        push_value(lua, trial->value, true);
        lua_setfield(lua, -2, "lines");
    }
    lua_pushboolean(lua, status == MCAM_ERROR_MEMORY);
    lua_setfield(lua, -2, "out_of_memory");
    lua_pushvalue(lua, trial->host.log);
    lua_setfield(lua, -2, "log");
    memory_free(&trial->allocator, trial->value);
    set_number(lua, "leaked", (double)trial->host.held);
    set_number(lua, "peak", (double)trial->host.peak);
}

static int load_script(lua_State *lua)
{
    const Trial *trial = lua_touserdata(lua, 1);
    lua_register(lua, "vec3", lua_vector_new);
    sandbox_load(lua, trial->path, trial->text, trial->length, NULL);
    lua_pop(lua, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, trial);
    return 0;
}

static int call_script(lua_State *lua)
{
    Trial *trial = lua_touserdata(lua, 1);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, trial);
    lua_pushnumber(lua, sandbox_of(lua)->time);
    lua_call(lua, 1, 1);
    if (!lua_isnil(lua, -1)) {
        const mcam_value *value = plain_read(lua, -1, "the result");
        memory_free(&trial->allocator, trial->value);
        trial->value = value_copy(&trial->allocator, value);
    }
    return 0;
}

/* run(text, options) calls the text `calls` times, 60 to a second, with the time as its argument. The outcome is the
 * last call's; `late_allocations` counts the host's in the second half. */
static int run(lua_State *lua)
{
    Trial trial;
    begin_trial(lua, &trial);
    const int calls = (int)option(lua, "calls", 1);
    uint64_t random = (uint64_t)option(lua, "seed", 0);
    const double began = platform_thread_seconds();
    lua_Integer early = 0;
    Sandbox *sandbox = NULL;
    mcam_status status = sandbox_create(&trial.allocator, &trial.log, trial.limits, NULL, &sandbox, &trial.error);
    status = status == MCAM_OK ? sandbox_run(sandbox, load_script, &trial, &trial.error) : status;
    const bool is_loaded = status == MCAM_OK;
    for (int i = 0; is_loaded && i < calls; i++) {
        sandbox->random = &random;
        sandbox->time = i / 60.0;
        early = i == calls / 2 ? trial.host.calls : early;
        status = sandbox_run(sandbox, call_script, &trial, &trial.error);
    }
    const double seconds = platform_thread_seconds() - began;
    const lua_Integer late = trial.host.calls - early;
    sandbox_destroy(sandbox);
    push_outcome(lua, &trial, status);
    set_number(lua, "late_allocations", (double)late);
    set_number(lua, "seconds", seconds);
    return 1;
}

/* parse(text, options) reads a data file. The outcome's `text` is its value written out again. */
static int parse(lua_State *lua)
{
    Trial trial;
    begin_trial(lua, &trial);
    mcam_status status = plain_parse(&trial.allocator, &trial.log, trial.limits, trial.path, trial.text, trial.length,
                                     &trial.value, &trial.error);
    char *text = status == MCAM_OK ? plain_format(&trial.allocator, trial.value) : NULL;
    status = status == MCAM_OK && !text ? error_no_memory(&trial.error) : status;
    lua_pushstring(lua, text);
    memory_free(&trial.allocator, text);
    push_outcome(lua, &trial, status);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "text");
    return 1;
}

int luaopen_native_sandbox(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"run", run}, {"parse", parse}, {NULL, NULL}};
    luaL_newlib(lua, functions);
    return 1;
}
