/* The modes that share the view. The newest takes its share by a blend, and the others split the rest in the
 * proportions that they had when it was asked for, so no order of requests makes a jump. */
#pragma once

#include "camera/guard/guard.h"
#include "core/name.h"
#include "math/ease.h"

enum { STACK_CAPACITY = 16, MAX_CHANNELS = 8 };

/* The last two go round the subject. */
typedef enum BlendPath { BLEND_AUTO, BLEND_STRAIGHT, BLEND_CYLINDRICAL, BLEND_SPHERICAL } BlendPath;

typedef struct Blend {
    float time;  /* seconds; 0 cuts, and below 0 there is no blend here */
    bool real;   /* on the real clock */
    bool freeze; /* the outgoing views stand still */
    BlendPath path;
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

typedef struct PitchLimits {
    float min, max; /* degrees; `max` wins where they cross */
} PitchLimits;

static inline double pitch_within(PitchLimits limits, double pitch)
{
    const double raised = pitch < limits.min ? limits.min : pitch;
    return raised > limits.max ? limits.max : raised;
}

/* A pitch that new limits have left outside turns from the nearer of them. */
static inline void steer_turn(Steer *steer, PitchLimits limits, double yaw, double pitch)
{
    steer->yaw += yaw;
    steer->pitch = pitch_within(limits, pitch_within(limits, steer->pitch) + pitch);
}

typedef struct Channel {
    float value;
    Name name;
} Channel;

/* What a mode made in its last run. */
typedef struct ModeView {
    Pose pose;
    Steer steer;
    GuardLevel guard;
    bool is_mounted; /* its eye is on a marker or a path, and so stays in the world when up changes */
    float kept;      /* the fraction of its arm */
    vec3s chest;     /* of whoever it follows */
    vec3s arm_start;
    vec2s shoulder;  /* metres that it boomed to the right and up */
    bool is_aimable; /* turning the look swings this view about the subject at once */
    uint32_t channel_count;
    Channel channels[MAX_CHANNELS];
} ModeView;

/* False when the view has no room for one more. */
bool view_set_channel(ModeView *view, const Channel *channel);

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
    float weight;      /* of what the top entry leaves */
    uint32_t instance; /* of its mode, among the camera's scripts */
    Name mode, key;
    ModeView view;
} ModeEntry;

typedef struct Stack {
    uint32_t count;
    double progress;
    Pose pose;   /* the last blend, with its angles not wrapped */
    Steer steer; /* the look: the last blend of the entries' own, and all turning since */
    PitchLimits pitch_limits;
    Blend blend;
    ModeEntry entries[STACK_CAPACITY]; /* oldest first */
} Stack;

/* Null when it is empty. A pointer to an entry lasts until one is raised or taken. */
static inline ModeEntry *stack_top(const Stack *stack)
{
    return stack->count > 0 ? (ModeEntry *)&stack->entries[stack->count - 1] : NULL;
}

/* An entry's share when the top one has `top_share`. */
static inline float stack_share_at(const Stack *stack, uint32_t index, float top_share)
{
    return index + 1 == stack->count ? top_share : stack->entries[index].weight * (1 - top_share);
}

static inline bool entry_runs(const ModeEntry *entry)
{
    return entry->state == ENTRY_NEW || entry->state == ENTRY_LIVE;
}

/* The running entry for that mode and key, or null. */
ModeEntry *stack_find(Stack *stack, const Name *mode, const Name *key);

/* Puts an entry on top and starts a blend to it. One that is not in the stack yet is copied in, and needs room. */
void stack_raise(Stack *stack, const ModeEntry *entry, const Blend *blend);

void stack_advance(Stack *stack, double dt, double real_dt);
void stack_finish(Stack *stack);

/* Takes out an entry that has no more share. False when there is none. */
bool stack_take_spent(Stack *stack, ModeEntry *taken);

/* Makes room in a full stack by merging its two faintest entries, and gives the one that is left over. */
void stack_take_faintest(Stack *stack, ModeEntry *taken);

/* Stores what an entry's mode made, with its angles kept continuous so that the blend never flips sides. */
void stack_set_pose(Stack *stack, ModeEntry *entry, const Pose *pose);

/* Blends the looks of all the entries. There must be one. */
void stack_blend_looks(Stack *stack);

/* The strictest that any entry asks for. */
GuardLevel stack_guard(const Stack *stack);

/* Turns the look, and each entry's own. */
void stack_turn(Stack *stack, double yaw, double pitch);

/* The next turn holds this pitch to the limits. */
void stack_reset_steer(Stack *stack, double pitch);

/* Blends a channel, with `fallback` for entries that set none. */
float stack_channel(const Stack *stack, const char *name, float fallback);

/* The share of the view that a mode has, under all its keys. */
float stack_share(const Stack *stack, const char *mode);
