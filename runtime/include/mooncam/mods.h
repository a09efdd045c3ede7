/* Mods: where scripts come from. Changes made here take effect at the next call that needs scripts, so that a host
 * can add many mods for the price of one load. */
#ifndef MOONCAM_MODS_H
#define MOONCAM_MODS_H

#include "mooncam/base.h"

/* Adds a folder, a .zip or a single .lua file, after those added before. Fails when there is nothing readable at
 * `path`. A fault inside the mod is logged and shown in its mcam_mod_info, and the other mods still load. */
MCAM_API mcam_status mcam_add_mod(mcam_runtime *runtime, const char *path);

/* Adds every mod in a folder, by name, and those put there later. The folder need not exist yet. */
MCAM_API mcam_status mcam_add_mods_folder(mcam_runtime *runtime, const char *path);

/* Turns a mod off, or on again. `base` cannot be turned off. */
MCAM_API mcam_status mcam_enable_mod(mcam_runtime *runtime, const char *name, bool enabled);

/* Reads a mod's files again and rebuilds its scripts as a save would, even if nothing changed or `reload` is off. */
MCAM_API mcam_status mcam_reload_mod(mcam_runtime *runtime, const char *name);

typedef struct mcam_mod_info {
    uint32_t size;
    const char *name;
    const char *version;
    const char *path; /* where it was loaded from; empty for the built-in `base` */
    bool enabled;
    bool loaded;       /* enabled, and nothing in its manifest keeps it out */
    const char *error; /* why it is kept out, or its scripts' last error; null when all is well */
    uint64_t digest;   /* of its files' names and text; 0 when it has none */
    size_t memory;     /* bytes in its Lua state */
    double seconds;    /* spent in its scripts while profiling was on (inspect.h) */
} mcam_mod_info;

/* The mods in load order, then those left out, from index 0 until null. Lasts as inspect.h says. */
MCAM_API const mcam_mod_info *mcam_get_mod(mcam_runtime *runtime, uint32_t index);

/* An input that a mod declares. The host binds it and reports it with mcam_set_action. */
typedef struct mcam_action_info {
    uint32_t size;
    const char *name;
    const char *mod;
    const char *help;
    const char *key;    /* a suggested key, such as "Q" or "Tab"; may be empty */
    const char *button; /* a suggested gamepad button, such as "rightstick"; may be empty */
} mcam_action_info;

/* The loaded mods' actions, from index 0 until null. Lasts as inspect.h says. Read them again after a `reloaded`
 * event. */
MCAM_API const mcam_action_info *mcam_get_action(mcam_runtime *runtime, uint32_t index);

/* Given to a host's `list` and `read`, to call with what they find. The library copies it. */
typedef void mcam_entry_fn(void *context, const char *name, bool is_folder);
typedef void mcam_bytes_fn(void *context, const void *bytes, size_t length);

/* A host's own files, in place of the disk. Paths are UTF-8, joined with '/'. */
typedef struct mcam_files {
    uint32_t size;
    void *user;
    /* Calls `found` for each entry of a folder. False when `path` is no folder. */
    bool (*list)(void *user, const char *path, mcam_entry_fn *found, void *context);
    /* Calls `found` with a file's bytes, in one piece or several. False when it cannot be read. */
    bool (*read)(void *user, const char *path, mcam_bytes_fn *found, void *context);
    /* Any number that changes when the file does. May be null, when files never change. */
    uint64_t (*version)(void *user, const char *path);
} mcam_files;
MCAM_GROWABLE(files)

#endif
