#include "mods/storage.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/digest.h"
#include "mods/layout.h"

char *storage_copy_path(const Storage *storage, const char *path)
{
    char *copy = memory_copy_text(storage->allocator, path, strlen(path));
    if (copy && storage_is_disk(storage)) {
        path_use_slashes(copy);
    }
    if (copy) {
        copy[path_trimmed_length(copy)] = '\0';
    }
    return copy;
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

static mcam_status make_status(const char *path, const char *cause, bool out_of_memory, Error *error)
{
    if (out_of_memory) {
        return error_no_memory(error);
    }
    return cause ? error_set(error, MCAM_ERROR_FILE, "%s: cannot be read: %s", path, cause) : MCAM_OK;
}

typedef struct EntryCollector {
    const Allocator *allocator;
    FolderEntries *entries;
    bool out_of_memory;
} EntryCollector;

static void keep_entry(void *context, const char *name, bool is_folder)
{
    EntryCollector *collector = context;
    if (!name || layout_is_junk(name) || strchr(name, '/')) {
        return;
    }
    char *copy = memory_copy_text(collector->allocator, name, strlen(name));
    FolderEntry *entry = copy ? ARRAY_PUSH(collector->allocator, collector->entries) : NULL;
    if (entry) {
        *entry = (FolderEntry){copy, is_folder};
    } else {
        memory_free(collector->allocator, copy);
        collector->out_of_memory = true;
    }
}

static int compare_entries(const void *first, const void *second)
{
    return strcmp(((const FolderEntry *)first)->name, ((const FolderEntry *)second)->name);
}

mcam_status storage_list(const Storage *storage, const char *path, FolderEntries *entries, Error *error)
{
    EntryCollector collector = {storage->allocator, entries, false};
    const char *cause = NULL;
    if (storage_is_disk(storage)) {
        cause = disk_list(path, keep_entry, &collector);
    } else if (!storage->host.list(storage->host.user, path, keep_entry, &collector)) {
        cause = "the host has no such folder";
    }
    if (entries->count > 1) {
        qsort(entries->items, entries->count, sizeof(FolderEntry), compare_entries);
    }
    return make_status(path, cause, collector.out_of_memory, error);
}

void folder_entries_free(const Allocator *allocator, FolderEntries *entries)
{
    for (uint32_t i = 0; i < entries->count; i++) {
        memory_free(allocator, entries->items[i].name);
    }
    ARRAY_FREE(allocator, entries);
}

typedef struct ByteCollector {
    const Allocator *allocator;
    FileBytes *bytes;
    size_t max_bytes;
    bool out_of_memory;
} ByteCollector;

static void keep_bytes(void *context, const void *piece, size_t length)
{
    ByteCollector *collector = context;
    FileBytes *bytes = collector->bytes;
    const size_t room = collector->max_bytes - bytes->count;
    length = length < room ? length : room;
    if (!piece || length == 0) {
        return;
    }
    if (!ARRAY_RESERVE(collector->allocator, bytes, bytes->count + length)) {
        collector->out_of_memory = true;
        return;
    }
    memcpy(bytes->items + bytes->count, piece, length);
    bytes->count += (uint32_t)length;
}

mcam_status storage_read(const Storage *storage, const char *path, size_t limit, FileBytes *bytes,
                         PathVersions *versions, Error *error)
{
    ByteCollector collector = {storage->allocator, bytes, limit + 1, false};
    const char *cause = NULL;
    if (storage_is_disk(storage)) {
        cause = disk_read(path, limit, keep_bytes, &collector);
        versions->is_unreliable |= cause && errno == EBUSY;
    } else if (!storage->host.read(storage->host.user, path, keep_bytes, &collector)) {
        cause = "the host has no such file";
    }
    return make_status(path, cause, collector.out_of_memory, error);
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

bool storage_is_link(const Storage *storage, const char *path)
{
    return storage_is_disk(storage) && disk_is_link(path);
}

bool storage_link_escapes(const Storage *storage, const char *root, const char *path)
{
    char inside[DISK_PATH_CAPACITY];
    char target[DISK_PATH_CAPACITY];
    if (!storage_is_link(storage, path)) {
        return false;
    }
    if (!disk_resolve(root, inside) || !disk_resolve(path, target)) {
        return true;
    }
    const size_t length = strlen(inside);
    return strncmp(target, inside, length) != 0 || (target[length] != '/' && target[length] != '\0');
}

static DiskEntry look_up(const Storage *storage, const char *path, bool is_folder)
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

bool path_versions_add(PathVersions *versions, const Storage *storage, const char *path, bool is_folder)
{
    char *copy = memory_copy_text(storage->allocator, path, strlen(path));
    PathVersion *recorded = copy ? ARRAY_PUSH(storage->allocator, &versions->paths) : NULL;
    if (!recorded) {
        memory_free(storage->allocator, copy);
        return false;
    }
    const DiskEntry entry = look_up(storage, path, is_folder);
    *recorded = (PathVersion){copy, is_folder, entry.version};
    versions->age = fmax(0, versions->paths.count == 1 ? entry.age : fmin(versions->age, entry.age));
    versions->is_unreliable |= entry.is_fresh;
    return true;
}

bool path_versions_changed(const PathVersions *versions, const Storage *storage)
{
    for (uint32_t i = 0; i < versions->paths.count; i++) {
        const PathVersion *recorded = &versions->paths.items[i];
        if (look_up(storage, recorded->path, recorded->is_folder).version != recorded->version) {
            return true;
        }
    }
    return false;
}

void path_versions_free(PathVersions *versions, const Allocator *allocator)
{
    for (uint32_t i = 0; i < versions->paths.count; i++) {
        memory_free(allocator, versions->paths.items[i].path);
    }
    ARRAY_FREE(allocator, &versions->paths);
    *versions = (PathVersions){0};
}
