/* Atomic writes: a temporary file beside the target takes its place, and its permissions, once complete. Each call
 * gives null on success, or else the cause of failure. */
#pragma once

#include "core/platform/disk.h"

typedef struct Draft {
    int file; /* open for writing; the caller closes it before committing */
    char path[DISK_PATH_CAPACITY];
} Draft;

/* Also removes the drafts that killed processes left in that folder. */
const char *draft_open(Draft *draft, const char *path);
/* Whether it succeeds or fails, the temporary file is gone afterwards. To discard a draft, remove its path. */
const char *draft_commit(const Draft *draft, const char *path);

/* Replaces a file with these bytes, whole or not at all, even if power fails. */
const char *draft_write_file(const char *path, const void *bytes, size_t length);
/* The same without waiting for the disk, for a file that need not outlast a power failure. */
const char *draft_write_unsynced(const char *path, const void *bytes, size_t length);
