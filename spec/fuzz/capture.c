/* The input is a capture, then a zero byte, then the vertices of its `.meshes` file. It is followed while it grows, as
 * the workbench follows a game, and then read whole. */
#include <stdlib.h>
#include <string.h>

#include "kit.h"
#include "sim/take/tail.h"

#define CAPTURE "capture.jsonl"

enum { PIECES = 3 };

void prepare_runtime(mcam_runtime *runtime)
{
    (void)runtime;
}

static void write_meshes(const uint8_t *vertices, size_t length)
{
    const size_t mark = sizeof TAKE_MESHES_MARK - 1;
    char *file = memcpy(must_allocate(mark + length, 1), TAKE_MESHES_MARK, mark);
    memcpy(file + mark, vertices, length);
    write_bytes(CAPTURE TAKE_MESHES_SUFFIX, file, mark + length);
    free(file);
}

/* Plays an excerpt that starts after `skipped` frames, which it knows only by their summary. */
static bool follow(mcam_runtime *runtime, const uint8_t *bytes, size_t length, uint64_t skipped)
{
    Tail tail = {.path = CAPTURE};
    Excerpt excerpt = {0};
    Fault fault;
    bool is_good = true;
    for (size_t piece = 1; piece <= PIECES; piece++) {
        write_bytes(CAPTURE, bytes, length * piece / PIECES);
        tail_open(&tail, &fault);
        require(tail_last_time(&tail) >= 0, "the last time is a time");
        while (tail_next(&tail)) {
            is_good = (tail.frames < skipped || tail_add_frame(&tail, &excerpt, &fault)) && is_good;
            tail_pass(&tail);
        }
        tail_close(&tail);
    }
    tail_free(&tail);
    const bool played = excerpt.take && excerpt.take->carried && play_briefly(runtime, excerpt.take, YARD, NULL);
    take_destroy(excerpt.take);
    return played && is_good;
}

bool try_input(mcam_runtime *runtime, const uint8_t *bytes, size_t length)
{
    const uint8_t *zero = memchr(bytes, 0, length);
    const size_t text_length = zero ? (size_t)(zero - bytes) : length;
    write_meshes(zero ? zero + 1 : bytes, zero ? length - text_length - 1 : 0);
    const bool followed = follow(runtime, bytes, text_length, length % 3);

    Fault fault;
    Take *take = take_open(CAPTURE, TAKE_STREAMED, runtime, &fault);
    const bool played = take && play_briefly(runtime, take, NULL, take->header.mode);
    take_destroy(take);
    return followed && played;
}
