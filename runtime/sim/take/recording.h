/* Writing takes that are in memory. */
#pragma once

#include "sim/take/take.h"

/* Notes the runtime's mods and tuning in the header. */
void take_note_scripts(Take *take, mcam_runtime *runtime);

/* True, with what differs in `difference`, when the header notes other mods or tuning than the runtime has. */
bool take_scripts_differ(const Take *take, mcam_runtime *runtime, Fault *difference);

/* Writes the take whole, or not at all. */
bool take_save(const Take *take, const char *path, Fault *fault);

/* Keeps a file up with a take that is growing. The file is a valid take at every moment. */
typedef struct Recorder Recorder;

/* A take that is at `path` already is kept under another name. */
Recorder *recorder_open(const Take *take, const char *path, Fault *fault);

/* That name, or null. */
const char *recorder_earlier_take(const Recorder *recorder);

/* Call once a frame. It writes when the take has grown by half a second, and starts over if the take was cut. */
bool recorder_update(Recorder *recorder, Fault *fault);

/* Writes what is left and frees the recorder. Null is allowed. */
bool recorder_close(Recorder *recorder, Fault *fault);
