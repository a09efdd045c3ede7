/* The table library, with every step counted. Lua's own loops run in C where no hook sees them, trust __len, and sort
 * around a pivot taken from the clock. */
#include "sandbox/internal.h"

#include <lualib.h>

/* In instructions. */
enum { COST_OF_ITEM = 1, COST_OF_COMPARISON = 4 };

/* Like Lua's own, this takes a userdata that acts as a list. */
static lua_Integer length_of(lua_State *lua, int index)
{
    if (lua_type(lua, index) != LUA_TUSERDATA) {
        luaL_checktype(lua, index, LUA_TTABLE);
    }
    return luaL_len(lua, index);
}

/* The number of items from `first` to `last`. Raises when no budget could cover them. */
static lua_Integer count_range(lua_State *lua, lua_Integer first, lua_Integer last)
{
    if (last < first) {
        return 0;
    }
    const lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)first;
    if (span >= sandbox_state(lua)->limits.instructions) {
        sandbox_raise(lua, "the range from %lld to %lld is more than the budget for one call allows", (long long)first,
                      (long long)last);
    }
    return (lua_Integer)span + 1;
}

static void copy_item(lua_State *lua, int from_table, lua_Integer from, int to_table, lua_Integer to)
{
    sandbox_charge(lua, COST_OF_ITEM);
    lua_geti(lua, from_table, from);
    lua_seti(lua, to_table, to);
}

static int table_insert(lua_State *lua)
{
    const lua_Integer length = length_of(lua, 1);
    luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "its length is out of range");
    const int count = lua_gettop(lua);
    if (count != 2 && count != 3) {
        sandbox_raise(lua, "table.insert takes a list, an optional position and a value");
    }
    const lua_Integer position = count == 3 ? luaL_checkinteger(lua, 2) : length + 1;
    luaL_argcheck(lua, position >= 1 && position <= length + 1, 2, "position out of bounds");
    for (lua_Integer i = count_range(lua, position, length); i > 0; i--) {
        copy_item(lua, 1, position + i - 1, 1, position + i);
    }
    lua_seti(lua, 1, position);
    return 0;
}

static int table_remove(lua_State *lua)
{
    const lua_Integer length = length_of(lua, 1);
    luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "its length is out of range");
    const lua_Integer position = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, position == length || (position >= 1 && position <= length + 1), 2, "position out of bounds");
    lua_geti(lua, 1, position);
    const lua_Integer count = count_range(lua, position, length - 1);
    for (lua_Integer i = 0; i < count; i++) {
        copy_item(lua, 1, position + i + 1, 1, position + i);
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, position + count);
    return 1;
}

static int table_move(lua_State *lua)
{
    const lua_Integer first = luaL_checkinteger(lua, 2);
    const lua_Integer count = count_range(lua, first, luaL_checkinteger(lua, 3));
    const lua_Integer to = luaL_checkinteger(lua, 4);
    const int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    luaL_checktype(lua, target, LUA_TTABLE);
    luaL_argcheck(lua, count == 0 || to <= LUA_MAXINTEGER - (count - 1), 4, "destination wraps around");
    for (lua_Integer i = 0; i < count; i++) {
        const lua_Integer offset = to > first ? count - 1 - i : i;
        copy_item(lua, 1, first + offset, target, to + offset);
    }
    lua_pushvalue(lua, target);
    return 1;
}

static int table_unpack(lua_State *lua)
{
    const lua_Integer first = luaL_optinteger(lua, 2, 1);
    const lua_Integer last = lua_isnoneornil(lua, 3) ? length_of(lua, 1) : luaL_checkinteger(lua, 3);
    const lua_Integer count = count_range(lua, first, last);
    if (count > SANDBOX_MAX_RESULTS) {
        sandbox_raise(lua, "table.unpack gives no more than %d values", SANDBOX_MAX_RESULTS);
    }
    luaL_checkstack(lua, (int)count + 1, NULL);
    for (lua_Integer i = 0; i < count; i++) {
        sandbox_charge(lua, COST_OF_ITEM);
        lua_geti(lua, 1, first + i);
    }
    return (int)count;
}

static int table_concat(lua_State *lua)
{
    const lua_Integer length = length_of(lua, 1);
    size_t gap_length = 0;
    const char *gap = luaL_optlstring(lua, 2, "", &gap_length);
    const lua_Integer first = luaL_optinteger(lua, 3, 1);
    const lua_Integer count = count_range(lua, first, luaL_optinteger(lua, 4, length));
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (lua_Integer i = 0; i < count; i++) {
        sandbox_charge(lua, COST_OF_ITEM);
        luaL_addlstring(&text, gap, i > 0 ? gap_length : 0);
        lua_geti(lua, 1, first + i);
        if (!lua_isstring(lua, -1)) {
            sandbox_raise(lua, "table.concat cannot join the %s value at index %lld", luaL_typename(lua, -1),
                          (long long)first + i);
        }
        luaL_addvalue(&text);
        sandbox_check_length(lua, luaL_bufflen(&text));
    }
    luaL_pushresult(&text);
    return 1;
}

/* The stack of table.sort. */
enum { SORT_LIST = 1, SORT_ORDER, SORT_FROM, SORT_TO };

static bool comes_before(lua_State *lua, lua_Integer a, lua_Integer b)
{
    sandbox_charge(lua, COST_OF_COMPARISON);
    lua_pushvalue(lua, SORT_ORDER);
    lua_rawgeti(lua, SORT_FROM, a);
    lua_rawgeti(lua, SORT_FROM, b);
    if (lua_isnil(lua, SORT_ORDER)) {
        lua_pushboolean(lua, lua_compare(lua, -2, -1, LUA_OPLT));
    } else {
        sandbox_check_depth(lua);
        lua_call(lua, 2, 1);
    }
    const bool is_before = lua_toboolean(lua, -1);
    lua_settop(lua, SORT_TO);
    return is_before;
}

/* Merges the sorted runs [first, middle) and [middle, end). */
static void merge(lua_State *lua, lua_Integer first, lua_Integer middle, lua_Integer end)
{
    lua_Integer left = first;
    lua_Integer right = middle;
    for (lua_Integer i = first; i < end; i++) {
        const bool takes_right = left == middle || (right < end && comes_before(lua, right, left));
        lua_rawgeti(lua, SORT_FROM, takes_right ? right++ : left++);
        lua_rawseti(lua, SORT_TO, i);
    }
}

/* A merge sort: stable, so that equal items have one right order. */
static int table_sort(lua_State *lua)
{
    const lua_Integer count = count_range(lua, 1, length_of(lua, SORT_LIST));
    if (!lua_isnoneornil(lua, SORT_ORDER)) {
        luaL_checktype(lua, SORT_ORDER, LUA_TFUNCTION);
    }
    luaL_argcheck(lua, count < INT32_MAX, SORT_LIST, "too long");
    lua_settop(lua, SORT_ORDER);
    lua_createtable(lua, (int)count, 0);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        copy_item(lua, SORT_LIST, i, SORT_FROM, i);
    }
    for (lua_Integer run = 1; run < count; run *= 2) {
        for (lua_Integer first = 1; first <= count; first += 2 * run) {
            const lua_Integer middle = first + run <= count ? first + run : count + 1;
            merge(lua, first, middle, middle + run <= count ? middle + run : count + 1);
        }
        lua_insert(lua, SORT_FROM);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        copy_item(lua, SORT_FROM, i, SORT_LIST, i);
    }
    return 0;
}

void sandbox_open_table(lua_State *lua)
{
    static const luaL_Reg replaced[] = {
        {"concat", table_concat}, {"insert", table_insert}, {"move", table_move}, {"remove", table_remove},
        {"sort", table_sort},     {"unpack", table_unpack}, {NULL, NULL},
    };
    luaopen_table(lua);
    luaL_setfuncs(lua, replaced, 0);
    lua_setglobal(lua, "table");
}
