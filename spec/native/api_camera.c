/* The calls of camera.h. */
#include "api.h"

static const char *const space_names[] = {"camera", "world", "rotation", NULL};
static const char *const clip_names[] = {"opengl", "direct3d", "vulkan", NULL};

static const Field camera_fields[] = {
    FIELD(mcam_camera_def, size, U32),
    FIELD(mcam_camera_def, mode, STRING),
    FIELD(mcam_camera_def, seed, U64),
    FIELD(mcam_camera_def, yaw, FLOAT),
    FIELD(mcam_camera_def, pitch, FLOAT),
    FIELD(mcam_camera_def, rolls_back, BOOL),
    END_OF_FIELDS,
};

static const Field frame_fields[] = {
    FIELD(mcam_frame, size, U32),           FIELD(mcam_frame, dt, DOUBLE),
    FIELD(mcam_frame, real_dt, DOUBLE),     FIELD(mcam_frame, look_yaw, DOUBLE),
    FIELD(mcam_frame, look_pitch, DOUBLE),  FIELD(mcam_frame, move_right, FLOAT),
    FIELD(mcam_frame, move_forward, FLOAT), FIELD(mcam_frame, aspect, FLOAT),
    FIELD(mcam_frame, position, VEC3),      FIELD(mcam_frame, velocity, VEC3),
    FIELD(mcam_frame, rotation, VEC3),      FIELD(mcam_frame, radius, FLOAT),
    FIELD(mcam_frame, height, FLOAT),       FIELD(mcam_frame, lift, FLOAT),
    FIELD(mcam_frame, crouched, BOOL),      FIELD(mcam_frame, teleported, BOOL),
    FIELD(mcam_frame, cut, BOOL),           FIELD(mcam_frame, motion, STRING),
    FIELD(mcam_frame, actor, ID),           FIELD(mcam_frame, safe_actor, ID),
    FIELD(mcam_frame, mouse_right, FLOAT),  FIELD(mcam_frame, mouse_up, FLOAT),
    FIELD(mcam_frame, stick_right, FLOAT),  FIELD(mcam_frame, stick_up, FLOAT),
    FIELD(mcam_frame, wheel, FLOAT),        FIELD(mcam_frame, up, VEC3),
    FIELD(mcam_frame, carried_yaw, FLOAT),  END_OF_FIELDS,
};

static const Field view_fields[] = {
    FIELD(mcam_view, size, U32),           FIELD(mcam_view, eye, VEC3),         FIELD(mcam_view, rotation, VEC3),
    FIELD(mcam_view, right, VEC3),         FIELD(mcam_view, up, VEC3),          FIELD(mcam_view, forward, VEC3),
    FIELD(mcam_view, fov, FLOAT),          FIELD(mcam_view, near_plane, FLOAT), FIELD(mcam_view, aspect, FLOAT),
    FIELD(mcam_view, orthographic, FLOAT), FIELD(mcam_view, cut, BOOL),         FIELD(mcam_view, look_yaw, FLOAT),
    FIELD(mcam_view, look_pitch, FLOAT),   FIELD(mcam_view, move_yaw, FLOAT),   FIELD(mcam_view, move_yaw_held, BOOL),
    FIELD(mcam_view, steered_yaw, FLOAT),  FIELD(mcam_view, mode, STRING),      FIELD(mcam_view, fade, FLOAT),
    FIELD(mcam_view, too_close, BOOL),     FIELD(mcam_view, time_scale, FLOAT), FIELD(mcam_view, pivot, VEC3),
    FIELD(mcam_view, sweeps, U32),         FIELD(mcam_view, orientation, QUAT), FIELD(mcam_view, space, QUAT),
    FIELD(mcam_view, holds_move, BOOL),    FIELD(mcam_view, holds_look, BOOL),  END_OF_FIELDS,
};

static const Field request_fields[] = {
    FIELD(mcam_request, size, U32),    FIELD(mcam_request, mode, STRING),    FIELD(mcam_request, args, VALUE),
    FIELD(mcam_request, key, STRING),  FIELD(mcam_request, blend_in, FLOAT), FIELD(mcam_request, blend_out, FLOAT),
    FIELD(mcam_request, ease, STRING), FIELD(mcam_request, freeze, BOOL),    END_OF_FIELDS,
};

static const Field shake_fields[] = {
    FIELD(mcam_shake_def, size, U32),
    FIELD(mcam_shake_def, name, STRING),
    FIELD(mcam_shake_def, scale, FLOAT),
    FIELD(mcam_shake_def, duration, FLOAT),
    ENUM_FIELD(mcam_shake_def, space, space_names),
    FIELD(mcam_shake_def, rotation, VEC3),
    FIELD(mcam_shake_def, placed, BOOL),
    FIELD(mcam_shake_def, position, VEC3),
    FIELD(mcam_shake_def, inner, FLOAT),
    FIELD(mcam_shake_def, outer, FLOAT),
    FIELD(mcam_shake_def, falloff, FLOAT),
    END_OF_FIELDS,
};

static int create_camera(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_camera_def def = mcam_default_camera_def();
    api_read_struct(lua, 2, camera_fields, &def);
    mcam_camera_id id = {0};
    return api_finish_with_id(lua, mcam_create_camera(runtime, &def, &id), &id);
}

static int destroy_camera(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_camera_id camera = {0};
    api_read(lua, 2, FIELD_ID, &camera);
    return api_finish(lua, mcam_destroy_camera(runtime, camera));
}

static int copy_camera(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_copy_camera(runtime, api_camera(lua, 2), api_camera(lua, 3)));
}

static int update_camera(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_frame frame = mcam_default_frame();
    api_read_struct(lua, 3, frame_fields, &frame);
    const mcam_view *view = NULL;
    const mcam_status status = mcam_update_camera(runtime, api_camera(lua, 2), &frame, &view);
    if (status != MCAM_OK) {
        return api_finish(lua, status);
    }
    api_push_struct(lua, view_fields, view);
    return 1;
}

static int resolve_look(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_frame frame = mcam_default_frame();
    api_read_struct(lua, 3, frame_fields, &frame);
    const mcam_status status = mcam_resolve_look(runtime, api_camera(lua, 2), &frame);
    if (status != MCAM_OK) {
        return api_finish(lua, status);
    }
    api_push_struct(lua, frame_fields, &frame);
    return 1;
}

static const Field aim_fields[] = {FIELD(mcam_aim, point, VEC3), FIELD(mcam_aim, screen_x, FLOAT),
                                   FIELD(mcam_aim, screen_y, FLOAT), END_OF_FIELDS};

/* find_aim(camera, muzzle) */
static int find_aim(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_aim *aim = NULL;
    const mcam_status status = mcam_find_aim(runtime, api_camera(lua, 2), api_vec3(lua, 3), &aim);
    if (status != MCAM_OK) {
        return api_finish(lua, status);
    }
    api_push_struct(lua, aim_fields, aim);
    api_push_struct(lua, api_hit_fields, &aim->target);
    lua_setfield(lua, -2, "target");
    api_push_struct(lua, api_hit_fields, &aim->obstacle);
    lua_setfield(lua, -2, "obstacle");
    return 1;
}

static int set_look(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_set_look(runtime, api_camera(lua, 2), api_float(lua, 3), api_float(lua, 4)));
}

static int capture(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_capture(runtime, api_camera(lua, 2), lua_tostring(lua, 3), lua_tostring(lua, 4)));
}

static int limit_capture(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_limit_capture(runtime, api_camera(lua, 2), (uint64_t)luaL_checkinteger(lua, 3)));
}

static int allow_watch(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_allow_watch(runtime, api_camera(lua, 2), lua_tostring(lua, 3)));
}

static int set_default_mode(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_set_default_mode(runtime, api_camera(lua, 2), lua_tostring(lua, 3)));
}

/* set_fact(camera, name, value) */
static int set_fact(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_value *value = api_value(lua, 4);
    mcam_value fact = value ? *value : (mcam_value){.type = MCAM_NIL};
    fact.key = lua_tostring(lua, 3);
    return api_finish(lua, mcam_set_fact(runtime, api_camera(lua, 2), fact));
}

static int set_action(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_set_action(runtime, api_camera(lua, 2), lua_tostring(lua, 3), lua_toboolean(lua, 4)));
}

/* send_event(camera, type, fields) */
static int send_event(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    luaL_argexpected(lua, lua_isnoneornil(lua, 4) || lua_istable(lua, 4), 4, "table");
    const mcam_value *table = api_value(lua, 4);
    const mcam_value *fields = table ? table->as.table.entries : NULL;
    const uint32_t count = table ? table->as.table.count : 0;
    return api_finish(lua, mcam_send_event(runtime, api_camera(lua, 2), lua_tostring(lua, 3), fields, count));
}

static int mode_share(lua_State *lua)
{
    lua_pushnumber(lua, mcam_mode_share(api_begin(lua), api_camera(lua, 2), lua_tostring(lua, 3)));
    return 1;
}

static int channel(lua_State *lua)
{
    lua_pushnumber(lua, mcam_channel(api_begin(lua), api_camera(lua, 2), lua_tostring(lua, 3), api_float(lua, 4)));
    return 1;
}

static int request_mode(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_request request = mcam_default_request();
    api_read_struct(lua, 3, request_fields, &request);
    return api_finish(lua, mcam_request_mode(runtime, api_camera(lua, 2), lua_isnoneornil(lua, 3) ? NULL : &request));
}

/* play_sequence(camera, name, priority) */
static int play_sequence(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_play_sequence(runtime, api_camera(lua, 2), luaL_optstring(lua, 3, NULL),
                                              (float)luaL_optnumber(lua, 4, -1)));
}

static int skip_sequence(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_skip_sequence(runtime, api_camera(lua, 2)));
}

/* An empty table when none is playing. */
static int sequence(lua_State *lua)
{
    static const Field fields[] = {FIELD(mcam_sequence_info, name, STRING), FIELD(mcam_sequence_info, shot, U32),
                                   FIELD(mcam_sequence_info, time, DOUBLE),
                                   FIELD(mcam_sequence_info, shot_time, DOUBLE), END_OF_FIELDS};
    mcam_runtime *runtime = api_begin(lua);
    const mcam_sequence_info *info = mcam_get_sequence(runtime, api_camera(lua, 2));
    if (info) {
        api_push_struct(lua, fields, info);
    } else {
        lua_newtable(lua);
    }
    return 1;
}

static int start_shake(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_shake_def def = mcam_default_shake_def();
    api_read_struct(lua, 3, shake_fields, &def);
    mcam_shake_id id = {0};
    return api_finish_with_id(lua, mcam_start_shake(runtime, api_camera(lua, 2), &def, &id), &id);
}

static int stop_shake(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_shake_id shake = {0};
    api_read(lua, 3, FIELD_ID, &shake);
    return api_finish(lua, mcam_stop_shake(runtime, api_camera(lua, 2), shake, lua_toboolean(lua, 4)));
}

static int set_shake_scale(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    return api_finish(lua, mcam_set_shake_scale(runtime, api_camera(lua, 2), api_float(lua, 3)));
}

static int ignore_actor(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_actor_id actor = {0};
    api_read(lua, 3, FIELD_ID, &actor);
    return api_finish(lua, mcam_ignore_actor(runtime, api_camera(lua, 2), actor, lua_toboolean(lua, 4)));
}

static int finish_with_matrix(lua_State *lua, mcam_status status, const float matrix[16])
{
    if (status != MCAM_OK) {
        return api_fail(lua, status, "no matrix");
    }
    lua_createtable(lua, 16, 0);
    for (int index = 0; index < 16; index++) {
        lua_pushnumber(lua, matrix[index]);
        lua_rawseti(lua, -2, index + 1);
    }
    return 1;
}

int api_view_matrix(lua_State *lua)
{
    mcam_view view = {.size = sizeof view};
    api_read_struct(lua, 1, view_fields, &view);
    float matrix[16];
    return finish_with_matrix(lua, mcam_view_matrix(&view, matrix), matrix);
}

int api_projection_matrix(lua_State *lua)
{
    mcam_view view = {.size = sizeof view};
    api_read_struct(lua, 1, view_fields, &view);
    const mcam_clip_space space = (mcam_clip_space)luaL_checkoption(lua, 3, "opengl", clip_names);
    float matrix[16];
    return finish_with_matrix(lua, mcam_projection_matrix(&view, api_float(lua, 2), space, matrix), matrix);
}

const luaL_Reg api_camera_methods[] = {
    {"create_camera", create_camera},
    {"destroy_camera", destroy_camera},
    {"copy_camera", copy_camera},
    {"update_camera", update_camera},
    {"resolve_look", resolve_look},
    {"capture", capture},
    {"limit_capture", limit_capture},
    {"allow_watch", allow_watch},
    {"find_aim", find_aim},
    {"play_sequence", play_sequence},
    {"skip_sequence", skip_sequence},
    {"sequence", sequence},
    {"set_look", set_look},
    {"set_default_mode", set_default_mode},
    {"set_fact", set_fact},
    {"set_action", set_action},
    {"send_event", send_event},
    {"mode_share", mode_share},
    {"channel", channel},
    {"request_mode", request_mode},
    {"start_shake", start_shake},
    {"stop_shake", stop_shake},
    {"set_shake_scale", set_shake_scale},
    {"ignore_actor", ignore_actor},
    {NULL, NULL},
};
