/* The lines of a text file, in bounded memory. A line may be as long as a take's. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef enum LineResult { LINE_READ, LINE_END, LINE_TOO_LONG, LINE_UNREADABLE } LineResult;

/* Set the first three fields and zero the rest. Readers of a file that can seek do not disturb one another. */
typedef struct LineReader {
    FILE *file;
    bool seeks;
    long long offset; /* of the next byte to fetch */
    char *buffer;
    size_t capacity, begin, end;
    bool fetched_all;
} LineReader;

/* The line has a zero in place of its newline, and lasts until the next call. */
LineResult line_reader_next(LineReader *reader, char **line, size_t *length);

/* The offset of the line after the last one given. */
long long line_reader_place(const LineReader *reader);
void line_reader_close(LineReader *reader);
