/* Lua values to and from the API's structs and plain values. */
#include <string.h>

#include "api.h"

#define SCRATCH_KEY "native.api.scratch"
#define VECTOR_TYPE "native.api.vector"

void api_drop_scratch(lua_State *lua)
{
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, SCRATCH_KEY);
}

void *api_scratch(lua_State *lua, size_t count, size_t size)
{
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, SCRATCH_KEY);
    void *block = memset(lua_newuserdatauv(lua, count * size, 0), 0, count * size);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
    return block;
}

static void read_floats(lua_State *lua, int index, int count, void *result)
{
    float numbers[4];
    luaL_checktype(lua, index, LUA_TTABLE);
    for (int item = 0; item < count; item++) {
        lua_geti(lua, index, item + 1);
        numbers[item] = (float)luaL_optnumber(lua, -1, 0);
        lua_pop(lua, 1);
    }
    memcpy(result, numbers, (size_t)count * sizeof *numbers);
}

static void push_floats(lua_State *lua, int count, const void *source)
{
    float numbers[4];
    memcpy(numbers, source, (size_t)count * sizeof *numbers);
    lua_createtable(lua, count, 0);
    for (int item = 0; item < count; item++) {
        lua_pushnumber(lua, numbers[item]);
        lua_rawseti(lua, -2, item + 1);
    }
}

static mcam_tags read_tags(lua_State *lua, int index)
{
    if (!lua_istable(lua, index)) {
        return (mcam_tags)luaL_checkinteger(lua, index);
    }
    const Host *host = luaL_checkudata(lua, 1, HOST_TYPE);
    mcam_tags tags = 0;
    for (lua_Integer item = 1; item <= luaL_len(lua, index); item++) {
        mcam_tags tag = 0;
        lua_geti(lua, index, item);
        if (mcam_tag(host->runtime, luaL_checkstring(lua, -1), &tag) != MCAM_OK) {
            luaL_error(lua, "%s", mcam_last_error(host->runtime));
        }
        lua_pop(lua, 1);
        tags |= tag;
    }
    return tags;
}

void api_read(lua_State *lua, int index, FieldType type, void *result)
{
    index = lua_absindex(lua, index);
    switch (type) {
    case FIELD_BOOL:
        *(bool *)result = lua_toboolean(lua, index);
        break;
    case FIELD_U32:
    case FIELD_ENUM:
        *(uint32_t *)result = (uint32_t)luaL_checkinteger(lua, index);
        break;
    case FIELD_U64:
        *(uint64_t *)result = (uint64_t)luaL_checkinteger(lua, index);
        break;
    case FIELD_FLOAT:
        *(float *)result = api_float(lua, index);
        break;
    case FIELD_DOUBLE:
        *(double *)result = luaL_checknumber(lua, index);
        break;
    case FIELD_STRING:
        luaL_checktype(lua, index, LUA_TSTRING);
        *(const char **)result = lua_tostring(lua, index);
        break;
    case FIELD_VEC3:
    case FIELD_QUAT:
        read_floats(lua, index, type == FIELD_QUAT ? 4 : 3, result);
        break;
    case FIELD_ID: {
        const uint64_t bits = (uint64_t)luaL_optinteger(lua, index, 0);
        const uint32_t id[2] = {(uint32_t)bits, (uint32_t)(bits >> 32U)};
        memcpy(result, id, sizeof id);
        break;
    }
    case FIELD_TAGS:
        *(mcam_tags *)result = read_tags(lua, index);
        break;
    case FIELD_VALUE:
        *(const mcam_value **)result = api_value(lua, index);
        break;
    case FIELD_SIZE:
    case FIELD_OTHER:
        break;
    }
}

void api_push(lua_State *lua, FieldType type, const void *source)
{
    switch (type) {
    case FIELD_BOOL:
        lua_pushboolean(lua, *(const bool *)source);
        break;
    case FIELD_U32:
    case FIELD_ENUM:
        lua_pushinteger(lua, *(const uint32_t *)source);
        break;
    case FIELD_U64:
    case FIELD_TAGS:
        lua_pushinteger(lua, (lua_Integer)((const uint64_t *)source)[0]);
        break;
    case FIELD_SIZE:
        lua_pushinteger(lua, (lua_Integer)((const size_t *)source)[0]);
        break;
    case FIELD_FLOAT:
        lua_pushnumber(lua, *(const float *)source);
        break;
    case FIELD_DOUBLE:
        lua_pushnumber(lua, *(const double *)source);
        break;
    case FIELD_STRING:
        lua_pushstring(lua, *(const char *const *)source);
        break;
    case FIELD_VEC3:
    case FIELD_QUAT:
        push_floats(lua, type == FIELD_QUAT ? 4 : 3, source);
        break;
    case FIELD_ID: {
        uint32_t id[2];
        memcpy(id, source, sizeof id);
        lua_pushinteger(lua, (lua_Integer)((uint64_t)id[1] << 32U | id[0]));
        break;
    }
    case FIELD_VALUE:
        api_push_value(lua, *(const mcam_value *const *)source);
        break;
    case FIELD_OTHER:
        lua_pushnil(lua);
        break;
    }
}

void api_read_struct(lua_State *lua, int index, const Field *fields, void *result)
{
    if (lua_isnoneornil(lua, index)) {
        return;
    }
    index = lua_absindex(lua, index);
    luaL_checktype(lua, index, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        luaL_checktype(lua, -2, LUA_TSTRING);
        const Field *field = fields;
        while (field->name && strcmp(field->name, lua_tostring(lua, -2)) != 0) {
            field++;
        }
        char *member = (char *)result + field->offset;
        if (!field->name) {
            luaL_error(lua, "the struct has no field '%s'", lua_tostring(lua, -2));
        } else if (field->names && lua_type(lua, -1) == LUA_TSTRING) {
            *(uint32_t *)member = (uint32_t)luaL_checkoption(lua, -1, NULL, field->names);
        } else {
            api_read(lua, -1, field->type, member);
        }
    }
}

void api_push_struct(lua_State *lua, const Field *fields, const void *source)
{
    lua_newtable(lua);
    for (const Field *field = fields; field->name; field++) {
        const char *member = (const char *)source + field->offset;
        if (field->names) {
            lua_pushstring(lua, field->names[*(const uint32_t *)member]);
        } else {
            api_push(lua, field->type, member);
        }
        lua_setfield(lua, -2, field->name);
    }
}

void *api_read_list(lua_State *lua, int index, const char *key, FieldType type, size_t item_size, uint32_t *count)
{
    char *items = NULL;
    if (lua_getfield(lua, index, key) != LUA_TNIL) {
        *count = (uint32_t)luaL_len(lua, -1);
        items = api_scratch(lua, *count, item_size);
        for (uint32_t item = 0; item < *count; item++) {
            lua_geti(lua, -1, (lua_Integer)item + 1);
            api_read(lua, -1, type, items + item * item_size);
            lua_pop(lua, 1);
        }
    }
    lua_pop(lua, 1);
    return items;
}

float api_float(lua_State *lua, int index)
{
    return (float)luaL_checknumber(lua, index);
}

mcam_vec3 api_vec3(lua_State *lua, int index)
{
    mcam_vec3 vector = {0};
    api_read(lua, index, FIELD_VEC3, &vector);
    return vector;
}

mcam_camera_id api_camera(lua_State *lua, int index)
{
    mcam_camera_id camera = {0};
    api_read(lua, index, FIELD_ID, &camera);
    return camera;
}

static void push_vector(lua_State *lua, mcam_vec3 vector)
{
    push_floats(lua, 3, &vector);
    luaL_newmetatable(lua, VECTOR_TYPE);
    lua_setmetatable(lua, -2);
}

int api_vector(lua_State *lua)
{
    push_vector(lua, (mcam_vec3){api_float(lua, 1), api_float(lua, 2), api_float(lua, 3)});
    return 1;
}

static bool is_vector(lua_State *lua, int index)
{
    if (!lua_getmetatable(lua, index)) {
        return false;
    }
    luaL_getmetatable(lua, VECTOR_TYPE);
    const bool same = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return same;
}

static mcam_value read_value(lua_State *lua, int index, const char *key);

static mcam_value read_table(lua_State *lua, int index, const char *key)
{
    size_t capacity = 0;
    luaL_checkstack(lua, 8, "a value nests too deeply");
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        capacity++;
    }
    mcam_value *entries = api_scratch(lua, capacity, sizeof *entries);
    uint32_t count = 0;
    for (; lua_rawgeti(lua, index, (lua_Integer)count + 1) != LUA_TNIL; lua_pop(lua, 1)) {
        entries[count++] = read_value(lua, lua_gettop(lua), NULL);
    }
    for (; lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            entries[count++] = read_value(lua, lua_gettop(lua), lua_tostring(lua, -2));
        }
    }
    return mcam_table(key, entries, count);
}

static mcam_value read_value(lua_State *lua, int index, const char *key)
{
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return mcam_boolean(key, lua_toboolean(lua, index));
    case LUA_TNUMBER:
        return mcam_number(key, lua_tonumber(lua, index));
    case LUA_TSTRING:
        return mcam_string(key, lua_tostring(lua, index));
    default:
        luaL_checktype(lua, index, LUA_TTABLE);
        return is_vector(lua, index) ? mcam_vector(key, api_vec3(lua, index)) : read_table(lua, index, key);
    }
}

const mcam_value *api_value(lua_State *lua, int index)
{
    if (lua_isnoneornil(lua, index)) {
        return NULL;
    }
    mcam_value *value = api_scratch(lua, 1, sizeof *value);
    *value = read_value(lua, lua_absindex(lua, index), NULL);
    return value;
}

static void push_table(lua_State *lua, const mcam_value *table)
{
    luaL_checkstack(lua, 4, "a value nests too deeply");
    lua_newtable(lua);
    for (uint32_t index = 0; index < table->as.table.count; index++) {
        const mcam_value *entry = &table->as.table.entries[index];
        api_push_value(lua, entry);
        if (entry->key) {
            lua_setfield(lua, -2, entry->key);
        } else {
            lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
        }
    }
}

void api_push_value(lua_State *lua, const mcam_value *value)
{
    switch (value ? value->type : MCAM_NIL) {
    case MCAM_NIL:
        lua_pushnil(lua);
        break;
    case MCAM_BOOLEAN:
        lua_pushboolean(lua, value->as.boolean);
        break;
    case MCAM_NUMBER:
        lua_pushnumber(lua, value->as.number);
        break;
    case MCAM_STRING:
        lua_pushstring(lua, value->as.string);
        break;
    case MCAM_VECTOR:
        push_vector(lua, value->as.vector);
        break;
    case MCAM_TABLE:
        push_table(lua, value);
        break;
    }
}
