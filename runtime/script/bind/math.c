/* The module's functions that remember nothing and need no camera. */
#include "math/lag.h"
#include "math/noise.h"
#include "script/bind/bind.h"
#include "script/data/plain.h"
#include "script/define/define.h"

static int curve(lua_State *lua)
{
    bind_push_curve(lua, plain_read(lua, 1, "mooncam.curve's keys"), 1, glms_vec3_zero());
    return 1;
}

static int clamp(lua_State *lua)
{
    const double value = bind_finite(lua, 1, "mooncam.clamp's value");
    return bind_give_number(lua, fmin(fmax(value, luaL_checknumber(lua, 2)), luaL_checknumber(lua, 3)));
}

static int mix(lua_State *lua, double amount, const char *what)
{
    vec3s from;
    if (lua_vector_test(lua, 1, &from)) {
        return bind_give_vector(lua, vec3_mix(from, lua_vector_check(lua, 2, what), (float)amount));
    }
    const double start = bind_finite(lua, 1, what);
    return bind_give_number(lua, start + (bind_finite(lua, 2, what) - start) * amount);
}

static int lerp(lua_State *lua)
{
    return mix(lua, bind_finite(lua, 3, "mooncam.lerp's amount"), "each end of mooncam.lerp");
}

static int approach_target(lua_State *lua)
{
    const float speed = bind_number(lua, 3, "mooncam.approach's speed");
    const float dt = bind_number(lua, 4, "mooncam.approach's dt");
    return mix(lua, approach(0, 1, speed, dt), "mooncam.approach's value and target");
}

static int remap(lua_State *lua)
{
    double numbers[5];
    for (int i = 0; i < 5; i++) {
        numbers[i] = bind_finite(lua, i + 1, "each argument of mooncam.remap");
    }
    const double span = numbers[2] - numbers[1];
    const double amount = span != 0 ? (numbers[0] - numbers[1]) / span : numbers[0] >= numbers[1];
    return bind_give_number(lua, numbers[3] + (numbers[4] - numbers[3]) * fmin(fmax(amount, 0), 1));
}

static int wrap(lua_State *lua)
{
    return bind_give_number(lua, angle_wrap(bind_finite(lua, 1, "mooncam.wrap's angle")));
}

static int ease(lua_State *lua)
{
    const float progress = bind_number(lua, 2, "mooncam.ease's progress");
    Ease easing = blend_default().ease;
    easing.exponent = glm_clamp(bind_number_or(lua, 3, "mooncam.ease's exponent", easing.exponent), 0.1F, 32);
    const Reader reader = {.lua = lua, .what = "mooncam.ease's easing"};
    define_ease(&reader, plain_read(lua, 1, reader.what), &easing);
    return bind_give_number(lua, ease_apply(&easing, progress));
}

static int noise(lua_State *lua)
{
    const double at = bind_finite(lua, 1, "mooncam.noise's x");
    const double seed = lua_isnoneornil(lua, 2) ? 0 : bind_finite(lua, 2, "mooncam.noise's seed");
    uint64_t bits = 0;
    memcpy(&bits, &seed, sizeof bits);
    return bind_give_number(lua, noise_sample(at, bits));
}

static int direction(lua_State *lua)
{
    const mcam_angles angles = {bind_angle_or(lua, 1, "mooncam.direction's yaw", 0),
                                bind_angle_or(lua, 2, "mooncam.direction's pitch", 0), 0};
    return bind_give_vector(lua, glms_vec3_negate(basis_from_angles(angles).back));
}

const luaL_Reg math_functions[] = {
    {"vec3", lua_vector_new}, {"rotation", lua_rotation_new},
    {"curve", curve},         {"clamp", clamp},
    {"lerp", lerp},           {"approach", approach_target},
    {"remap", remap},         {"wrap", wrap},
    {"ease", ease},           {"noise", noise},
    {"direction", direction}, {NULL, NULL},
};
