/* Reading and checking one line of a take. Messages give the cause; the caller adds the file and the line. */
#pragma once

#include <string.h>

#include "sim/take/take.h"

static inline bool is_blank_line(const char *text, size_t length)
{
    return strspn(text, " \t\r") == length;
}

/* The object on a line, or null. */
json_t *take_parse_json(const char *text, size_t length, Fault *fault);

/* `path` is the take's own, which its level is relative to. */
bool take_parse_header(json_t *object, const char *path, TakeHeader *header, Fault *fault);

/* On success the caller owns the line's cues. */
bool take_parse_line(json_t *object, TakeLine *line, Fault *fault);

/* False when the cues name an action, a mode, a shake or a sequence that neither the game nor any mod has. */
bool take_check_names(const json_t *cues, mcam_runtime *runtime, Fault *fault);

/* Notes what a line says about the take as a whole. */
void take_note_keys(Take *take, const TakeLine *line);

/* The other way: adds a line's text, with its newline. */
void take_line_write(Json *json, const TakeLine *line);

/* A `press` or `release` is a name or a list of them. Null past the last. */
const char *cue_name(const json_t *names, size_t index);
