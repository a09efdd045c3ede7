/* A record of where bodies were before they last moved. A fast, thin solid can pass right over an eye between two
 * frames, which no query on where things are now can show. */
#pragma once

#include "collide/body.h"

/* One body's moves between two frames. */
typedef struct BodyMove {
    Box swept; /* holds the body before, and after each move */
    mcam_body_id body;
    uint64_t earlier; /* the number of the body's record before this one, or 0 */
    Precise position; /* before */
    vec3s axes[3];
} BodyMove;

/* A ring of records, numbered from 1. It has room for a move of every body, so the last frame's are always there. A
 * zeroed one is empty. */
typedef struct MoveLog {
    ARRAY(BodyMove) ring; /* `count` is how many of the newest are kept */
    uint64_t newest;
    uint64_t closed; /* the newest when a frame last began: later moves need new records */
} MoveLog;

bool move_log_reserve(MoveLog *log, const Allocator *allocator, uint32_t body_count);
void move_log_shift(MoveLog *log, vec3s offset);

/* Call before a body moves. Gives the record, to whose `swept` the caller adds the new bounds. */
BodyMove *move_log_add(MoveLog *log, Body *body);

/* Null when the record has been overwritten. */
static inline BodyMove *move_log_at(const MoveLog *log, uint64_t number)
{
    return log->newest - number < log->ring.count ? &log->ring.items[number & (log->ring.capacity - 1)] : NULL;
}

/* Where a point would be now, had it gone along with the body since record `since`. `move` is any later one of that
 * body.
 */
vec3s move_log_carry(const MoveLog *log, const BodyMove *move, const Body *body, uint64_t since, vec3s point);
