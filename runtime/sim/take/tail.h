/* Reads a capture that a game is still writing, a whole frame at a time, and makes takes that start at any of them. */
#pragma once

#include "core/text.h"
#include "sim/take/summary.h"
#include "sim/take/take.h"

/* Set the path and zero the rest. */
typedef struct Tail {
    const char *path;
    char *header;     /* its line; null until that is whole */
    bool carries_on;  /* from an earlier part of the same run */
    Summary summary;  /* of the frames before this one */
    TextBuffer frame; /* the lines read since those */
    double time;      /* of the last whole frame */
    uint64_t frames;  /* before this one */
    long first_line;  /* this frame's, counted from 1 */

    LineReader reader;
    long long offset, size;
    long lines;
    char mark[256]; /* the start of the last frame's last line, which tells this file from the next of its name */
    size_t mark_length;
    long long mark_offset;
} Tail;

typedef enum TailNews { TAIL_SAME, TAIL_REPLACED } TailNews;

/* Opens the file, if it is there, until tail_close. Close it again soon: on Windows nothing can be renamed over an open
 * file. One that has been emptied or replaced is read from its start. `fault` is empty, or says why it is no take. */
TailNews tail_open(Tail *tail, Fault *fault);
void tail_close(Tail *tail);
void tail_free(Tail *tail);

/* The time of the file's last whole line, or 0 when that cannot be made out. */
double tail_last_time(const Tail *tail);

/* Reads on to the end of the next frame. False when that is not there yet. Otherwise follow it with tail_pass. */
bool tail_next(Tail *tail);
void tail_pass(Tail *tail);

/* A take in memory of some of a capture's frames. */
typedef struct Excerpt {
    Take *take;
    double origin;     /* the capture's time at the take's 0 */
    size_t bytes;      /* of those frames' text */
    bool has_zoom;     /* its camera starts with the zoom that it should have, so the wheel's past is left out */
    double steered[2]; /* degrees that scripts had added to the look before it, which its `look` keys gain */
    double lost_pitch; /* of that, what the last key could not hold */
} Excerpt;

/* Adds the frame that was just read. With no take yet it makes one, which the caller owns, with the summary in it.
 * Bad lines are left out, and then it gives false, with the first in `fault`. */
bool tail_add_frame(const Tail *tail, Excerpt *excerpt, Fault *fault);
