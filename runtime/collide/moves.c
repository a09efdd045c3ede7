#include "collide/moves.h"

enum { LEAST_CAPACITY = 4096 };

/* The capacity is a power of two. Bodies come one at a time, so doubling is enough. */
bool move_log_reserve(MoveLog *log, const Allocator *allocator, uint32_t body_count)
{
    if (body_count <= log->ring.capacity) {
        return true;
    }
    const uint32_t capacity = log->ring.capacity > 0 ? 2 * log->ring.capacity : LEAST_CAPACITY;
    BodyMove *items = memory_resize(allocator, NULL, capacity * sizeof *items);
    if (!items) {
        return false;
    }
    for (uint64_t number = log->newest; move_log_at(log, number); number--) {
        items[number & (capacity - 1)] = *move_log_at(log, number);
    }
    memory_free(allocator, log->ring.items);
    log->ring.items = items;
    log->ring.capacity = capacity;
    return true;
}

void move_log_shift(MoveLog *log, vec3s offset)
{
    BodyMove *move = NULL;
    for (uint64_t number = log->newest; (move = move_log_at(log, number)) != NULL; number--) {
        move->position = precise_add(move->position, precise_from(vec3_to_public(offset)));
        for (int axis = 0; axis < 3; axis++) {
            move->swept.low[axis] += offset.raw[axis];
            move->swept.high[axis] += offset.raw[axis];
        }
    }
}

BodyMove *move_log_add(MoveLog *log, Body *body)
{
    BodyMove *move = body->last_move > log->closed ? move_log_at(log, body->last_move) : NULL;
    if (move) {
        return move;
    }
    log->newest++;
    log->ring.count += log->ring.count < log->ring.capacity;
    move = move_log_at(log, log->newest);
    *move = (BodyMove){body_bounds(body), body->id, body->last_move, .position = body->position};
    for (int axis = 0; axis < 3; axis++) {
        move->axes[axis] = vec3_from_public(precise_rounded(body->axes[axis]));
    }
    body->last_move = log->newest;
    return move;
}

vec3s move_log_carry(const MoveLog *log, const BodyMove *move, const Body *body, uint64_t since, vec3s point)
{
    while (move->earlier > since && move_log_at(log, move->earlier)) {
        move = move_log_at(log, move->earlier);
    }
    const Precise offset = precise_sub(precise_from(vec3_to_public(point)), move->position);
    const Precise local = {precise_dot(offset, precise_from(vec3_to_public(move->axes[0]))),
                           precise_dot(offset, precise_from(vec3_to_public(move->axes[1]))),
                           precise_dot(offset, precise_from(vec3_to_public(move->axes[2])))};
    return vec3_from_public(precise_rounded(precise_add(body->position, body_rotate(body, local))));
}
