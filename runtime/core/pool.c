#include "core/pool.h"

#include <string.h>

void pool_free(Pool *pool, const Allocator *allocator)
{
    ARRAY_FREE(allocator, &pool->entries);
    memory_free(allocator, pool->items);
    *pool = pool_make(pool->item_size);
}

static bool add_free_entry(Pool *pool, const Allocator *allocator)
{
    const size_t wanted = (size_t)pool->entries.count + 1;
    if (wanted > pool->item_capacity &&
        !array_grow(allocator, &pool->items, &pool->item_capacity, wanted, pool->item_size)) {
        return false;
    }
    PoolEntry *entry = ARRAY_PUSH(allocator, &pool->entries);
    if (!entry) {
        return false;
    }
    *entry = (PoolEntry){0};
    pool->first_free = pool->entries.count;
    return true;
}

void *pool_add(Pool *pool, const Allocator *allocator, Id *id)
{
    if (pool->first_free == 0 && !add_free_entry(pool, allocator)) {
        return NULL;
    }
    const uint32_t index = pool->first_free - 1;
    PoolEntry *entry = &pool->entries.items[index];
    pool->first_free = entry->next_free;
    entry->generation++;
    *id = (Id){index, entry->generation};
    return memset(pool->items + index * pool->item_size, 0, pool->item_size);
}

void pool_remove(Pool *pool, Id id)
{
    PoolEntry *entry = &pool->entries.items[id.index];
    entry->generation++;
    entry->next_free = pool->first_free;
    pool->first_free = id.index + 1;
}
