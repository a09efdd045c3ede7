/* The runtime itself, with a counting allocator that can refuse and a log that specs can read. See api.h. */
#include <stdlib.h>

#include "api.h"

static const char *const status_names[] = {"ok",   "argument", "stale_id", "not_found", "memory",
                                           "file", "script",   "limit",    "platform"};
static const char *const level_names[] = {"print", "info", "warning", "error"};
static const char *const simd_names[] = {"portable", "sse2", "avx2", NULL};

static const Field runtime_fields[] = {
    FIELD(mcam_runtime_def, size, U32),
    FIELD(mcam_runtime_def, base_path, STRING),
    FIELD(mcam_runtime_def, reload, BOOL),
    ENUM_FIELD(mcam_runtime_def, simd, simd_names),
    FIELD(mcam_runtime_def, max_mods, U32),
    FIELD(mcam_runtime_def, max_script_bytes, U32),
    FIELD(mcam_runtime_def, max_mod_memory, U32),
    FIELD(mcam_runtime_def, max_mod_bytes, U32),
    FIELD(mcam_runtime_def, max_mod_files, U32),
    FIELD(mcam_runtime_def, max_instructions, U32),
    FIELD(mcam_runtime_def, max_call_seconds, FLOAT),
    OTHER_FIELD("axes"),
    OTHER_FIELD("files"),
    OTHER_FIELD("collision"),
    OTHER_FIELD("refuse_after"),
    OTHER_FIELD("refuse_count"),
    END_OF_FIELDS,
};

static const Field axes_fields[] = {
    FIELD(mcam_axes, right, VEC3),
    FIELD(mcam_axes, up, VEC3),
    FIELD(mcam_axes, forward, VEC3),
    FIELD(mcam_axes, units_per_metre, FLOAT),
    END_OF_FIELDS,
};

static const Field memory_fields[] = {
    FIELD(Memory, bytes, SIZE),       FIELD(Memory, peak, SIZE),     FIELD(Memory, blocks, SIZE),
    FIELD(Memory, allocations, SIZE), FIELD(Memory, refusals, SIZE), END_OF_FIELDS,
};

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    Memory *memory = user;
    if (new_size == 0) {
        memory->bytes -= block ? old_size : 0;
        memory->blocks -= block ? 1 : 0;
        free(block);
        return NULL;
    }
    const size_t number = memory->allocations++;
    if (number >= memory->refuse_from && number < memory->refuse_until) {
        memory->refusals++;
        return NULL;
    }
    const bool is_new = block == NULL;
    void *resized = realloc(block, new_size);
    if (resized) {
        memory->bytes += new_size - (is_new ? 0 : old_size);
        memory->blocks += is_new ? 1 : 0;
        memory->peak = memory->bytes > memory->peak ? memory->bytes : memory->peak;
    }
    return resized;
}

/* Grants as many allocations as the number at `index`, then refuses as many as the next says, or all. */
static void plan_refusals(lua_State *lua, int index, Memory *memory)
{
    memory->refuse_from = memory->refuse_until = 0;
    if (!lua_isnoneornil(lua, index)) {
        memory->refuse_from = memory->allocations + (size_t)luaL_checkinteger(lua, index);
        memory->refuse_until = memory->refuse_from + (size_t)luaL_optinteger(lua, index + 1, INT32_MAX);
    }
}

void api_log(Host *host, const char *level, const char *message)
{
    lua_State *lua = host->lua;
    lua_getiuservalue(lua, 1, 1);
    luaL_getsubtable(lua, -1, "messages");
    lua_pushfstring(lua, "%s: %s", level, message);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 2);
}

static void write_log(void *user, mcam_log_level level, const char *message)
{
    api_log(user, level_names[level], message);
}

static Host *host_of(lua_State *lua)
{
    Host *host = luaL_checkudata(lua, 1, HOST_TYPE);
    host->lua = lua;
    return host;
}

mcam_runtime *api_begin(lua_State *lua)
{
    api_drop_scratch(lua);
    return host_of(lua)->runtime;
}

int api_fail(lua_State *lua, mcam_status status, const char *message)
{
    lua_pushnil(lua);
    lua_pushstring(lua, message);
    lua_pushstring(lua, status_names[status]);
    return 3;
}

int api_finish(lua_State *lua, mcam_status status)
{
    if (status != MCAM_OK) {
        return api_fail(lua, status, mcam_last_error(host_of(lua)->runtime));
    }
    lua_pushboolean(lua, true);
    return 1;
}

int api_finish_with_id(lua_State *lua, mcam_status status, const void *id)
{
    if (status != MCAM_OK) {
        return api_finish(lua, status);
    }
    api_push(lua, FIELD_ID, id);
    return 1;
}

/* log(): what was logged since the last call, a "LEVEL: message" a line. */
static int take_log(lua_State *lua)
{
    host_of(lua);
    lua_getiuservalue(lua, 1, 1);
    const int state = lua_gettop(lua);
    luaL_getsubtable(lua, state, "messages");
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (lua_Integer line = 1; line <= (lua_Integer)lua_rawlen(lua, state + 1); line++) {
        lua_rawgeti(lua, state + 1, line);
        luaL_addvalue(&text);
        luaL_addchar(&text, '\n');
    }
    luaL_pushresult(&text);
    lua_pushnil(lua);
    lua_setfield(lua, state, "messages");
    return 1;
}

/* memory(): the allocator's counts. They can still be read after destroy. */
static int memory(lua_State *lua)
{
    api_push_struct(lua, memory_fields, &host_of(lua)->memory);
    return 1;
}

/* refuse_after(granted, refused): with no arguments, stops refusing. */
static int refuse_after(lua_State *lua)
{
    plan_refusals(lua, 2, &host_of(lua)->memory);
    return 0;
}

/* Copies a table of callbacks from the options, at index 2, to the host's table. True if there is one. */
static bool keep_callbacks(lua_State *lua, const char *name)
{
    lua_getiuservalue(lua, 1, 1);
    const bool given = lua_getfield(lua, 2, name) != LUA_TNIL;
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
    return given;
}

/* api.create_runtime(options). A failure gives the log as its message, and the allocator's counts last. */
static int create_runtime(lua_State *lua)
{
    lua_settop(lua, 1);
    if (lua_isnil(lua, 1)) {
        lua_newtable(lua);
        lua_replace(lua, 1);
    }
    Host *host = lua_newuserdatauv(lua, sizeof *host, 1);
    *host = (Host){.lua = lua};
    luaL_setmetatable(lua, HOST_TYPE);
    lua_insert(lua, 1);
    lua_newtable(lua);
    lua_setiuservalue(lua, 1, 1);

    mcam_runtime_def def = mcam_default_runtime_def();
    api_read_struct(lua, 2, runtime_fields, &def);
    lua_getfield(lua, 2, "axes");
    api_read_struct(lua, 3, axes_fields, &def.axes);
    lua_getfield(lua, 2, "refuse_after");
    lua_getfield(lua, 2, "refuse_count");
    plan_refusals(lua, 4, &host->memory);

    const mcam_files files = api_host_files(host);
    const mcam_collision collision = api_host_collision(host);
    def.files = keep_callbacks(lua, "files") ? &files : NULL;
    def.collision = keep_callbacks(lua, "collision") ? &collision : NULL;
    def.allocate = allocate;
    def.allocate_user = &host->memory;
    def.log = write_log;
    def.log_user = host;

    const mcam_status status = mcam_create_runtime(&def, &host->runtime);
    if (status != MCAM_OK) {
        host->runtime = NULL;
        take_log(lua);
        return api_fail(lua, status, lua_tostring(lua, -1)) + memory(lua);
    }
    lua_pushvalue(lua, 1);
    return 1;
}

static int destroy(lua_State *lua)
{
    Host *host = host_of(lua);
    mcam_destroy_runtime(host->runtime);
    host->runtime = NULL;
    return 0;
}

static int update_runtime(lua_State *lua)
{
    return api_finish(lua, mcam_update_runtime(api_begin(lua)));
}

static int tag(lua_State *lua)
{
    mcam_tags bit = 0;
    const mcam_status status = mcam_tag(api_begin(lua), lua_tostring(lua, 2), &bit);
    api_push(lua, FIELD_TAGS, &bit);
    return status == MCAM_OK ? 1 : api_finish(lua, status);
}

static int shift_origin(lua_State *lua)
{
    return api_finish(lua, mcam_shift_origin(api_begin(lua), api_vec3(lua, 2)));
}

static int parse_data(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    size_t length = 0;
    const char *text = lua_tolstring(lua, 3, &length);
    const mcam_value *value = NULL;
    const mcam_status status = mcam_parse_data(runtime, lua_tostring(lua, 2), text, length, &value);
    if (status != MCAM_OK) {
        return api_finish(lua, status);
    }
    api_push_value(lua, value);
    mcam_free_value(runtime, value);
    return 1;
}

static int nearest_name(lua_State *lua)
{
    const size_t count = (size_t)luaL_len(lua, 2);
    const char **names = api_scratch(lua, count, sizeof *names);
    for (size_t index = 0; index < count; index++) {
        lua_geti(lua, 2, (lua_Integer)index + 1);
        api_read(lua, -1, FIELD_STRING, (void *)&names[index]);
        lua_pop(lua, 1);
    }
    lua_pushstring(lua, mcam_nearest_name(lua_tostring(lua, 1), names, count));
    return 1;
}

static int version(lua_State *lua)
{
    lua_pushstring(lua, mcam_version());
    return 1;
}

int luaopen_native_api(lua_State *lua)
{
    static const luaL_Reg methods[] = {
        {"destroy", destroy},
        {"__gc", destroy},
        {"__close", destroy},
        {"log", take_log},
        {"memory", memory},
        {"refuse_after", refuse_after},
        {"update_runtime", update_runtime},
        {"tag", tag},
        {"shift_origin", shift_origin},
        {"parse_data", parse_data},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"create_runtime", create_runtime},
        {"version", version},
        {"vector", api_vector},
        {"nearest_name", nearest_name},
        {"sample_curve", api_sample_curve},
        {"view_matrix", api_view_matrix},
        {"projection_matrix", api_projection_matrix},
        {NULL, NULL},
    };
    luaL_newmetatable(lua, HOST_TYPE);
    luaL_setfuncs(lua, methods, 0);
    luaL_setfuncs(lua, api_camera_methods, 0);
    luaL_setfuncs(lua, api_world_methods, 0);
    luaL_setfuncs(lua, api_inspect_methods, 0);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "__index");
    luaL_newlib(lua, functions);
    return 1;
}
