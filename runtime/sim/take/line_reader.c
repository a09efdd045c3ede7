#include "sim/take/line_reader.h"

#include <stdlib.h>
#include <string.h>

#include "core/platform/disk.h"
#include "core/take_writer.h"
#include "sim/fault.h"

#define FETCH_BYTES 16384

static bool fetch(LineReader *reader)
{
    const size_t kept = reader->end - reader->begin;
    if (kept > 0) {
        memmove(reader->buffer, reader->buffer + reader->begin, kept);
    }
    if (reader->capacity < kept + FETCH_BYTES + 1) {
        reader->capacity = 2 * kept + FETCH_BYTES + 1;
        reader->buffer = must_resize(reader->buffer, reader->capacity, 1);
    }
    if (reader->seeks && !disk_seek(reader->file, reader->offset, SEEK_SET)) {
        return false;
    }
    const size_t added = fread(reader->buffer + kept, 1, FETCH_BYTES, reader->file);
    reader->begin = 0;
    reader->end = kept + added;
    reader->offset += (long long)added;
    reader->fetched_all = added == 0;
    return !ferror(reader->file);
}

LineResult line_reader_next(LineReader *reader, char **line, size_t *length)
{
    for (;;) {
        const size_t held = reader->end - reader->begin;
        if (held > 0) {
            *line = reader->buffer + reader->begin;
            const char *newline = memchr(*line, '\n', held);
            *length = newline ? (size_t)(newline - *line) : held;
            if (*length > TAKE_MAX_LINE_BYTES) {
                return LINE_TOO_LONG;
            }
            if (newline || reader->fetched_all) {
                (*line)[*length] = '\0';
                reader->begin += newline ? *length + 1 : held;
                return LINE_READ;
            }
        }
        if (reader->fetched_all) {
            return LINE_END;
        }
        if (!fetch(reader)) {
            return LINE_UNREADABLE;
        }
    }
}

long long line_reader_place(const LineReader *reader)
{
    return reader->offset - (long long)(reader->end - reader->begin);
}

void line_reader_close(LineReader *reader)
{
    free(reader->buffer);
    *reader = (LineReader){0};
}
