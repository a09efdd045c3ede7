/* The scripts that work one camera, and running them. A script that fails is reported and tried again in its last good
 * version, within the same call. */
#pragma once

#include "script/load/scripts.h"

typedef ARRAY(Instance *) InstanceList;

/* A zeroed one is empty, once it is given its scripts and camera. */
typedef struct CameraScripts {
    Scripts *scripts;
    CameraState *camera;
    InstanceList rules, layers; /* in the order in which they run */
    uint64_t generation;        /* of the scripts, when the lists were made */
    uint64_t params_version;    /* of the params, when the camera's settings were read */
    bool settings_are_adjusted;
    bool is_jolted;    /* a script that shaped the last view has changed since */
    bool is_forgiving; /* a failure is no one's fault, as when rehearsing scripts that are about to be replaced */
    Overrides set;
} CameraScripts;

void crew_free(CameraScripts *crew);

/* Asks for the memory that a frame will read. */
void crew_fetch_early(const CameraScripts *crew);

/* Brings the rules and layers up to date with the scripts. False when memory is refused. */
bool crew_muster(CameraScripts *crew);

/* Brings the camera's settings up to date with params and with this frame's adjustments. */
void crew_read_settings(CameraScripts *crew);

/* A script's own state and memory, for one camera. It outlasts reloads. Null when memory is refused. */
Instance *instance_take(CameraScripts *crew, FileKind kind, const Name *name, uint64_t variant);

/* Null is allowed. */
void instance_release(Instance *instance);

/* Null while no script of its name works. */
const Script *instance_script(const Instance *instance);
Slots *instance_slots(Instance *instance);

/* Has a mode read its entry's arguments again. */
void instance_renew_args(Instance *instance);

void crew_run_rules(CameraScripts *crew);
void crew_add_layers(CameraScripts *crew, Pose *pose);

/* These give false when no version of the script works. */
bool crew_run_mode(ModeEntry *entry, Rig *rig);
bool crew_run_shake(Instance *instance, double age, Offset *offset);

/* Tells a mode that it has no more share. */
void crew_dismiss_mode(ModeEntry *entry);
