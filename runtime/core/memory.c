#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

/* Stands before each block, since the host's allocator is told the size of what it frees. Its 16 bytes keep
 * malloc's alignment on every system; MSVC's C has no max_align_t to ask. */
typedef union Header {
    size_t size;
    char padding[16];
} Header;

void *memory_default_allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)user;
    (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

void *memory_resize(const Allocator *allocator, void *block, size_t size)
{
    if (size > SIZE_MAX - sizeof(Header)) {
        return NULL;
    }
    Header *old = block ? (Header *)block - 1 : NULL;
    Header *header = allocator->allocate(allocator->user, old, old ? old->size : 0, size + sizeof(Header));
    if (!header) {
        return NULL;
    }
    header->size = size + sizeof(Header);
    return header + 1;
}

void *memory_allocate(const Allocator *allocator, size_t size)
{
    void *block = memory_resize(allocator, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void memory_free(const Allocator *allocator, const void *block)
{
    if (block) {
        Header *header = (Header *)block - 1;
        allocator->allocate(allocator->user, header, header->size, 0);
    }
}

char *memory_copy_text(const Allocator *allocator, const char *text, size_t length)
{
    char *copy = memory_allocate(allocator, length + 1);
    return copy && length > 0 ? memcpy(copy, text, length) : copy;
}

bool array_grow(const Allocator *allocator, void *items, uint32_t *capacity, size_t wanted, size_t item_size)
{
    const size_t doubled = *capacity < 2 ? 4 : (size_t)*capacity * 2;
    const size_t count = wanted > doubled ? wanted : doubled;
    if (count > UINT32_MAX || count > SIZE_MAX / item_size) {
        return false;
    }
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = memory_resize(allocator, block, count * item_size);
    if (!block) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)count;
    return true;
}

void array_close_gap(void *items, uint32_t *count, uint32_t index, size_t item_size)
{
    char *gap = (char *)items + index * item_size;
    *count -= 1;
    memmove(gap, gap + item_size, (*count - index) * item_size);
}

bool array_fill(void *items, uint32_t *count, const void *from, uint32_t from_count, size_t item_size)
{
    if (from_count > 0) {
        memcpy(items, from, from_count * item_size);
    }
    *count = from_count;
    return true;
}

void memory_swap(void *a, void *b, size_t size)
{
    char piece[1024];
    for (size_t done = 0; done < size; done += sizeof piece) {
        const size_t length = size - done < sizeof piece ? size - done : sizeof piece;
        memcpy(piece, (char *)a + done, length);
        memcpy((char *)a + done, (char *)b + done, length);
        memcpy((char *)b + done, piece, length);
    }
}
