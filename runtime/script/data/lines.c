#include "script/data/lines.h"

#include <string.h>

#include "script/data/scanner.h"

enum { MAX_NESTING = 256 }; /* more than Lua compiles */

/* Swaps a token with the gap between it and the brace that follows. */
static void move_to_brace(char *text, Token token, Token brace)
{
    if (token.line == brace.line || !(token_is(token, "return") || token_is_one_of(token, "{(,;="))) {
        return;
    }
    char moved[sizeof "return"];
    memcpy(moved, token.start, token.length);
    memmove(text + (token.start - text), token.start + token.length,
            (size_t)(brace.start - token.start) - token.length);
    memcpy(text + (brace.start - text) - token.length, moved, token.length);
}

static void push_entry_name(lua_State *lua, int table_line, const char *key, size_t key_length, lua_Integer position)
{
    if (key) {
        lua_pushfstring(lua, "%d.", table_line);
        lua_pushlstring(lua, key, key_length);
        lua_concat(lua, 2);
    } else {
        lua_pushinteger(lua, position * INT32_MAX + table_line);
    }
}

typedef struct Bracket {
    int line; /* 0 for any but a table's */
    int item_count;
} Bracket;

/* `first` starts an entry. */
static void note_entry(lua_State *lua, Bracket *table, Token first, const char *end)
{
    const Token key = scanner_key(&(Scanner){first.start, end, first.line});
    if (!key.start && token_is(first, "[")) {
        return;
    }
    table->item_count += !key.start;
    if (first.line != table->line && !token_is_one_of(first, "{}")) {
        push_entry_name(lua, table->line, key.start, key.length, table->item_count);
        lua_pushinteger(lua, first.line);
        lua_rawset(lua, -3);
    }
}

void plain_lines_prepare(lua_State *lua, char *text, size_t length)
{
    lua_newtable(lua);
    const char *end = text + length;
    Scanner scanner = {text, end, 1};
    Bracket open[MAX_NESTING] = {{0}};
    size_t depth = 0;
    Token previous = {text, 0, 1};
    for (Token token = scanner_next(&scanner); token.length > 0 && depth + 1 < MAX_NESTING;
         token = scanner_next(&scanner)) {
        if (open[depth].line > 0 && token_is_one_of(previous, "{,;")) {
            note_entry(lua, &open[depth], token, end);
        }
        if (token_is_one_of(token, "{")) {
            move_to_brace(text, previous, token);
            open[++depth] = (Bracket){token.line, 0};
        } else if (token_is_one_of(token, "([")) {
            open[++depth] = (Bracket){0};
        } else if (token_is_one_of(token, "})]") && depth > 0) {
            depth--;
        }
        previous = token;
    }
}

int plain_lines_find(lua_State *lua, int lines, int table_line, const char *key, lua_Integer position)
{
    push_entry_name(lua, table_line, key, key ? strlen(key) : 0, position);
    const int line = lua_rawget(lua, lines) == LUA_TNUMBER ? (int)lua_tointeger(lua, -1) : table_line;
    lua_pop(lua, 1);
    return line;
}
