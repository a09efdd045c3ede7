#include "sandbox/vector.h"

#include <lauxlib.h>
#include <stdio.h>

#include "math/rotation.h"
#include "sandbox/sandbox.h"

/* Its address marks a userdata as a vec3, which is quicker to test than its metatable, and names that metatable in the
 * registry. */
static const char vector_tag = 0;

typedef struct LuaVector {
    const char *tag;
    vec3s vector;
} LuaVector;

static const vec3s *vector_at(lua_State *lua, int index)
{
    const LuaVector *box = lua_touserdata(lua, index);
    return box && lua_rawlen(lua, index) == sizeof *box && box->tag == &vector_tag ? &box->vector : NULL;
}

void lua_vector_push(lua_State *lua, vec3s vector)
{
    *(LuaVector *)lua_newuserdatauv(lua, sizeof(LuaVector), 0) = (LuaVector){&vector_tag, vector};
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &vector_tag);
    lua_setmetatable(lua, -2);
}

bool lua_vector_test(lua_State *lua, int index, vec3s *vector)
{
    const vec3s *found = vector_at(lua, index);
    if (found && vector) {
        *vector = *found;
    }
    return found != NULL;
}

static bool read_list(lua_State *lua, int index, vec3s *vector)
{
    bool is_vector = lua_istable(lua, index) && lua_rawlen(lua, index) == 3;
    for (int i = 0; i < 3 && is_vector; i++) {
        is_vector = lua_rawgeti(lua, index, i + 1) == LUA_TNUMBER;
        vector->raw[i] = (float)lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    return is_vector;
}

/* Accepts infinity and NaN, which an intermediate result may hold. */
static vec3s check_any(lua_State *lua, int index, const char *what)
{
    vec3s vector;
    if (!lua_vector_test(lua, index, &vector) && !read_list(lua, index, &vector)) {
        const char *given = lua_isnone(lua, index) ? "nothing" : luaL_typename(lua, index);
        sandbox_raise(lua, "%s must be a vec3 or a list of three numbers (got %s)", what, given);
    }
    return vector;
}

vec3s lua_vector_check(lua_State *lua, int index, const char *what)
{
    const vec3s vector = check_any(lua, index, what);
    if (!vec3_is_finite(vector)) {
        sandbox_raise(lua, "%s is not finite: vec3(%g, %g, %g)", what, vector.x, vector.y, vector.z);
    }
    return vector;
}

static float check_number(lua_State *lua, int index, const char *what)
{
    if (lua_type(lua, index) != LUA_TNUMBER) {
        const char *given = lua_isnone(lua, index) ? "nothing" : luaL_typename(lua, index);
        sandbox_raise(lua, "%s must be a number (got %s)", what, vector_at(lua, index) ? "vec3" : given);
    }
    return (float)lua_tonumber(lua, index);
}

static float optional_number(lua_State *lua, int index, const char *what, float fallback)
{
    return lua_isnoneornil(lua, index) ? fallback : check_number(lua, index, what);
}

static vec3s check_self(lua_State *lua)
{
    const vec3s *self = vector_at(lua, 1);
    if (!self) {
        sandbox_raise(lua, "a vec3's methods are called with a colon, as in v:length()");
    }
    return *self;
}

static int return_vector(lua_State *lua, vec3s vector)
{
    lua_vector_push(lua, vector);
    return 1;
}

static int return_number(lua_State *lua, float number)
{
    lua_pushnumber(lua, number);
    return 1;
}

int lua_vector_new(lua_State *lua)
{
    if (lua_gettop(lua) == 0) {
        return return_vector(lua, glms_vec3_zero());
    }
    if (lua_gettop(lua) == 1 && lua_type(lua, 1) != LUA_TNUMBER) {
        return return_vector(lua, check_any(lua, 1, "vec3's one argument"));
    }
    const float x = check_number(lua, 1, "vec3's x");
    const float y = check_number(lua, 2, "vec3's y");
    return return_vector(lua, vec3_make(x, y, check_number(lua, 3, "vec3's z")));
}

static int vector_add(lua_State *lua)
{
    const vec3s left = check_any(lua, 1, "what is added to a vec3");
    return return_vector(lua, glms_vec3_add(left, check_any(lua, 2, "what is added to a vec3")));
}

static int vector_subtract(lua_State *lua)
{
    const vec3s left = check_any(lua, 1, "what a vec3 is taken from");
    return return_vector(lua, glms_vec3_sub(left, check_any(lua, 2, "what is taken from a vec3")));
}

static vec3s check_factor(lua_State *lua, int index)
{
    const vec3s *vector = vector_at(lua, index);
    return vector ? *vector : glms_vec3_broadcast(check_number(lua, index, "what scales a vec3"));
}

static int vector_multiply(lua_State *lua)
{
    return return_vector(lua, glms_vec3_mul(check_factor(lua, 1), check_factor(lua, 2)));
}

static int vector_divide(lua_State *lua)
{
    return return_vector(lua, glms_vec3_div(check_factor(lua, 1), check_factor(lua, 2)));
}

static int vector_negate(lua_State *lua)
{
    return return_vector(lua, glms_vec3_negate(check_self(lua)));
}

static int vector_equal(lua_State *lua)
{
    const vec3s *a = vector_at(lua, 1);
    const vec3s *b = vector_at(lua, 2);
    lua_pushboolean(lua, a && b && glms_vec3_eqv(*a, *b));
    return 1;
}

static int vector_to_text(lua_State *lua)
{
    const vec3s self = check_self(lua);
    char text[64];
    /* Adding zero turns -0 into 0. */
    snprintf(text, sizeof text, "vec3(%.7g, %.7g, %.7g)", self.x + 0.0, self.y + 0.0, self.z + 0.0);
    lua_pushstring(lua, text);
    return 1;
}

static int vector_length(lua_State *lua)
{
    return return_number(lua, glms_vec3_norm(check_self(lua)));
}

static int vector_distance(lua_State *lua)
{
    const vec3s self = check_self(lua);
    return return_number(lua, glms_vec3_distance(self, check_any(lua, 2, "distance's other point")));
}

static int vector_normalized(lua_State *lua)
{
    return return_vector(lua, vec3_direction(check_self(lua), glms_vec3_zero()));
}

static int vector_dot(lua_State *lua)
{
    const vec3s self = check_self(lua);
    return return_number(lua, glms_vec3_dot(self, check_any(lua, 2, "dot's other vector")));
}

static int vector_cross(lua_State *lua)
{
    const vec3s self = check_self(lua);
    return return_vector(lua, glms_vec3_cross(self, check_any(lua, 2, "cross's other vector")));
}

static int vector_lerp(lua_State *lua)
{
    const vec3s self = check_self(lua);
    const vec3s target = check_any(lua, 2, "lerp's target");
    return return_vector(lua, vec3_mix(self, target, check_number(lua, 3, "lerp's amount")));
}

static int vector_flat(lua_State *lua)
{
    const vec3s self = check_self(lua);
    return return_vector(lua, vec3_make(self.x, 0, self.z));
}

static int vector_limit(lua_State *lua)
{
    const vec3s self = check_self(lua);
    return return_vector(lua, vec3_limited(self, fmaxf(check_number(lua, 2, "limit's length"), 0)));
}

static vec3s check_direction(lua_State *lua, const char *what)
{
    return vec3_direction(check_any(lua, 2, what), glms_vec3_zero());
}

static int vector_project(lua_State *lua)
{
    const vec3s self = check_self(lua);
    const vec3s direction = check_direction(lua, "project's direction");
    return return_vector(lua, glms_vec3_scale(direction, glms_vec3_dot(self, direction)));
}

static int vector_on_plane(lua_State *lua)
{
    const vec3s self = check_self(lua);
    return return_vector(lua, vec3_on_plane(self, check_direction(lua, "on_plane's normal")));
}

/* From the sine and the cosine together, since the cosine alone loses small angles. */
static int vector_angle(lua_State *lua)
{
    const vec3s self = check_self(lua);
    const vec3s other = check_any(lua, 2, "angle's other vector");
    const float radians = atan2f(glms_vec3_norm(glms_vec3_cross(self, other)), glms_vec3_dot(self, other) + 0.0F);
    return return_number(lua, radians / RADIANS_PER_DEGREE);
}

static Basis check_rotation(lua_State *lua)
{
    const float yaw = check_number(lua, 2, "the yaw");
    const float pitch = optional_number(lua, 3, "the pitch", 0);
    return basis_from_angles((mcam_angles){yaw, pitch, optional_number(lua, 4, "the roll", 0)});
}

static int vector_rotate(lua_State *lua)
{
    const vec3s self = check_self(lua);
    const Basis basis = check_rotation(lua);
    return return_vector(lua, basis_to_world(&basis, self));
}

static int vector_unrotate(lua_State *lua)
{
    const vec3s self = check_self(lua);
    const Basis basis = check_rotation(lua);
    return return_vector(lua, basis_to_local(&basis, self));
}

static int vector_angles(lua_State *lua)
{
    const mcam_angles angles = angles_toward(check_self(lua), (mcam_angles){0});
    lua_pushnumber(lua, angles.yaw);
    lua_pushnumber(lua, angles.pitch);
    return 2;
}

static int vector_with(lua_State *lua)
{
    vec3s self = check_self(lua);
    self.x = optional_number(lua, 2, "with's x", self.x);
    self.y = optional_number(lua, 3, "with's y", self.y);
    self.z = optional_number(lua, 4, "with's z", self.z);
    return return_vector(lua, self);
}

static int vector_unpack(lua_State *lua)
{
    const vec3s self = check_self(lua);
    for (int i = 0; i < 3; i++) {
        lua_pushnumber(lua, self.raw[i]);
    }
    return 3;
}

static _Noreturn void raise_no_member(lua_State *lua, const char *name)
{
    static const char *const parts[] = {"x", "y", "z", NULL};
    if (!name) {
        sandbox_raise(lua, "a vec3 is not a list; use its x, y and z");
    }
    Suggestion suggestion;
    suggestion_begin(&suggestion, name);
    suggestion_offer_all(&suggestion, parts);
    sandbox_offer_keys(lua, lua_upvalueindex(1), &suggestion);
    sandbox_raise(lua, "vec3 has no member '%s'%s", name, suggestion_hint(&suggestion));
}

/* The upvalue is the table of methods. Scripts cannot reach the metatable, so the first argument is a vec3. */
static int vector_index(lua_State *lua)
{
    const char *name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : NULL;
    if (name && name[0] >= 'x' && name[0] <= 'z' && name[1] == '\0') {
        const LuaVector *box = lua_touserdata(lua, 1);
        return return_number(lua, box->vector.raw[name[0] - 'x']);
    }
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        raise_no_member(lua, name);
    }
    return 1;
}

static int vector_assign(lua_State *lua)
{
    sandbox_raise(lua, "a vec3 cannot be changed; make a new one, as in v = v:with(nil, 2, nil)");
}

void lua_push_value_metatable(lua_State *lua, const char *name, const luaL_Reg *operators, const luaL_Reg *methods,
                              lua_CFunction index)
{
    luaL_checkstack(lua, 4, NULL);
    lua_newtable(lua);
    luaL_setfuncs(lua, operators, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_pushcclosure(lua, index, 1);
    lua_setfield(lua, -2, "__index");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__name");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
}

void lua_vector_open(lua_State *lua)
{
    static const luaL_Reg operators[] = {
        {"__add", vector_add},          {"__sub", vector_subtract},    {"__mul", vector_multiply},
        {"__div", vector_divide},       {"__unm", vector_negate},      {"__eq", vector_equal},
        {"__tostring", vector_to_text}, {"__newindex", vector_assign}, {NULL, NULL},
    };
    static const luaL_Reg methods[] = {
        {"length", vector_length},
        {"distance", vector_distance},
        {"normalized", vector_normalized},
        {"dot", vector_dot},
        {"cross", vector_cross},
        {"lerp", vector_lerp},
        {"flat", vector_flat},
        {"limit", vector_limit},
        {"project", vector_project},
        {"on_plane", vector_on_plane},
        {"angle", vector_angle},
        {"rotate", vector_rotate},
        {"unrotate", vector_unrotate},
        {"angles", vector_angles},
        {"with", vector_with},
        {"unpack", vector_unpack},
        {NULL, NULL},
    };
    lua_push_value_metatable(lua, "vec3", operators, methods, vector_index);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &vector_tag);
}
