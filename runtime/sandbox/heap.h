/* Lua's memory: free lists by size over chunks from the host, so that a steady frame never calls the host. */
#pragma once

#include "core/memory.h"

enum { HEAP_CLASS_COUNT = 40 };

typedef struct Heap {
    Allocator allocator;
    void *free_blocks[HEAP_CLASS_COUNT];
    char *cursor; /* the unused end of the newest chunk */
    size_t room;  /* bytes there */
    struct Chunk *chunks;
    size_t pooled; /* bytes in all chunks */
} Heap;

/* These are told a block's size, as Lua's allocator is. They return null when the host refuses. */
void *heap_allocate(Heap *heap, size_t size);
void *heap_resize(Heap *heap, void *block, size_t old_size, size_t size);
void heap_free(Heap *heap, void *block, size_t size);

/* Gives the chunks back. Every block must have been freed. */
void heap_destroy(Heap *heap);

/* Stands before each block. */
typedef struct BlockHeader {
    uint64_t is_direct : 1; /* it came straight from the host */
    uint64_t line : 23;     /* on which a table was made, where the sandbox notes that */
    uint64_t serial : 40;   /* an object's place in the order of making */
} BlockHeader;

static inline BlockHeader *heap_header(const void *block)
{
    return (BlockHeader *)block - 1;
}
