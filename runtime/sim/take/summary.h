/* What a capture's lines leave in force: the scene, facts, held actions and the host's held fields. With it a replay
 * can start at any frame. It works on text, which is many times faster than parsing each line. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef struct TextSpan {
    const char *start, *end;
} TextSpan;

/* A zeroed one is empty. */
typedef struct Summary {
    json_t *held; /* for each thing, the text that last set it, in the order of those */
    double wheel; /* notches in all */
    unsigned long additions;
} Summary;

/* The text of a key's value in a line. Its start is null when there is none. */
TextSpan line_value(TextSpan line, const char *key);

/* What it cannot make out is left out. */
void summary_add(Summary *summary, TextSpan line);

/* A list of the texts of lines, at t = 0, that put it all in force but for the wheel. The caller owns it. */
json_t *summary_lines(const Summary *summary);

/* The text of a held field of `host`, or null. It lasts until the next addition. */
const char *summary_host_field(const Summary *summary, const char *name);

/* Whether the host has set a param, named as SCRIPT.PARAM. */
bool summary_has_param(const Summary *summary, const char *name);

void summary_free(Summary *summary);
