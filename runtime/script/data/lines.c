#include "script/data/lines.h"

#include <ctype.h>
#include <string.h>

enum { MAX_NESTING = 256 }; /* more than Lua compiles */

typedef struct Token {
    char *start;
    size_t length; /* 0 at the end of the text */
    int line;
} Token;

/* Knows only enough of Lua to tell brackets and commas from the insides of strings and comments. */
typedef struct Scanner {
    char *at;
    const char *end;
    int line;
} Scanner;

static char peek(const Scanner *scanner, size_t ahead)
{
    return (char)((size_t)(scanner->end - scanner->at) > ahead ? scanner->at[ahead] : '\0');
}

static bool is_line_end(char letter)
{
    return letter == '\n' || letter == '\r';
}

static void advance(Scanner *scanner)
{
    const char letter = peek(scanner, 0);
    scanner->at += scanner->at < scanner->end;
    if (is_line_end(letter)) {
        scanner->line++;
        scanner->at += is_line_end(peek(scanner, 0)) && peek(scanner, 0) != letter;
    }
}

/* The length of a long bracket such as [==[ at the scanner, or 0. */
static size_t long_bracket(const Scanner *scanner, char bracket)
{
    if (peek(scanner, 0) != bracket) {
        return 0;
    }
    size_t length = 1;
    while (peek(scanner, length) == '=') {
        length++;
    }
    return peek(scanner, length) == bracket ? length + 1 : 0;
}

static bool skip_long_string(Scanner *scanner)
{
    const size_t length = long_bracket(scanner, '[');
    if (length == 0) {
        return false;
    }
    while (scanner->at < scanner->end && long_bracket(scanner, ']') != length) {
        advance(scanner);
    }
    scanner->at += scanner->at < scanner->end ? length : 0;
    return true;
}

static void skip_quoted_string(Scanner *scanner)
{
    const char quote = *scanner->at++;
    while (scanner->at < scanner->end && *scanner->at != quote) {
        if (*scanner->at == '\\') {
            advance(scanner);
        }
        advance(scanner);
    }
    advance(scanner);
}

static void skip_gap(Scanner *scanner)
{
    for (;;) {
        while (isspace((unsigned char)peek(scanner, 0))) {
            advance(scanner);
        }
        if (peek(scanner, 0) != '-' || peek(scanner, 1) != '-') {
            return;
        }
        scanner->at += 2;
        const bool is_long = skip_long_string(scanner);
        while (!is_long && scanner->at < scanner->end && !is_line_end(*scanner->at)) {
            scanner->at++;
        }
    }
}

static bool is_word_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

static Token scan(Scanner *scanner)
{
    skip_gap(scanner);
    Token token = {scanner->at, 0, scanner->line};
    const char first = peek(scanner, 0);
    if (first == '"' || first == '\'') {
        skip_quoted_string(scanner);
    } else if (is_word_letter(first)) {
        while (is_word_letter(peek(scanner, 0))) {
            scanner->at++;
        }
    } else if (first != '\0' && strchr("=<>~", first) && peek(scanner, 1) == '=') {
        scanner->at += 2;
    } else if (!skip_long_string(scanner)) {
        advance(scanner);
    }
    token.length = (size_t)(scanner->at - token.start);
    return token;
}

static bool is_one_of(Token token, const char *letters)
{
    return token.length == 1 && token.start[0] != '\0' && strchr(letters, token.start[0]);
}

/* Swaps a token with the gap between it and the brace that follows. */
static void move_to_brace(Token token, Token brace)
{
    static const char word[] = "return";
    const bool is_return = token.length == sizeof word - 1 && memcmp(token.start, word, token.length) == 0;
    if (token.line == brace.line || !(is_return || is_one_of(token, "{(,;="))) {
        return;
    }
    char moved[sizeof word];
    memcpy(moved, token.start, token.length);
    memmove(token.start, token.start + token.length, (size_t)(brace.start - token.start) - token.length);
    memcpy(brace.start - token.length, moved, token.length);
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

/* `first` starts an entry, and `rest` stands after it. */
static void note_entry(lua_State *lua, Bracket *table, Token first, Scanner rest)
{
    Token key = first;
    if (is_one_of(first, "[")) {
        key = scan(&rest);
        if (key.length < 2 || (key.start[0] != '"' && key.start[0] != '\'')) {
            return;
        }
        key = (Token){key.start + 1, key.length - 2, key.line};
    }
    const bool is_field = key.start != first.start || is_one_of(scan(&rest), "=");
    table->item_count += !is_field;
    if (first.line != table->line && !is_one_of(first, "{}")) {
        push_entry_name(lua, table->line, is_field ? key.start : NULL, key.length, table->item_count);
        lua_pushinteger(lua, first.line);
        lua_rawset(lua, -3);
    }
}

void plain_lines_prepare(lua_State *lua, char *text, size_t length)
{
    lua_newtable(lua);
    char *const end = text + length;
    Scanner scanner = {text, end, 1};
    Bracket open[MAX_NESTING] = {{0}};
    size_t depth = 0;
    Token previous = {text, 0, 1};
    for (Token token = scan(&scanner); token.length > 0 && depth + 1 < MAX_NESTING; token = scan(&scanner)) {
        if (open[depth].line > 0 && is_one_of(previous, "{,;")) {
            note_entry(lua, &open[depth], token, scanner);
        }
        if (is_one_of(token, "{")) {
            move_to_brace(previous, token);
            open[++depth] = (Bracket){token.line, 0};
        } else if (is_one_of(token, "([")) {
            open[++depth] = (Bracket){0};
        } else if (is_one_of(token, "})]") && depth > 0) {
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
