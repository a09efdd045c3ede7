/* "Did you mean" hints for a missing field of a plain table, such as `math` or self.state. Reading one must give nil,
 * so the typo shows only when Lua fails on that nil. Lua's message names the key but not the table, so every table that
 * the failing function can see is searched, and the hint names the table too. */
#include "sandbox/internal.h"

#include <stdio.h>
#include <string.h>

enum { MAX_TABLES = 64, MAX_KEYS = 128 };

typedef struct HintSearch {
    lua_State *lua;
    Suggestion suggestion;
    char owner[2 * MCAM_MAX_NAME]; /* the table that holds the best name */
    int tables_left;
} HintSearch;

static bool find_missing_key(const char *message, char key[MCAM_MAX_NAME + 1])
{
    static const char *const marks[] = {"a nil value (field '", "a nil value (method '"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *mark = strstr(message, marks[i]);
        const char *start = mark ? mark + strlen(marks[i]) : "";
        const size_t length = strcspn(start, "'");
        if (length <= MCAM_MAX_NAME && strcmp(start + length, "')") == 0) {
            memcpy(key, start, length);
            key[length] = '\0';
            return true;
        }
    }
    return false;
}

/* A large table is left out whole: which of its keys come first differs from run to run. */
static bool is_small(lua_State *lua, int table)
{
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (++count > MAX_KEYS) {
            lua_pop(lua, 2);
            return false;
        }
    }
    return true;
}

/* Offers the keys of the value on top, and pops it. A table with a metatable is skipped: it gives its own hints. */
static void offer_table(HintSearch *search, const char *name)
{
    lua_State *lua = search->lua;
    const int table = lua_gettop(lua);
    if (lua_istable(lua, table) && !lua_getmetatable(lua, table) && search->tables_left-- > 0 && is_small(lua, table)) {
        for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
            if (lua_type(lua, -2) == LUA_TSTRING && suggestion_offer(&search->suggestion, lua_tostring(lua, -2))) {
                snprintf(search->owner, sizeof search->owner, "%s", name);
            }
        }
    }
    lua_settop(lua, table - 1);
}

/* A VariableVisitor. The variable may be `self`, so its `state` and `args` are searched too. */
static void offer_variable(void *context, const char *name)
{
    HintSearch *search = context;
    static const char *const parts[] = {"state", "args"};
    lua_State *lua = search->lua;
    if (!lua_istable(lua, -1)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char whole[sizeof search->owner];
        snprintf(whole, sizeof whole, "%.*s.%s", MCAM_MAX_NAME, name, parts[i]);
        lua_pushstring(lua, parts[i]);
        lua_rawget(lua, -2);
        offer_table(search, whole);
    }
    lua_pushvalue(lua, -1);
    offer_table(search, name);
}

void sandbox_visit_variables(lua_State *lua, VariableVisitor *visit, void *context)
{
    lua_Debug frame;
    if (!lua_getstack(lua, 1, &frame)) {
        return;
    }
    const char *name = NULL;
    for (int i = 1; (name = lua_getlocal(lua, &frame, i)) != NULL; i++) {
        /* Lua's temporaries have names in brackets. */
        if (name[0] != '(') {
            visit(context, name);
        }
        lua_pop(lua, 1);
    }
    lua_getinfo(lua, "f", &frame);
    for (int i = 1; (name = lua_getupvalue(lua, -1, i)) != NULL; i++) {
        visit(context, name);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

static void offer_libraries(HintSearch *search)
{
    static const char *const libraries[] = {"math", "string", "table"};
    lua_State *lua = search->lua;
    lua_pushglobaltable(lua);
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        lua_pushstring(lua, libraries[i]);
        lua_rawget(lua, -2);
        offer_table(search, libraries[i]);
    }
    lua_pop(lua, 1);
}

const char *sandbox_add_hint(lua_State *lua, const char *message)
{
    char key[MCAM_MAX_NAME + 1];
    if (!find_missing_key(message, key)) {
        return message;
    }
    HintSearch search = {.lua = lua, .tables_left = MAX_TABLES};
    suggestion_begin(&search.suggestion, key);
    sandbox_visit_variables(lua, offer_variable, &search);
    offer_libraries(&search);
    if (search.owner[0] == '\0') {
        return message;
    }
    return lua_pushfstring(lua, "%s (did you mean '%s.%s'?)", message, search.owner, search.suggestion.best);
}
