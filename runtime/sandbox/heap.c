#include "sandbox/heap.h"

#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

/* Sizes in bytes. A slot is a header and its block. */
enum {
    ALIGNMENT = 16,
    LARGEST_FINE_SLOT = 512, /* classes go up by ALIGNMENT to here, and double from here */
    LARGEST_SLOT = 32 * 1024,
    SMALLEST_CHUNK = 32 * 1024,
    /* A slot never changes class, so an unbounded pool would let a script hold its whole cap once in each class. */
    LARGEST_POOL = 4 * 1024 * 1024
};

typedef struct SizeClass {
    size_t index, slot;
} SizeClass;

static bool fits_a_slot(size_t size)
{
    return size <= LARGEST_SLOT - sizeof(BlockHeader);
}

static SizeClass class_of(size_t size)
{
    const size_t needed = size + sizeof(BlockHeader);
    if (needed <= LARGEST_FINE_SLOT) {
        const size_t index = (needed + ALIGNMENT - 1) / ALIGNMENT;
        return (SizeClass){index, index * ALIGNMENT};
    }
    SizeClass size_class = {LARGEST_FINE_SLOT / ALIGNMENT, LARGEST_FINE_SLOT};
    while (size_class.slot < needed) {
        size_class.index++;
        size_class.slot *= 2;
    }
    return size_class;
}

static void *resize_unpooled(Heap *heap, void *block, size_t size)
{
    char *start = memory_resize(&heap->allocator, block ? (char *)block - ALIGNMENT : NULL, size + ALIGNMENT);
    if (!start) {
        return NULL;
    }
    *heap_header(start + ALIGNMENT) = (BlockHeader){.is_unpooled = 1};
    return start + ALIGNMENT;
}

typedef struct Chunk {
    struct Chunk *older;
    size_t size;
} Chunk;

static bool add_chunk(Heap *heap)
{
    const size_t room = heap->pooled / 2 > SMALLEST_CHUNK ? heap->pooled / 2 : SMALLEST_CHUNK;
    Chunk *chunk = memory_resize(&heap->allocator, NULL, room + 2 * (size_t)ALIGNMENT);
    if (!chunk) {
        return false;
    }
    *chunk = (Chunk){heap->chunks, room + 2 * (size_t)ALIGNMENT};
    heap->chunks = chunk;
    heap->cursor = (char *)chunk + 2 * (size_t)ALIGNMENT - sizeof(BlockHeader);
    heap->room = room;
    heap->pooled += room;
    return true;
}

static void *carve(Heap *heap, size_t slot, size_t size)
{
    if (heap->room < slot && heap->pooled >= LARGEST_POOL) {
        return resize_unpooled(heap, NULL, size);
    }
    if (heap->room < slot && !add_chunk(heap)) {
        return NULL;
    }
    void *block = heap->cursor + sizeof(BlockHeader);
    heap->cursor += slot;
    heap->room -= slot;
    *heap_header(block) = (BlockHeader){0};
    return block;
}

void *heap_allocate(Heap *heap, size_t size)
{
    if (!fits_a_slot(size)) {
        return resize_unpooled(heap, NULL, size);
    }
    const SizeClass size_class = class_of(size);
    void *block = heap->free_blocks[size_class.index];
    if (!block) {
        return carve(heap, size_class.slot, size);
    }
    ASAN_UNPOISON_MEMORY_REGION(block, size_class.slot - sizeof(BlockHeader));
    heap->free_blocks[size_class.index] = *(void **)block;
    return block;
}

void heap_free(Heap *heap, void *block, size_t size)
{
    if (heap_header(block)->is_unpooled) {
        memory_free(&heap->allocator, (char *)block - ALIGNMENT);
        return;
    }
    const SizeClass size_class = class_of(size);
    *(void **)block = heap->free_blocks[size_class.index];
    heap->free_blocks[size_class.index] = block;
    ASAN_POISON_MEMORY_REGION(block, size_class.slot - sizeof(BlockHeader));
}

void *heap_resize(Heap *heap, void *block, size_t old_size, size_t size)
{
    if (heap_header(block)->is_unpooled) {
        return resize_unpooled(heap, block, size);
    }
    if (fits_a_slot(size) && class_of(size).index == class_of(old_size).index) {
        return block;
    }
    void *moved = heap_allocate(heap, size);
    if (moved) {
        memcpy(moved, block, old_size < size ? old_size : size);
        heap_free(heap, block, old_size);
    }
    return moved;
}

void heap_destroy(Heap *heap)
{
    while (heap->chunks) {
        Chunk *chunk = heap->chunks;
        heap->chunks = chunk->older;
        ASAN_UNPOISON_MEMORY_REGION(chunk, chunk->size);
        memory_free(&heap->allocator, chunk);
    }
}
