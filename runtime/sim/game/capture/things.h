/* Changing a captured scene, and with it the runtime. */
#pragma once

#include "sim/game/capture/scene.h"
#include "sim/take/scene_rows.h"

/* The scene is empty, and is to play this log, which may be null. */
void things_begin(CapturedScene *scene, mcam_runtime *runtime, const struct CaptureLog *log);

/* Takes everything out of the runtime and frees it, but for the meshes, which things_end frees too. */
void things_clear(CapturedScene *scene);
void things_end(CapturedScene *scene);

/* Adds a copy of a thing, at the index of its id. False, with the cause in mcam_last_error, when the library refuses,
 * here and below. */
bool things_add(CapturedScene *scene, ThingKind kind, uint32_t index, const Thing *thing);
void things_remove(CapturedScene *scene, ThingKind kind, uint32_t index);

/* A thing that no snapshot shares, or null where there is none. The caller tells the runtime of what it changes. */
Thing *things_edit(CapturedScene *scene, ThingKind kind, uint32_t index);

bool things_shift(CapturedScene *scene, mcam_vec3 offset);

/* Puts the bodies in the runtime, or takes them out. */
void things_hold_bodies(CapturedScene *scene, bool holds);

/* Makes a marker that is no part of the scene, as it would be after the scene's shifts. */
bool things_create_shifted(const CapturedScene *scene, const mcam_marker_def *def);

/* Each acts on a part of a line. */
bool things_play(CapturedScene *scene, const json_t *change);
bool things_play_rows(CapturedScene *scene, const SceneRows *rows);

typedef struct SavedThings {
    Things things[THING_KINDS];
    double origin[3];
} SavedThings;

SavedThings things_save(const CapturedScene *scene);
void things_restore(CapturedScene *scene, const SavedThings *saved);
void saved_things_free(SavedThings *saved);

/* About how many bytes saving it takes. */
size_t things_size(const CapturedScene *scene);
