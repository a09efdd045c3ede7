/* Where mods are read from: the disk, or the host's own files. */
#pragma once

#include "core/memory.h"
#include "core/message.h"
#include "core/platform/disk.h"

typedef struct Storage {
    const Allocator *allocator;
    mcam_files host; /* with no `read` for the disk */
} Storage;

static inline bool storage_is_disk(const Storage *storage)
{
    return !storage->host.read;
}

typedef struct FolderEntry {
    char *name;
    bool is_folder;
} FolderEntry;

typedef ARRAY(FolderEntry) FolderEntries;
typedef ARRAY(char) FileBytes;

typedef struct PathVersion {
    char *path;
    bool is_folder;
    uint64_t version;
} PathVersion;

/* The versions that some paths had when they were read, for noticing changes. A zeroed one is empty. */
typedef struct PathVersions {
    ARRAY(PathVersion) paths;
    double age;         /* seconds since the newest of them changed; 0 when unknown */
    double expires_at;  /* on the clock: when to read again though nothing has changed; 0 for never */
    bool is_unreliable; /* a change may not show in the versions, as within one timestamp tick, so read again */
} PathVersions;

/* Both fail with MCAM_ERROR_FILE and "PATH: cannot be read: CAUSE", or with MCAM_ERROR_MEMORY. Free the result even
 * then. Entries are sorted by name, without junk. A file longer than `limit` gives `limit` + 1 bytes. One that another
 * program holds makes `versions` unreliable, since its release changes no version. */
mcam_status storage_list(const Storage *storage, const char *path, FolderEntries *entries, Error *error);
mcam_status storage_read(const Storage *storage, const char *path, size_t limit, FileBytes *bytes,
                         PathVersions *versions, Error *error);
void folder_entries_free(const Allocator *allocator, FolderEntries *entries);

bool storage_is_folder(const Storage *storage, const char *path);

/* False for a host's own files. */
bool storage_is_link(const Storage *storage, const char *path);

/* Whether `path`, in a folder that is inside `root`, is a link that leads out of it. */
bool storage_link_escapes(const Storage *storage, const char *root, const char *path);

/* Call before reading the path. False when out of memory. */
bool path_versions_add(PathVersions *versions, const Storage *storage, const char *path, bool is_folder);
bool path_versions_changed(const PathVersions *versions, const Storage *storage);
void path_versions_free(PathVersions *versions, const Allocator *allocator);

/* A host's path as it is kept: with '/' between its parts and none at its end. Null when out of memory. */
char *storage_copy_path(const Storage *storage, const char *path);

/* Null when out of memory. */
char *path_join(const Allocator *allocator, const char *folder, const char *name);
