#include "camera/slots.h"

#include "core/name.h"

static bool is_stale(const Slots *slots, const Slot *slot)
{
    return slot->now.frame + 1 < slots->frame;
}

static Slot *find_or_add(Slots *slots, const Allocator *allocator, SlotKind kind, uint64_t key)
{
    Slot *spare = NULL;
    for (uint32_t i = 0; i < slots->slots.count; i++) {
        Slot *slot = &slots->slots.items[i];
        if (slot->kind.id == kind.id && slot->key == key) {
            return slot;
        }
        spare = is_stale(slots, slot) ? slot : spare;
    }
    if (!spare && slots->slots.count < MAX_SLOTS) {
        spare = ARRAY_PUSH(allocator, &slots->slots);
    }
    if (spare) {
        *spare = (Slot){.kind = kind, .key = key};
    }
    return spare;
}

bool slots_take(Slots *slots, const Allocator *allocator, SlotKind kind, const char *name, float dt, Memory *memory)
{
    const uint64_t key = name ? name_hash(name) : ((uint64_t)slots->group + 1) << 32U | slots->counts[kind.id]++;
    Slot *slot = find_or_add(slots, allocator, kind, key);
    if (!slot) {
        return false;
    }
    if (slot->call != slots->call) {
        slot->call = slots->call;
        slot->before = slot->now;
    }
    *memory = (Memory){&slot->now.memory, is_stale(slots, slot), slot->now.frame == slots->frame ? 0 : dt};
    slot->now.frame = slots->frame;
    return true;
}

void slots_roll_back(Slots *slots)
{
    for (uint32_t i = 0; i < slots->slots.count; i++) {
        Slot *slot = &slots->slots.items[i];
        if (slot->call == slots->call) {
            slot->now = slot->before;
        }
    }
}

void slots_hold(Slots *slots)
{
    for (uint32_t i = 0; i < slots->slots.count; i++) {
        Slot *slot = &slots->slots.items[i];
        slot->now.frame = is_stale(slots, slot) ? slot->now.frame : slots->frame;
    }
}

void slots_forget(Slots *slots)
{
    slots->slots.count = 0;
}

void slots_shift(Slots *slots, vec3s offset)
{
    for (uint32_t i = 0; i < slots->slots.count; i++) {
        Slot *slot = &slots->slots.items[i];
        for (uint32_t j = 0; j < slot->kind.moved_places; j++) {
            slot->now.memory.places[j] = glms_vec3_add(slot->now.memory.places[j], offset);
        }
    }
}

bool slots_copy(Slots *to, const Allocator *allocator, const Slots *from)
{
    to->call = from->call;
    return ARRAY_COPY(allocator, &to->slots, &from->slots);
}
