/* Objects whose members are fixed, so that a misspelt one is an error. */
#include "script/bind/bind.h"

/* The upvalues of an object's metamethods. */
enum { CLASS = 1, MEMBERS, FIELDS, UPVALUE_COUNT = FIELDS };

static const Class *class_of_closure(lua_State *lua)
{
    return lua_touserdata(lua, lua_upvalueindex(CLASS));
}

static _Noreturn void raise_no_member(lua_State *lua, const Class *class)
{
    const char *key = luaL_tolstring(lua, 2, NULL);
    Suggestion suggestion;
    suggestion_begin(&suggestion, key);
    sandbox_offer_keys(lua, lua_upvalueindex(MEMBERS), &suggestion);
    sandbox_offer_keys(lua, lua_upvalueindex(FIELDS), &suggestion);
    sandbox_raise(lua, "%s has no %s '%s'%s", class->name, class->noun ? class->noun : "field", key,
                  suggestion_hint(&suggestion));
}

/* -1 when the key at index 2 names none. */
static int find_field(lua_State *lua)
{
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, lua_upvalueindex(FIELDS)) == LUA_TNUMBER ? (int)lua_tointeger(lua, -1) : -1;
}

static bool push_member(lua_State *lua)
{
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, lua_upvalueindex(MEMBERS)) != LUA_TNIL;
}

static int read_member(lua_State *lua)
{
    const Class *class = class_of_closure(lua);
    if (class->look_up) {
        class->look_up(lua, bind_string(lua, 2, "the key"));
        return 1;
    }
    const int field = find_field(lua);
    if (field >= 0) {
        class->get(lua, lua_touserdata(lua, 1), field);
    } else if (!push_member(lua)) {
        raise_no_member(lua, class);
    }
    return 1;
}

static int write_member(lua_State *lua)
{
    const Class *class = class_of_closure(lua);
    if (!class->set) {
        sandbox_raise(lua, "%s cannot be assigned to ('%s')", class->name, luaL_tolstring(lua, 2, NULL));
    }
    const int field = find_field(lua);
    if (field < 0) {
        raise_no_member(lua, class);
    }
    class->set(lua, field);
    return 0;
}

int bind_give_pairs(lua_State *lua)
{
    lua_getglobal(lua, "pairs");
    lua_insert(lua, -2);
    lua_call(lua, 1, 3);
    return 3;
}

static int list_members(lua_State *lua)
{
    const Class *class = class_of_closure(lua);
    if (class->list) {
        class->list(lua);
        return bind_give_pairs(lua);
    }
    lua_pushvalue(lua, lua_upvalueindex(MEMBERS));
    state_copy(lua, lua_gettop(lua), lua);
    for (int i = 0; class->fields && class->fields[i]; i++) {
        class->get(lua, lua_touserdata(lua, 1), i);
        lua_setfield(lua, -2, class->fields[i]);
    }
    return bind_give_pairs(lua);
}

static int describe(lua_State *lua)
{
    const Object *object = lua_touserdata(lua, 1);
    if (object->class->is_single) {
        lua_pushstring(lua, object->class->name);
        return 1;
    }
    lua_getfield(lua, 1, "name");
    lua_pushfstring(lua, "%s '%s'", strchr(object->class->name, ' ') + 1, lua_tostring(lua, -1));
    return 1;
}

static int are_equal(lua_State *lua)
{
    const Object *a = bind_test(lua, 1, class_of_closure(lua));
    const Object *b = bind_test(lua, 2, class_of_closure(lua));
    lua_pushboolean(lua, a && b && ID_EQUAL(a->id, b->id));
    return 1;
}

static void push_members(lua_State *lua, const Class *class)
{
    lua_newtable(lua);
    if (class->methods) {
        luaL_setfuncs(lua, class->methods, 0);
    }
    if (class->add_methods) {
        class->add_methods(lua);
    }
    for (const ChildObject *child = class->children; child && child->key; child++) {
        bind_push_object(lua, child->class, (Id){0});
        lua_setfield(lua, -2, child->key);
    }
}

static void push_metatable(lua_State *lua, const Class *class)
{
    static const luaL_Reg metamethods[] = {
        {"__index", read_member}, {"__newindex", write_member}, {"__pairs", list_members},
        {"__tostring", describe}, {"__eq", are_equal},          {NULL, NULL},
    };
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    push_members(lua, class);
    const int members = lua_gettop(lua);
    lua_createtable(lua, 0, (int)COUNT_OF(metamethods));
    lua_pushlightuserdata(lua, (void *)class);
    lua_pushvalue(lua, members);
    lua_newtable(lua);
    for (int i = 0; class->fields && class->fields[i]; i++) {
        lua_pushinteger(lua, i);
        lua_setfield(lua, -2, class->fields[i]);
    }
    luaL_setfuncs(lua, metamethods, UPVALUE_COUNT);
    lua_pushstring(lua, class->name);
    lua_setfield(lua, -2, "__name");
    if (class->is_single) {
        /* Methods and children are then found without a call into C. */
        lua_createtable(lua, 0, 1);
        lua_getfield(lua, -2, "__index");
        lua_setfield(lua, -2, "__index");
        lua_setmetatable(lua, members);
        lua_pushvalue(lua, members);
        lua_setfield(lua, -2, "__index");
    }
    lua_remove(lua, members);
}

void bind_push_object(lua_State *lua, const Class *class, Id id)
{
    *(Object *)lua_newuserdatauv(lua, sizeof(Object), 0) = (Object){class, id};
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, class) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_metatable(lua, class);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, class);
    }
    lua_setmetatable(lua, -2);
}

const Object *bind_self(lua_State *lua, const Class *class)
{
    const Object *object = bind_test(lua, 1, class);
    if (!object) {
        sandbox_raise(lua, "the methods of %s are called with a colon, not a dot", class->name);
    }
    return object;
}
