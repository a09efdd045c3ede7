/* The modes that share the view. The newest takes its share by a blend, and the others split the rest in the
 * proportions that they had when it was asked for, so no order of requests makes a jump. */
#pragma once

#include "camera/guard/guard.h"
#include "core/name.h"
#include "core/value_box.h"
#include "math/ease.h"

enum { STACK_CAPACITY = 16, MAX_CHANNELS = 8 };

typedef struct Blend {
    float time;  /* seconds; 0 cuts, and below 0 there is no blend here */
    bool real;   /* on the real clock */
    bool freeze; /* the outgoing views stand still */
    Ease ease;
} Blend;

/* What a blend's table leaves unsaid. */
static inline Blend blend_default(void)
{
    return (Blend){.time = 0.5F, .ease = {.kind = EASE_OUT, .exponent = 4}};
}

/* What scripts have made of the player's look. */
typedef struct Steer {
    double yaw;   /* added to the player's own; never wrapped */
    double pitch; /* the whole pitch, since holding it to its limits does not add up */
} Steer;

typedef struct Channel {
    float value;
    Name name;
} Channel;

/* What a mode made in its last run. */
typedef struct ModeView {
    Pose pose;
    Steer steer;
    GuardLevel guard;
    float kept;  /* the fraction of its arm */
    vec3s chest; /* of whoever it follows */
    uint32_t channel_count;
    Channel channels[MAX_CHANNELS];
} ModeView;

typedef enum EntryState {
    ENTRY_NEW, /* has not run yet */
    ENTRY_LIVE,
    ENTRY_FROZEN, /* stands still in the world */
    ENTRY_CARRIED /* lost its script, and goes along with the subject */
} EntryState;

typedef struct ModeEntry {
    EntryState state;
    uint64_t frame; /* in which its view was last made */
    float share;
    float weight; /* of what the top entry leaves */
    struct Instance *instance;
    ValueBox args;
    Name mode, key;
    ModeView view;
} ModeEntry;

typedef struct Stack {
    uint32_t count;
    ModeEntry *entries[STACK_CAPACITY]; /* oldest first; whoever adds one frees it */
    double progress;
    Pose pose; /* the last blend, with its angles not wrapped */
    Blend blend;
} Stack;

static inline ModeEntry *stack_top(const Stack *stack)
{
    return stack->count > 0 ? stack->entries[stack->count - 1] : NULL;
}

static inline bool entry_runs(const ModeEntry *entry)
{
    return entry->state == ENTRY_NEW || entry->state == ENTRY_LIVE;
}

/* The running entry for that mode and key, or null. */
ModeEntry *stack_find(const Stack *stack, const Name *mode, const Name *key);

/* Starts a blend to an entry. One that is not in the stack yet needs room. */
void stack_raise(Stack *stack, ModeEntry *entry, const Blend *blend);

void stack_advance(Stack *stack, double dt, double real_dt);
void stack_finish(Stack *stack);

/* Takes out and returns an entry that has no more share, or null when there is none. */
ModeEntry *stack_take_spent(Stack *stack);

/* Makes room in a full stack by merging its two faintest entries, and returns the one that is left over. */
ModeEntry *stack_take_faintest(Stack *stack);

/* Stores what an entry's mode made, with its angles kept continuous so that the blend never flips sides. */
void stack_set_pose(Stack *stack, ModeEntry *entry, const Pose *pose);

/* The blend of all the entries. There must be one. */
Pose stack_blend(Stack *stack);
Steer stack_steer(const Stack *stack);

/* Blends a channel, with `fallback` for entries that set none. */
float stack_channel(const Stack *stack, const char *name, float fallback);

/* The share of the view that a mode has, under all its keys. */
float stack_share(const Stack *stack, const char *mode);
