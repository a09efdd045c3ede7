/* Homes for copies of plain values. They keep their memory, so that steady use allocates nothing. */
#pragma once

#include "core/value.h"

/* A zeroed one is empty. */
typedef struct ValueBox {
    mcam_value *value; /* null when empty */
    void *block;
    size_t capacity;
} ValueBox;

/* Null empties the box. False, with the box unchanged, when memory is refused. `value` must lie outside the box. */
bool value_box_store(ValueBox *box, const Allocator *allocator, const mcam_value *value);
void value_box_free(ValueBox *box, const Allocator *allocator);

/* A list of values, such as events. A zeroed one is empty, and setting `count` shortens it. */
typedef struct ValueQueue {
    ARRAY(ValueBox) boxes;
    uint32_t count;
} ValueQueue;

/* The copy, or null when memory is refused. */
mcam_value *value_queue_push(ValueQueue *queue, const Allocator *allocator, const mcam_value *value);

/* Pushes a table of `type` and the fields. A field named "type" is left out. */
mcam_value *value_queue_push_event(ValueQueue *queue, const Allocator *allocator, const char *type,
                                   const mcam_value *fields, uint32_t count);

/* False when memory is refused, with `to` partly copied. */
bool value_queue_copy(ValueQueue *to, const Allocator *allocator, const ValueQueue *from);

void value_queue_free(ValueQueue *queue, const Allocator *allocator);

/* Null past the end. */
static inline mcam_value *value_queue_at(const ValueQueue *queue, uint32_t index)
{
    return index < queue->count ? queue->boxes.items[index].value : NULL;
}

/* The most fields that an event may have. */
enum { MAX_EVENT_FIELDS = 64 };
