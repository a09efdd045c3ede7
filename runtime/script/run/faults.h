/* What a fault in a running script costs. One with a better version to give way to does so. Any other loses that one
 * call, and if it keeps failing it is tried less and less often. */
#pragma once

#include "script/run/camera_scripts.h"

/* Whether a script has failed in too many frames in a row. */
bool faults_keeps_failing(const CameraScripts *own, const Script *script);

/* Whether the camera is leaving a script alone: for the rest of a frame in which it failed, or for longer if it keeps
 * on. */
bool faults_is_resting(const CameraScripts *own, const Script *script);

typedef enum FaultOutcome {
    FAULT_SKIPPED,  /* the script stays, and the part that failed is lost */
    FAULT_REPLACED, /* the scripts were rebuilt without it, so the call can be made again */
    FAULT_NO_MEMORY
} FaultOutcome;

/* Counts and reports a script's fault. `is_event` says that it was in an event's handler. */
FaultOutcome faults_add(CameraScripts *own, Script *script, bool is_event, const char *message);

/* Notes that a script has got through a call. */
void faults_forget(CameraScripts *own, const Script *script);
