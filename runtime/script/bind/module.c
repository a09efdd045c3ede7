/* The table that `require "mooncam"` gives, and the objects that every call is made with. */
#include "script/bind/bind.h"
#include "script/define/define.h"

/* Its address names the module in the registry. */
static const char module_key = 0;

/* mooncam.priority is the stock library of that name, loaded when it is first asked for. */
static bool push_priorities(lua_State *lua)
{
    Sources *sources = mod_state_of(lua)->sources;
    Source *library = NULL;
    for (uint32_t i = 0; i < sources->present.count && !library; i++) {
        Source *source = sources->present.items[i];
        library = source->order == 0 && source->kind == FILE_LIB && name_is(&source->name, "priority") ? source : NULL;
    }
    if (!library || !source_version(mod_state_find(lua, library, FILE_LIB, "priority"))) {
        return false;
    }
    mod_state_load(lua, library);
    return true;
}

static int read_missing(lua_State *lua)
{
    const char *key = luaL_tolstring(lua, 2, NULL);
    const char *whose = lua_tostring(lua, lua_upvalueindex(1));
    Suggestion suggestion;
    suggestion_begin(&suggestion, key);
    sandbox_offer_keys(lua, 1, &suggestion);
    suggestion_offer(&suggestion, strcmp(whose, "mooncam") == 0 ? "priority" : "");
    sandbox_raise(lua, "%s has no '%s'%s", whose, key, suggestion_hint(&suggestion));
}

static void make_strict(lua_State *lua, const char *name, lua_CFunction on_missing)
{
    lua_createtable(lua, 0, 2);
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, on_missing, 1);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}

static int read_missing_in_module(lua_State *lua)
{
    const bool is_priority = lua_type(lua, 2) == LUA_TSTRING && strcmp(lua_tostring(lua, 2), "priority") == 0;
    if (!is_priority || !push_priorities(lua) || !lua_istable(lua, -1)) {
        return read_missing(lua);
    }
    make_strict(lua, "mooncam.priority", read_missing);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
    return 1;
}

void bind_push_module(lua_State *lua)
{
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &module_key);
}

int bind_open(lua_State *lua)
{
    static const Class *const shared[SHARED_COUNT] = {&frame_class, &cam_class, &director_class, &out_class};
    for (int i = 0; i < SHARED_COUNT; i++) {
        bind_push_object(lua, shared[i], (Id){0});
        mod_state_of(lua)->shared[i] = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_createtable(lua, 0, 64);
    define_open(lua);
    luaL_setfuncs(lua, math_functions, 0);
    luaL_setfuncs(lua, smoothing_functions, 0);
    luaL_setfuncs(lua, scene_functions, 0);
    luaL_setfuncs(lua, world_functions, 0);
    make_strict(lua, "mooncam", read_missing_in_module);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &module_key);
    return 0;
}
