/* The string library, with searches charged to the budget, results limited in length, and no addresses shown. */
#include "sandbox/internal.h"

#include <lualib.h>
#include <string.h>

#include "sandbox/pattern.h"

enum { MAX_CONVERSIONS = 1000, COST_OF_CONVERSION = 20, BYTES_PER_INSTRUCTION = 16 };

void sandbox_check_length(lua_State *lua, size_t length)
{
    if (length > SANDBOX_MAX_STRING) {
        sandbox_raise(lua, "a string may be no longer than %d KiB", SANDBOX_MAX_STRING / 1024);
    }
}

static void begin_matcher(Matcher *matcher, lua_State *lua, int text_index, int pattern_index)
{
    size_t length = 0;
    matcher->lua = lua;
    matcher->text = luaL_checklstring(lua, text_index, &length);
    matcher->text_end = matcher->text + length;
    matcher->pattern = luaL_checklstring(lua, pattern_index, &length);
    matcher->pattern_end = matcher->pattern + length;
    matcher->capture_count = 0;
}

static bool take_anchor(Matcher *matcher)
{
    const bool is_anchored = matcher->pattern[0] == '^';
    matcher->pattern += is_anchored;
    return is_anchored;
}

/* Argument 3 as an offset into the text. It may lie past the end. */
static lua_Integer start_offset(const Matcher *matcher)
{
    const lua_Integer length = matcher->text_end - matcher->text;
    const lua_Integer position = luaL_optinteger(matcher->lua, 3, 1);
    if (position > 0) {
        return position - 1;
    }
    return position == 0 || position < -length ? 0 : length + position;
}

static const char *match_plain(const Matcher *matcher, const char *start)
{
    const size_t length = (size_t)(matcher->pattern_end - matcher->pattern);
    if ((size_t)(matcher->text_end - start) < length || (length > 0 && start[0] != matcher->pattern[0])) {
        sandbox_charge(matcher->lua, 1);
        return NULL;
    }
    sandbox_charge(matcher->lua, 1 + (uint32_t)(length / BYTES_PER_INSTRUCTION));
    return memcmp(start, matcher->pattern, length) == 0 ? start + length : NULL;
}

static bool has_special_letters(const Matcher *matcher)
{
    static const char specials[] = "^$*+?.([%-";
    for (const char *letter = matcher->pattern; letter < matcher->pattern_end; letter++) {
        if (memchr(specials, *letter, sizeof specials - 1)) {
            return true;
        }
    }
    return false;
}

static int search(lua_State *lua, bool returns_positions)
{
    Matcher matcher;
    begin_matcher(&matcher, lua, 1, 2);
    const bool is_plain = returns_positions && (lua_toboolean(lua, 4) || !has_special_letters(&matcher));
    const bool is_anchored = !is_plain && take_anchor(&matcher);
    for (lua_Integer offset = start_offset(&matcher); offset <= matcher.text_end - matcher.text; offset++) {
        const char *start = matcher.text + offset;
        const char *end = is_plain ? match_plain(&matcher, start) : pattern_match(&matcher, start);
        if (end && returns_positions) {
            lua_pushinteger(lua, offset + 1);
            lua_pushinteger(lua, end - matcher.text);
            return 2 + (matcher.capture_count > 0 ? pattern_push_captures(&matcher, start, end) : 0);
        }
        if (end) {
            return pattern_push_captures(&matcher, start, end);
        }
        if (is_anchored) {
            break;
        }
    }
    lua_pushnil(lua);
    return 1;
}

static int string_find(lua_State *lua)
{
    return search(lua, true);
}

static int string_match(lua_State *lua)
{
    return search(lua, false);
}

/* Upvalues: the text, the pattern, the offset to go on from, and the offset at which the last match ended. */
static int step_matches(lua_State *lua)
{
    Matcher matcher;
    begin_matcher(&matcher, lua, lua_upvalueindex(1), lua_upvalueindex(2));
    const lua_Integer last_end = lua_tointeger(lua, lua_upvalueindex(4));
    for (lua_Integer offset = lua_tointeger(lua, lua_upvalueindex(3)); offset <= matcher.text_end - matcher.text;
         offset++) {
        const char *end = pattern_match(&matcher, matcher.text + offset);
        if (end && end - matcher.text != last_end) {
            lua_pushinteger(lua, end - matcher.text);
            lua_copy(lua, -1, lua_upvalueindex(3));
            lua_replace(lua, lua_upvalueindex(4));
            return pattern_push_captures(&matcher, matcher.text + offset, end);
        }
    }
    return 0;
}

static int string_gmatch(lua_State *lua)
{
    Matcher matcher;
    begin_matcher(&matcher, lua, 1, 2);
    const lua_Integer offset = start_offset(&matcher);
    lua_settop(lua, 2);
    lua_pushinteger(lua, offset);
    lua_pushinteger(lua, -1);
    lua_pushcclosure(lua, step_matches, 4);
    return 1;
}

enum { REPLACEMENT = 3 };

static void add_template(const Matcher *matcher, luaL_Buffer *result, const char *start, const char *end)
{
    size_t length = 0;
    const char *text = lua_tolstring(matcher->lua, REPLACEMENT, &length);
    for (size_t i = 0; i < length; i++) {
        sandbox_charge(matcher->lua, 1);
        if (text[i] != '%' || text[++i] == '%') {
            luaL_addchar(result, text[i]);
        } else if (text[i] == '0') {
            luaL_addlstring(result, start, (size_t)(end - start));
        } else if (text[i] >= '1' && text[i] <= '9') {
            pattern_push_capture(matcher, text[i] - '1', start, end);
            luaL_addvalue(result);
        } else {
            sandbox_raise(matcher->lua, "invalid use of '%%' in replacement string");
        }
        sandbox_check_length(matcher->lua, luaL_bufflen(result));
    }
}

static void add_replacement(const Matcher *matcher, luaL_Buffer *result, const char *start, const char *end)
{
    lua_State *lua = matcher->lua;
    if (lua_isstring(lua, REPLACEMENT)) {
        add_template(matcher, result, start, end);
        return;
    }
    if (lua_istable(lua, REPLACEMENT)) {
        pattern_push_capture(matcher, 0, start, end);
        lua_gettable(lua, REPLACEMENT);
    } else {
        sandbox_check_depth(lua);
        lua_pushvalue(lua, REPLACEMENT);
        lua_call(lua, pattern_push_captures(matcher, start, end), 1);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushlstring(lua, start, (size_t)(end - start));
    } else if (!lua_isstring(lua, -1)) {
        sandbox_raise(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    }
    luaL_addvalue(result);
    sandbox_check_length(lua, luaL_bufflen(result));
}

static int string_gsub(lua_State *lua)
{
    Matcher matcher;
    begin_matcher(&matcher, lua, 1, 2);
    luaL_argexpected(
        lua, lua_isstring(lua, REPLACEMENT) || lua_istable(lua, REPLACEMENT) || lua_isfunction(lua, REPLACEMENT),
        REPLACEMENT, "string/function/table");
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    const bool is_anchored = take_anchor(&matcher);
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    const char *start = matcher.text;
    const char *last_end = NULL;
    lua_Integer count = 0;
    for (bool goes_on = true; goes_on && count < most; goes_on = !is_anchored) {
        const char *end = pattern_match(&matcher, start);
        if (end && end != last_end) {
            add_replacement(&matcher, &result, start, end);
            start = last_end = end;
            count++;
        } else if (start < matcher.text_end) {
            luaL_addchar(&result, *start++);
        } else {
            break;
        }
    }
    luaL_addlstring(&result, start, (size_t)(matcher.text_end - start));
    luaL_pushresult(&result);
    lua_pushinteger(lua, count);
    return 2;
}

static int string_rep(lua_State *lua)
{
    size_t length = 0;
    size_t gap_length = 0;
    luaL_checklstring(lua, 1, &length);
    const lua_Integer count = luaL_checkinteger(lua, 2);
    luaL_optlstring(lua, 3, "", &gap_length);
    if (count > SANDBOX_MAX_STRING && length + gap_length == 0) {
        sandbox_raise(lua, "string.rep repeats no more than %d times", SANDBOX_MAX_STRING);
    }
    if (count > 0) {
        const double total = (double)count * (double)(length + gap_length) - (double)gap_length;
        sandbox_check_length(lua, total > SANDBOX_MAX_STRING ? SIZE_MAX : 0);
        sandbox_charge(lua, (uint32_t)count / 2);
    }
    return sandbox_call_wrapped(lua);
}

/* Readies one argument of string.format, and returns how many bytes of text it brings. */
static size_t prepare_conversion(lua_State *lua, char conversion, int argument)
{
    if (conversion == 'p') {
        sandbox_raise(lua, "'%%p' is not available in the sandbox, since addresses differ from run to run");
    }
    if (argument > MAX_CONVERSIONS + 1) {
        sandbox_raise(lua, "string.format takes no more than %d values", MAX_CONVERSIONS);
    }
    sandbox_charge(lua, COST_OF_CONVERSION);
    if (argument > lua_gettop(lua)) {
        return 0;
    }
    if (conversion == 's') {
        sandbox_to_text(lua, argument, NULL);
        lua_replace(lua, argument);
    }
    return lua_type(lua, argument) == LUA_TSTRING ? (size_t)lua_rawlen(lua, argument) : 0;
}

static int string_format(lua_State *lua)
{
    size_t length = 0;
    const char *format = luaL_checklstring(lua, 1, &length);
    size_t total = 0;
    int argument = 1;
    for (size_t i = 0; i < length; i++) {
        if (format[i] == '%' && format[++i] != '%') {
            i += strspn(format + i, "-+ #.0123456789");
            total += prepare_conversion(lua, format[i], ++argument);
            sandbox_check_length(lua, total);
        }
    }
    return sandbox_call_wrapped(lua);
}

void sandbox_open_string(lua_State *lua)
{
    static const char *const removed[] = {"dump", "pack", "packsize", "unpack", NULL};
    static const luaL_Reg replaced[] = {
        {"find", string_find}, {"gmatch", string_gmatch}, {"gsub", string_gsub}, {"match", string_match}, {NULL, NULL},
    };
    luaopen_string(lua);
    sandbox_remove_fields(lua, removed);
    luaL_setfuncs(lua, replaced, 0);
    sandbox_wrap(lua, "rep", string_rep);
    sandbox_wrap(lua, "format", string_format);
    lua_setglobal(lua, "string");
    luaopen_utf8(lua);
    lua_setglobal(lua, "utf8");
}
