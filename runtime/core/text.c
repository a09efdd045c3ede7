#include "core/text.h"

#include <string.h>

char *text_make_room(TextBuffer *buffer, size_t length)
{
    buffer->out_of_memory =
        buffer->out_of_memory || !ARRAY_RESERVE(buffer->allocator, &buffer->chars, buffer->chars.count + length);
    return buffer->out_of_memory ? NULL : buffer->chars.items + buffer->chars.count;
}

void text_add_bytes(TextBuffer *buffer, const char *bytes, size_t length)
{
    char *end = length > 0 ? text_make_room(buffer, length) : NULL;
    if (end) {
        memcpy(end, bytes, length);
        buffer->chars.count += (uint32_t)length;
    }
}

void text_add(TextBuffer *buffer, const char *text)
{
    text_add_bytes(buffer, text, strlen(text));
}

void text_free(TextBuffer *buffer)
{
    ARRAY_FREE(buffer->allocator, &buffer->chars);
}

static int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_equals_in_any_case(const char *text, const char *other)
{
    for (; *text && lower_case(*text) == lower_case(*other); text++) {
        other++;
    }
    return *text == *other;
}

size_t utf8_character_length(const char *text)
{
    static const uint32_t lowest_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 0;
    }
    const size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0U) != 0x80) {
            return 0;
        }
        code = code << 6U | (bytes[i] & 0x3FU);
    }
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest_code[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

size_t utf8_mark_length(const char *text)
{
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}
