/* A list of plain values that owns them: events, each a table with a `type`, or channels. */
#pragma once

#include "mooncam/value.h"

typedef struct Events {
    mcam_value *items;
    mcam_value **copies; /* the block that each item points into */
    uint32_t count, capacity;
} Events;

/* Adds a copy of a table made of `type` and then the fields. */
void events_add(Events *events, const char *type, const mcam_value *fields, uint32_t count);
void events_add_copy(Events *events, const mcam_value *value);

/* Adds all of `from` to the end of `to`, and leaves it empty. */
void events_move(Events *to, Events *from);
void events_clear(Events *events);
void events_free(Events *events);

/* Empty when the value is no event. */
const char *event_type(const mcam_value *event);
