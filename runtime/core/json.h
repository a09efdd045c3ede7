/* Writes compact JSON into memory. Commas are put in as they are needed. */
#pragma once

#include "core/text.h"
#include "core/value.h"

/* Close a list or an object with text_add. */
typedef TextBuffer Json;

/* Each adds a field of an object, or an item of a list when `key` is null. */
void json_add_word(Json *json, const char *key, const char *word); /* "true", "null", "{" or "[" */
void json_add_boolean(Json *json, const char *key, bool boolean);
void json_add_double(Json *json, const char *key, double number);
void json_add_float(Json *json, const char *key, float number);
void json_add_floats(Json *json, const char *key, float x, float y, float z);
void json_add_doubles(Json *json, const char *key, const double *numbers, size_t count);

/* Adds items to a list that is open, and closes it. */
void json_end_with_floats(Json *json, const float *numbers, size_t count);

/* Null is written as null, and a byte that is no part of UTF-8 as '?'. */
void json_add_string(Json *json, const char *key, const char *text);

/* A table with keys is an object, in which list items go by their place, from "1". Left out are fields whose keys are
 * not valid names, and all but the last with one key. A table inside `depth` others is written as null. */
void json_add_value(Json *json, const char *key, const mcam_value *value, int depth);

/* The same, but a vector is {"vec3":[x,y,z]}, so that a reader can tell it from a list of three numbers. */
void json_add_exact_value(Json *json, const char *key, const mcam_value *value, int depth);
