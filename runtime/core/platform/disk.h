/* Reading, writing and watching the disk. A call that gives a string gives null on success, or else the cause of
 * failure, with errno set. That is EBUSY for a file that another program holds for now. */
#pragma once

#include <stdio.h>

#include "core/platform/path.h"
#include "mooncam/mods.h"

enum { DISK_PATH_CAPACITY = 4096 };

/* The path of standard input, on every system. */
#define DISK_STDIN "/dev/stdin"

/* Seconds. Timestamps move with the kernel's tick or, on FAT and some shares, in steps of up to two seconds. */
#define DISK_FINE_TIME_STEP 0.02
#define DISK_COARSE_TIME_STEP 2.1

typedef enum DiskKind { DISK_NOTHING, DISK_FILE, DISK_FOLDER, DISK_DEVICE } DiskKind;

/* What stands at a path, with links followed. */
typedef struct DiskEntry {
    DiskKind kind;
    uint64_t size;    /* bytes */
    uint64_t version; /* changes when it does; 0 for nothing */
    double age;       /* seconds since it changed */
    bool is_fresh;    /* changed so recently that another change could get the same timestamp */
} DiskEntry;

/* When it finds nothing, errno says why. */
DiskEntry disk_look(const char *path);

/* Reading never waits on a pipe, and stops once past `limit` bytes. */
const char *disk_list(const char *path, mcam_entry_fn *found, void *context);
const char *disk_read(const char *path, size_t limit, mcam_bytes_fn *found, void *context);

/* The path that an environment variable holds. False when it is not set, is empty or is too long. */
bool disk_path_from_variable(const char *name, char result[DISK_PATH_CAPACITY]);

/* The absolute path with no links in it. False when there is nothing there. */
bool disk_resolve(const char *path, char result[DISK_PATH_CAPACITY]);
bool disk_is_link(const char *path);
/* Where a link leads, which may be relative to its folder. False for anything else. */
bool disk_read_link(const char *path, char result[DISK_PATH_CAPACITY]);
/* Whether both paths lead to one file or folder. */
bool disk_is_same(const char *path, const char *other);

/* Fails when the user may not write to the file. */
const char *disk_check_writable(const char *path);
/* Fails when anything is there already, or the parent is missing. */
const char *disk_make_folder(const char *path);
/* Removes a file, a link or an empty folder. */
const char *disk_remove(const char *path);

/* Writing in place. A file is a descriptor of the C runtime's. Opening creates it if need be, and leaves its bytes. */
const char *disk_open(const char *path, int *file);
const char *disk_write_at(int file, uint64_t offset, const void *bytes, size_t length);
const char *disk_truncate(int file, uint64_t size);
const char *disk_sync(int file);
const char *disk_close(int file);

/* Streams of bytes, for files of any length. One that is written starts empty. */
const char *disk_open_stream(const char *path, bool is_written, FILE **stream);
/* Takes over a file that is open for writing. Null on failure. */
FILE *disk_stream_to(int file);
bool disk_seek(FILE *stream, int64_t offset, int origin);
int64_t disk_tell(FILE *stream);
/* Why the last write to a stream failed. */
const char *disk_stream_cause(void);

/* For draft.h. A new file with the permissions of `like`, locked until it is closed. Fails if the name is taken. */
const char *disk_create_locked(const char *path, const char *like, int *file);
/* Removes a file that is not locked and was last written over `least_age` seconds ago. */
void disk_remove_unlocked(const char *path, double least_age);
/* Renames a file over `target`, in one step. */
const char *disk_replace(const char *path, const char *target);

/* A watcher fires when something that it watches may have changed. It is only a hint to look, and may miss a change.
 * Returns a negative number on a system that has none. */
int disk_watcher_create(void);
void disk_watcher_destroy(int watcher);

/* It fires for a file when it is written, moved or deleted; a folder when its entries come or go. */
bool disk_watcher_add(int watcher, const char *path, bool is_folder);

/* Whether it fired since the last call. */
bool disk_watcher_fired(int watcher);
