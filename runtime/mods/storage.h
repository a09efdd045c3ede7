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

typedef ARRAY(FolderEntry) Entries;
typedef ARRAY(char) Bytes;

/* Both fail with MCAM_ERROR_FILE and "PATH: cannot be read: CAUSE", or for want of memory. Free the result even then.
 * Entries come by name, without litter. Reading gives one byte more than `limit` of a file that is longer. */
mcam_status storage_list(const Storage *storage, const char *path, Entries *entries, Error *error);
mcam_status storage_read(const Storage *storage, const char *path, size_t limit, Bytes *bytes, Error *error);
void entries_free(const Allocator *allocator, Entries *entries);

bool storage_is_folder(const Storage *storage, const char *path);

/* Whether `path`, in a folder that is inside `root`, is a link that leads out of it. */
bool storage_leads_out(const Storage *storage, const char *root, const char *path);

typedef struct Stamp {
    char *path;
    bool is_folder;
    uint64_t version;
} Stamp;

/* How some paths stood when they were read. A zeroed one is empty. */
typedef struct Stamps {
    ARRAY(Stamp) paths;
    double age;    /* seconds for which all had been as they were; 0 when that is not known */
    bool is_fresh; /* one was so young that a change may not show */
} Stamps;

/* Call before reading the path. False when memory is refused. */
bool stamps_add(Stamps *stamps, const Storage *storage, const char *path, bool is_folder);
bool stamps_changed(const Stamps *stamps, const Storage *storage);
void stamps_free(Stamps *stamps, const Allocator *allocator);

/* A copy of a path without slashes at its end, and two parts joined by one. Null when memory is refused. */
char *path_copy(const Allocator *allocator, const char *path);
char *path_join(const Allocator *allocator, const char *folder, const char *name);
