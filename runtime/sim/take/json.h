/* Between JSON and the library's plain values. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "mooncam/value.h"

/* A copy that owns its memory; free it with plain_release. A list of three numbers becomes a vector when `vectors` is
 * set. */
mcam_value plain_from_json(const char *key, const json_t *json, bool vectors);
mcam_value plain_clone(const mcam_value *value);
void plain_release(mcam_value *value);

/* A new reference. Bytes that are not UTF-8 become U+FFFD, and numbers that are not finite become null. */
json_t *plain_to_json(const mcam_value *value);
json_t *text_to_json(const char *text);

/* Compact JSON, with each number in the fewest digits that read back as the same. */
void write_json(FILE *file, const json_t *json);
void write_number(FILE *file, double number);
