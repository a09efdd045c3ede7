#include "core/message.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/text.h"

/* C0 but for tab and newline, DEL, and C1 either in UTF-8 or as a stray byte. */
static bool is_control(const unsigned char *character, size_t length)
{
    const unsigned char last = character[length - 1];
    if (length == 1 && last < ' ') {
        return last != '\t' && last != '\n';
    }
    return (length == 1 || character[0] == 0xC2) && last >= 0x7F && last <= 0x9F;
}

PrintableText printable(const char *text)
{
    PrintableText result;
    size_t used = 0;
    size_t cut = 0; /* the last end of a character that leaves room for the dots */
    while (*text != '\0') {
        const size_t valid = utf8_character_length(text);
        const size_t length = valid > 0 ? valid : 1;
        const bool is_escaped = is_control((const unsigned char *)text, length);
        const size_t width = is_escaped ? strlen("\\x00") : length;
        if (used + width >= MESSAGE_CAPACITY) {
            memcpy(result.text + cut, "...", sizeof "...");
            return result;
        }
        if (is_escaped) {
            snprintf(result.text + used, width + 1, "\\x%02X", (unsigned char)text[length - 1]);
        } else {
            memcpy(result.text + used, text, length);
        }
        text += length;
        used += width;
        cut = used + sizeof "..." <= MESSAGE_CAPACITY ? used : cut;
    }
    result.text[used] = '\0';
    return result;
}

VPRINTF_LIKE(1) static PrintableText format_message(const char *format, va_list arguments)
{
    char text[MESSAGE_CAPACITY + 4]; /* a character more than fits, so that `printable` sees what to cut */
    vsnprintf(text, sizeof text, format, arguments);
    return printable(text);
}

mcam_status error_set(Error *error, mcam_status status, const char *format, ...)
{
    /* The arguments may point into the error's own text. */
    va_list arguments;
    va_start(arguments, format);
    const PrintableText message = format_message(format, arguments);
    va_end(arguments);
    memcpy(error->text, message.text, strlen(message.text) + 1);
    error->status = status;
    return status;
}

mcam_status error_no_memory(Error *error)
{
    return error_set(error, MCAM_ERROR_MEMORY, "out of memory");
}

void log_write(const Log *log, mcam_log_level level, const char *format, ...)
{
    if (!log->write) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const PrintableText message = format_message(format, arguments);
    va_end(arguments);
    log->write(log->user, level, message.text);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Edits from one name to the other, with two swapped letters as one edit and case ignored. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][MCAM_MAX_NAME + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = least(least(row[j - 1], above[j]) + 1, above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                row[j] = least(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_begin(Suggestion *suggestion, const char *wrong)
{
    suggestion->wrong = wrong;
    suggestion->distance = SIZE_MAX;
    suggestion->best[0] = '\0';
}

bool suggestion_offer(Suggestion *suggestion, const char *name)
{
    const size_t wrong_length = strlen(suggestion->wrong);
    const size_t length = strlen(name);
    if (wrong_length > MCAM_MAX_NAME || length > MCAM_MAX_NAME) {
        return false;
    }
    const size_t distance = edit_distance(suggestion->wrong, wrong_length, name, length);
    const size_t shorter = least(wrong_length, length);
    const bool begins_alike = shorter >= 3 && strncmp(name, suggestion->wrong, shorter) == 0;
    if (!begins_alike && (distance > 1 + wrong_length / 3 || distance >= wrong_length)) {
        return false;
    }
    /* Ties go by the alphabet, so that the hint does not depend on the order of the offers. */
    if (distance > suggestion->distance || (distance == suggestion->distance && strcmp(name, suggestion->best) >= 0)) {
        return false;
    }
    suggestion->distance = distance;
    memcpy(suggestion->best, name, length + 1);
    return true;
}

void suggestion_offer_all(Suggestion *suggestion, const char *const *names)
{
    for (; *names; names++) {
        suggestion_offer(suggestion, *names);
    }
}

const char *suggestion_hint(Suggestion *suggestion)
{
    if (suggestion->best[0] == '\0') {
        return "";
    }
    snprintf(suggestion->hint, sizeof suggestion->hint, " (did you mean '%s'?)", suggestion->best);
    return suggestion->hint;
}
