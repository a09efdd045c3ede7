/* What every camera reports as an event, once: reloads and script errors. */
#pragma once

#include "core/value_box.h"

enum { NOTICE_CAPACITY = 64 };

/* A ring, in which the newest push out the oldest. A zeroed one is empty. */
typedef struct Notices {
    uint64_t count; /* ever posted */
    ValueBox ring[NOTICE_CAPACITY];
} Notices;

/* `message` may be null. A notice that finds no memory is dropped; the log still has it. */
static inline void notices_post(Notices *notices, const Allocator *allocator, const char *type, const char *message)
{
    const mcam_value fields[] = {mcam_string("type", type), mcam_string("message", message)};
    const mcam_value event = mcam_table(NULL, fields, message ? 2 : 1);
    notices->count += value_box_store(&notices->ring[notices->count % NOTICE_CAPACITY], allocator, &event);
}

/* The notice at a reader's cursor, which moves on. Null when the reader has seen all. */
static inline const mcam_value *notices_next(const Notices *notices, uint64_t *cursor)
{
    if (notices->count - *cursor > NOTICE_CAPACITY) {
        *cursor = notices->count - NOTICE_CAPACITY;
    }
    return *cursor < notices->count ? notices->ring[(*cursor)++ % NOTICE_CAPACITY].value : NULL;
}

static inline void notices_free(Notices *notices, const Allocator *allocator)
{
    for (int i = 0; i < NOTICE_CAPACITY; i++) {
        value_box_free(&notices->ring[i], allocator);
    }
}
