/* The host's allocator, and arrays that grow through it. Every call here can be refused. */
#pragma once

#include "core/compiler.h"
#include "mooncam/runtime.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct Allocator {
    mcam_allocate_fn *allocate;
    void *user;
} Allocator;

/* The C library's allocator. */
void *memory_default_allocate(void *user, void *block, size_t old_size, size_t new_size);

/* Zeroed memory, aligned as malloc's is. The block remembers its size. Null when refused. */
void *memory_allocate(const Allocator *allocator, size_t size);

/* Like realloc; new bytes are not zeroed. On refusal returns null and leaves the block as it was. */
void *memory_resize(const Allocator *allocator, void *block, size_t size);

/* Null is allowed. */
void memory_free(const Allocator *allocator, const void *block);

/* A copy of `length` bytes with a zero after them. */
char *memory_copy_text(const Allocator *allocator, const char *text, size_t length);

enum { CACHE_LINE = 64 };

/* Asks the processor for memory that will soon be read, so that the waits for its parts overlap. */
static inline void memory_fetch_early(const void *block, size_t size)
{
#if defined(__GNUC__)
    UNROLL(8)
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        __builtin_prefetch((const char *)block + offset);
    }
#else
    (void)block;
    (void)size;
#endif
}

/* A zeroed one is empty. */
#define ARRAY(Type)        \
    struct {               \
        Type *items;       \
        uint32_t count;    \
        uint32_t capacity; \
    }

/* `items` points at an array's `items`. Use the macros below. */
bool array_grow(const Allocator *allocator, void *items, uint32_t *capacity, size_t wanted, size_t item_size);

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may well be pointers. */
#define ARRAY_RESERVE(allocator, array, wanted) \
    ((wanted) <= (array)->capacity ||           \
     array_grow(allocator, &(array)->items, &(array)->capacity, wanted, sizeof *(array)->items))

/* Removes one item and keeps the order of the rest. */
#define ARRAY_REMOVE(array, index) array_close_gap((array)->items, &(array)->count, index, sizeof *(array)->items)

/* Makes one array of plain items the same as another. False, with no change, when refused. */
#define ARRAY_COPY(allocator, to, from)             \
    (ARRAY_RESERVE(allocator, to, (from)->count) && \
     array_fill((to)->items, &(to)->count, (from)->items, (from)->count, sizeof *(to)->items))
/* NOLINTEND(bugprone-sizeof-expression) */

/* The place for one more item, not initialised, or null when refused. */
#define ARRAY_PUSH(allocator, array) \
    (ARRAY_RESERVE(allocator, array, (size_t)(array)->count + 1) ? &(array)->items[(array)->count++] : NULL)

#define ARRAY_FREE(allocator, array) \
    (memory_free(allocator, (array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

void array_close_gap(void *items, uint32_t *count, uint32_t index, size_t item_size);
bool array_fill(void *items, uint32_t *count, const void *from, uint32_t from_count, size_t item_size);

/* Exchanges the bytes of two blocks. */
void memory_swap(void *a, void *b, size_t size);
