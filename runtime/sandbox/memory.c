/* Lua's allocator: the caps on memory and strings, and the object ids that replace addresses. */
#include "sandbox/internal.h"

/* Sizes in bytes. */
enum {
    LARGE_BLOCK = 1024,
    STRING_OVERHEAD = 64, /* more than Lua's header */

    /* One instruction can read a whole block, and can take many times longer on a string. The hook runs often enough
     * that no more than this is read between two time checks. */
    BYTES_PER_PERIOD = 16 * 1024 * 1024,
    STRING_WEIGHT = 64,
    MAX_NOTED_LINE = (1 << 23) - 1
};

#define OBJECT_ID_MASK 0xFFFFFFFFFFU

typedef enum AllocationFailure { HOST_OUT_OF_MEMORY, OVER_MEMORY_LIMIT, OVER_STRING_LIMIT } AllocationFailure;

/* After a failure Lua collects garbage and retries, so the failure counts only if the same size does not then succeed.
 * The message is made here because Lua calls no message handler for a memory error. */
static void *fail_allocation(SandboxState *state, const void *block, size_t size, AllocationFailure cause)
{
    if (sandbox_is_stopped(state)) {
        return NULL;
    }
    /* While Lua reallocates its stack, the stack cannot be inspected for a line. */
    const SourceLine place =
        block && block == state->stack ? sandbox_fallback_line(state) : sandbox_current_line(state);
    if (cause == HOST_OUT_OF_MEMORY) {
        error_set(&state->failure, MCAM_ERROR_MEMORY, "%s:%d: out of memory", place.path, place.line);
    } else if (cause == OVER_MEMORY_LIMIT) {
        error_set(&state->failure, MCAM_ERROR_SCRIPT, "%s:%d: stopped at the limit of %.4g MiB of memory for one mod",
                  place.path, place.line, (double)state->limits.memory / (1024 * 1024));
    } else {
        error_set(&state->failure, MCAM_ERROR_SCRIPT, "%s:%d: a string may be no longer than %d KiB", place.path,
                  place.line, SANDBOX_MAX_STRING / 1024);
    }
    state->failed_size = size;
    sandbox_interrupt(state);
    return NULL;
}

static void note_large_block(SandboxState *state, size_t size, bool is_string)
{
    const size_t hook_period = (size_t)BYTES_PER_PERIOD / (is_string ? size * STRING_WEIGHT : size);
    if (hook_period < (size_t)state->hook_period) {
        state->hook_period = hook_period > 0 ? (int)hook_period : 1;
        sandbox_interrupt(state);
    }
}

static void note_object(SandboxState *state, void *block, size_t kind)
{
    BlockHeader header = {.is_unpooled = heap_header(block)->is_unpooled};
    header.object_id = ++state->object_count & OBJECT_ID_MASK;
    if (state->records_table_lines && kind == LUA_TTABLE) {
        header.line = (unsigned)sandbox_current_line(state).line & MAX_NOTED_LINE;
    }
    *heap_header(block) = header;
    state->newest_object = block;
}

/* For a new block, Lua passes the type of object that it is for in place of the old size. */
static void *create(SandboxState *state, size_t kind, size_t size)
{
    if (size > LARGE_BLOCK && kind == LUA_TSTRING && size > SANDBOX_MAX_STRING + STRING_OVERHEAD) {
        return fail_allocation(state, NULL, size, OVER_STRING_LIMIT);
    }
    if (size > state->limits.memory - state->used) {
        return fail_allocation(state, NULL, size, OVER_MEMORY_LIMIT);
    }
    void *block = heap_allocate(&state->heap, size);
    if (!block) {
        return fail_allocation(state, NULL, size, HOST_OUT_OF_MEMORY);
    }
    if (kind == LUA_TTABLE || kind == LUA_TFUNCTION || kind == LUA_TUSERDATA) {
        note_object(state, block, kind);
    } else if (state->object_count == 0 && kind != LUA_TTHREAD) {
        /* A new state makes its thread, then its stack, then its first table. */
        state->stack = block;
    }
    state->used += size;
    return block;
}

static void *resize(SandboxState *state, void *block, size_t old_size, size_t size)
{
    if (size > old_size && size - old_size > state->limits.memory - state->used) {
        return fail_allocation(state, block, size, OVER_MEMORY_LIMIT);
    }
    void *moved = heap_resize(&state->heap, block, old_size, size);
    if (!moved) {
        return fail_allocation(state, block, size, HOST_OUT_OF_MEMORY);
    }
    if (block == state->stack) {
        state->stack = moved;
    }
    state->used = state->used - old_size + size;
    return moved;
}

static void release(SandboxState *state, void *block, size_t size)
{
    if (block == state->stack) {
        state->stack = NULL;
    }
    state->used -= size;
    heap_free(&state->heap, block, size);
}

void *sandbox_allocate(void *user, void *block, size_t old_size, size_t size)
{
    SandboxState *state = user;
    if (size == 0) {
        if (block) {
            release(state, block, old_size);
        }
        return NULL;
    }
    void *result = block ? resize(state, block, old_size, size) : create(state, old_size, size);
    if (result && size == state->failed_size) {
        state->failed_size = 0;
    }
    if (result && size > LARGE_BLOCK) {
        note_large_block(state, size, !block && old_size == LUA_TSTRING);
    }
    return result;
}

size_t sandbox_memory(const Sandbox *sandbox)
{
    return ((const SandboxState *)sandbox)->used;
}

void sandbox_measure_userdata(lua_State *lua)
{
    SandboxState *state = sandbox_state(lua);
    for (int count = 0; count < (int)COUNT_OF(state->userdata_offsets); count++) {
        const char *contents = lua_newuserdatauv(lua, 1, count);
        state->userdata_offsets[count] = (size_t)(contents - state->newest_object);
        lua_pop(lua, 1);
    }
}

static size_t userdata_offset(lua_State *lua, int index)
{
    const size_t *offsets = sandbox_state(lua)->userdata_offsets;
    int count = 0;
    while (lua_getiuservalue(lua, index, count + 1) != LUA_TNONE) {
        lua_pop(lua, 1);
        count++;
    }
    lua_pop(lua, 1);
    return count == 0 ? offsets[0] : offsets[1] + (size_t)(count - 1) * (offsets[2] - offsets[1]);
}

/* A C function with no upvalues is a bare pointer, with no block. */
static bool has_block(lua_State *lua, int index)
{
    if (!lua_iscfunction(lua, index)) {
        return lua_istable(lua, index) || lua_isfunction(lua, index) || lua_type(lua, index) == LUA_TUSERDATA;
    }
    if (!lua_getupvalue(lua, index, 1)) {
        return false;
    }
    lua_pop(lua, 1);
    return true;
}

uint64_t sandbox_object_id(lua_State *lua, int index)
{
    if (!has_block(lua, index)) {
        return 0;
    }
    const size_t offset = lua_type(lua, index) == LUA_TUSERDATA ? userdata_offset(lua, index) : 0;
    return heap_header((const char *)lua_topointer(lua, index) - offset)->object_id;
}

void sandbox_copy_id(lua_State *lua, int original, int copy)
{
    heap_header(lua_topointer(lua, copy))->object_id = sandbox_object_id(lua, original) & OBJECT_ID_MASK;
}
