/* A stage is one step of a mode, such as cam:lag. Each is a file with one descriptor, from which its Lua method, its
 * messages, its settings and its memory are all made. docs/architecture.md shows how to add one. */
#pragma once

#include "camera/rig.h"
#include "camera/slots.h"
#include "core/option.h"

/* What a script may pass, and the C type that it becomes. */
typedef enum StageArgumentType {
    ARGUMENT_NUMBER,   /* float */
    ARGUMENT_ANGLE,    /* float, wrapped */
    ARGUMENT_BY_PITCH, /* float, from a number or a curve over pitch */
    ARGUMENT_AXES,     /* vec3s, from a vector or one number for all three */
    ARGUMENT_OFFSET,   /* vec3s, from right, up and back as numbers, a vector, or curves over pitch; must be the last */
    ARGUMENT_POINT,    /* vec3s, from a vector, the subject, an actor or a marker */
    ARGUMENT_TARGET,   /* StageTarget, from the same */
    ARGUMENT_POINTS,   /* StagePoints, from one point or a list */
    ARGUMENT_PATH,     /* const Marker * */
    ARGUMENT_VOLUMES   /* VolumeSet, from a volume or a tag */
} StageArgumentType;

/* A point, and the actor or marker that gave it. */
typedef struct StageTarget {
    vec3s point;
    Id actor;             /* none unless it was an actor */
    Anchor anchor;        /* of that actor */
    const Marker *marker; /* or null */
} StageTarget;

typedef struct StagePoints {
    const vec3s *items;
    uint32_t count; /* at least 1 */
} StagePoints;

typedef struct StageArgument {
    const char *what; /* as messages name it */
    size_t offset;    /* in the stage's input */
    StageArgumentType type;
    bool is_optional; /* nil leaves the default */
} StageArgument;

enum { MAX_STAGE_ARGUMENTS = 3 };

typedef struct Stage {
    const char *name;
    const char *options_name;
    StageArgument arguments[MAX_STAGE_ARGUMENTS + 1]; /* the rest are zero */
    const Option *options;                            /* the keys of a table after the arguments, or null */

    /* The input starts as the params of the settings script of this name, or else as `defaults`. */
    bool has_settings;
    const void *defaults; /* in a StageInput's room, or null for zero */

    bool remembers;        /* it has a slot, and so takes the option `name` */
    uint32_t moved_places; /* the vec3s at the start of its memory that move with a teleport or an origin shift */
    bool sweeps;           /* so it costs more of a script's budget */

    /* May be null. Gives a stage that has to run first, with its own settings and this one's slot name, or null. */
    const struct Stage *(*needs)(const Rig *rig);
    void (*run)(Rig *rig, Memory memory, const void *input);
    float (*result)(const void *memory); /* what the script gets back; may be null */
} Stage;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and members. */
#define STAGE_NAME(text) .name = #text, .options_name = "cam:" #text "'s options"
#define STAGE_DEFAULTS(Type, ...) \
    .defaults = &(const union {   \
        Type input;               \
        StageInput room;          \
    })                            \
    {                             \
        {                         \
            __VA_ARGS__           \
        }                         \
    }
#define STAGE_ARGUMENT(stage, Type, field, kind) \
    .what = "cam:" #stage "'s " #field, .offset = offsetof(Type, field), .type = kind
#define CHECK_FITS(Type, Room) _Static_assert(sizeof(Type) <= sizeof(Room), #Type " must fit in a " #Room)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Ends in null. */
extern const Stage *const stages[MAX_STAGES + 1];
