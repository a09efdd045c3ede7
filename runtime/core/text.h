/* Text that grows through an allocator, and UTF-8. */
#pragma once

#include "core/memory.h"

/* A zeroed one with an allocator is empty. Lowering the count shortens it. */
typedef struct TextBuffer {
    const Allocator *allocator;
    ARRAY(char) chars;  /* with no zero at its end */
    bool out_of_memory; /* so the text is incomplete, and later additions are ignored */
} TextBuffer;

void text_add(TextBuffer *buffer, const char *text);
void text_add_bytes(TextBuffer *buffer, const char *bytes, size_t length);
void text_free(TextBuffer *buffer);

/* The text's end, with room for one or more bytes there, or null. Whoever writes them raises the count. */
char *text_make_room(TextBuffer *buffer, size_t length);

/* Only ASCII letters have a case here, whatever the locale. */
bool text_equals_in_any_case(const char *text, const char *other);

/* Bytes in the character that `text` starts with, or 0 when it is not valid UTF-8. */
size_t utf8_character_length(const char *text);
/* Bytes in the byte order mark that `text` starts with, or 0 when it has none. */
size_t utf8_mark_length(const char *text);
