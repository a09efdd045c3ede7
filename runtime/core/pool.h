/* Things named by generational ids. Items move when the pool grows, so keep ids and not pointers. */
#pragma once

#include "core/memory.h"

/* The same shape as every public id. A live one has an odd generation, so the zero id names nothing. */
typedef struct Id {
    uint32_t index, generation;
} Id;

#define ID_OF(id) ((Id){(id).index, (id).generation})
#define ID_AS(Type, id) ((Type){(id).index, (id).generation})
#define ID_EQUAL(a, b) ((a).index == (b).index && (a).generation == (b).generation)
#define ID_IS_NONE(id) ((id).generation == 0)

typedef struct PoolEntry {
    uint32_t generation;
    uint32_t highest; /* the highest generation that has lived here, which a new id goes beyond */
    union {
        struct {
            uint32_t next, previous; /* each an index plus one, or 0 */
        } free;
        uint64_t serial; /* while it holds an item */
    };
} PoolEntry;

typedef struct Pool {
    ARRAY(PoolEntry) entries;
    char *items;
    uint32_t item_capacity;
    uint32_t first_free; /* an index plus one, or 0 */
    size_t item_size;
    uint64_t changes; /* how many items have been added and removed */
} Pool;

static inline Pool pool_make(size_t item_size)
{
    return (Pool){.item_size = item_size};
}

void pool_free(Pool *pool, const Allocator *allocator);

/* A zeroed item, or null when memory is refused. */
void *pool_add(Pool *pool, const Allocator *allocator, Id *id);

/* Why an item cannot be given this id, or null when it can. The zero id can always be asked for. */
const char *pool_id_problem(const Pool *pool, Id wanted);

/* As pool_add, but `id` arrives as the id to take, which must have no problem, or as zero for a new one. */
void *pool_add_as(Pool *pool, const Allocator *allocator, Id *id);

/* The id must be live. */
void pool_remove(Pool *pool, Id id);

/* For loops: indices below this may hold an item. */
static inline uint32_t pool_end(const Pool *pool)
{
    return pool->entries.count;
}

/* The item at an index below pool_end, or null where there is none. */
static inline void *pool_at(const Pool *pool, uint32_t index)
{
    return (pool->entries.items[index].generation & 1U) ? pool->items + index * pool->item_size : NULL;
}

static inline Id pool_id_at(const Pool *pool, uint32_t index)
{
    return (Id){index, pool->entries.items[index].generation};
}

/* Tells apart all the items that a pool has held, even two that had one id. The index must hold an item. */
static inline uint64_t pool_serial_at(const Pool *pool, uint32_t index)
{
    return pool->entries.items[index].serial;
}

/* Null for a stale id. */
static inline void *pool_get(const Pool *pool, Id id)
{
    const bool current = id.index < pool->entries.count && pool->entries.items[id.index].generation == id.generation;
    return current ? pool_at(pool, id.index) : NULL;
}
