#include "camera/facts.h"

Fact *facts_find(const Facts *facts, uint32_t hash, const char *name)
{
    for (uint32_t i = 0; i < facts->count; i++) {
        Fact *fact = &facts->items[i];
        if (fact->hash == hash && strcmp(fact->box.value->key, name) == 0) {
            return fact;
        }
    }
    return NULL;
}

void facts_remove(Facts *facts, const Allocator *allocator, const char *name)
{
    Fact *fact = facts_find(facts, name_hash(name), name);
    if (fact) {
        value_box_free(&fact->box, allocator);
        *fact = facts->items[--facts->count];
    }
}

Fact *facts_store(Facts *facts, const Allocator *allocator, const mcam_value *value)
{
    const uint32_t hash = name_hash(value->key);
    Fact *fact = facts_find(facts, hash, value->key);
    if (fact) {
        return value_box_store(&fact->box, allocator, value) ? fact : NULL;
    }
    Fact added = {.hash = hash};
    if (!ARRAY_RESERVE(allocator, facts, (size_t)facts->count + 1) || !value_box_store(&added.box, allocator, value)) {
        return NULL;
    }
    facts->items[facts->count] = added;
    return &facts->items[facts->count++];
}

bool facts_copy(Facts *to, const Allocator *allocator, const Facts *from)
{
    while (to->count > from->count) {
        value_box_free(&to->items[--to->count].box, allocator);
    }
    if (!ARRAY_RESERVE(allocator, to, from->count)) {
        return false;
    }
    for (uint32_t i = 0; i < from->count; i++) {
        Fact copy = {from->items[i].hash, from->items[i].pressed, i < to->count ? to->items[i].box : (ValueBox){0}};
        if (!value_box_store(&copy.box, allocator, from->items[i].box.value)) {
            return false;
        }
        to->items[i] = copy;
        to->count += i == to->count;
    }
    return true;
}

void facts_free(Facts *facts, const Allocator *allocator)
{
    for (uint32_t i = 0; i < facts->count; i++) {
        value_box_free(&facts->items[i].box, allocator);
    }
    ARRAY_FREE(allocator, facts);
}
