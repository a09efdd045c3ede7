/* What a fault in a running script costs. One with a better version to give way to does so. Any other loses that one
 * call, and if it keeps failing it is tried less and less often. */
#pragma once

#include "script/run/camera_scripts.h"

/* Moves on the clock by which faults are reported. It is one for all cameras, and keeps pace with the fastest. */
void faults_pass_time(CameraScripts *own);

/* Whether an instance has failed in too many frames in a row. */
bool faults_keeps_failing(const CameraScripts *own, const Instance *instance);

/* Whether the camera is leaving a script alone: for the rest of a frame in which it failed, or for longer if it keeps
 * on. `key` is as an instance has it. */
bool faults_is_resting(const CameraScripts *own, const Script *script, uint32_t key);

typedef enum FaultOutcome {
    FAULT_SKIPPED,  /* the script stays, and the part that failed is lost */
    FAULT_REPLACED, /* the scripts were rebuilt without it, so the call can be made again */
    FAULT_NO_MEMORY
} FaultOutcome;

/* Counts and reports a script's fault. `is_event` says that it was in an event's handler. */
FaultOutcome faults_add(CameraScripts *own, const Instance *instance, bool is_event, const char *message);

/* Notes that an instance has got through a call. */
void faults_forget(CameraScripts *own, const Instance *instance);
