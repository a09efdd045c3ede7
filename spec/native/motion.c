/* The calls of mooncam/motion.h for specs, on a runtime from native.api. See api.h for how structs look. */
#include "api.h"

static const char *const stop_names[] = {"goes_on", "no_surface", "too_flat", "at_floor"};
static const char *const side_names[] = {"right", "left", NULL};
static const char *const quadrant_names[] = {"right_front", "left_front", "right_back", "left_back", NULL};

static const Field climber_fields[] = {
    FIELD(mcam_climber, size, U32),         FIELD(mcam_climber, centre, VEC3),
    FIELD(mcam_climber, velocity, VEC3),    FIELD(mcam_climber, rotation, VEC3),
    FIELD(mcam_climber, radius, FLOAT),     FIELD(mcam_climber, probe_radius, FLOAT),
    FIELD(mcam_climber, snap_speed, FLOAT), END_OF_FIELDS,
};

static const Field surface_fields[] = {
    FIELD(mcam_surface, contact_count, U32), FIELD(mcam_surface, point, VEC3), FIELD(mcam_surface, normal, VEC3),
    FIELD(mcam_surface, up, VEC3),           FIELD(mcam_surface, right, VEC3), END_OF_FIELDS,
};

static const Field brush_fields[] = {
    FIELD(mcam_brush, centre, VEC3),
    FIELD(mcam_brush, yaw, FLOAT),
    FIELD(mcam_brush, stick_right, FLOAT),
    FIELD(mcam_brush, steered, BOOL),
    FIELD(mcam_brush, stick, FLOAT),
    FIELD(mcam_brush, alpha, FLOAT),
    FIELD(mcam_brush, radius, FLOAT),
    {"right_hit", offsetof(mcam_brush, probes[MCAM_SIDE_RIGHT].hit), FIELD_BOOL, NULL},
    {"left_hit", offsetof(mcam_brush, probes[MCAM_SIDE_LEFT].hit), FIELD_BOOL, NULL},
    {"right_to", offsetof(mcam_brush, probes[MCAM_SIDE_RIGHT].to), FIELD_VEC3, NULL},
    {"left_to", offsetof(mcam_brush, probes[MCAM_SIDE_LEFT].to), FIELD_VEC3, NULL},
    END_OF_FIELDS,
};

static const Field bump_fields[] = {
    FIELD(mcam_bump, bearing, FLOAT),
    ENUM_FIELD(mcam_bump, quadrant, quadrant_names),
    ENUM_FIELD(mcam_bump, shoulder, side_names),
    END_OF_FIELDS,
};

/* climb(runtime, climber, dt): probes, then gives the surface with `can_climb` and `stop`, the `centre` after a snap
 * and the `rotation` after facing. */
static int climb(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_climber climber = mcam_default_climber();
    api_read_struct(lua, 2, climber_fields, &climber);
    const float dt = (float)luaL_optnumber(lua, 3, 0);
    bool can_climb = false;
    mcam_climb_stop stop = MCAM_CLIMB_GOES_ON;
    mcam_status status = mcam_probe_surface(runtime, &climber);
    status = status ? status : mcam_can_climb(runtime, &climber, &can_climb);
    status = status ? status : mcam_test_climb_stop(runtime, &climber, &stop);
    status = status ? status : mcam_snap_to_surface(runtime, &climber, dt);
    status = status ? status : mcam_face_surface(runtime, &climber, dt);
    if (status != MCAM_OK) {
        return api_finish(lua, status);
    }
    api_push_struct(lua, surface_fields, &climber.surface);
    lua_pushboolean(lua, can_climb);
    lua_setfield(lua, -2, "can_climb");
    lua_pushstring(lua, stop_names[stop]);
    lua_setfield(lua, -2, "stop");
    api_push(lua, FIELD_VEC3, &climber.centre);
    lua_setfield(lua, -2, "centre");
    api_push(lua, FIELD_VEC3, &climber.rotation);
    lua_setfield(lua, -2, "rotation");
    return 1;
}

/* probe_sides(runtime, brush, dt): the brush afterwards, which may be passed in again. */
static int probe_sides(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_brush brush = mcam_default_brush();
    api_read_struct(lua, 2, brush_fields, &brush);
    const mcam_status status = mcam_probe_sides(runtime, &brush, api_float(lua, 3));
    api_push_struct(lua, brush_fields, &brush);
    return status == MCAM_OK ? 1 : api_finish(lua, status);
}

/* find_bump(runtime, npc, npc_yaw, player) */
static int find_bump(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_bump bump = {0};
    const mcam_status status = mcam_find_bump(runtime, api_vec3(lua, 2), api_float(lua, 3), api_vec3(lua, 4), &bump);
    api_push_struct(lua, bump_fields, &bump);
    return status == MCAM_OK ? 1 : api_finish(lua, status);
}

int luaopen_native_motion(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"climb", climb},
        {"probe_sides", probe_sides},
        {"find_bump", find_bump},
        {NULL, NULL},
    };
    luaL_newlib(lua, functions);
    return 1;
}
