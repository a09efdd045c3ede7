/* A bounded copy of self.state, for tools. Whatever is left out leaves a string in angle brackets in its place. */
#include <stdio.h>

#include "sandbox/rotation.h"
#include "sandbox/vector.h"
#include "script/run/self.h"
#include "script/run/why.h"

enum {
    DEEPEST = 8,         /* tables */
    MOST_ENTRIES = 100,  /* of a table's list, and as many of its fields */
    MOST_VISITS = 1000,  /* to one table's entries, in search of its fields */
    MOST_VALUES = 1000,  /* after which no more tables are opened */
    LONGEST_STRING = 200 /* bytes */
};

_Static_assert(2 + 2 * DEEPEST <= LUA_MINSTACK, "a key and a value for each table must fit without growing the stack");

typedef struct StateReader {
    lua_State *lua;
    ValueTree *tree;
    const void *open[DEEPEST]; /* the tables that it is inside */
    int depth;
    uint32_t value_count;
} StateReader;

static const char *read_text(const StateReader *reader, int index)
{
    static const char CUT[] = "<cut>";
    size_t length = 0;
    const char *text = lua_tolstring(reader->lua, index, &length);
    if (length <= LONGEST_STRING && strlen(text) == length) {
        return value_tree_text(reader->tree, text, length);
    }
    length = 0;
    while (length < LONGEST_STRING && text[length]) {
        length++;
    }
    while (length > 0 && ((unsigned char)text[length] & 0xC0U) == 0x80U) {
        length--;
    }
    char start[LONGEST_STRING + sizeof CUT];
    memcpy(start, text, length);
    memcpy(start + length, CUT, sizeof CUT);
    return value_tree_text(reader->tree, start, strlen(start));
}

/* The key is under its value. */
static const char *read_key(const StateReader *reader)
{
    lua_State *lua = reader->lua;
    char text[48];
    if (lua_type(lua, -2) == LUA_TSTRING) {
        return read_text(reader, -2);
    }
    if (lua_isinteger(lua, -2)) {
        snprintf(text, sizeof text, "[%lld]", (long long)lua_tointeger(lua, -2));
    } else if (lua_type(lua, -2) == LUA_TNUMBER) {
        snprintf(text, sizeof text, "[%.14g]", lua_tonumber(lua, -2));
    } else if (lua_isboolean(lua, -2)) {
        snprintf(text, sizeof text, "[%s]", lua_toboolean(lua, -2) ? "true" : "false");
    } else {
        snprintf(text, sizeof text, "[%s %llu]", luaL_typename(lua, -2),
                 (unsigned long long)sandbox_object_id(lua, -2));
    }
    return value_tree_text(reader->tree, text, strlen(text));
}

static void add_value(StateReader *reader, const char *key);

/* Adds the entries of the table on top. False when some were left out. */
static bool add_entries(StateReader *reader)
{
    lua_State *lua = reader->lua;
    lua_Integer items = 0;
    for (; lua_rawgeti(lua, -1, items + 1) != LUA_TNIL && items < MOST_ENTRIES; items++) {
        add_value(reader, NULL);
        lua_pop(lua, 1);
    }
    const bool is_long = !lua_isnil(lua, -1);
    lua_pop(lua, 1);
    int fields = 0;
    int visits = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const lua_Integer place = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
        const bool is_field = place < 1 || (place > items && !is_long);
        if (++visits > MOST_VISITS || (is_field && ++fields > MOST_ENTRIES)) {
            lua_pop(lua, 2);
            return false;
        }
        if (is_field) {
            add_value(reader, read_key(reader));
        }
    }
    return !is_long;
}

/* Why the table on top is not to be opened, or null. */
static const char *find_bar(const StateReader *reader)
{
    for (int i = 0; i < reader->depth; i++) {
        if (reader->open[i] == lua_topointer(reader->lua, -1)) {
            return "<cycle>";
        }
    }
    if (reader->depth == DEEPEST) {
        return "<too deep>";
    }
    return reader->value_count > MOST_VALUES ? "<cut>" : NULL;
}

static void add_table(StateReader *reader, const char *key)
{
    const char *bar = find_bar(reader);
    if (bar) {
        value_tree_add(reader->tree, mcam_string(key, bar));
        return;
    }
    const uint32_t table = value_tree_open(reader->tree);
    reader->open[reader->depth++] = lua_topointer(reader->lua, -1);
    if (!add_entries(reader)) {
        value_tree_add(reader->tree, mcam_string("...", "<cut>"));
    }
    reader->depth--;
    value_tree_close(reader->tree, table, key);
}

/* Adds the value on top. */
static void add_value(StateReader *reader, const char *key)
{
    lua_State *lua = reader->lua;
    ValueTree *tree = reader->tree;
    const int type = lua_type(lua, -1);
    vec3s vector;
    reader->value_count++;
    if (type == LUA_TTABLE) {
        add_table(reader, key);
    } else if (type == LUA_TBOOLEAN) {
        value_tree_add(tree, mcam_boolean(key, lua_toboolean(lua, -1)));
    } else if (type == LUA_TNUMBER) {
        value_tree_add(tree, mcam_number(key, lua_tonumber(lua, -1)));
    } else if (type == LUA_TSTRING) {
        value_tree_add(tree, mcam_string(key, read_text(reader, -1)));
    } else if (lua_vector_test(lua, -1, &vector)) {
        value_tree_add(tree, mcam_vector(key, vec3_to_public(vector)));
    } else if (lua_rotation_test(lua, -1)) {
        const mcam_angles angles = quat_to_angles(*lua_rotation_test(lua, -1), 0);
        const uint32_t table = value_tree_open(tree);
        value_tree_add(tree, mcam_number("yaw", angles.yaw));
        value_tree_add(tree, mcam_number("pitch", angles.pitch));
        value_tree_add(tree, mcam_number("roll", angles.roll));
        value_tree_close(tree, table, key);
    } else {
        value_tree_add(tree, mcam_string(key, type == LUA_TFUNCTION ? "<function>" : "<object>"));
    }
}

void why_add_state(ValueTree *tree, const Instance *instance)
{
    StateReader reader = {.lua = instance->script->mod_state->sandbox->lua, .tree = tree};
    if (self_push_state(reader.lua, instance)) {
        add_value(&reader, "state");
        lua_pop(reader.lua, 1);
    }
}
