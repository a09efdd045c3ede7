/* The math library, with random numbers from the running script's own stream. */
#include "sandbox/internal.h"

#include <lualib.h>
#include <string.h>

#include "math/random.h"

static uint64_t *stream_of(lua_State *lua)
{
    SandboxState *state = sandbox_state(lua);
    return state->shared.random ? state->shared.random : &state->own_random;
}

/* From 0 to `highest`, each as likely as the next. */
static uint64_t draw_up_to(uint64_t *stream, uint64_t highest)
{
    uint64_t mask = highest;
    for (unsigned shift = 1; shift < 64; shift *= 2) {
        mask |= mask >> shift;
    }
    uint64_t drawn = random_next(stream) & mask;
    while (drawn > highest) {
        drawn = random_next(stream) & mask;
    }
    return drawn;
}

static int math_random(lua_State *lua)
{
    const int count = lua_gettop(lua);
    luaL_argcheck(lua, count <= 2, 3, "no more than two are taken");
    if (count == 0) {
        lua_pushnumber(lua, random_unit(stream_of(lua)));
        return 1;
    }
    const lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, count);
    if (count == 1 && high == 0) {
        lua_pushinteger(lua, (lua_Integer)random_next(stream_of(lua)));
        return 1;
    }
    luaL_argcheck(lua, low <= high, count, "interval is empty");
    const uint64_t drawn = (uint64_t)low + draw_up_to(stream_of(lua), (uint64_t)high - (uint64_t)low);
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

/* With no seed Lua would take one from the clock; here the stream just goes on. */
static int math_randomseed(lua_State *lua)
{
    if (!lua_isnoneornil(lua, 1)) {
        const double number = luaL_checknumber(lua, 1);
        uint64_t seed = 0;
        memcpy(&seed, &number, sizeof seed);
        *stream_of(lua) = random_branch(seed, (uint64_t)luaL_optinteger(lua, 2, 0));
    }
    return 0;
}

void sandbox_open_math(lua_State *lua)
{
    static const luaL_Reg replaced[] = {{"random", math_random}, {"randomseed", math_randomseed}, {NULL, NULL}};
    /* Only some builds of Lua 5.4 have these, and a mod must run the same in every game. */
    static const char *const outdated[] = {"atan2", "cosh", "frexp", "ldexp", "log10", "pow", "sinh", "tanh", NULL};
    luaopen_math(lua);
    luaL_setfuncs(lua, replaced, 0);
    sandbox_remove_fields(lua, outdated);
    lua_setglobal(lua, "math");
}
