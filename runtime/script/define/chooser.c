/* From a chooser's `rows` to Rows. They may hold functions, so they are read from Lua and not as plain data. */
#include <lauxlib.h>

#include "script/define/define.h"

enum { MAX_ROWS = 1024 };

static void check_row_keys(const Reader *reader, int row)
{
    static const char *const keys[] = {"id", "when", "result", NULL};
    lua_State *lua = reader->lua;
    const char *first_wrong = NULL;
    for (lua_pushnil(lua); lua_next(lua, row); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) {
            reader_fail(reader, "must have a name for each value, as in { id = \"any\", result = \"nod\" }%s",
                        decimal_comma_hint(lua_type(lua, -1) == LUA_TNUMBER));
        }
        const char *key = lua_tostring(lua, -2);
        bool is_known = false;
        for (size_t i = 0; keys[i]; i++) {
            is_known = is_known || strcmp(keys[i], key) == 0;
        }
        first_wrong = !is_known && (!first_wrong || strcmp(key, first_wrong) < 0) ? key : first_wrong;
    }
    if (first_wrong) {
        Suggestion suggestion;
        suggestion_begin(&suggestion, first_wrong);
        suggestion_offer_all(&suggestion, keys);
        reader_fail_key(reader, first_wrong, &suggestion);
    }
}

/* Gives a field's data, or null. A function goes to `reference`, unless that is null. */
static const mcam_value *take_part(const Reader *part, int row, int *reference)
{
    lua_State *lua = part->lua;
    lua_pushstring(lua, part->route[part->depth - 1]);
    const int type = lua_rawget(lua, row);
    if (type == LUA_TNIL) {
        lua_pop(lua, 1);
        return NULL;
    }
    if (type == LUA_TFUNCTION && reference) {
        *reference = luaL_ref(lua, LUA_REGISTRYINDEX);
        return NULL;
    }
    return define_take_plain(part);
}

/* Reads the row on top. */
static Row take_row(const Reader *reader, const Rows *earlier)
{
    const int table = lua_gettop(reader->lua);
    if (!lua_istable(reader->lua, table)) {
        reader_fail(reader, "must be a table of id, when and result (got a %s)", luaL_typename(reader->lua, table));
    }
    check_row_keys(reader, table);
    const Reader id_reader = reader_at(reader, "id");
    const mcam_value *id = take_part(&id_reader, table, NULL);
    if (!id || id->type != MCAM_STRING) {
        reader_fail(reader, "needs a string as its `id`, by which other mods can replace it");
    }
    if (rows_have(earlier, id->as.string)) {
        reader_fail(&id_reader, "is '%.120s', which an earlier row has too", id->as.string);
    }
    Row row = {.id = id->as.string, .place = *reader};
    const Reader when = reader_at(reader, "when");
    row.when = take_part(&when, table, &row.test);
    if (row.when && row.when->type != MCAM_BOOLEAN) {
        rows_check_conditions(&when, row.when);
    }
    const Reader result = reader_at(reader, "result");
    row.result = take_part(&result, table, &row.answer);
    if (row.result) {
        rows_check_result(&result, row.result);
    }
    return row;
}

static uint32_t count_rows(const Reader *reader, int list)
{
    lua_State *lua = reader->lua;
    if (!lua_istable(lua, list)) {
        reader_fail(reader, "must be a list (got a %s)", luaL_typename(lua, list));
    }
    lua_Unsigned count = 0;
    for (lua_pushnil(lua); lua_next(lua, list); lua_pop(lua, 1)) {
        count++;
    }
    if (count != lua_rawlen(lua, list)) {
        reader_fail(reader, "must be a list of rows, as in { { id = \"any\", result = \"nod\" } }");
    }
    if (count > MAX_ROWS) {
        reader_fail(reader, "may hold %d rows, and no more", MAX_ROWS);
    }
    return (uint32_t)count;
}

void define_rows(const Reader *reader, Script *script)
{
    lua_State *lua = reader->lua;
    if (strlen(script_source(script)->full_name) > MCAM_MAX_NAME) {
        reader_fail(reader, "need a shorter file name: with its mod's, it may take %d bytes", MCAM_MAX_NAME - 1);
    }
    const int list = lua_gettop(lua);
    const uint32_t count = count_rows(reader, list);
    const Rows inherited = script->as.rows;
    Rows rows = {0, mod_state_allocate(lua, ((size_t)count + inherited.count) * sizeof(Row))};
    for (uint32_t i = 0; i < count; i++) {
        const Reader item = reader_item(reader, i);
        lua_rawgeti(lua, list, (lua_Integer)i + 1);
        rows.items[i] = take_row(&item, &rows);
        rows.count++;
        lua_settop(lua, list);
    }
    const Rows own = rows;
    for (uint32_t i = 0; i < inherited.count; i++) {
        if (!rows_have(&own, inherited.items[i].id)) {
            rows.items[rows.count++] = inherited.items[i];
        }
    }
    script->as.rows = rows;
}
