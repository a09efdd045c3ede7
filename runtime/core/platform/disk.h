/* Reading and watching the disk. Each system has its own, beside its part of platform.h. */
#pragma once

#include "mooncam/mods.h"

enum { DISK_PATH_CAPACITY = 4096 };

typedef enum DiskKind { DISK_NOTHING, DISK_FILE, DISK_FOLDER, DISK_DEVICE } DiskKind;

/* What stands at a path, with links followed. */
typedef struct DiskEntry {
    DiskKind kind;
    uint64_t version; /* changes when it does; 0 for nothing */
    double age;       /* seconds since it changed */
    bool is_fresh;    /* so young that it could change again within the same timestamp */
} DiskEntry;

DiskEntry disk_look(const char *path);

/* Each returns null, or the cause of failure. Reading never waits on a pipe, and stops once past `limit` bytes. */
const char *disk_list(const char *path, mcam_entry_fn *found, void *context);
const char *disk_read(const char *path, size_t limit, mcam_bytes_fn *found, void *context);

/* The absolute path with no links in it. False when there is nothing there. */
bool disk_resolve(const char *path, char result[DISK_PATH_CAPACITY]);
bool disk_is_link(const char *path);

/* A bell rings when something that it was tied to may have changed. It is only a hint to look, and may stay silent.
 * Returns a negative number where the system has none to give. */
int disk_bell_create(void);
void disk_bell_destroy(int bell);

/* A file rings when it is written, moved or deleted; a folder when its entries come or go. */
bool disk_bell_tie(int bell, const char *path, bool is_folder);

/* Whether it rang since the last call. */
bool disk_bell_rang(int bell);
