#include "sim/events.h"

#include <stdlib.h>

#include "sim/fault.h"
#include "sim/take/json.h"

static void add_owned(Events *events, mcam_value value)
{
    if (events->count == events->capacity) {
        events->capacity = 2 * events->capacity + 8;
        events->items = must_resize(events->items, events->capacity, sizeof value);
    }
    events->items[events->count++] = value;
}

void events_add(Events *events, const char *type, const mcam_value *fields, uint32_t count)
{
    mcam_value *entries = must_allocate((size_t)count + 1, sizeof *entries);
    entries[0] = mcam_string(must_copy("type"), must_copy(type));
    for (uint32_t i = 0; i < count; i++) {
        entries[i + 1] = plain_clone(&fields[i]);
    }
    add_owned(events, mcam_table(NULL, entries, count + 1));
}

void events_add_copy(Events *events, const mcam_value *value)
{
    add_owned(events, plain_clone(value));
}

void events_move(Events *to, Events *from)
{
    for (uint32_t i = 0; i < from->count; i++) {
        add_owned(to, from->items[i]);
    }
    from->count = 0;
}

void events_clear(Events *events)
{
    for (uint32_t i = 0; i < events->count; i++) {
        plain_release(&events->items[i]);
    }
    events->count = 0;
}

void events_free(Events *events)
{
    events_clear(events);
    free(events->items);
    *events = (Events){0};
}

const char *event_type(const mcam_value *event)
{
    const mcam_value *type = mcam_field(event, "type");
    return type && type->type == MCAM_STRING ? type->as.string : "";
}
