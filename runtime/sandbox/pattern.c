#include "sandbox/pattern.h"

#include <ctype.h>
#include <string.h>

#include "sandbox/internal.h"

enum { MAX_DEPTH = 200, BYTES_PER_INSTRUCTION = 8 };

/* A place in the text and in the pattern. */
typedef struct Cursor {
    const char *text, *pattern;
} Cursor;

static const char *match_from(Matcher *matcher, Cursor at);

static void charge_bytes(const Matcher *matcher, ptrdiff_t bytes)
{
    sandbox_charge(matcher->lua, 1 + (uint32_t)(bytes / BYTES_PER_INSTRUCTION));
}

/* Whether a byte is of the class that `%letter` names. Scripts run in the "C" locale. */
static bool is_in_class(unsigned char byte, unsigned char letter)
{
    static const char letters[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *found = isalpha(letter) ? strchr(letters, tolower(letter)) : NULL;
    if (!found) {
        return byte == letter;
    }
    return (tests[found - letters](byte) != 0) == (islower(letter) != 0);
}

/* `set` is at its '[' and `close` at its ']'. */
static bool is_in_set(unsigned char byte, const char *set, const char *close)
{
    const bool is_wanted = set[1] != '^';
    const char *member = set + (is_wanted ? 1 : 2);
    while (member < close) {
        const bool is_class = member[0] == '%';
        const bool is_range = !is_class && member + 2 < close && member[1] == '-';
        const unsigned char low = (unsigned char)member[0];
        const unsigned char high = is_range ? (unsigned char)member[2] : low;
        if (is_class ? is_in_class(byte, (unsigned char)member[1]) : low <= byte && byte <= high) {
            return is_wanted;
        }
        member += 1 + is_class + 2 * is_range;
    }
    return !is_wanted;
}

/* The end of the one-byte item at `item`: a letter, a class or a set. */
static const char *end_of_item(const Matcher *matcher, const char *item)
{
    const char *end = matcher->pattern_end;
    if (item[0] == '%' && item + 1 == end) {
        sandbox_raise(matcher->lua, "malformed pattern (ends with '%%')");
    }
    if (item[0] != '[') {
        return item + (item[0] == '%' ? 2 : 1);
    }
    const char *first = item + (item + 1 < end && item[1] == '^' ? 2 : 1);
    for (const char *member = first; member < end; member += member[0] == '%' ? 2 : 1) {
        if (member[0] == ']' && member > first) {
            charge_bytes(matcher, member - item);
            return member + 1;
        }
    }
    sandbox_raise(matcher->lua, "malformed pattern (missing ']')");
}

static bool item_matches(const Matcher *matcher, Cursor at, const char *item_end)
{
    charge_bytes(matcher, item_end - at.pattern);
    if (at.text >= matcher->text_end) {
        return false;
    }
    const unsigned char byte = (unsigned char)at.text[0];
    switch (at.pattern[0]) {
    case '.':
        return true;
    case '%':
        return is_in_class(byte, (unsigned char)at.pattern[1]);
    case '[':
        return is_in_set(byte, at.pattern, item_end - 1);
    default:
        return byte == (unsigned char)at.pattern[0];
    }
}

/* Takes as many of an item as lets the rest match. */
static const char *match_greedy(Matcher *matcher, Cursor at, const char *item_end, ptrdiff_t least, ptrdiff_t most)
{
    ptrdiff_t count = 0;
    while (count < most && item_matches(matcher, (Cursor){at.text + count, at.pattern}, item_end)) {
        count++;
    }
    const char *end = NULL;
    for (; count >= least && !end; count--) {
        end = match_from(matcher, (Cursor){at.text + count, item_end + 1});
    }
    return end;
}

static const char *match_lazy(Matcher *matcher, Cursor at, const char *item_end)
{
    for (;; at.text++) {
        const char *end = match_from(matcher, (Cursor){at.text, item_end + 1});
        if (end || !item_matches(matcher, at, item_end)) {
            return end;
        }
    }
}

static const char *match_repeated(Matcher *matcher, Cursor at, const char *item_end)
{
    if (item_end[0] == '-') {
        return match_lazy(matcher, at, item_end);
    }
    return match_greedy(matcher, at, item_end, item_end[0] == '+', item_end[0] == '?' ? 1 : PTRDIFF_MAX);
}

static const char *open_capture(Matcher *matcher, Cursor at)
{
    if (matcher->capture_count == PATTERN_MAX_CAPTURES) {
        sandbox_raise(matcher->lua, "too many captures");
    }
    const bool is_position = at.pattern + 1 < matcher->pattern_end && at.pattern[1] == ')';
    matcher->captures[matcher->capture_count++] = (PatternCapture){at.text, is_position ? at.text : NULL, is_position};
    const char *end = match_from(matcher, (Cursor){at.text, at.pattern + 1 + is_position});
    matcher->capture_count -= end ? 0 : 1;
    return end;
}

static const char *close_capture(Matcher *matcher, Cursor at)
{
    int index = matcher->capture_count - 1;
    while (index >= 0 && matcher->captures[index].end) {
        index--;
    }
    if (index < 0) {
        sandbox_raise(matcher->lua, "invalid pattern capture");
    }
    matcher->captures[index].end = at.text;
    const char *end = match_from(matcher, (Cursor){at.text, at.pattern + 1});
    matcher->captures[index].end = end ? at.text : NULL;
    return end;
}

/* The three below take one step with no choice in it, and give a cursor with null text when it fails. */

/* %bxy */
static Cursor step_balanced(const Matcher *matcher, Cursor at)
{
    if (matcher->pattern_end - at.pattern < 4) {
        sandbox_raise(matcher->lua, "malformed pattern (missing arguments to '%%b')");
    }
    if (at.text >= matcher->text_end || at.text[0] != at.pattern[2]) {
        return (Cursor){0};
    }
    const char *text = at.text + 1;
    int open = 1;
    for (; text < matcher->text_end && open > 0; text++) {
        open += text[0] == at.pattern[3] ? -1 : text[0] == at.pattern[2];
    }
    charge_bytes(matcher, text - at.text);
    return (Cursor){open == 0 ? text : NULL, at.pattern + 4};
}

/* %f[set] */
static Cursor step_frontier(const Matcher *matcher, Cursor at)
{
    const char *set = at.pattern + 2;
    if (set == matcher->pattern_end || set[0] != '[') {
        sandbox_raise(matcher->lua, "missing '[' after '%%f' in pattern");
    }
    const char *end = end_of_item(matcher, set);
    const unsigned char before = at.text > matcher->text ? (unsigned char)at.text[-1] : 0;
    const unsigned char after = at.text < matcher->text_end ? (unsigned char)at.text[0] : 0;
    return (Cursor){!is_in_set(before, set, end - 1) && is_in_set(after, set, end - 1) ? at.text : NULL, end};
}

/* %1 to %9 */
static Cursor step_back_reference(const Matcher *matcher, Cursor at)
{
    const int index = at.pattern[1] - '1';
    if (index < 0 || index >= matcher->capture_count || !matcher->captures[index].end) {
        sandbox_raise(matcher->lua, "invalid capture index %%%d in pattern", index + 1);
    }
    const PatternCapture *capture = &matcher->captures[index];
    const ptrdiff_t length = capture->end - capture->start;
    charge_bytes(matcher, length);
    const bool repeats = !capture->is_position && matcher->text_end - at.text >= length &&
                         memcmp(capture->start, at.text, (size_t)length) == 0;
    return (Cursor){repeats ? at.text + length : NULL, at.pattern + 2};
}

/* False when the cursor is at none of those three. */
static bool step_special(const Matcher *matcher, Cursor *at)
{
    if (at->pattern[0] != '%' || at->pattern + 1 == matcher->pattern_end) {
        return false;
    }
    if (at->pattern[1] == 'b') {
        *at = step_balanced(matcher, *at);
    } else if (at->pattern[1] == 'f') {
        *at = step_frontier(matcher, *at);
    } else if (isdigit((unsigned char)at->pattern[1])) {
        *at = step_back_reference(matcher, *at);
    } else {
        return false;
    }
    return true;
}

static const char *match_items(Matcher *matcher, Cursor at)
{
    while (at.text && at.pattern < matcher->pattern_end) {
        if (at.pattern[0] == '(') {
            return open_capture(matcher, at);
        }
        if (at.pattern[0] == ')') {
            return close_capture(matcher, at);
        }
        if (at.pattern[0] == '$' && at.pattern + 1 == matcher->pattern_end) {
            return at.text == matcher->text_end ? at.text : NULL;
        }
        if (step_special(matcher, &at)) {
            continue;
        }
        const char *item_end = end_of_item(matcher, at.pattern);
        if (item_end < matcher->pattern_end && item_end[0] != '\0' && strchr("*+-?", item_end[0])) {
            return match_repeated(matcher, at, item_end);
        }
        at = (Cursor){item_matches(matcher, at, item_end) ? at.text + 1 : NULL, item_end};
    }
    return at.text;
}

static const char *match_from(Matcher *matcher, Cursor at)
{
    sandbox_charge(matcher->lua, 1);
    sandbox_check_depth(matcher->lua);
    if (++matcher->depth > MAX_DEPTH) {
        sandbox_raise(matcher->lua, "pattern too complex");
    }
    const char *end = match_items(matcher, at);
    matcher->depth--;
    return end;
}

const char *pattern_match(Matcher *matcher, const char *start)
{
    matcher->depth = 0;
    matcher->capture_count = 0;
    return match_from(matcher, (Cursor){start, matcher->pattern});
}

void pattern_push_capture(const Matcher *matcher, int index, const char *start, const char *end)
{
    if (index > 0 && index >= matcher->capture_count) {
        sandbox_raise(matcher->lua, "invalid capture index %%%d in replacement string", index + 1);
    }
    const PatternCapture capture =
        matcher->capture_count > 0 ? matcher->captures[index] : (PatternCapture){start, end, false};
    if (!capture.end) {
        sandbox_raise(matcher->lua, "unfinished capture");
    }
    if (capture.is_position) {
        lua_pushinteger(matcher->lua, capture.start - matcher->text + 1);
    } else {
        charge_bytes(matcher, capture.end - capture.start);
        lua_pushlstring(matcher->lua, capture.start, (size_t)(capture.end - capture.start));
    }
}

int pattern_push_captures(const Matcher *matcher, const char *start, const char *end)
{
    const int count = matcher->capture_count > 0 ? matcher->capture_count : 1;
    luaL_checkstack(matcher->lua, count + 1, NULL);
    for (int i = 0; i < count; i++) {
        pattern_push_capture(matcher, i, start, end);
    }
    return count;
}
