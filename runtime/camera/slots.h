/* What one script's stages and smoothing calls remember. It is held here, not in Lua, so that it outlasts a reload. */
#pragma once

#include <string.h>

#include "core/memory.h"
#include "math/vector.h"

enum { MAX_SLOTS = 256, MAX_SLOT_KINDS = 32 };

/* Who uses a slot: a stage, or a smoothing call. */
typedef struct SlotKind {
    uint32_t id;           /* below MAX_SLOT_KINDS */
    uint32_t moved_places; /* the vec3s at the start of its memory that slots_shift moves */
} SlotKind;

/* Each user lays its own struct over this, with its places in the world first. */
typedef union SlotMemory {
    vec3s places[8];
    float numbers[40];
} SlotMemory;

typedef struct SlotState {
    uint64_t frame; /* in which it was last used */
    SlotMemory memory;
} SlotState;

typedef struct Slot {
    SlotKind kind;
    uint64_t key;
    uint64_t call; /* in which `before` was saved */
    SlotState now, before;
} Slot;

/* A zeroed one is empty. */
typedef struct Slots {
    ARRAY(Slot) slots;
    uint64_t frame, call;
    uint32_t group;
    uint16_t counts[MAX_SLOT_KINDS];
} Slots;

/* One use of a slot. */
typedef struct Memory {
    void *data;
    bool fresh; /* it remembers nothing, so start settled */
    float dt;   /* since its last use */
} Memory;

/* Starts a call into the script. Frames count from 2. */
static inline void slots_begin(Slots *slots, uint64_t frame)
{
    slots->frame = frame;
    slots->call++;
}

/* Unnamed slots are counted apart for each group, such as `update` and each handler. */
static inline void slots_begin_group(Slots *slots, uint32_t group)
{
    slots->group = group;
    memset(slots->counts, 0, sizeof slots->counts);
}

/* Takes the slot of that name or, for null, the next of its kind. False when there is no room. */
bool slots_take(Slots *slots, const Allocator *allocator, SlotKind kind, const char *name, float dt, Memory *memory);

/* Discards all that the current call wrote. */
void slots_roll_back(Slots *slots);

/* Keeps for one more frame what the last one used, when a call is lost. */
void slots_hold(Slots *slots);

void slots_forget(Slots *slots);
void slots_shift(Slots *slots, vec3s offset);

/* False when out of memory. */
bool slots_copy(Slots *to, const Allocator *allocator, const Slots *from);
