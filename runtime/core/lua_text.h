/* Plain values as Lua source, laid out as a person would write it. */
#pragma once

#include "core/text.h"
#include "core/value.h"

/* Each field gets a line, indented by two spaces for each table around it within the value. Strings hold no raw line
 * breaks. */
void lua_text_value(TextBuffer *source, const mcam_value *value);
void lua_text_line(TextBuffer *source, const mcam_value *value); /* all on one line */

/* As in `1, 2, 3`. */
void lua_text_coordinates(TextBuffer *source, mcam_vec3 vector);

/* As in `fov = `. */
void lua_text_key(TextBuffer *source, const char *key);

/* What must come before the `return` of this value: the line that vec3s need, or nothing. */
const char *lua_text_preamble(const mcam_value *value);
