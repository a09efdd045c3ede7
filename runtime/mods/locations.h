/* The library's private state, which library.c and watch.c share: the locations that mods are read from. */
#pragma once

#include "mods/load_order.h"

/* The watching of one mod's or one mods folder's paths. */
typedef struct WatchState {
    PathVersions versions;
    bool is_registered; /* with the system's file watcher */
    bool is_due;        /* to be checked on the next tick, outside the polling budget */
    double checked_at;
} WatchState;

/* A path that holds one mod. It is kept while the mod is missing, in case the mod comes back. */
typedef struct ModLocation {
    uint64_t id;
    char *path;
    uint64_t identity; /* a digest of the path with its links followed */
    uint64_t rank;     /* the order in which it or its mods folder was added; `base` has 0 */
    bool is_listed;    /* the host added it, or its mods folder still holds it */
    bool is_enabled;
    bool is_forced;       /* every file gets a new revision at the next library_apply_changes */
    ModContent *current;  /* what the load order uses; null before the first library_apply_changes */
    ModContent *pending;  /* what replaces that at the next library_apply_changes, or null */
    ModContent *unstable; /* a change that has yet to stay the same for long enough, or null */
    double unchanged_since;
    WatchState watch;
} ModLocation;

/* A folder in which each entry is a mod. */
typedef struct ModsFolder {
    char *path;
    uint64_t rank;
    bool has_reported_limit;
    WatchState watch;
} ModsFolder;

struct Library {
    Allocator allocator;
    ModReader reader;
    FaultReporter *report;
    uint32_t max_mods;
    ARRAY(ModLocation *) locations; /* by rank, then by path */
    ARRAY(ModsFolder) folders;
    LoadOrder load_order;
    ModContent *built_in; /* when `base` is read from a folder; otherwise null */
    uint64_t counter;     /* gives out ids, ranks and revisions */
    bool is_pending;

    bool reloads;
    bool ignores_shared_tuning;
    bool has_tried_watcher;
    int watcher;
    double watched_at;
    double poll_budget;    /* seconds of a processor that polling may still spend */
    uint32_t next_to_poll; /* the index of the location to poll next */
    uint64_t last_saved;   /* the id of the location that changed last */
};

static inline const ModContent *location_newest(const ModLocation *location)
{
    return location->pending ? location->pending : location->current;
}

/* Reads the mod at a location and records its files' versions. Null when out of memory. */
ModContent *location_read(Library *library, ModLocation *location);

/* Takes ownership of the content and makes it pending. False when out of memory. */
bool location_accept(Library *library, ModLocation *location, ModContent *content);

/* Lists a mods folder, records its version, and adds an unread location for each new entry. False when out of
 * memory. */
bool mods_folder_list(Library *library, ModsFolder *folder);
