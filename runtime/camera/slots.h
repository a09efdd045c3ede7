/* What one script's stages and smoothing calls remember. It is held here, not in Lua, so that it outlasts a reload. */
#pragma once

#include <string.h>

#include "core/memory.h"
#include "math/vector.h"

typedef enum SlotKind {
    SLOT_LAG,
    SLOT_LAG_TURN,
    SLOT_LOOK_AT,
    SLOT_COMPOSE,
    SLOT_RIDE,
    SLOT_FEEL,
    SLOT_SLIDE,
    SLOT_FORESEE,
    SLOT_GLIDE,
    SLOT_SMOOTH,
    SLOT_SMOOTH_ANGLE,
    SLOT_SMOOTH_POINT,
    SLOT_SPRING,
    SLOT_TWEEN,
    SLOT_KIND_COUNT
} SlotKind;

enum { MAX_SLOTS = 256 };

/* Each stage lays its own struct of floats over this, with the places in the world first so that they can be moved. */
typedef union SlotMemory {
    vec3s places[8];
    float numbers[32];
} SlotMemory;

typedef struct SlotState {
    uint64_t frame; /* in which it was last used */
    SlotMemory memory;
} SlotState;

typedef struct Slot {
    SlotKind kind;
    uint32_t place_count;
    uint64_t key;
    uint64_t call; /* in which `before` was saved */
    SlotState now, before;
} Slot;

/* A zeroed one is empty. */
typedef struct Slots {
    ARRAY(Slot) slots;
    uint64_t frame, call;
    uint32_t group;
    uint16_t counts[SLOT_KIND_COUNT];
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

/* Undoes all that the current call did. */
void slots_roll_back(Slots *slots);

void slots_forget(Slots *slots);
void slots_shift(Slots *slots, vec3s offset);
