/* Making a state, and running calls in it under a budget. */
#include "sandbox/internal.h"

#include <math.h>

#include "core/platform/platform.h"
#include "sandbox/vector.h"

enum {
    HANDLER_INDEX = 1, /* the message handler stays at the foot of the stack */
    MAX_HOOK_PERIOD = 250,
    /* Work charged by C checks the clock this much less often, so that a mode with one arm never reads it. */
    WORK_PER_INSTRUCTION = 8,

    /* Lua's defaults collect a heap of this size in one step. These take a step of about a microsecond for every
     * 2^8 bytes allocated. */
    COLLECTOR_PAUSE = 200,
    COLLECTOR_SPEED = 8,
    COLLECTOR_STEP_LOG2 = 8
};

static void set_hook(const SandboxState *state, int period)
{
    lua_sethook(state->shared.lua, state->hook, state->hook_mask, period);
}

void sandbox_interrupt(SandboxState *state)
{
    if (state->shared.lua && lua_gethookcount(state->shared.lua) != 1) {
        set_hook(state, 1);
    }
}

static void stop(SandboxState *state, const char *limit, double amount, const char *unit, const char *guess)
{
    if (!sandbox_is_stopped(state)) {
        const SourceLine place = sandbox_current_line(state);
        error_set(&state->failure, MCAM_ERROR_SCRIPT, "%s:%d: stopped at the %s of %.0f %s for one call (%s)",
                  place.path, place.line, limit, amount, unit, guess);
    }
    state->is_over_budget = true;
    sandbox_interrupt(state);
}

/* The wall clock is cheap to read, so it is checked first. The thread's CPU time must agree, so that a busy machine or
 * a debugger does not fail a good script. A virtual machine bills its own stalls to the thread, so no one gap between
 * checks counts for much. */
static bool is_time_up(Stopwatch *stopwatch)
{
    const double now = platform_seconds();
    const double head_start = stopwatch->limit / 16;
    const double longest_gap = stopwatch->limit / 8;
    stopwatch->elapsed += stopwatch->checked == 0 ? 0 : fmin(now - stopwatch->checked, longest_gap);
    stopwatch->checked = now;
    if (stopwatch->elapsed > head_start && stopwatch->cpu_began == 0) {
        stopwatch->cpu_began = platform_thread_seconds() - head_start;
    }
    if (stopwatch->elapsed > stopwatch->limit) {
        stopwatch->elapsed = fmin(stopwatch->elapsed, platform_thread_seconds() - stopwatch->cpu_began);
    }
    return stopwatch->elapsed > stopwatch->limit;
}

void sandbox_check_time(SandboxState *state)
{
    state->untimed_work = 0;
    if (is_time_up(&state->stopwatch)) {
        stop(state, "time budget", state->stopwatch.limit * 1000, "ms", "an endless loop?");
    }
}

void sandbox_check(lua_State *lua)
{
    SandboxState *state = sandbox_state(lua);
    if (state->instructions_left < 0) {
        stop(state, "budget", state->limits.instructions, "instructions", "an endless loop?");
    }
    if (sandbox_is_stopped(state)) {
        state->is_over_budget = true;
        lua_pushstring(lua, state->failure.text);
        lua_error(lua);
    }
}

void sandbox_check_depth(lua_State *lua)
{
    SandboxState *state = sandbox_state(lua);
    /* A `for` recurses without asking. Lua's own limit on that leaves room only for a run that was shallow. */
    if (sandbox_depth(state) > SANDBOX_MAX_C_STACK / 8) {
        sandbox_watch_depth(lua);
    }
    if (sandbox_is_too_deep(state) && !state->is_compiling) {
        stop(state, "limit", SANDBOX_MAX_C_STACK / 1024.0, "KiB of C stack",
             "a stack overflow: recursion through pcall, gsub, sort or a metamethod?");
        sandbox_check(lua);
    }
}

void sandbox_on_hook(lua_State *lua, lua_Debug *event)
{
    if (event->event != LUA_HOOKCOUNT) {
        sandbox_check_depth(lua);
        return;
    }
    SandboxState *state = sandbox_state(lua);
    const int count = lua_gethookcount(lua);
    state->instructions_left -= count;
    sandbox_check_time(state);
    sandbox_check(lua);
    if (count != state->hook_period) {
        set_hook(state, state->hook_period);
    }
}

void sandbox_watch_depth(lua_State *lua)
{
    SandboxState *state = sandbox_state(lua);
    if (!(state->hook_mask & LUA_MASKCALL)) {
        state->hook_mask |= LUA_MASKCALL;
        lua_sethook(lua, state->hook, state->hook_mask, lua_gethookcount(lua));
    }
}

void sandbox_charge(lua_State *lua, uint32_t instructions)
{
    SandboxState *state = sandbox_state(lua);
    state->instructions_left -= instructions;
    state->untimed_work += instructions;
    if (state->instructions_left < 0 || state->untimed_work >= (int64_t)state->hook_period * WORK_PER_INSTRUCTION) {
        sandbox_check_time(state);
        sandbox_check(lua);
    }
}

static void fill_budget(SandboxState *state)
{
    state->instructions_left = state->limits.instructions;
    state->untimed_work = 0;
    state->stopwatch = (Stopwatch){.limit = state->limits.seconds};
}

void sandbox_reset_budget(lua_State *lua)
{
    fill_budget(sandbox_state(lua));
}

static mcam_status report_failure(SandboxState *state, int outcome, Error *error)
{
    lua_State *lua = state->shared.lua;
    if (sandbox_is_stopped(state)) {
        error_set(error, state->failure.status, "%s", state->failure.text);
    } else if (outcome == LUA_ERRRUN && lua_type(lua, -1) == LUA_TSTRING) {
        error_set(error, MCAM_ERROR_SCRIPT, "%s", lua_tostring(lua, -1));
    } else {
        /* Lua calls no message handler for these. */
        const SourceLine place = sandbox_fallback_line(state);
        error_set(error, MCAM_ERROR_SCRIPT, "%s:%d: %s", place.path, place.line,
                  outcome == LUA_ERRMEM ? "not enough memory" : "errors are nested too deeply");
    }
    lua_settop(lua, HANDLER_INDEX);
    state->shared.was_stopped = sandbox_is_stopped(state);
    state->shared.was_out_of_memory = state->failed_size > 0;
    state->is_over_budget = false;
    state->failed_size = 0;
    return error->status;
}

mcam_status sandbox_run(Sandbox *sandbox, lua_CFunction function, void *context, Error *error)
{
    SandboxState *state = (SandboxState *)sandbox;
    lua_State *lua = sandbox->lua;
    fill_budget(state);
    state->c_stack_start = c_stack_position();
    state->hook_mask = state->has_metatables ? state->hook_mask | LUA_MASKCALL : state->hook_mask & ~LUA_MASKCALL;
    set_hook(state, state->hook_period);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, context);

    void *host_locale = platform_locale_enter(state->locale);
    const int outcome = lua_pcall(lua, 1, 0, HANDLER_INDEX);
    platform_locale_leave(host_locale);
    return outcome == LUA_OK && !sandbox_is_stopped(state) ? MCAM_OK : report_failure(state, outcome, error);
}

/* If the host has its own Lua, the dynamic linker may have bound the symbols that both have to that one. Only 5.4 and
 * later have lua_newuserdatauv, and only there is it safe to call lua_version with no state. */
static bool is_our_lua(void)
{
    return platform_same_library((void (*)(void))lua_newstate, (void (*)(void))lua_newuserdatauv) &&
           lua_version(NULL) == LUA_VERSION_NUM;
}

static int open_libraries(lua_State *lua)
{
    sandbox_measure_userdata(lua);
    sandbox_open_globals(lua);
    sandbox_open_string(lua);
    sandbox_open_table(lua);
    sandbox_open_math(lua);
    sandbox_guard_globals(lua);
    lua_vector_open(lua);
    return 0;
}

static mcam_status open_state(SandboxState *state, Error *error)
{
    state->locale = platform_locale_create();
    lua_State *lua = state->locale ? lua_newstate(sandbox_allocate, state) : NULL;
    if (lua) {
        state->shared.lua = lua;
        *(Sandbox **)lua_getextraspace(lua) = &state->shared;
        lua_pushcfunction(lua, sandbox_describe_error);
        lua_pushcfunction(lua, open_libraries);
    }
    if (lua && lua_pcall(lua, 0, 0, 0) == LUA_OK && !sandbox_is_stopped(state)) {
        lua_gc(lua, LUA_GCINC, COLLECTOR_PAUSE, COLLECTOR_SPEED, COLLECTOR_STEP_LOG2);
        return MCAM_OK;
    }
    if (state->failure.status == MCAM_ERROR_SCRIPT) {
        return error_set(error, MCAM_ERROR_LIMIT, "max_mod_memory is %zu bytes, too few for an empty Lua state",
                         state->limits.memory);
    }
    return error_no_memory(error);
}

mcam_status sandbox_create(const Allocator *allocator, const Log *log, SandboxLimits limits, void *owner,
                           Sandbox **result, Error *error)
{
    *result = NULL;
    if (!is_our_lua()) {
        return error_set(error, MCAM_ERROR_PLATFORM,
                         "this process has bound mooncam to its own Lua (such as LuaJIT) in place of Lua 5.4; build "
                         "mooncam with -DMOONCAM_LUA_SOURCE_DIR=DIR so that it carries a private copy");
    }
    SandboxState *state = memory_allocate(allocator, sizeof *state);
    if (!state) {
        return error_no_memory(error);
    }
    state->shared = (Sandbox){.owner = owner, .random = &state->own_random};
    state->limits = limits;
    state->hook_period = MAX_HOOK_PERIOD;
    state->hook = sandbox_on_hook;
    state->hook_mask = LUA_MASKCOUNT;
    state->heap.allocator = *allocator;
    state->log = *log;
    state->c_stack_start = c_stack_position();
    fill_budget(state);

    const mcam_status status = open_state(state, error);
    if (status != MCAM_OK) {
        sandbox_destroy(&state->shared);
        return status;
    }
    *result = &state->shared;
    return MCAM_OK;
}

void sandbox_destroy(Sandbox *sandbox)
{
    if (!sandbox) {
        return;
    }
    SandboxState *state = (SandboxState *)sandbox;
    const Allocator allocator = state->heap.allocator;
    lua_State *lua = sandbox->lua;
    sandbox->lua = NULL;
    if (lua) {
        lua_close(lua);
    }
    heap_destroy(&state->heap);
    platform_locale_destroy(state->locale);
    memory_free(&allocator, state);
}
