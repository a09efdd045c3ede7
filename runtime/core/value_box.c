#include "core/value_box.h"

#include <string.h>

bool value_box_store(ValueBox *box, const Allocator *allocator, const mcam_value *value)
{
    if (!value) {
        box->value = NULL;
        return true;
    }
    const size_t size = value_size(value);
    if (size > box->capacity) {
        const size_t roomy = size < 512 ? 512 : size;
        void *block = memory_resize(allocator, box->block, roomy);
        if (!block) {
            return false;
        }
        box->block = block;
        box->capacity = roomy;
    }
    box->value = value_copy_into(box->block, value);
    return true;
}

void value_box_free(ValueBox *box, const Allocator *allocator)
{
    memory_free(allocator, box->block);
    *box = (ValueBox){0};
}

mcam_value *value_queue_push(ValueQueue *queue, const Allocator *allocator, const mcam_value *value)
{
    if (queue->count == queue->boxes.count) {
        ValueBox *added = ARRAY_PUSH(allocator, &queue->boxes);
        if (!added) {
            return NULL;
        }
        *added = (ValueBox){0};
    }
    ValueBox *box = &queue->boxes.items[queue->count];
    if (!value_box_store(box, allocator, value)) {
        return NULL;
    }
    queue->count++;
    return box->value;
}

mcam_value *value_queue_push_event(ValueQueue *queue, const Allocator *allocator, const char *type,
                                   const mcam_value *fields, uint32_t count)
{
    mcam_value entries[MAX_EVENT_FIELDS + 1];
    uint32_t used = 0;
    entries[used++] = mcam_string("type", type);
    for (uint32_t i = 0; i < count && i < MAX_EVENT_FIELDS; i++) {
        if (!fields[i].key || strcmp(fields[i].key, "type") != 0) {
            entries[used++] = fields[i];
        }
    }
    const mcam_value event = mcam_table(NULL, entries, used);
    return value_queue_push(queue, allocator, &event);
}

bool value_queue_copy(ValueQueue *to, const Allocator *allocator, const ValueQueue *from)
{
    for (to->count = 0; to->count < from->count;) {
        if (!value_queue_push(to, allocator, value_queue_at(from, to->count))) {
            return false;
        }
    }
    return true;
}

void value_queue_free(ValueQueue *queue, const Allocator *allocator)
{
    for (uint32_t i = 0; i < queue->boxes.count; i++) {
        value_box_free(&queue->boxes.items[i], allocator);
    }
    ARRAY_FREE(allocator, &queue->boxes);
    queue->count = 0;
}
