#include "core/pool.h"

#include <string.h>

/* An id may leave a gap before it up to this index. It bounds the memory that a wild one can take. */
enum { MAX_LEAP = 1 << 20 };

void pool_free(Pool *pool, const Allocator *allocator)
{
    ARRAY_FREE(allocator, &pool->entries);
    memory_free(allocator, pool->items);
    *pool = pool_make(pool->item_size);
}

static void link_free(Pool *pool, uint32_t index)
{
    PoolEntry *entries = pool->entries.items;
    entries[index].free.next = pool->first_free;
    entries[index].free.previous = 0;
    if (pool->first_free) {
        entries[pool->first_free - 1].free.previous = index + 1;
    }
    pool->first_free = index + 1;
}

static void unlink_free(Pool *pool, uint32_t index)
{
    PoolEntry *entries = pool->entries.items;
    const uint32_t next = entries[index].free.next;
    const uint32_t previous = entries[index].free.previous;
    *(previous ? &entries[previous - 1].free.next : &pool->first_free) = next;
    if (next) {
        entries[next - 1].free.previous = previous;
    }
}

/* Adds free entries up to `end`, of which the lowest is taken first. */
static bool extend(Pool *pool, const Allocator *allocator, uint32_t end)
{
    if (end > pool->item_capacity && !array_grow(allocator, &pool->items, &pool->item_capacity, end, pool->item_size)) {
        return false;
    }
    if (!ARRAY_RESERVE(allocator, &pool->entries, end)) {
        return false;
    }
    for (uint32_t index = end; index-- > pool->entries.count;) {
        pool->entries.items[index] = (PoolEntry){0};
        link_free(pool, index);
    }
    pool->entries.count = end;
    return true;
}

const char *pool_id_problem(const Pool *pool, Id wanted)
{
    if (ID_IS_NONE(wanted)) {
        return NULL;
    }
    if (wanted.generation % 2 == 0) {
        return "the id is not one that the library gives: its generation is even";
    }
    if (wanted.index >= MAX_LEAP && wanted.index > pool_end(pool)) {
        return "the id's index must be under 1,048,576, or at most one more than the highest so far";
    }
    return wanted.index < pool_end(pool) && pool_at(pool, wanted.index) ? "the id's index is in use" : NULL;
}

void *pool_add_as(Pool *pool, const Allocator *allocator, Id *id)
{
    const bool is_new = ID_IS_NONE(*id);
    const uint32_t next = pool->first_free ? pool->first_free - 1 : pool_end(pool);
    const uint32_t index = is_new ? next : id->index;
    if (index >= pool_end(pool) && !extend(pool, allocator, index + 1)) {
        return NULL;
    }
    unlink_free(pool, index);
    PoolEntry *entry = &pool->entries.items[index];
    entry->generation = is_new ? (entry->highest + 1) | 1U : id->generation;
    entry->highest = is_new || entry->generation > entry->highest ? entry->generation : entry->highest;
    entry->serial = ++pool->changes;
    *id = pool_id_at(pool, index);
    return memset(pool->items + index * pool->item_size, 0, pool->item_size);
}

void *pool_add(Pool *pool, const Allocator *allocator, Id *id)
{
    *id = (Id){0};
    return pool_add_as(pool, allocator, id);
}

void pool_remove(Pool *pool, Id id)
{
    pool->entries.items[id.index].generation++;
    pool->changes++;
    link_free(pool, id.index);
}
