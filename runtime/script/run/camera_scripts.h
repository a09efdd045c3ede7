/* The scripts that work one camera, and all that they remember. */
#pragma once

#include "camera/slots.h"
#include "script/load/scripts.h"

/* One camera's use of one script. It outlasts reloads. */
typedef struct Instance {
    Script *script;     /* null while none of its name works */
    uint64_t wake_bits; /* of a rule or a layer: it is idle unless when_bits_of gives one of these */
    bool is_used;
    bool had_effect; /* on the view, when it last ran */
    bool is_adjusted;
    bool is_shot;            /* it is the mode of one */
    bool has_args;           /* Lua has them as they are now */
    int self;                /* a reference in the script's Lua state, or 0 before the first call */
    int values;              /* and one to the table behind self.params */
    uint64_t params_version; /* that Lua has */
    uint64_t random;
    Adjusted *adjusted; /* for each param, as Lua has it; lives with `values` */
    Slots slots;
    ValueBox args; /* of a mode */
    Offset offset; /* of a layer or a shake, when it last ran */
    uint64_t seed;
    uint32_t key; /* the hash of a mode's */
    FileKind kind;
    Name name;
    ShotPlace shot; /* of a mode */
} Instance;

/* Instances are known by their index, which is the same in a copy. */
typedef ARRAY(uint32_t) InstanceList;

/* A script that has failed in each of its last calls by one camera. */
typedef struct ScriptFaults {
    uint64_t script;      /* its digest, which a save changes */
    uint32_t key;         /* the instance's, since a mode may fail on one request's args alone */
    uint32_t count;       /* of frames */
    bool is_tried_anyway; /* during its rest */
    uint64_t frame;       /* of the last */
    uint64_t lost_frame;  /* the last in which more than an event was lost */
    double time;          /* of the last, on the real clock */
    double rest;          /* seconds from then in which it is not called */
} ScriptFaults;

typedef enum RunPurpose {
    RUN_FRAME,
    RUN_TRIAL,   /* a rehearsal of new scripts: a failure counts, but a success does not prove them */
    RUN_OUTGOING /* a rehearsal of scripts that are about to be replaced: a failure is not reported */
} RunPurpose;

typedef struct CameraScripts {
    Scripts *scripts;
    CameraState *camera;
    FrameScratch *scratch;
    struct CameraScripts *next, **link; /* in the runtime's list, through which a reload reaches every instance */
    struct Why *why;                    /* null without MCAM_DEBUG_WHY */
    RunPurpose purpose;
    double clock; /* the sources', when it last moved that on */

    /* From here on is what a copy carries. */
    ARRAY(Instance) instances;
    InstanceList rules, layers; /* in the order in which they run */
    uint64_t generation;        /* of the scripts, when those lists were made */
    uint64_t params_version;    /* when the camera's settings were read */
    bool settings_are_adjusted;
    bool has_changed; /* a script that shaped the last view has been replaced or has failed since */
    ARRAY(ScriptFaults) faults;
    Overrides set;
} CameraScripts;

/* `own` must be zeroed, and must not move. */
void camera_scripts_init(CameraScripts *own, Scripts *scripts, CameraState *camera, FrameScratch *scratch);
void camera_scripts_free(CameraScripts *own);

/* Releases every instance, but keeps the memory for the next copy. */
void camera_scripts_clear(CameraScripts *own);

/* `to` must be clear, and is left partly copied on failure: MCAM_ERROR_MEMORY, or MCAM_ERROR_LIMIT when a self.state
 * does not fit in its mod's memory or budget. */
mcam_status camera_scripts_copy(CameraScripts *to, const CameraScripts *from, Error *error);
void camera_scripts_swap(CameraScripts *a, CameraScripts *b);

/* Moves every instance to the script that now has its name. The old Lua states must still be open. False when out of
 * memory, in which case some self.state starts again from its defaults. */
bool camera_scripts_migrate(CameraScripts *own);

/* Brings the lists of rules and layers up to date with the scripts. False when out of memory. */
bool camera_scripts_sync(CameraScripts *own);

/* Brings the camera's settings up to date with params and with this frame's adjustments. */
void camera_scripts_read_settings(CameraScripts *own);

/* Moves the places that stages and smoothing calls remember. */
void camera_scripts_shift(CameraScripts *own, vec3s offset);

/* Has the stages and smoothing calls of one kind of script start settled. */
void camera_scripts_settle(CameraScripts *own, FileKind kind);

/* Asks the processor for the memory that a frame will read. */
void camera_scripts_prefetch(const CameraScripts *own);

/* A new instance, whose random stream depends on `variant`. False when out of memory. */
bool instance_take(CameraScripts *own, FileKind kind, const Name *name, uint64_t variant, uint32_t *index);
void instance_release(Instance *instance);

/* Lasts until the next instance_take. */
static inline Instance *instance_at(const CameraScripts *own, uint32_t index)
{
    return &own->instances.items[index];
}

static inline uint32_t instance_index(const CameraScripts *own, const Instance *instance)
{
    return (uint32_t)(instance - own->instances.items);
}

/* Gives a mode what it reads as self.args. Null is an empty table. False when out of memory. */
bool instance_set_args(Instance *instance, const Allocator *allocator, const mcam_value *args);
