#include "sandbox/rotation.h"

#include <cglm/struct/quat.h>
#include <lauxlib.h>
#include <stdio.h>

#include "sandbox/sandbox.h"
#include "sandbox/vector.h"

/* Its address marks a userdata as a rotation, and names their metatable in the registry. */
static const char rotation_tag = 0;

typedef struct LuaRotation {
    const char *tag;
    versors quat;
} LuaRotation;

const versors *lua_rotation_test(lua_State *lua, int index)
{
    const LuaRotation *box = lua_touserdata(lua, index);
    return box && lua_rawlen(lua, index) == sizeof *box && box->tag == &rotation_tag ? &box->quat : NULL;
}

static versors check_rotation(lua_State *lua, int index, const char *what)
{
    const versors *quat = lua_rotation_test(lua, index);
    if (!quat) {
        const char *given = lua_vector_test(lua, index, NULL) ? "vec3" : luaL_typename(lua, index);
        sandbox_raise(lua, "%s must be a rotation (got %s)", what, lua_isnone(lua, index) ? "nothing" : given);
    }
    return *quat;
}

static versors check_self(lua_State *lua)
{
    const versors *self = lua_rotation_test(lua, 1);
    if (!self) {
        sandbox_raise(lua, "a rotation's methods are called with a colon, as in r:angles()");
    }
    return *self;
}

static double check_finite(lua_State *lua, int index, const char *what)
{
    if (lua_type(lua, index) != LUA_TNUMBER || !isfinite(lua_tonumber(lua, index))) {
        sandbox_raise(lua, "%s must be a finite number (got %s)", what, luaL_tolstring(lua, index, NULL));
    }
    return lua_tonumber(lua, index);
}

static float optional_angle(lua_State *lua, int index, const char *what)
{
    return lua_isnoneornil(lua, index) ? 0 : (float)angle_wrap(check_finite(lua, index, what));
}

static int return_rotation(lua_State *lua, versors quat)
{
    lua_rotation_push(lua, quat);
    return 1;
}

/* Scaled first, since the square of a very long vector is not finite. */
static vec3s check_direction(lua_State *lua, int index, const char *what, vec3s fallback)
{
    const vec3s vector = lua_isnoneornil(lua, index) ? fallback : lua_vector_check(lua, index, what);
    return vec3_direction(glms_vec3_divs(vector, glm_max(glms_vec3_max(glms_vec3_abs(vector)), 1)), fallback);
}

static versors read_looking(lua_State *lua)
{
    const vec3s back = glms_vec3_negate(check_direction(lua, 1, "rotation's forward", vec3_make(0, 0, -1)));
    const vec3s up = check_direction(lua, 2, "rotation's up", vec3_make(0, 1, 0));
    const vec3s level = basis_from_angles(angles_toward(glms_vec3_negate(back), (mcam_angles){0})).right;
    const vec3s right = vec3_direction(glms_vec3_cross(up, back), level);
    return quat_from_basis((Basis){right, glms_vec3_cross(back, right), back});
}

int lua_rotation_new(lua_State *lua)
{
    if (lua_istable(lua, 1) || lua_isuserdata(lua, 1)) {
        return return_rotation(lua, read_looking(lua));
    }
    const float yaw = optional_angle(lua, 1, "rotation's yaw");
    const float pitch = optional_angle(lua, 2, "rotation's pitch");
    return return_rotation(lua, quat_from_angles((mcam_angles){yaw, pitch, optional_angle(lua, 3, "rotation's roll")}));
}

static int rotation_multiply(lua_State *lua)
{
    const versors left = check_rotation(lua, 1, "what multiplies a rotation");
    const versors *right = lua_rotation_test(lua, 2);
    if (right) {
        return return_rotation(lua, glms_quat_normalize(glms_quat_mul(left, *right)));
    }
    lua_vector_push(lua, glms_quat_rotatev(left, lua_vector_check(lua, 2, "what a rotation turns")));
    return 1;
}

static int rotation_inverse(lua_State *lua)
{
    return return_rotation(lua, glms_quat_conjugate(check_self(lua)));
}

static int rotation_slerp(lua_State *lua)
{
    const versors self = check_self(lua);
    const versors target = check_rotation(lua, 2, "slerp's target");
    const double amount = fmin(fmax(check_finite(lua, 3, "slerp's amount"), 0), 1);
    return return_rotation(lua, quat_slerp(self, target, (float)amount));
}

static int rotation_angle(lua_State *lua)
{
    const versors undone = glms_quat_conjugate(check_self(lua));
    lua_pushnumber(lua, quat_angle(glms_quat_mul(undone, check_rotation(lua, 2, "angle's other rotation"))));
    return 1;
}

static int rotation_angles(lua_State *lua)
{
    const mcam_angles angles = quat_to_angles(check_self(lua), 0);
    lua_pushnumber(lua, angles.yaw);
    lua_pushnumber(lua, angles.pitch);
    lua_pushnumber(lua, angles.roll);
    return 3;
}

static int rotation_equal(lua_State *lua)
{
    const versors *a = lua_rotation_test(lua, 1);
    const versors *b = lua_rotation_test(lua, 2);
    bool is_same = a && b;
    const float sign = is_same && glms_quat_dot(*a, *b) < 0 ? -1.0F : 1.0F;
    for (int i = 0; is_same && i < 4; i++) {
        is_same = a->raw[i] == sign * b->raw[i];
    }
    lua_pushboolean(lua, is_same);
    return 1;
}

static int rotation_to_text(lua_State *lua)
{
    const mcam_angles angles = quat_to_angles(check_self(lua), 0);
    char text[80];
    /* Adding zero turns -0 into 0. */
    snprintf(text, sizeof text, "rotation(%.5g, %.5g, %.5g)", angles.yaw + 0.0, angles.pitch + 0.0, angles.roll + 0.0);
    lua_pushstring(lua, text);
    return 1;
}

/* The upvalue is the table of methods. */
static int rotation_index(lua_State *lua)
{
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        const char *name = luaL_tolstring(lua, 2, NULL);
        Suggestion suggestion;
        suggestion_begin(&suggestion, name);
        sandbox_offer_keys(lua, lua_upvalueindex(1), &suggestion);
        sandbox_raise(lua, "a rotation has no member '%s'%s", name, suggestion_hint(&suggestion));
    }
    return 1;
}

/* Made when first needed, since most mods have no use for it. */
static void push_metatable(lua_State *lua)
{
    static const luaL_Reg operators[] = {
        {"__mul", rotation_multiply}, {"__eq", rotation_equal}, {"__tostring", rotation_to_text}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"inverse", rotation_inverse},
        {"slerp", rotation_slerp},
        {"angle", rotation_angle},
        {"angles", rotation_angles},
        {NULL, NULL},
    };
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &rotation_tag) != LUA_TNIL) {
        return;
    }
    lua_pop(lua, 1);
    lua_push_value_metatable(lua, "rotation", operators, methods, rotation_index);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &rotation_tag);
}

void lua_rotation_push(lua_State *lua, versors rotation)
{
    *(LuaRotation *)lua_newuserdatauv(lua, sizeof(LuaRotation), 0) = (LuaRotation){&rotation_tag, rotation};
    push_metatable(lua);
    lua_setmetatable(lua, -2);
}
