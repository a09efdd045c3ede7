/* Tuned values: those in each mod's tuning.lua, and those that wait to be saved there. */
#pragma once

#include "script/load/overrides.h"

struct Scripts;

/* What was last written to a mod's file. */
typedef struct TuningSave {
    uint64_t mod_id;
    uint64_t digest;
    bool is_shared; /* the mod has a shared file that this runtime wrote */
} TuningSave;

/* A zeroed one is empty. */
typedef struct Tuning {
    Overrides filed;
    Overrides live;         /* tuned since the files were read, saved or not */
    uint64_t digest;        /* of the files */
    ARRAY(uint32_t) warned; /* hashes of the warnings that have been given */
    ARRAY(TuningSave) saves;
} Tuning;

void tuning_free(Tuning *tuning, const Allocator *allocator);

/* Reads every mod's file. One that fails gives way to its last good text. */
mcam_status tuning_read(struct Scripts *scripts, Error *error);

/* Sets aside, with a warning, the values that no longer suit their params. */
void tuning_review(struct Scripts *scripts);

/* A mod's file, or null when it has none. */
const Source *tuning_file(const struct Scripts *scripts, uint64_t mod_id);

/* Fails rather than overwrite a file that is broken, or that has changed since it was read. */
mcam_status tuning_save(struct Scripts *scripts, const Mod *mod, Error *error);

/* Writes what a save would to the mod's shared file, or removes that when nothing is unsaved. */
mcam_status tuning_share(struct Scripts *scripts, const Mod *mod, Error *error);

/* Forgets what has not been saved. */
void tuning_revert(struct Scripts *scripts);
