/* What the lines of actors, bodies and markers share. */
#pragma once

#include "api/capture/lines.h"

void actor_lines_add(LineWriter *writer);
void body_lines_add(LineWriter *writer);
void marker_lines_add(LineWriter *writer);

/* Lengthens an array with zeroed items. False when out of memory. */
#define WRITTEN_GROW(writer, array, wanted)                                                   \
    (had_memory(writer, ARRAY_RESERVE((writer)->json->allocator, array, (size_t)(wanted))) && \
     written_fill((array)->items, &(array)->count, wanted, sizeof *(array)->items))
bool written_fill(void *items, uint32_t *count, uint32_t wanted, size_t item_size);

/* Opens the line that adds a thing, such as an "actor". The name may be null. */
void open_thing(LineWriter *writer, const char *key, Id id, const Name *name, mcam_tags tags);
void add_tags(LineWriter *writer, mcam_tags tags);

/* Brings `serial` up to date with an index in a pool. If a thing has gone from there, writes a line such as
 * "remove_actor". True when a new one has come. */
bool note_arrival(LineWriter *writer, const char *removal, const Pool *pool, uint32_t index, uint64_t *serial);

/* Adds them to the file of meshes. */
void add_vertices(LineWriter *writer, const void *vertices, size_t count);

/* A list such as "actors", which takes as many lines as it needs. No other line may come before it is closed. */
typedef struct RowLines {
    LineWriter *writer;
    const char *key;
    uint32_t count; /* in the open line */
} RowLines;

/* The name may be null. */
void add_row(RowLines *rows, uint32_t index, const char *name, const float *numbers, size_t count);
void close_rows(RowLines *rows);
