/* What scripts ask for in one frame. They only write here, and the frame carries it out afterwards. */
#pragma once

#include "camera/blend/stack.h"
#include "camera/playing.h"
#include "camera/shakes.h"
#include "core/value_box.h"

/* Of each kind, from one script in one frame. */
enum { MAX_COMMANDS = 256 };

typedef struct Request {
    double priority;
    const mcam_value *args; /* may be null */
    Name mode, key;
    const char *by; /* lasts until scripts next change */
    Blend blend_in, blend_out;
    uint32_t rule; /* its instance */
    bool is_held;  /* from the frame before, so its mode keeps the args that it has */
    bool is_shot;  /* of the sequence that is playing */
} Request;

typedef struct Adjustment {
    int kind; /* of script */
    Name script, param;
    float factor;
    vec3s sum;     /* a number is added to all three */
    uint32_t rule; /* its instance */
} Adjustment;

typedef ARRAY(Request) RequestList;
typedef ARRAY(Adjustment) AdjustmentList;

typedef enum ShakeAction { SHAKE_START, SHAKE_SUSTAIN, SHAKE_STOP, SHAKE_STOP_AT_ONCE } ShakeAction;

typedef struct ShakeCommand {
    ShakeAction action;
    uint32_t serial;
    ShakeOptions options;
    Name name;
} ShakeCommand;

/* Scripts only add to these lists, so the counts from before a call are enough to discard what it asked for. */
typedef struct Commands {
    RequestList requests;
    AdjustmentList adjustments;
    ARRAY(ShakeCommand) shakes;       /* the host's wait here too */
    ARRAY(SequenceCommand) sequences; /* and here */
    ValueQueue events;                /* for the host */
    uint32_t last_shake;              /* the handle given out last */
} Commands;

typedef struct CommandCounts {
    uint32_t requests, adjustments, shakes, sequences, events, last_shake;
} CommandCounts;

static inline CommandCounts commands_count(const Commands *commands)
{
    return (CommandCounts){commands->requests.count,  commands->adjustments.count, commands->shakes.count,
                           commands->sequences.count, commands->events.count,      commands->last_shake};
}

static inline void commands_truncate(Commands *commands, CommandCounts counts)
{
    commands->requests.count = counts.requests;
    commands->adjustments.count = counts.adjustments;
    commands->shakes.count = counts.shakes;
    commands->sequences.count = counts.sequences;
    commands->events.count = counts.events;
    commands->last_shake = counts.last_shake;
}
