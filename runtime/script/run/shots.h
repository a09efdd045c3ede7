/* What a sequence's shots give to the modes that make them. */
#pragma once

#include "script/run/camera_scripts.h"

/* Null when no sequence of that name works. */
const Script *find_sequence(const Scripts *scripts, const Name *name);

static inline double clock_of(const CameraState *camera, const Script *script)
{
    return script->on_real_clock ? camera->real_time : camera->time;
}

/* The shot that a mode is making, or null. `time` gets the seconds since that began, or else since the mode entered. */
const Shot *instance_shot(const CameraScripts *own, const Instance *instance, double *time);

/* Null when the shot has no keys for that param. */
const ShotCurve *shot_param_curve(const Shot *shot, const char *param);

/* Sets a shot's channels over its mode's own, and its keyed `fov` over a marker's or a path's. Gives a channel for
 * which the mode has left no room, or null. */
const ShotCurve *shot_finish_view(const Shot *shot, double time, Rig *rig, ModeView *view);

/* shot_names.c */

/* Reports each mode, key, arg, marker or actor that a sequence names and that is not there. */
void sequence_check_names(const CameraScripts *own, const Script *script);
