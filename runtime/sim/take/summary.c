#include "sim/take/summary.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/fault.h"

/* A held text's key is the rest of its line, with GAP where the text goes, then END, then what tells it from others
 * that have such a line. JSON has neither character. */
#define GAP "\1"
#define END "\2"

/* Room for a param's name with every byte escaped. */
enum { KEY_SIZE = 16 * MCAM_MAX_NAME };

static int length_of(TextSpan span)
{
    return (int)(span.end - span.start);
}

static TextSpan trimmed(const char *start, const char *end)
{
    while (start < end && *start <= ' ' && *start >= 0) {
        start++;
    }
    while (start < end && end[-1] <= ' ' && end[-1] >= 0) {
        end--;
    }
    return (TextSpan){start, end};
}

/* What is between a list's or an object's brackets. */
static TextSpan inside(TextSpan span)
{
    span = trimmed(span.start, span.end);
    const bool is_closed = length_of(span) >= 2 && ((span.start[0] == '{' && span.end[-1] == '}') ||
                                                    (span.start[0] == '[' && span.end[-1] == ']'));
    return is_closed ? (TextSpan){span.start + 1, span.end - 1} : (TextSpan){span.start, span.start};
}

/* Takes from `rest` up to the next `stop` that is outside all brackets and strings. */
static TextSpan take_until(TextSpan *rest, char stop)
{
    static const bool matters[256] = {['['] = true, [']'] = true, ['{'] = true, ['}'] = true, ['"'] = true};
    const char *start = rest->start;
    const char *at = start;
    for (int depth = 0; at < rest->end && (*at != stop || depth != 0); at++) {
        while (depth > 0 && at + 1 < rest->end && !matters[(unsigned char)*at]) {
            at++;
        }
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        if (*at == '"' && at + 1 < rest->end) {
            for (at++; at + 1 < rest->end && *at != '"'; at++) {
                at += *at == '\\' && at + 2 < rest->end;
            }
        }
    }
    rest->start = at + (at < rest->end);
    return trimmed(start, at);
}

/* The name keeps its quotes. */
static bool next_field(TextSpan *rest, TextSpan *name, TextSpan *value)
{
    *name = take_until(rest, ':');
    *value = take_until(rest, ',');
    return length_of(*value) > 0;
}

static bool is_named(TextSpan name, const char *word)
{
    const size_t length = strlen(word);
    return (size_t)length_of(name) == length + 2 && memcmp(name.start + 1, word, length) == 0;
}

static bool is_among(TextSpan name, const char *const *words)
{
    while (*words && !is_named(name, *words)) {
        words++;
    }
    return *words != NULL;
}

TextSpan line_value(TextSpan line, const char *key)
{
    TextSpan name;
    TextSpan value;
    for (TextSpan rest = inside(line); next_field(&rest, &name, &value);) {
        if (is_named(name, key)) {
            return value;
        }
    }
    return (TextSpan){0};
}

/* The key is `before`, `name`, `after` and `id`. It goes last, since the order of moves and shifts matters. A null
 * value only removes. */
static void hold(Summary *summary, const char *before, TextSpan name, const char *after, TextSpan id, TextSpan value)
{
    const TextSpan parts[] = {{before, before + strlen(before)}, name, {after, after + strlen(after)}, id};
    char key[KEY_SIZE];
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const size_t added = (size_t)length_of(parts[i]);
        if (length + added > sizeof key) {
            return;
        }
        memcpy(key + length, added > 0 ? parts[i].start : "", added);
        length += added;
    }
    json_object_deln(summary->held, key, length);
    if (value.start) {
        json_object_setn_new_nocheck(summary->held, key, length,
                                     json_stringn_nocheck(value.start, (size_t)length_of(value)));
    }
}

static const TextSpan NONE = {0};

static TextSpan first_item(TextSpan list)
{
    TextSpan rest = inside(list);
    return take_until(&rest, ',');
}

static void hold_fields(Summary *summary, const char *before, const char *after, TextSpan object)
{
    TextSpan name;
    TextSpan value;
    for (TextSpan rest = inside(object); next_field(&rest, &name, &value);) {
        const bool is_null = length_of(value) == 4 && memcmp(value.start, "null", 4) == 0;
        hold(summary, before, name, after, NONE, is_null ? NONE : value);
    }
}

static void add_host_field(Summary *summary, TextSpan name, TextSpan value)
{
    static const char *const passing[] = {"cut",        "set_look",      "first_dt",      "carried_yaw", "start_shake",
                                          "stop_shake", "play_sequence", "skip_sequence", NULL};
    if (is_named(name, "press") || is_named(name, "release")) {
        hold(summary, "\"host\":{\"press\":", NONE, GAP "}" END, value, is_named(name, "press") ? value : NONE);
    } else if (is_named(name, "params")) {
        hold_fields(summary, "\"host\":{\"params\":{", ":" GAP "}}" END, value);
    } else if (!is_among(name, passing)) {
        hold(summary, "\"host\":{", name, ":" GAP "}" END, NONE, value);
    }
}

static void hold_thing(Summary *summary, TextSpan name, TextSpan id, TextSpan value)
{
    hold(summary, "\"scene\":{", name, ":" GAP "}" END, id, value);
}

static void hold_row(Summary *summary, TextSpan name, TextSpan id, TextSpan row)
{
    hold(summary, "\"scene\":{", name, ":[" GAP "]}" END, id, row);
}

static TextSpan span_of(const char *text)
{
    return (TextSpan){text, text + strlen(text)};
}

static void remove_points(Summary *summary, TextSpan index)
{
    char start[KEY_SIZE];
    const int length = snprintf(start, sizeof start, "\"scene\":{\"points\":[" GAP "]}" END "%.*s,",
                                length_of(index) < 32 ? length_of(index) : 32, index.start);
    const char *key = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(summary->held, next, key, value)
    {
        if (strncmp(key, start, (size_t)length) == 0) {
            json_object_del(summary->held, key);
        }
    }
}

static void add_rows(Summary *summary, TextSpan name, TextSpan rows)
{
    const bool has_names = is_named(name, "points");
    for (TextSpan rest = inside(rows); rest.start < rest.end;) {
        const TextSpan row = take_until(&rest, ',');
        TextSpan items = inside(row);
        TextSpan id = take_until(&items, ',');
        id.end = has_names ? take_until(&items, ',').end : id.end;
        hold_row(summary, name, id, row);
    }
}

static void add_scene_field(Summary *summary, TextSpan name, TextSpan value)
{
    static const char *const lists[] = {"actors", "bodies", "points", NULL};
    static const char *const things[] = {"actor", "body", "marker", NULL};
    if (is_among(name, lists)) {
        add_rows(summary, name, value);
    } else if (is_among(name, things)) {
        const TextSpan id = line_value(value, "id");
        hold_thing(summary, name, id.start ? first_item(id) : NONE, value);
    } else if (is_named(name, "actor_tags")) {
        hold_thing(summary, name, line_value(value, "index"), value);
    } else if (is_named(name, "remove_actor")) {
        hold_thing(summary, span_of("\"actor\""), value, NONE);
        hold_thing(summary, span_of("\"actor_tags\""), value, NONE);
        hold_row(summary, span_of("\"actors\""), value, NONE);
        remove_points(summary, value);
    } else if (is_named(name, "remove_body")) {
        hold_thing(summary, span_of("\"body\""), value, NONE);
        hold_row(summary, span_of("\"bodies\""), value, NONE);
    } else if (is_named(name, "remove_marker")) {
        hold_thing(summary, span_of("\"marker\""), value, NONE);
    } else {
        /* Shifts and tags add up, so each is kept. */
        char count[24];
        snprintf(count, sizeof count, "%lu", summary->additions++);
        hold_thing(summary, name, span_of(count), value);
    }
}

void summary_add(Summary *summary, TextSpan line)
{
    static const char *const held[] = {"move", "mode", "default_mode", NULL};
    summary->held = summary->held ? summary->held : json_object();
    TextSpan name;
    TextSpan value;
    for (TextSpan rest = inside(line); next_field(&rest, &name, &value);) {
        const bool is_host = is_named(name, "host");
        if (is_host || is_named(name, "scene")) {
            for (TextSpan fields = inside(value); next_field(&fields, &name, &value);) {
                (is_host ? add_host_field : add_scene_field)(summary, name, value);
            }
        } else if (is_named(name, "facts")) {
            hold_fields(summary, "\"facts\":{", ":" GAP "}" END, value);
        } else if (is_named(name, "wheel")) {
            summary->wheel += strtod(value.start, NULL);
        } else if (is_among(name, held)) {
            hold(summary, "", name, ":" GAP END, NONE, value);
        }
    }
}

json_t *summary_lines(const Summary *summary)
{
    json_t *lines = json_array();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(summary->held, key, value)
    {
        const int gap = (int)strcspn(key, GAP);
        const char *after = key + gap + (key[gap] != '\0');
        char *line =
            must_format("{\"t\":0,%.*s%s%.*s}", gap, key, json_string_value(value), (int)strcspn(after, END), after);
        json_array_append_new(lines, json_string_nocheck(line));
        free(line);
    }
    return lines;
}

const char *summary_host_field(const Summary *summary, const char *name)
{
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "\"host\":{\"%s\":" GAP "}" END, name);
    return json_string_value(json_object_get(summary->held, key));
}

bool summary_has_param(const Summary *summary, const char *name)
{
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "\"host\":{\"params\":{\"%s\":" GAP "}}" END, name);
    return json_object_get(summary->held, key) != NULL;
}

void summary_free(Summary *summary)
{
    json_decref(summary->held);
    *summary = (Summary){0};
}
