/* Between JSON and the library's plain values. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "core/json.h"
#include "mooncam/value.h"

/* A copy that owns its memory; free it with plain_release. A list of three numbers becomes a vector when `vectors` is
 * set. */
mcam_value plain_from_json(const char *key, const json_t *json, bool vectors);

/* The same, where only {"vec3":[x,y,z]} is a vector. */
mcam_value plain_from_exact_json(const json_t *json);

void plain_release(mcam_value *value);

/* A new reference. Bytes that are not UTF-8 become U+FFFD, and numbers that are not finite become null. */
json_t *plain_to_json(const mcam_value *value);
json_t *text_to_json(const char *text);

/* Adds a tree of jansson's as core/json.h's calls do their values. jansson's own writer gives every number 17 digits.
 */
void json_add_tree(Json *json, const char *key, const json_t *tree);
/* Adds the fields of an object, which may be null, to the object that is open. */
void json_add_fields(Json *json, const json_t *object);
/* Moves the text so far to a file. */
void json_flush(Json *json, FILE *file);
/* Writes one tree to a file. */
void write_json(FILE *file, const json_t *tree);
