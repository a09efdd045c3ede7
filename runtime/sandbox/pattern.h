/* Lua's patterns, matched under the budget. Lua's own matcher can backtrack for exponential time in C, where no hook
 * runs. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>

enum { PATTERN_MAX_CAPTURES = 32 };

typedef struct PatternCapture {
    const char *start;
    const char *end; /* null while it is open */
    bool is_position;
} PatternCapture;

typedef struct Matcher {
    lua_State *lua;
    const char *text, *text_end;
    const char *pattern, *pattern_end;
    int depth;
    int capture_count;
    PatternCapture captures[PATTERN_MAX_CAPTURES];
} Matcher;

/* Where a match that starts exactly at `start` ends, or null. Raises on a malformed pattern. */
const char *pattern_match(Matcher *matcher, const char *start);

/* Pushes one capture of the match from `start` to `end`. With no captures, the first is the whole match. */
void pattern_push_capture(const Matcher *matcher, int index, const char *start, const char *end);

/* Pushes them all, and returns how many. */
int pattern_push_captures(const Matcher *matcher, const char *start, const char *end);
