/* What scripts ask for in one frame. They only write here, and the frame's own code carries it out, so a script that
 * fails halfway leaves nothing behind. */
#pragma once

#include "camera/blend/stack.h"
#include "camera/shakes.h"

enum { MAX_COMMANDS = 256, MAX_IGNORED_ACTORS = 32 };

typedef struct Request {
    double priority;
    const mcam_value *args; /* may be null */
    Name mode, key;
    const char *by; /* lasts until scripts next change */
    Blend blend_in, blend_out;
} Request;

typedef struct Adjustment {
    int kind; /* of script */
    Name script, param;
    float factor;
    vec3s sum; /* a number is added to all three */
} Adjustment;

typedef enum ShakeAction { SHAKE_START, SHAKE_SUSTAIN, SHAKE_STOP, SHAKE_STOP_AT_ONCE } ShakeAction;

typedef struct ShakeCommand {
    ShakeAction action;
    uint32_t serial;
    ShakeOptions options;
    Name name;
} ShakeCommand;

/* The orders that need no list. */
typedef struct Wishes {
    bool cut;
    bool holds_move_yaw;
    float move_yaw;
    float time_scale;
    Steer steer; /* the look, as the running script has left it */
    uint32_t ignored_count;
    uint32_t last_shake; /* the handle given out last */
} Wishes;

typedef struct Commands {
    Wishes wishes;
    ARRAY(Request) requests;
    ARRAY(Adjustment) adjustments;
    ARRAY(ShakeCommand) shakes;
    ValueQueue args;
    ValueQueue events;
    mcam_actor_id ignored[2 * MAX_IGNORED_ACTORS + 2]; /* the subject, its safe actor, the host's, then scripts' */
} Commands;

/* False when the list is full. */
static inline bool orders_ignore(Commands *commands, Id actor)
{
    uint32_t *count = &commands->wishes.ignored_count;
    for (uint32_t i = 0; i < *count; i++) {
        if (ID_EQUAL(commands->ignored[i], actor)) {
            return true;
        }
    }
    const bool has_room = *count < COUNT_OF(commands->ignored);
    if (has_room && !ID_IS_NONE(actor)) {
        commands->ignored[(*count)++] = ID_AS(mcam_actor_id, actor);
    }
    return has_room;
}

/* How far the orders had come, to go back to. */
typedef struct OrdersMark {
    Wishes wishes;
    uint32_t requests, adjustments, shakes, events;
} OrdersMark;

static inline OrdersMark orders_mark(const Commands *commands)
{
    return (OrdersMark){commands->wishes, commands->requests.count, commands->adjustments.count, commands->shakes.count,
                        commands->events.count};
}

static inline void orders_roll_back(Commands *commands, const OrdersMark *mark)
{
    commands->wishes = mark->wishes;
    commands->requests.count = mark->requests;
    commands->adjustments.count = mark->adjustments;
    commands->shakes.count = mark->shakes;
    commands->events.count = mark->events;
}
