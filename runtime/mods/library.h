/* The mods of one runtime: their files, kept up to date, and their load order. It knows no Lua. */
#pragma once

#include "core/message.h"
#include "core/name.h"
#include "core/value.h"
#include "mooncam/inspect.h"
#include "mooncam/mods.h"

/* Those before FILE_LIB are the kinds of script, and equal mcam_script_kind's. */
typedef enum FileKind {
    FILE_MODE,
    FILE_RULE,
    FILE_LAYER,
    FILE_SHAKE,
    FILE_CHOOSER,
    FILE_MONTAGE,
    FILE_SETTINGS,
    FILE_SEQUENCE,
    FILE_LIB,
    FILE_TUNING,
    FILE_MANIFEST,
    FILE_SINGLE /* a mod that is one file, which is whichever kind of script it returns */
} FileKind;

/* A file in a mod's folder that stands in for its tuning.lua, in a library that reloads, until it is this old. So a
 * tool that is killed leaves nothing changed. */
#define SHARED_TUNING_NAME ".tuning.shared"
#define SHARED_TUNING_SECONDS 5.0

typedef struct ModFile {
    FileKind kind;
    Name name;        /* the file's name without folder or extension; "a.b" for scripts/lib/a/b.lua */
    const char *path; /* as messages name it */
    const char *text; /* without a byte order mark, and with a zero after it */
    size_t length;
    const char *fault; /* why there is no text, as a whole message, or null */
    uint64_t revision; /* changes with the text and at library_reload; no two files of a library ever share one */
} ModFile;

typedef struct ModAction {
    const char *name, *help, *key, *button; /* never null */
} ModAction;

typedef ARRAY(ModFile) ModFiles;
typedef ARRAY(ModAction) ModActions;

typedef struct Mod {
    uint64_t id; /* stays while the mod does, and is never used again */
    Name name;
    const char *version;
    const char *path;
    bool is_disk_folder; /* so that its tuning.lua can be written */
    bool enabled;
    bool loaded;
    const char *fault; /* why it is not loaded or, if it is, what is wrong with its manifest or layout; or null */
    uint64_t digest;
    ModFiles files; /* by kind, then by name */
    ModActions actions;
    ARRAY(const struct Mod *) dependencies; /* where `require` looks after the mod itself, in order; `base` is last */
} Mod;

/* Turns the text of a mod.lua into plain data that memory_free frees. */
typedef mcam_status DataReader(void *context, const char *path, const char *text, size_t length, mcam_value **data,
                               Error *error);

/* Called once for each new error in a mod as a whole: a bad manifest, a cycle, a missing dependency. */
typedef void FaultReporter(void *context, const char *message);

typedef struct Library Library;

/* Makes a library that holds `base`. Takes its files, base path, reload switch and limits from `def`. */
mcam_status library_create(const Allocator *allocator, const mcam_runtime_def *def, DataReader *read_data,
                           FaultReporter *report, void *context, Library **result, Error *error);
void library_destroy(Library *library);

/* These take effect at the next library_apply_changes. Adding a mod that is there already reads it again. */
mcam_status library_add(Library *library, const char *path, Error *error);
mcam_status library_add_folder(Library *library, const char *path, Error *error);
mcam_status library_enable(Library *library, const char *name, bool enabled, Error *error);
mcam_status library_reload(Library *library, const char *name, Error *error);
mcam_status library_ignore_shared_tuning(Library *library, Error *error);

/* False when its files are the host's own. */
bool library_is_on_disk(const Library *library);

/* Reload cannot be on for a host's files that have no versions. */
void library_turn_on_reload(Library *library);
bool library_reloads(const Library *library);

/* Looks for changes, if reload is on and it is time to. They take effect at the next library_apply_changes. */
void library_watch(Library *library, double now);

/* Whether library_apply_changes has anything to do. */
bool library_is_pending(const Library *library);

/* Applies all pending changes. Only this call changes or frees a Mod or a ModFile, so it invalidates all pointers to
 * them. When out of memory, it changes nothing and the changes stay pending. */
mcam_status library_apply_changes(Library *library, Error *error);

/* The loaded mods in load order, `base` first, then those left out. Null past the end. */
const Mod *library_mod(const Library *library, uint32_t index);

/* A file of `base` as it is compiled into the library, even when `base` is read from a folder. Null when there is none.
 * It lasts until the next call on the library. */
const ModFile *library_built_in(const Library *library, FileKind kind, const char *name);
