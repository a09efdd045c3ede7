#include "sim/events.h"

#include <stdlib.h>

#include "core/value.h"
#include "sim/fault.h"

static void add_owned(Events *events, mcam_value *copy)
{
    if (events->count == events->capacity) {
        events->capacity = 2 * events->capacity + 8;
        events->items = must_resize(events->items, events->capacity, sizeof(mcam_value));
        events->copies = (mcam_value **)must_resize((void *)events->copies, events->capacity, sizeof(mcam_value *));
    }
    events->items[events->count] = *copy;
    events->copies[events->count++] = copy;
}

void events_add(Events *events, const char *type, const mcam_value *fields, uint32_t count)
{
    mcam_value *entries = must_allocate((size_t)count + 1, sizeof *entries);
    entries[0] = mcam_string("type", type);
    for (uint32_t i = 0; i < count; i++) {
        entries[i + 1] = fields[i];
    }
    const mcam_value event = mcam_table(NULL, entries, count + 1);
    events_add_copy(events, &event);
    free(entries);
}

void events_add_copy(Events *events, const mcam_value *value)
{
    add_owned(events, value_copy(&must_allocator, value));
}

void events_move(Events *to, Events *from)
{
    for (uint32_t i = 0; i < from->count; i++) {
        add_owned(to, from->copies[i]);
    }
    from->count = 0;
}

void events_clear(Events *events)
{
    for (uint32_t i = 0; i < events->count; i++) {
        memory_free(&must_allocator, events->copies[i]);
    }
    events->count = 0;
}

void events_free(Events *events)
{
    events_clear(events);
    free(events->items);
    free((void *)events->copies);
    *events = (Events){0};
}

const char *event_type(const mcam_value *event)
{
    return value_string(event, "type", "");
}
