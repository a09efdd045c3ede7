/* Copying self.state: to another camera, or to the next version of a script. The Lua state that it is copied from is
 * only read, so that one cannot raise. */
#include <lauxlib.h>

#include "sandbox/rotation.h"
#include "sandbox/vector.h"
#include "script/load/mod_state.h"
#include "script/run/self.h"

enum { STACK_PER_TABLE = 8 };

typedef struct Copier {
    lua_State *from, *to;
    int copies; /* the index of the tables copied so far, by address, so that shared ones stay shared */
    bool is_clone;
    const char *lost;
} Copier;

static const char *describe_loss(lua_State *lua, int index)
{
    if (lua_isnil(lua, index)) {
        return NULL;
    }
    if (lua_type(lua, index) == LUA_TNUMBER || lua_vector_test(lua, index, NULL)) {
        return "a value that is not finite";
    }
    return lua_isfunction(lua, index) ? "a function" : "an object (keep an actor's id, not the actor)";
}

static void note_loss(Copier *copier, const char *what)
{
    if (!copier->lost && copier->from != copier->to) {
        copier->lost = what;
    }
}

static void copy_value(Copier *copier, int index, int depth);

static void copy_table(Copier *copier, int index, int depth)
{
    lua_State *from = copier->from;
    lua_State *to = copier->to;
    luaL_checkstack(to, STACK_PER_TABLE, NULL);
    if (copier->is_clone && sandbox_object_id(from, index) < mod_state_of(from)->first_self) {
        lua_pushvalue(to, index); /* a file's own table, which the script may compare with */
        return;
    }
    const void *address = lua_topointer(from, index);
    if (lua_rawgetp(to, copier->copies, address) != LUA_TNIL) {
        return;
    }
    if (depth > MCAM_MAX_VALUE_DEPTH || !lua_checkstack(from, STACK_PER_TABLE)) {
        note_loss(copier, "tables more than 32 deep");
        if (copier->is_clone) {
            lua_copy(to, index, -1);
        }
        return;
    }
    lua_pop(to, 1);
    lua_newtable(to);
    const int copy = lua_gettop(to);
    lua_pushvalue(to, copy);
    lua_rawsetp(to, copier->copies, address);
    if (copier->is_clone) {
        sandbox_copy_id(to, index, copy);
    }
    if (lua_getmetatable(from, index)) {
        note_loss(copier, "a metatable");
        if (copier->is_clone) {
            lua_setmetatable(to, copy);
        } else {
            lua_pop(from, 1);
        }
    }
    for (lua_pushnil(from); lua_next(from, index); lua_pop(from, 1)) {
        const int value = lua_gettop(from);
        sandbox_charge(to, 1);
        copy_value(copier, value - 1, depth + 1);
        copy_value(copier, value, depth + 1);
        if (lua_isnil(to, -1) || lua_isnil(to, -2)) {
            lua_pop(to, 2);
        } else {
            lua_rawset(to, copy);
        }
    }
}

static void copy_value(Copier *copier, int index, int depth)
{
    lua_State *from = copier->from;
    lua_State *to = copier->to;
    const int type = lua_type(from, index);
    size_t length = 0;
    vec3s vector;
    if (type == LUA_TTABLE) {
        copy_table(copier, index, depth);
    } else if (from == to) {
        lua_pushvalue(to, index);
    } else if (type == LUA_TBOOLEAN) {
        lua_pushboolean(to, lua_toboolean(from, index));
    } else if (lua_isinteger(from, index)) {
        lua_pushinteger(to, lua_tointeger(from, index));
    } else if (type == LUA_TNUMBER && !isnan(lua_tonumber(from, index))) {
        lua_pushnumber(to, lua_tonumber(from, index));
    } else if (type == LUA_TSTRING) {
        const char *text = lua_tolstring(from, index, &length);
        lua_pushlstring(to, text, length);
    } else if (lua_vector_test(from, index, &vector) && vec3_is_finite(vector)) {
        lua_vector_push(to, vector);
    } else if (lua_rotation_test(from, index)) {
        lua_rotation_push(to, *lua_rotation_test(from, index));
    } else {
        note_loss(copier, describe_loss(from, index));
        lua_pushnil(to);
    }
}

const char *state_copy(lua_State *from, int index, lua_State *to)
{
    lua_newtable(to);
    Copier copier = {from, to, lua_gettop(to), false, NULL};
    copy_value(&copier, index, 0);
    lua_remove(to, copier.copies);
    return copier.lost;
}

void state_clone(lua_State *lua, int index)
{
    lua_newtable(lua);
    Copier copier = {lua, lua, lua_gettop(lua), true, NULL};
    copy_value(&copier, index, -1); /* `self` is one table above its state */
    lua_remove(lua, copier.copies);
}

/* Gives the table at `kept` the named fields that only the defaults have. A list keeps its length. */
static void add_new_fields(lua_State *lua, int kept, int defaults, int depth)
{
    luaL_checkstack(lua, STACK_PER_TABLE, NULL);
    for (lua_pushnil(lua); lua_next(lua, defaults); lua_pop(lua, 2)) {
        const int fallback = lua_gettop(lua);
        lua_pushvalue(lua, fallback - 1);
        const int type = lua_rawget(lua, kept);
        if (type == LUA_TNIL && lua_type(lua, fallback - 1) == LUA_TSTRING) {
            lua_pushvalue(lua, fallback - 1);
            lua_pushvalue(lua, fallback);
            lua_rawset(lua, kept);
        } else if (type == LUA_TTABLE && lua_istable(lua, fallback) && depth < MCAM_MAX_VALUE_DEPTH) {
            add_new_fields(lua, fallback + 1, fallback, depth + 1);
        }
    }
}

/* As lua_type, but a rotation is of another type than a vec3. */
static int type_at(lua_State *lua, int index)
{
    return lua_rotation_test(lua, index) ? LUA_NUMTYPES : lua_type(lua, index);
}

/* `false` is how plain data says "none", so it goes with any type, unless the default's own type was edited. */
static bool suits(int type, int default_type, int old_default_type)
{
    const bool stands_for_none = type == LUA_TBOOLEAN || default_type == LUA_TBOOLEAN;
    return default_type == LUA_TNIL || type == default_type || (stands_for_none && default_type == old_default_type);
}

/* A value that is missing or does not suit takes its default, so that what a bad edit did to the state does not go on
 * to break the last good version, or the mended one. */
void state_merge(lua_State *lua, int old_defaults)
{
    const int old = lua_gettop(lua);
    const int state = old - 1;
    const bool is_table = lua_istable(lua, old);
    for (lua_pushnil(lua); is_table && lua_next(lua, old); lua_settop(lua, old + 1)) {
        const int key = old + 1;
        const int value = old + 2;
        lua_pushvalue(lua, key);
        lua_rawget(lua, state);
        const int default_type = type_at(lua, -1);
        lua_pushvalue(lua, key);
        lua_rawget(lua, old_defaults);
        if (!suits(type_at(lua, value), default_type, type_at(lua, -1))) {
            continue;
        }
        if (default_type == LUA_TTABLE && lua_istable(lua, value)) {
            add_new_fields(lua, value, value + 1, 0);
        }
        lua_pushvalue(lua, key);
        lua_pushvalue(lua, value);
        lua_rawset(lua, state);
    }
    lua_settop(lua, state);
}
