#include "core/take_writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/number.h"
#include "core/platform/disk.h"

/* The most characters that a double, and an aspect, can need. */
enum { DURATION_WIDTH = 24, ASPECT_WIDTH = 12 };

typedef struct HeaderStart {
    char text[128];
} HeaderStart;

static HeaderStart format_header_start(double duration, float aspect, bool grows)
{
    HeaderStart start;
    const int length = snprintf(start.text, sizeof start.text, TAKE_MARK ":%d,\"duration\":%-*s", TAKE_VERSION,
                                grows ? DURATION_WIDTH : 0, number_format(duration).text);
    if (aspect > 0) {
        snprintf(start.text + length, sizeof start.text - (size_t)length, ",\"aspect\":%-*s", grows ? ASPECT_WIDTH : 0,
                 number_format_float(aspect).text);
    }
    return start;
}

void take_begin_header(Json *json, const TakeHeaderKeys *keys, bool grows)
{
    text_add(json, format_header_start(keys->duration, keys->aspect, grows).text);
    if (keys->spawn) {
        json_add_floats(json, "spawn", keys->spawn->x, keys->spawn->y, keys->spawn->z);
    }
    if (keys->level) {
        json_add_string(json, "level", keys->level);
    }
    if (keys->scale > 0) {
        json_add_float(json, "scale", keys->scale);
    }
    if (keys->z_up) {
        json_add_boolean(json, "z_up", true);
    }
    /* A reader of JSON keeps 53 bits of a number, so a longer seed goes in quotes. */
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, keys->seed);
    (keys->seed >> 53U ? json_add_string : json_add_word)(json, "seed", seed);
    if (keys->mode) {
        json_add_string(json, "mode", keys->mode);
    }
}

void take_end_header(Json *json)
{
    text_add(json, "}\n");
}

void take_begin_line(Json *json, double time)
{
    text_add(json, "{");
    json_add_double(json, "t", time);
}

bool take_end_line(Json *json)
{
    text_add(json, "}\n");
    if (json->chars.count <= TAKE_MAX_LINE_BYTES || json->out_of_memory) {
        return true;
    }
    uint32_t start = json->chars.count - 1;
    while (start > 0 && json->chars.items[start - 1] != '\n') {
        start--;
    }
    const bool fits = json->chars.count - 1 - start <= TAKE_MAX_LINE_BYTES;
    json->chars.count = fits ? json->chars.count : start;
    return fits;
}

/* The lines go first and the duration after them, so that the header never promises more than the file holds. */
const char *take_file_append(TakeFile *take, Json *lines, double duration)
{
    const HeaderStart start = format_header_start(duration, take->aspect, true);
    const char *cause = disk_write_at(take->descriptor, take->size, lines->chars.items, lines->chars.count);
    cause = cause ? cause : disk_write_at(take->descriptor, 0, start.text, strlen(start.text));
    if (cause) {
        disk_truncate(take->descriptor, take->size);
        return cause;
    }
    take->size += lines->chars.count;
    take->duration = duration;
    lines->chars.count = 0;
    return NULL;
}
