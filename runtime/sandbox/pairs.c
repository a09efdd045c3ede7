/* `pairs` and `next` in a fixed order: integers, other numbers, strings by their bytes, false, true, then objects from
 * the oldest. Lua's own order follows addresses, and so changes from run to run. */
#include "sandbox/internal.h"

#include <stdlib.h>
#include <string.h>

/* In instructions, for each key. */
enum { COST_OF_VISIT = 2, COST_OF_SORTING = 14 };

typedef enum Rank { RANK_INTEGER, RANK_FLOAT, RANK_STRING, RANK_BOOLEAN, RANK_BUILT_IN, RANK_OBJECT } Rank;

typedef struct OrderedKey {
    Rank rank;
    int slot;            /* its index in the Lua list of keys */
    lua_Integer integer; /* a string's length, or whatever orders the other ranks */
    union {
        lua_Number number;
        const char *text;
    } as;
} OrderedKey;

static OrderedKey key_at(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER: {
        int is_whole = 0;
        const lua_Integer integer = lua_tointegerx(lua, index, &is_whole);
        return is_whole ? (OrderedKey){.rank = RANK_INTEGER, .integer = integer}
                        : (OrderedKey){.rank = RANK_FLOAT, .as.number = lua_tonumber(lua, index)};
    }
    case LUA_TSTRING: {
        size_t length = 0;
        const char *text = lua_tolstring(lua, index, &length);
        return (OrderedKey){.rank = RANK_STRING, .integer = (lua_Integer)length, .as.text = text};
    }
    case LUA_TBOOLEAN:
        return (OrderedKey){.rank = RANK_BOOLEAN, .integer = lua_toboolean(lua, index)};
    default: {
        /* Built-in functions keep their order in memory wherever their library is loaded. */
        const uint64_t object_id = sandbox_object_id(lua, index);
        return object_id
                   ? (OrderedKey){.rank = RANK_OBJECT, .integer = (lua_Integer)object_id}
                   : (OrderedKey){.rank = RANK_BUILT_IN, .integer = (lua_Integer)(intptr_t)lua_topointer(lua, index)};
    }
    }
}

static int compare_keys(const void *first, const void *second)
{
    const OrderedKey *a = first;
    const OrderedKey *b = second;
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    if (a->rank == RANK_FLOAT) {
        return (a->as.number > b->as.number) - (a->as.number < b->as.number);
    }
    const size_t shorter = (size_t)(a->integer < b->integer ? a->integer : b->integer);
    const int by_bytes = a->rank == RANK_STRING ? memcmp(a->as.text, b->as.text, shorter) : 0;
    return by_bytes ? by_bytes : (a->integer > b->integer) - (a->integer < b->integer);
}

/* Pushes the integer after `key` and its value, if the table at index 1 has it. */
static bool push_successor(lua_State *lua, const OrderedKey *key)
{
    if (key->rank != RANK_INTEGER || key->integer == LUA_MAXINTEGER) {
        return false;
    }
    lua_pushinteger(lua, key->integer + 1);
    if (lua_rawgeti(lua, 1, key->integer + 1) != LUA_TNIL) {
        return true;
    }
    lua_pop(lua, 2);
    return false;
}

int sandbox_next(lua_State *lua)
{
    enum { TABLE = 1, PREVIOUS, BEST };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, PREVIOUS);
    const bool is_first = lua_isnil(lua, PREVIOUS);
    const OrderedKey previous = is_first ? (OrderedKey){0} : key_at(lua, PREVIOUS);
    if (!is_first && push_successor(lua, &previous)) {
        return 2;
    }
    OrderedKey best = {0};
    lua_pushnil(lua);
    lua_pushnil(lua);
    while (lua_next(lua, TABLE)) {
        lua_pop(lua, 1);
        sandbox_charge(lua, 1);
        const OrderedKey key = key_at(lua, -1);
        if ((is_first || compare_keys(&key, &previous) > 0) &&
            (lua_isnil(lua, BEST) || compare_keys(&key, &best) < 0)) {
            best = key;
            lua_copy(lua, -1, BEST);
        }
    }
    if (lua_isnil(lua, BEST)) {
        return 1;
    }
    lua_pushvalue(lua, BEST);
    lua_rawget(lua, TABLE);
    return 2;
}

typedef struct SortedKeys {
    int count, position;
    OrderedKey keys[];
} SortedKeys;

/* Upvalues: the table, the SortedKeys, and the list of keys. */
static int step_sorted(lua_State *lua)
{
    SortedKeys *sorted = lua_touserdata(lua, lua_upvalueindex(2));
    while (sorted->position < sorted->count) {
        lua_rawgeti(lua, lua_upvalueindex(3), sorted->keys[sorted->position++].slot);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            return 2;
        }
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    return 1;
}

/* `is_list` says whether the keys are 1 to the count. */
static int count_keys(lua_State *lua, int table, bool *is_list)
{
    int count = 0;
    lua_Integer highest = 0;
    lua_pushnil(lua);
    while (lua_next(lua, table)) {
        lua_pop(lua, 1);
        sandbox_charge(lua, COST_OF_VISIT);
        const lua_Integer index = lua_isinteger(lua, -1) ? lua_tointeger(lua, -1) : 0;
        highest = index < 1 ? LUA_MAXINTEGER : (index > highest ? index : highest);
        count++;
    }
    *is_list = highest == count;
    return count;
}

/* Upvalues: the table, the last index given, and the count. */
static int step_list(lua_State *lua)
{
    const lua_Integer count = lua_tointeger(lua, lua_upvalueindex(3));
    for (lua_Integer index = lua_tointeger(lua, lua_upvalueindex(2)) + 1; index <= count; index++) {
        lua_pushinteger(lua, index);
        lua_copy(lua, -1, lua_upvalueindex(2));
        if (lua_rawgeti(lua, lua_upvalueindex(1), index) != LUA_TNIL) {
            return 2;
        }
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    return 1;
}

/* Pushes a SortedKeys, and the list that keeps its keys alive. */
static void push_sorted_keys(lua_State *lua, int table, int count)
{
    sandbox_charge(lua, (uint32_t)count * COST_OF_SORTING);
    SortedKeys *sorted = lua_newuserdatauv(lua, sizeof *sorted + (size_t)count * sizeof(OrderedKey), 0);
    sorted->count = sorted->position = 0;
    lua_createtable(lua, count, 0);
    const int list = lua_gettop(lua);
    lua_pushnil(lua);
    while (sorted->count < count && lua_next(lua, table)) {
        lua_copy(lua, -2, -1);
        OrderedKey *key = &sorted->keys[sorted->count++];
        *key = key_at(lua, -1);
        key->slot = sorted->count;
        lua_rawseti(lua, list, key->slot);
    }
    lua_settop(lua, list);
    qsort(sorted->keys, (size_t)sorted->count, sizeof(OrderedKey), compare_keys);
}

int sandbox_pairs(lua_State *lua)
{
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    bool is_list = false;
    const int count = count_keys(lua, 1, &is_list);
    lua_pushvalue(lua, 1);
    if (is_list) {
        lua_pushinteger(lua, 0);
        lua_pushinteger(lua, count);
    } else {
        push_sorted_keys(lua, 1, count);
    }
    lua_pushcclosure(lua, is_list ? step_list : step_sorted, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}
