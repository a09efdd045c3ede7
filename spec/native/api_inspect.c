/* The calls of mods.h and inspect.h, and every getter that takes an index. */
#include "api.h"

static const char *const script_names[] = {"mode",    "rule",     "layer",    "shake", "chooser",
                                           "montage", "settings", "sequence", NULL};
static const char *const param_names[] = {"number", "boolean", "choice", "vector", "curve", NULL};
static const char *const source_names[] = {"script", "tuning", "host", NULL};
static const char *const debug_names[] = {"line", "sphere", "label", NULL};

static const Field mod_fields[] = {
    FIELD(mcam_mod_info, name, STRING),    FIELD(mcam_mod_info, version, STRING),
    FIELD(mcam_mod_info, path, STRING),    FIELD(mcam_mod_info, enabled, BOOL),
    FIELD(mcam_mod_info, loaded, BOOL),    FIELD(mcam_mod_info, error, STRING),
    FIELD(mcam_mod_info, digest, U64),     FIELD(mcam_mod_info, memory, SIZE),
    FIELD(mcam_mod_info, seconds, DOUBLE), END_OF_FIELDS,
};

static const Field action_fields[] = {
    FIELD(mcam_action_info, name, STRING),   FIELD(mcam_action_info, mod, STRING),
    FIELD(mcam_action_info, help, STRING),   FIELD(mcam_action_info, key, STRING),
    FIELD(mcam_action_info, button, STRING), END_OF_FIELDS,
};

static const Field script_fields[] = {
    ENUM_FIELD(mcam_script_info, kind, script_names),
    FIELD(mcam_script_info, name, STRING),
    FIELD(mcam_script_info, key, STRING),
    FIELD(mcam_script_info, mod, STRING),
    FIELD(mcam_script_info, path, STRING),
    FIELD(mcam_script_info, help, STRING),
    FIELD(mcam_script_info, extends, STRING),
    FIELD(mcam_script_info, replaced_by, STRING),
    FIELD(mcam_script_info, error, STRING),
    FIELD(mcam_script_info, usable, BOOL),
    FIELD(mcam_script_info, on, VALUE),
    FIELD(mcam_script_info, seconds, DOUBLE),
    FIELD(mcam_script_info, calls, U64),
    END_OF_FIELDS,
};

static const Field param_fields[] = {
    FIELD(mcam_param_info, name, STRING),
    FIELD(mcam_param_info, help, STRING),
    FIELD(mcam_param_info, owner, STRING),
    ENUM_FIELD(mcam_param_info, type, param_names),
    ENUM_FIELD(mcam_param_info, source, source_names),
    FIELD(mcam_param_info, value, VALUE),
    FIELD(mcam_param_info, default_value, VALUE),
    FIELD(mcam_param_info, min, DOUBLE),
    FIELD(mcam_param_info, max, DOUBLE),
    FIELD(mcam_param_info, choices, VALUE),
    FIELD(mcam_param_info, over, STRING),
    FIELD(mcam_param_info, advanced, BOOL),
    END_OF_FIELDS,
};

static const Field share_fields[] = {
    FIELD(mcam_share_info, mode, STRING),
    FIELD(mcam_share_info, key, STRING),
    FIELD(mcam_share_info, share, FLOAT),
    FIELD(mcam_share_info, frozen, BOOL),
    END_OF_FIELDS,
};

static const Field request_fields[] = {
    FIELD(mcam_request_info, mode, STRING),
    FIELD(mcam_request_info, by, STRING),
    FIELD(mcam_request_info, priority, DOUBLE),
    FIELD(mcam_request_info, won, BOOL),
    END_OF_FIELDS,
};

static const Field debug_shape_fields[] = {
    ENUM_FIELD(mcam_debug_shape, kind, debug_names),
    FIELD(mcam_debug_shape, from, VEC3),
    FIELD(mcam_debug_shape, to, VEC3),
    FIELD(mcam_debug_shape, radius, FLOAT),
    FIELD(mcam_debug_shape, colour, U32),
    FIELD(mcam_debug_shape, text, STRING),
    FIELD(mcam_debug_shape, body, ID),
    END_OF_FIELDS,
};

/* Adds a struct, or with no fields a plain value, to the list on top of the stack. False past the end. */
static bool append(lua_State *lua, const Field *fields, const void *item)
{
    if (!item) {
        return false;
    }
    if (fields) {
        api_push_struct(lua, fields, item);
    } else {
        api_push_value(lua, item);
    }
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    return true;
}

static int mods(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    lua_newtable(lua);
    for (uint32_t index = 0; append(lua, mod_fields, mcam_get_mod(runtime, index));) {
        index++;
    }
    return 1;
}

static int actions(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    lua_newtable(lua);
    for (uint32_t index = 0; append(lua, action_fields, mcam_get_action(runtime, index));) {
        index++;
    }
    return 1;
}

static int scripts(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    lua_newtable(lua);
    for (uint32_t index = 0; append(lua, script_fields, mcam_get_script(runtime, index));) {
        index++;
    }
    return 1;
}

static int params(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_camera_id camera = api_camera(lua, 2);
    lua_newtable(lua);
    for (uint32_t index = 0; append(lua, param_fields, mcam_get_param(runtime, camera, lua_tostring(lua, 3), index));) {
        index++;
    }
    return 1;
}

static int shares(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_camera_id camera = api_camera(lua, 2);
    lua_newtable(lua);
    for (uint32_t index = 0; append(lua, share_fields, mcam_get_share(runtime, camera, index));) {
        index++;
    }
    return 1;
}

static int requests(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_camera_id camera = api_camera(lua, 2);
    lua_newtable(lua);
    for (uint32_t index = 0; append(lua, request_fields, mcam_get_request(runtime, camera, index));) {
        index++;
    }
    return 1;
}

static int debug_shapes(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_camera_id camera = api_camera(lua, 2);
    lua_newtable(lua);
    for (uint32_t index = 0; append(lua, debug_shape_fields, mcam_get_debug_shape(runtime, camera, index));) {
        index++;
    }
    return 1;
}

static int events(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_camera_id camera = api_camera(lua, 2);
    lua_newtable(lua);
    for (uint32_t index = 0; append(lua, NULL, mcam_get_event(runtime, camera, index));) {
        index++;
    }
    return 1;
}

/* A table of numbers by name. */
static int channels(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_camera_id camera = api_camera(lua, 2);
    lua_newtable(lua);
    const mcam_value *channel = NULL;
    for (uint32_t index = 0; (channel = mcam_get_channel(runtime, camera, index)) != NULL; index++) {
        api_push_value(lua, channel);
        lua_setfield(lua, -2, channel->key);
    }
    return 1;
}

static int why(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    api_push_value(lua, mcam_get_why(runtime, api_camera(lua, 2)));
    return 1;
}

static int add_mod(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_add_mod(runtime, lua_tostring(lua, 2)));
}

static int add_mods_folder(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_add_mods_folder(runtime, lua_tostring(lua, 2)));
}

static int enable_mod(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_enable_mod(runtime, lua_tostring(lua, 2), lua_toboolean(lua, 3)));
}

static int reload_mod(lua_State *lua)
{
    return api_finish(lua, mcam_reload_mod(api_begin(lua), lua_tostring(lua, 2)));
}

static int set_profiling(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_set_profiling(runtime, lua_toboolean(lua, 2)));
}

static int set_param(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_set_param(runtime, api_camera(lua, 2), lua_tostring(lua, 3), api_value(lua, 4)));
}

static int tune_param(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_tune_param(runtime, lua_tostring(lua, 2), api_value(lua, 3)));
}

static int save_tuning(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_save_tuning(runtime, lua_tostring(lua, 2)));
}

static int share_tuning(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_share_tuning(runtime, lua_tostring(lua, 2)));
}

static int revert_tuning(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_revert_tuning(runtime));
}

static int set_debug(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_set_debug(runtime, api_camera(lua, 2), (uint32_t)luaL_checkinteger(lua, 3)));
}

int api_sample_curve(lua_State *lua)
{
    lua_pushnumber(lua, mcam_sample_curve(api_value(lua, 1), api_float(lua, 2)));
    return 1;
}

const luaL_Reg api_inspect_methods[] = {
    {"mods", mods},
    {"actions", actions},
    {"scripts", scripts},
    {"params", params},
    {"shares", shares},
    {"requests", requests},
    {"debug_shapes", debug_shapes},
    {"events", events},
    {"channels", channels},
    {"why", why},
    {"add_mod", add_mod},
    {"add_mods_folder", add_mods_folder},
    {"enable_mod", enable_mod},
    {"reload_mod", reload_mod},
    {"set_profiling", set_profiling},
    {"set_param", set_param},
    {"tune_param", tune_param},
    {"save_tuning", save_tuning},
    {"share_tuning", share_tuning},
    {"revert_tuning", revert_tuning},
    {"set_debug", set_debug},
    {NULL, NULL},
};
