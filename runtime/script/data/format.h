/* The parts of a data file's source, for format.c and edit.c. */
#pragma once

#include "core/text.h"
#include "core/value.h"

/* Each field gets a line, indented by two spaces for each table around it within the value. Strings hold no raw line
 * breaks. */
void format_value(TextBuffer *source, const mcam_value *value);

/* As in `fov = `. */
void format_key(TextBuffer *source, const char *key);

/* What must come before the `return` of this value: the line that vec3s need, or nothing. */
const char *format_preamble(const mcam_value *value);
