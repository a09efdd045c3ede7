/* A runtime's scripts: which of each name is active, and the Lua states that hold them. */
#pragma once

#include "sandbox/sandbox.h"
#include "script/load/names.h"
#include "script/load/tuning.h"

typedef ARRAY(Script *) ScriptList;
typedef ARRAY(struct ModState *) ModStateList;

typedef struct Scripts {
    const Allocator *allocator;
    SandboxLimits limits;
    Sources sources;
    ModStateList mod_states;
    ScriptList active[SCRIPT_KIND_COUNT]; /* in load order, then by name */
    uint64_t generation;                  /* counts rebuilds */
    uint64_t params_version;              /* changes whenever a param's value may have */
    Overrides set;                        /* by the host, for all cameras */
    Tuning tuning;
    NameChecks names;

    struct CameraScripts *cameras; /* the first of a list */
    struct Call *call;             /* that is running, or null */
    LineWatcher line_watcher;
    bool is_profiling;
    bool needs_rebuild; /* a rebuild ran out of memory, so nothing may run until one succeeds */
} Scripts;

void scripts_init(Scripts *scripts, const Allocator *allocator, const Log *log, SandboxLimits limits);

/* No camera may be left. */
void scripts_free(Scripts *scripts);

/* Brings everything up to date with a library that has just applied its changes. A script's failure is reported, not
 * returned. */
mcam_status scripts_sync(Scripts *scripts, const Library *library, Error *error);

/* Gives up a file's text, and rebuilds without it. No Script outlives this. False when out of memory. */
bool scripts_fail(Scripts *scripts, Source *culprit, const char *message);

/* The script active for NAME, or the one for MOD:NAME. Null when none works. */
Script *scripts_find(const Scripts *scripts, FileKind kind, const char *name);

/* The same, except that every mod's chooser of a name is active, so it gives the last of those with the param. */
Script *scripts_find_for_param(const Scripts *scripts, FileKind kind, const char *name, const char *param);

/* Finds what "SCRIPT.PARAM" names, and fills in the kind and names of `override`. `param` is null, with no error, when
 * the script has a file that does not work. */
mcam_status scripts_find_param(const Scripts *scripts, const char *name, Override *override, const Param **param,
                               Error *error);

/* A param's value before rules adjust it. `own` holds one camera's overrides; it and `from` may be null. */
const mcam_value *scripts_param_value(const Scripts *scripts, const Overrides *own, const Script *script,
                                      const Param *param, mcam_param_source *from);

/* The row of the rules' transitions that fits best, or null. */
const Blend *scripts_transition(const Scripts *scripts, const char *from, const char *to);

/* Bytes in a mod's Lua state. */
size_t scripts_memory(const Scripts *scripts, uint64_t mod_id);

/* Warn, once, of an action or a motion of the host's that no script will notice. */
void scripts_check_action(Scripts *scripts, const char *name);
void scripts_check_motion(Scripts *scripts, const char *name);
