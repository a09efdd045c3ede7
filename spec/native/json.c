/* Reads JSON with jansson. The specs read hundreds of thousands of lines of traces, too many for a parser in Lua. */
#include <jansson.h>
#include <lauxlib.h>

static void push_value(lua_State *lua, json_t *value)
{
    luaL_checkstack(lua, 3, "the JSON is nested too deeply");
    if (json_is_object(value)) {
        lua_createtable(lua, 0, (int)json_object_size(value));
        for (void *field = json_object_iter(value); field; field = json_object_iter_next(value, field)) {
            push_value(lua, json_object_iter_value(field));
            lua_setfield(lua, -2, json_object_iter_key(field));
        }
    } else if (json_is_array(value)) {
        lua_createtable(lua, (int)json_array_size(value), 0);
        for (size_t i = 0; i < json_array_size(value); i++) {
            push_value(lua, json_array_get(value, i));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (json_is_string(value)) {
        lua_pushlstring(lua, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        lua_pushinteger(lua, json_integer_value(value));
    } else if (json_is_real(value)) {
        lua_pushnumber(lua, json_real_value(value));
    } else if (json_is_boolean(value)) {
        lua_pushboolean(lua, json_is_true(value));
    } else {
        lua_pushnil(lua);
    }
}

/* decode(text): one whole value, in which a null is nil. Raises on anything else. */
static int decode(lua_State *lua)
{
    size_t length = 0;
    const char *text = luaL_checklstring(lua, 1, &length);
    json_error_t error;
    json_t *value = json_loadb(text, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (!value) {
        return luaL_error(lua, "%s in: %s", error.text, text);
    }
    push_value(lua, value);
    json_decref(value);
    return 1;
}

int luaopen_native_json(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"decode", decode}, {NULL, NULL}};
    luaL_newlib(lua, functions);
    return 1;
}
