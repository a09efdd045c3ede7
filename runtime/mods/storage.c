#include "mods/storage.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/digest.h"
#include "mods/layout.h"

char *path_copy(const Allocator *allocator, const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') {
        length--;
    }
    return memory_copy_text(allocator, path, length);
}

char *path_join(const Allocator *allocator, const char *folder, const char *name)
{
    const size_t length = strlen(folder);
    const size_t size = length + strlen(name) + 2;
    char *path = memory_allocate(allocator, size);
    if (path) {
        snprintf(path, size, "%s%s%s", folder, length == 0 || folder[length - 1] == '/' ? "" : "/", name);
    }
    return path;
}

static mcam_status conclude(const char *path, const char *cause, bool was_refused, Error *error)
{
    if (was_refused) {
        return error_no_memory(error);
    }
    return cause ? error_set(error, MCAM_ERROR_FILE, "%s: cannot be read: %s", path, cause) : MCAM_OK;
}

typedef struct Lister {
    const Allocator *allocator;
    Entries *entries;
    bool was_refused;
} Lister;

static void keep_entry(void *context, const char *name, bool is_folder)
{
    Lister *lister = context;
    if (!name || layout_is_litter(name) || strchr(name, '/')) {
        return;
    }
    char *copy = memory_copy_text(lister->allocator, name, strlen(name));
    FolderEntry *entry = copy ? ARRAY_PUSH(lister->allocator, lister->entries) : NULL;
    if (entry) {
        *entry = (FolderEntry){copy, is_folder};
    } else {
        memory_free(lister->allocator, copy);
        lister->was_refused = true;
    }
}

static int compare_entries(const void *first, const void *second)
{
    return strcmp(((const FolderEntry *)first)->name, ((const FolderEntry *)second)->name);
}

mcam_status storage_list(const Storage *storage, const char *path, Entries *entries, Error *error)
{
    Lister lister = {storage->allocator, entries, false};
    const char *cause = NULL;
    if (storage_is_disk(storage)) {
        cause = disk_list(path, keep_entry, &lister);
    } else if (!storage->host.list(storage->host.user, path, keep_entry, &lister)) {
        cause = "the host has no such folder";
    }
    if (entries->count > 1) {
        qsort(entries->items, entries->count, sizeof(FolderEntry), compare_entries);
    }
    return conclude(path, cause, lister.was_refused, error);
}

void entries_free(const Allocator *allocator, Entries *entries)
{
    for (uint32_t i = 0; i < entries->count; i++) {
        memory_free(allocator, entries->items[i].name);
    }
    ARRAY_FREE(allocator, entries);
}

typedef struct Collector {
    const Allocator *allocator;
    Bytes *bytes;
    size_t most;
    bool was_refused;
} Collector;

static void keep_bytes(void *context, const void *piece, size_t length)
{
    Collector *collector = context;
    Bytes *bytes = collector->bytes;
    const size_t room = collector->most - bytes->count;
    length = length < room ? length : room;
    if (!piece || length == 0) {
        return;
    }
    if (!ARRAY_RESERVE(collector->allocator, bytes, bytes->count + length)) {
        collector->was_refused = true;
        return;
    }
    memcpy(bytes->items + bytes->count, piece, length);
    bytes->count += (uint32_t)length;
}

mcam_status storage_read(const Storage *storage, const char *path, size_t limit, Bytes *bytes, Error *error)
{
    Collector collector = {storage->allocator, bytes, limit + 1, false};
    const char *cause = NULL;
    if (storage_is_disk(storage)) {
        cause = disk_read(path, limit, keep_bytes, &collector);
    } else if (!storage->host.read(storage->host.user, path, keep_bytes, &collector)) {
        cause = "the host has no such file";
    }
    return conclude(path, cause, collector.was_refused, error);
}

/* A sum, since a host may list in any order. */
static void digest_entry(void *context, const char *name, bool is_folder)
{
    *(uint64_t *)context += name ? digest_bytes(DIGEST_START + is_folder, name, strlen(name)) : 0;
}

/* A host gives versions to files alone, so a folder's comes from its entries. 0 when it is no folder. */
static uint64_t host_folder_version(const mcam_files *host, const char *path)
{
    uint64_t sum = 0;
    return host->list(host->user, path, digest_entry, &sum) ? sum * 2 + 1 : 0;
}

bool storage_is_folder(const Storage *storage, const char *path)
{
    if (storage_is_disk(storage)) {
        return disk_look(path).kind == DISK_FOLDER;
    }
    return host_folder_version(&storage->host, path) != 0;
}

bool storage_leads_out(const Storage *storage, const char *root, const char *path)
{
    char inside[DISK_PATH_CAPACITY];
    char target[DISK_PATH_CAPACITY];
    if (!storage_is_disk(storage) || !disk_is_link(path)) {
        return false;
    }
    if (!disk_resolve(root, inside) || !disk_resolve(path, target)) {
        return true;
    }
    const size_t length = strlen(inside);
    return strncmp(target, inside, length) != 0 || (target[length] != '/' && target[length] != '\0');
}

static DiskEntry look(const Storage *storage, const char *path, bool is_folder)
{
    const mcam_files *host = &storage->host;
    if (storage_is_disk(storage)) {
        return disk_look(path);
    }
    if (!host->version) {
        return (DiskEntry){0};
    }
    return (DiskEntry){.version = is_folder ? host_folder_version(host, path) : host->version(host->user, path)};
}

bool stamps_add(Stamps *stamps, const Storage *storage, const char *path, bool is_folder)
{
    char *copy = memory_copy_text(storage->allocator, path, strlen(path));
    Stamp *stamp = copy ? ARRAY_PUSH(storage->allocator, &stamps->paths) : NULL;
    if (!stamp) {
        memory_free(storage->allocator, copy);
        return false;
    }
    const DiskEntry entry = look(storage, path, is_folder);
    *stamp = (Stamp){copy, is_folder, entry.version};
    stamps->age = fmax(0, stamps->paths.count == 1 ? entry.age : fmin(stamps->age, entry.age));
    stamps->is_fresh |= entry.is_fresh;
    return true;
}

bool stamps_changed(const Stamps *stamps, const Storage *storage)
{
    for (uint32_t i = 0; i < stamps->paths.count; i++) {
        const Stamp *stamp = &stamps->paths.items[i];
        if (look(storage, stamp->path, stamp->is_folder).version != stamp->version) {
            return true;
        }
    }
    return false;
}

void stamps_free(Stamps *stamps, const Allocator *allocator)
{
    for (uint32_t i = 0; i < stamps->paths.count; i++) {
        memory_free(allocator, stamps->paths.items[i].path);
    }
    ARRAY_FREE(allocator, &stamps->paths);
    *stamps = (Stamps){0};
}
