/* Curves: called to sample them, and scaled or shifted with operators. */
#include "script/bind/bind.h"

/* Its address marks a userdata as a curve, and names its metatable in the registry. */
static const char curve_mark = 0;

typedef struct LuaCurve {
    const char *mark;
    bool of_vectors;
    uint32_t count;
    CurveKey keys[];
} LuaCurve;

static const LuaCurve *curve_at(lua_State *lua, int index)
{
    const LuaCurve *curve = lua_touserdata(lua, index);
    return curve && curve->mark == &curve_mark ? curve : NULL;
}

bool bind_sample_curve(lua_State *lua, int index, float at, vec3s *sample, bool *is_vector)
{
    const LuaCurve *curve = curve_at(lua, index);
    if (curve) {
        *sample = curve_sample(curve->keys, curve->count, at);
        *is_vector = curve->of_vectors;
    }
    return curve != NULL;
}

static void push_metatable(lua_State *lua);

static int push_keys(lua_State *lua, const CurveKey *keys, uint32_t count, bool of_vectors, float factor, vec3s sum)
{
    LuaCurve *curve = lua_newuserdatauv(lua, sizeof *curve + count * sizeof *keys, 0);
    *curve = (LuaCurve){&curve_mark, of_vectors, count};
    for (uint32_t i = 0; i < count; i++) {
        const vec3s value = vec3_along(sum, keys[i].value, factor);
        curve->keys[i] = (CurveKey){keys[i].at, value, glms_vec3_scale(keys[i].slope, factor)};
    }
    push_metatable(lua);
    lua_setmetatable(lua, -2);
    return 1;
}

void bind_push_curve(lua_State *lua, const mcam_value *value, float factor, vec3s sum)
{
    CurveKey keys[CURVE_MAX_KEYS];
    uint32_t count = 0;
    bool of_vectors = false;
    const char *problem = curve_from_value(value, keys, &count, &of_vectors);
    if (problem) {
        sandbox_raise(lua, "a curve %s", problem);
    }
    push_keys(lua, keys, count, of_vectors, factor, sum);
}

static int sample(lua_State *lua)
{
    const LuaCurve *curve = curve_at(lua, 1);
    const vec3s value = curve_sample(curve->keys, curve->count, (float)bind_finite(lua, 2, "a curve's x"));
    return curve->of_vectors ? bind_give_vector(lua, value) : bind_give_number(lua, value.x);
}

/* One operand is the curve and the other a number, which multiplies it or is added to it. */
static int transform(lua_State *lua, float curve_sign, float number_sign, bool multiplies)
{
    const int curve_index = curve_at(lua, 1) ? 1 : 2;
    const LuaCurve *curve = curve_at(lua, curve_index);
    const float number = bind_number(lua, 3 - curve_index, "what a curve is combined with");
    const vec3s sum = glms_vec3_broadcast(multiplies ? 0 : number * number_sign);
    return push_keys(lua, curve->keys, curve->count, curve->of_vectors, multiplies ? number : curve_sign, sum);
}

static int multiply(lua_State *lua)
{
    return transform(lua, 1, 1, true);
}

static int add(lua_State *lua)
{
    return transform(lua, 1, 1, false);
}

static int subtract(lua_State *lua)
{
    return curve_at(lua, 1) ? transform(lua, 1, -1, false) : transform(lua, -1, 1, false);
}

static int negate(lua_State *lua)
{
    const LuaCurve *curve = curve_at(lua, 1);
    return push_keys(lua, curve->keys, curve->count, curve->of_vectors, -1, glms_vec3_zero());
}

static int describe(lua_State *lua)
{
    const LuaCurve *curve = curve_at(lua, 1);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    luaL_addstring(&text, "curve {");
    for (uint32_t i = 0; i < curve->count; i++) {
        const CurveKey *key = &curve->keys[i];
        char piece[128];
        snprintf(piece, sizeof piece, curve->of_vectors ? "%s { %g, vec3(%g, %g, %g) }" : "%s { %g, %g }",
                 i > 0 ? "," : "", key->at, key->value.x, key->value.y, key->value.z);
        luaL_addstring(&text, piece);
    }
    luaL_addstring(&text, " }");
    luaL_pushresult(&text);
    return 1;
}

static void push_metatable(lua_State *lua)
{
    static const luaL_Reg metamethods[] = {
        {"__call", sample}, {"__mul", multiply},      {"__add", add}, {"__sub", subtract},
        {"__unm", negate},  {"__tostring", describe}, {NULL, NULL},
    };
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &curve_mark) == LUA_TNIL) {
        lua_pop(lua, 1);
        luaL_newlibtable(lua, metamethods);
        luaL_setfuncs(lua, metamethods, 0);
        lua_pushliteral(lua, "curve");
        lua_setfield(lua, -2, "__name");
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &curve_mark);
    }
}
