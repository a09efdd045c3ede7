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

/* Like lua_Alloc, these are given the block's size. They return null when the host's allocator fails. */
void *heap_allocate(Heap *heap, size_t size);
void *heap_resize(Heap *heap, void *block, size_t old_size, size_t size);
void heap_free(Heap *heap, void *block, size_t size);

/* Gives the chunks back. Every block must have been freed. */
void heap_destroy(Heap *heap);

/* Precedes each block in memory. */
typedef struct BlockHeader {
    uint64_t is_unpooled : 1; /* it has its own allocation from the host, outside the chunks */
    uint64_t line : 23;       /* the line of Lua that created a table, where the sandbox records that */
    uint64_t object_id : 40;  /* an object's number in order of creation */
} BlockHeader;

static inline BlockHeader *heap_header(const void *block)
{
    return (BlockHeader *)block - 1;
}
