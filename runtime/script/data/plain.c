/* Plain values to Lua and back. */
#include "script/data/plain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sandbox/internal.h"
#include "sandbox/rotation.h"
#include "sandbox/vector.h"
#include "script/data/lines.h"

enum { STACK_PER_TABLE = 8 };

static void push_table(lua_State *lua, const mcam_value *table)
{
    const mcam_value *entries = table->as.table.entries;
    int item_count = 0;
    for (uint32_t i = 0; i < table->as.table.count; i++) {
        item_count += entries[i].key == NULL;
    }
    luaL_checkstack(lua, STACK_PER_TABLE, NULL);
    lua_createtable(lua, item_count, (int)table->as.table.count - item_count);
    lua_Integer position = 0;
    for (uint32_t i = 0; i < table->as.table.count; i++) {
        plain_push(lua, &entries[i]);
        if (entries[i].key) {
            lua_setfield(lua, -2, entries[i].key);
        } else {
            lua_rawseti(lua, -2, ++position);
        }
    }
}

static void push_number(lua_State *lua, double number)
{
    if (fabs(number) <= 0x1p53 && (double)(lua_Integer)number == number) {
        lua_pushinteger(lua, (lua_Integer)number);
    } else {
        lua_pushnumber(lua, number);
    }
}

void plain_push(lua_State *lua, const mcam_value *value)
{
    switch (value ? value->type : MCAM_NIL) {
    case MCAM_BOOLEAN:
        lua_pushboolean(lua, value->as.boolean);
        break;
    case MCAM_NUMBER:
        push_number(lua, value->as.number);
        break;
    case MCAM_STRING:
        lua_pushstring(lua, value->as.string);
        break;
    case MCAM_VECTOR:
        lua_vector_push(lua, vec3_from_public(value->as.vector));
        break;
    case MCAM_TABLE:
        push_table(lua, value);
        break;
    default:
        lua_pushnil(lua);
    }
}

/* One step down into a table. */
typedef struct PlainStep {
    const char *key; /* null for an item of a list */
    lua_Integer position;
    int table_line;
} PlainStep;

/* A value is walked twice: to check and measure it, then to copy it. No Lua runs between, so it cannot change. */
typedef struct PlainReader {
    lua_State *lua;
    const char *what;
    int lines; /* the stack index of plain_lines_prepare's table, or 0 */
    int root;  /* and that of the whole value */
    bool is_ordered;
    bool allows_rotations;
    int depth;
    PlainStep steps[MCAM_MAX_VALUE_DEPTH];
    size_t value_count, text_bytes;
    mcam_value *next_value;
    char *next_text;
} PlainReader;

static int line_of_table(const PlainReader *reader, int index)
{
    return reader->lines ? (int)heap_header(lua_topointer(reader->lua, index))->line : 0;
}

static int line_of_step(const PlainReader *reader, const PlainStep *step)
{
    return reader->lines ? plain_lines_find(reader->lua, reader->lines, step->table_line, step->key, step->position)
                         : 0;
}

static void measure(PlainReader *reader, int index);

/* Lua's own order is quick, but would meet another fault first in each run. So the first fault starts the walk again
 * in the sandbox's fixed order, and the one met then is raised. */
static _Noreturn void refuse(const PlainReader *reader, const char *problem)
{
    enum { STEPS_SHOWN = 8 };
    if (!reader->is_ordered) {
        PlainReader again = *reader;
        again.depth = 0;
        again.is_ordered = true;
        measure(&again, again.root);
    }
    char route[MESSAGE_CAPACITY / 2] = "";
    for (int i = 0; i < reader->depth && i < STEPS_SHOWN; i++) {
        const PlainStep *step = &reader->steps[i];
        const size_t used = strlen(route);
        if (step->key) {
            snprintf(route + used, sizeof route - used, "%s%s", i > 0 ? "." : "", step->key);
        } else {
            snprintf(route + used, sizeof route - used, "[%lld]", (long long)step->position);
        }
    }
    if (reader->depth == 0) {
        sandbox_raise(reader->lua, "%s %s", reader->what, problem);
    }
    SourceLine place = sandbox_current_line(sandbox_state(reader->lua));
    place.line = reader->lines ? line_of_step(reader, &reader->steps[reader->depth - 1]) : place.line;
    sandbox_raise_at(reader->lua, place.path, place.line, "in %s, '%s' %s", reader->what, route, problem);
}

static void measure_text(PlainReader *reader, int index)
{
    enum { BYTES_PER_INSTRUCTION = 64 };
    size_t length = 0;
    const char *text = lua_tolstring(reader->lua, index, &length);
    if (strlen(text) != length) {
        refuse(reader, "holds a zero byte");
    }
    reader->text_bytes += length + 1;
    sandbox_charge(reader->lua, (uint32_t)(length / BYTES_PER_INSTRUCTION));
}

/* For the key and value on top. */
static PlainStep step_to_entry(const PlainReader *reader, int table)
{
    const bool is_field = lua_type(reader->lua, -2) == LUA_TSTRING;
    return (PlainStep){is_field ? lua_tostring(reader->lua, -2) : NULL, is_field ? 0 : lua_tointeger(reader->lua, -2),
                       line_of_table(reader, table)};
}

/* Like lua_next. */
static bool next_entry(const PlainReader *reader, int table)
{
    lua_State *lua = reader->lua;
    if (!reader->is_ordered) {
        return lua_next(lua, table);
    }
    lua_pushcfunction(lua, sandbox_next);
    lua_pushvalue(lua, table);
    lua_rotate(lua, -3, -1);
    lua_call(lua, 2, 2);
    if (lua_isnil(lua, -2)) {
        lua_pop(lua, 2);
        return false;
    }
    return true;
}

static void measure_table(PlainReader *reader, int table)
{
    lua_State *lua = reader->lua;
    if (reader->depth == MCAM_MAX_VALUE_DEPTH) {
        refuse(reader, "nests more than 32 tables deep, or holds itself");
    }
    luaL_checkstack(lua, STACK_PER_TABLE, NULL);
    lua_Integer item_count = 0;
    lua_Integer highest = 0;
    for (lua_pushnil(lua); next_entry(reader, table); lua_pop(lua, 1)) {
        const PlainStep step = step_to_entry(reader, table);
        if (step.key) {
            measure_text(reader, -2);
        } else if (step.position < 1) {
            refuse(reader, "has a key that is neither a string nor a place in a list");
        }
        item_count += !step.key;
        highest = step.position > highest ? step.position : highest;
        reader->steps[reader->depth++] = step;
        measure(reader, lua_gettop(lua));
        reader->depth--;
    }
    if (highest != item_count) {
        refuse(reader, "is a list with a gap in it");
    }
}

static void measure(PlainReader *reader, int index)
{
    lua_State *lua = reader->lua;
    sandbox_charge(lua, 1);
    reader->value_count++;
    const int type = lua_type(lua, index);
    vec3s vector;
    if (type == LUA_TTABLE) {
        measure_table(reader, index);
    } else if (type == LUA_TSTRING) {
        measure_text(reader, index);
    } else if (type == LUA_TNUMBER) {
        if (!isfinite(lua_tonumber(lua, index))) {
            refuse(reader, "is not a finite number");
        }
    } else if (lua_vector_test(lua, index, &vector)) {
        if (!vec3_is_finite(vector)) {
            refuse(reader, "is a vec3 that is not finite");
        }
    } else if (lua_rotation_test(lua, index)) {
        if (!reader->allows_rotations) {
            refuse(reader, "is a rotation, which only self.state can hold; give its angles");
        }
    } else if (type != LUA_TBOOLEAN && !lua_isnoneornil(lua, index)) {
        refuse(reader,
               lua_pushfstring(lua, "is a %s; plain data holds only booleans, numbers, strings, vec3s and tables",
                               lua_typename(lua, type)));
    }
}

static const char *copy_text(PlainReader *reader, const char *text)
{
    const size_t size = strlen(text) + 1;
    const char *copy = memcpy(reader->next_text, text, size);
    reader->next_text += size;
    return copy;
}

static int compare_fields(const void *a, const void *b)
{
    return strcmp(((const mcam_value *)a)->key, ((const mcam_value *)b)->key);
}

static mcam_value copy(PlainReader *reader, int index);

static mcam_value copy_table(PlainReader *reader, int table)
{
    lua_State *lua = reader->lua;
    luaL_checkstack(lua, STACK_PER_TABLE, NULL);
    uint32_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        count++;
    }
    mcam_value *entries = reader->next_value;
    reader->next_value += count;
    uint32_t first_field = count;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        const PlainStep step = step_to_entry(reader, table);
        mcam_value *entry = &entries[step.key ? --first_field : step.position - 1];
        *entry = copy(reader, lua_gettop(lua));
        entry->key = step.key ? copy_text(reader, step.key) : NULL;
        entry->line = entry->line > 0 ? entry->line : line_of_step(reader, &step);
    }
    if (count - first_field > 1) {
        qsort(entries + first_field, count - first_field, sizeof *entries, compare_fields);
    }
    return (mcam_value){.type = MCAM_TABLE, .line = line_of_table(reader, table), .as.table = {entries, count}};
}

static mcam_value copy(PlainReader *reader, int index)
{
    lua_State *lua = reader->lua;
    vec3s vector;
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return mcam_boolean(NULL, lua_toboolean(lua, index));
    case LUA_TNUMBER:
        return mcam_number(NULL, lua_tonumber(lua, index));
    case LUA_TSTRING:
        return mcam_string(NULL, copy_text(reader, lua_tostring(lua, index)));
    case LUA_TTABLE:
        return copy_table(reader, index);
    default:
        return lua_vector_test(lua, index, &vector) ? mcam_vector(NULL, vec3_to_public(vector)) : (mcam_value){0};
    }
}

const mcam_value *plain_read_with_lines(lua_State *lua, int index, const char *what, int lines)
{
    const int source = lua_absindex(lua, index);
    luaL_checkstack(lua, STACK_PER_TABLE, NULL);
    PlainReader reader = {.lua = lua, .what = what, .lines = lines, .root = source};
    measure(&reader, source);

    mcam_value *value = lua_newuserdatauv(lua, reader.value_count * sizeof *value + reader.text_bytes, 0);
    reader.next_value = value + 1;
    reader.next_text = (char *)(value + reader.value_count);
    *value = source < lua_gettop(lua) ? copy(&reader, source) : (mcam_value){0};
    return value;
}

void plain_check_state(lua_State *lua, int index, const char *what)
{
    luaL_checkstack(lua, STACK_PER_TABLE, NULL);
    PlainReader reader = {.lua = lua, .what = what, .root = lua_absindex(lua, index), .allows_rotations = true};
    measure(&reader, reader.root);
}

const mcam_value *plain_read(lua_State *lua, int index, const char *what)
{
    return plain_read_with_lines(lua, index, what, 0);
}
