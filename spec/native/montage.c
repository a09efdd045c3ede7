/* The calls of mooncam/montage.h for specs, on a runtime from native.api. See api.h for how structs look. */
#include "api.h"

static const char *const space_names[] = {"joint", "body", NULL};

static const Field info_fields[] = {
    FIELD(mcam_montage_info, duration, FLOAT),     FIELD(mcam_montage_info, blend_in, FLOAT),
    FIELD(mcam_montage_info, blend_out, FLOAT),    FIELD(mcam_montage_info, slot, STRING),
    FIELD(mcam_montage_info, loop, BOOL),          FIELD(mcam_montage_info, additive, BOOL),
    FIELD(mcam_montage_info, timed_by_clip, BOOL), FIELD(mcam_montage_info, clip, VALUE),
    FIELD(mcam_montage_info, mask, VALUE),         END_OF_FIELDS,
};

static const Field root_fields[] = {
    FIELD(mcam_root_motion, offset, VEC3),
    FIELD(mcam_root_motion, yaw, FLOAT),
    END_OF_FIELDS,
};

static const Field transform_fields[] = {
    FIELD(mcam_transform, position, VEC3),
    FIELD(mcam_transform, rotation, QUAT),
    END_OF_FIELDS,
};

static const Field joint_fields[] = {
    FIELD(mcam_joint, name, STRING),
    FIELD(mcam_joint, parent, U32),
    {"position", offsetof(mcam_joint, rest.position), FIELD_VEC3, NULL},
    {"rotation", offsetof(mcam_joint, rest.rotation), FIELD_QUAT, NULL},
    END_OF_FIELDS,
};

static const Field playback_fields[] = {
    FIELD(mcam_playback, montage, STRING),         FIELD(mcam_playback, time, FLOAT),
    FIELD(mcam_playback, weight, FLOAT),           FIELD(mcam_playback, slot_joint, U32),
    ENUM_FIELD(mcam_playback, space, space_names), END_OF_FIELDS,
};

/* choose(runtime, chooser, facts, time): true, then the result. */
static int choose(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_value *facts = api_value(lua, 3);
    const mcam_value *result = NULL;
    const mcam_status status = mcam_choose(runtime, lua_tostring(lua, 2), facts ? facts->as.table.entries : NULL,
                                           facts ? facts->as.table.count : 0, luaL_optnumber(lua, 4, 0), &result);
    if (status != MCAM_OK) {
        return api_finish(lua, status);
    }
    lua_pushboolean(lua, true);
    api_push_value(lua, result);
    return 2;
}

static int reset_choosers(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_reset_choosers(runtime, (uint64_t)luaL_checkinteger(lua, 2)));
}

static int get_montage(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_montage_info *info = mcam_get_montage(runtime, lua_tostring(lua, 2));
    if (!info) {
        return api_finish(lua, MCAM_ERROR_NOT_FOUND);
    }
    api_push_struct(lua, info_fields, info);
    return 1;
}

static int sample_root(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_root_motion root = {0};
    const mcam_status status = mcam_sample_root(runtime, lua_tostring(lua, 2), api_float(lua, 3), &root);
    api_push_struct(lua, root_fields, &root);
    return status == MCAM_OK ? 1 : api_finish(lua, status);
}

/* blend_montage(runtime, playback, joints, pose): the new pose. With no pose given it starts from the rest. */
static int blend_montage(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    lua_settop(lua, 4);
    mcam_playback playback = mcam_default_playback();
    api_read_struct(lua, 2, playback_fields, &playback);
    const uint32_t count = (uint32_t)luaL_len(lua, 3);
    mcam_joint *joints = api_scratch(lua, count, sizeof *joints);
    mcam_transform *pose = api_scratch(lua, count, sizeof *pose);
    for (uint32_t i = 0; i < count; i++) {
        joints[i].rest.rotation.w = 1;
        lua_geti(lua, 3, i + 1);
        api_read_struct(lua, lua_gettop(lua), joint_fields, &joints[i]);
        pose[i] = joints[i].rest;
        if (lua_istable(lua, 4)) {
            lua_geti(lua, 4, i + 1);
            api_read_struct(lua, lua_gettop(lua), transform_fields, &pose[i]);
        }
        lua_settop(lua, 4);
    }
    const mcam_status status = mcam_blend_montage(runtime, &playback, joints, count, pose);
    lua_newtable(lua);
    for (uint32_t i = 0; i < count; i++) {
        api_push_struct(lua, transform_fields, &pose[i]);
        lua_seti(lua, -2, i + 1);
    }
    return status == MCAM_OK ? 1 : api_finish(lua, status);
}

int luaopen_native_montage(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"choose", choose},           {"reset_choosers", reset_choosers}, {"get_montage", get_montage},
        {"sample_root", sample_root}, {"blend_montage", blend_montage},   {NULL, NULL},
    };
    luaL_newlib(lua, functions);
    return 1;
}
