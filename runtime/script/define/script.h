/* A script as C holds it: its definition, checked and merged with those that it extends. All of it lives in its mod's
 * Lua state.
 */
#pragma once

#include "camera/state.h"
#include "motion/montage.h"
#include "script/define/rows.h"
#include "script/define/sequence.h"
#include "script/load/sources.h"

enum { MAX_LINEAGE = 32, MAX_PARAMS = 256, MAX_WHEN_TERMS = 16 };

typedef struct Param {
    Name name;
    mcam_param_type type;
    const char *help, *over;
    double min, max;
    bool is_advanced;
    const mcam_value *choices;
    const mcam_value *default_value;
    const mcam_value *former_default; /* tuning that was made from this still holds; may be null */
    uint32_t owner;                   /* the place in the lineage of the script that gives the default */
} Param;

typedef enum WhenKind { WHEN_FACT, WHEN_ACTION, WHEN_MOTION, WHEN_MODE, WHEN_VOLUME, WHEN_STATE } WhenKind;

typedef struct WhenTerm {
    WhenKind kind;
    uint32_t hash;
    const char *name;
} WhenTerm;

/* A script's `when`: its `update` runs only while a term holds, or always if there is none. */
typedef struct When {
    uint32_t count;
    bool reads_state;
    uint64_t bits; /* no term holds unless when_bits_of gives one of these */
    WhenTerm *terms;
} When;

typedef struct Transition {
    const char *from, *to; /* null for any mode */
    Blend blend;
} Transition;

typedef enum Hook { HOOK_UPDATE, HOOK_ENTER, HOOK_LEAVE, HOOK_SAMPLE, HOOK_COUNT } Hook;

typedef struct Script {
    FileKind kind;
    struct ModState *mod_state;
    When when;
    int hooks[HOOK_COUNT]; /* references to its functions, or 0 */
    bool adds_code;        /* its own file has a function, and not data alone */
    bool has_run;
    bool on_real_clock;
    GuardLevel guard;
    const mcam_value *args; /* of a mode: what each of its args names, or null if it does not say */
    const mcam_value *on;   /* a list of the event types that it handles, or null */
    int handlers;           /* a reference to their functions by type, or 0 */
    int state;              /* a reference to the table that self.state starts as */

    uint32_t param_count;
    Param *params; /* by name */
    uint32_t lineage_count;
    Source *lineage[MAX_LINEAGE]; /* its own file, then its parent's, and so on */
    uint64_t digest;              /* of their texts */
    const char *help;
    struct Script *next; /* in its mod's Lua state */

    union {
        Blend blend;        /* of a mode */
        ShakeTiming timing; /* of a shake */
        Rows rows;          /* of a chooser */
        Montage montage;
        Sequence sequence;
        struct {
            uint32_t count;
            Transition *items; /* later ones win ties */
        } transitions;         /* of a rule */
        struct {
            uint32_t count;
            Feeler *items;
        } feelers; /* of the settings `feel` */
    } as;
} Script;

static inline Source *script_source(const Script *script)
{
    return script->lineage[0];
}

/* Null when it has none of that name. */
Param *script_param(const Script *script, const char *name);

/* " (did you mean 'fov'?)" or "". */
const char *script_param_hint(const Script *script, const char *name, Suggestion *suggestion);

/* Writes why a param cannot have this value, such as "must be a number (got a string)". False when it can. */
bool param_refuses(const Param *param, const mcam_value *value, char problem[MESSAGE_CAPACITY]);

/* Beside the bits of names: one that every frame has, one for frames with events, and one for levels with markers. */
#define WHEN_ALWAYS_BIT (UINT64_C(1) << 63U)
#define WHEN_EVENT_BIT (UINT64_C(1) << 62U)
#define WHEN_VOLUME_BIT (UINT64_C(1) << 61U)

/* The bits that may give a script something to do, given whether its self.state does. */
static inline uint64_t when_wake_bits(const When *when, bool state_holds)
{
    return when->bits | WHEN_EVENT_BIT | (when->count == 0 || state_holds ? WHEN_ALWAYS_BIT : 0);
}

/* A bit for each name that holds now, which rules out most scripts at once. Names may share a bit. */
uint64_t when_bits_of(const CameraState *camera);

/* Whether `update` is to run in this frame, leaving aside the terms that read self.state. */
bool when_holds(const When *when, const CameraState *camera);
