/* Reading a mod that is a folder. */
#include <math.h>

#include "core/platform/platform.h"
#include "mods/layout.h"
#include "mods/scan.h"

/* Bounds the recursion, since a host's own files may form a loop that cannot be seen. */
enum { MAX_DEPTH = 16 };

/* A folder that is being read, and those that lead to it. */
typedef struct OpenFolder {
    const struct OpenFolder *parent;
    const char *path;
    int depth;
} OpenFolder;

static void walk(ModScan *scan, const OpenFolder *folder, const char *inner);

static bool leads_back(const ModScan *scan, const OpenFolder *folder, const char *path)
{
    if (!storage_is_link(&scan->reader->storage, path)) {
        return false;
    }
    while (folder && !disk_is_same(folder->path, path)) {
        folder = folder->parent;
    }
    return folder != NULL;
}

/* The root of `base` is a whole source tree, of which only modes/ and scripts/ are read. */
static bool is_scanned(const ModScan *scan, const FolderEntry *entry, const char *inner, int depth)
{
    if (scan->is_base && depth == 0) {
        return entry->is_folder && (strcmp(inner, "modes") == 0 || strcmp(inner, "scripts") == 0);
    }
    return entry->is_folder ? layout_may_hold_scripts(inner) : layout_has_extension(inner, ".lua");
}

static void visit(ModScan *scan, const OpenFolder *folder, const FolderEntry *entry, const char *path,
                  const char *inner)
{
    if (++scan->visits > scan->reader->max_files && !scan->is_base) {
        scan_reject(scan, "%s: it passes the limit of %u files for a mod", scan->root, scan->reader->max_files);
    } else if (!entry->is_folder) {
        ModFile *file = scan_add(scan, path, inner);
        if (file) {
            scan_read_file(scan, file);
        }
    } else if (storage_link_escapes(&scan->reader->storage, scan->root, path)) {
        scan_warn(scan, "%s: this link leads out of the mod; put the folder itself here", path);
    } else if (leads_back(scan, folder, path)) {
        scan_warn(scan, "%s: this link leads back to a folder that holds it, so it is skipped; remove it", path);
    } else if (folder->depth == MAX_DEPTH) {
        scan_reject(scan, "%s: its folders are nested more than %d deep", scan->root, MAX_DEPTH);
    } else {
        walk(scan, &(OpenFolder){folder, path, folder->depth + 1}, inner);
    }
}

static void walk(ModScan *scan, const OpenFolder *folder, const char *inner)
{
    const char *path = folder->path;
    const Storage *storage = &scan->reader->storage;
    FolderEntries entries = {0};
    Error error;
    scan_record_version(scan, path, true);
    const mcam_status status = storage_list(storage, path, &entries, &error);
    if (status != MCAM_OK) {
        scan_reject_error(scan, &error);
    }
    for (uint32_t i = 0; i < entries.count && !scan_has_failed(scan); i++) {
        const FolderEntry *entry = &entries.items[i];
        char *entry_path = path_join(scan->allocator, path, entry->name);
        char *entry_inner = path_join(scan->allocator, inner, entry->name);
        if (!entry_path || !entry_inner) {
            scan->out_of_memory = true;
        } else if (is_scanned(scan, entry, entry_inner, folder->depth)) {
            visit(scan, folder, entry, entry_path, entry_inner);
        } else if (layout_may_hold_scripts(entry_inner) && storage_is_link(storage, entry_path)) {
            /* A link that loops or dangles can come to lead to a folder with no change to this one. */
            scan_record_version(scan, entry_path, true);
        }
        memory_free(scan->allocator, entry_path);
        memory_free(scan->allocator, entry_inner);
    }
    folder_entries_free(scan->allocator, &entries);
}

static bool looks_like_mod(ModScan *scan, const char *path)
{
    const Storage *storage = &scan->reader->storage;
    FolderEntries entries = {0};
    Error error;
    scan_record_version(scan, path, true);
    scan->out_of_memory |= storage_list(storage, path, &entries, &error) == MCAM_ERROR_MEMORY;
    bool found = false;
    for (uint32_t i = 0; i < entries.count && !found; i++) {
        found = layout_marks_root(entries.items[i].name, entries.items[i].is_folder);
    }
    folder_entries_free(scan->allocator, &entries);
    return found;
}

/* Unpacking a zip often leaves the mod one folder down. Without this warning it would silently load nothing. */
static void warn_if_nested(ModScan *scan)
{
    enum { MAX_ENTRIES = 16 };
    const Storage *storage = &scan->reader->storage;
    FolderEntries entries = {0};
    Error error;
    scan->out_of_memory |= storage_list(storage, scan->root, &entries, &error) == MCAM_ERROR_MEMORY;
    for (uint32_t i = 0; i < entries.count && i < MAX_ENTRIES && !scan->content->fault; i++) {
        char *path = path_join(scan->allocator, scan->root, entries.items[i].name);
        scan->out_of_memory |= !path;
        if (path && entries.items[i].is_folder && !storage_link_escapes(storage, scan->root, path) &&
            looks_like_mod(scan, path)) {
            scan_warn(scan, "%s: the mod is one folder down; use %s, or move its files up", scan->root, path);
        }
        memory_free(scan->allocator, path);
    }
    folder_entries_free(scan->allocator, &entries);
}

/* Adds tuning.lua, with the text of the shared file, if that is there and fresh. */
static void read_shared_tuning(ModScan *scan)
{
    const char *inner = scan->is_base ? "scripts/tuning.lua" : "tuning.lua";
    char *shared = path_join(scan->allocator, scan->root, SHARED_TUNING_NAME);
    char *usual = path_join(scan->allocator, scan->root, inner);
    scan->out_of_memory |= !shared || !usual;
    const DiskEntry entry = shared && usual ? disk_look(shared) : (DiskEntry){0};
    const double left = SHARED_TUNING_SECONDS - fabs(entry.age);
    ModFile *file = entry.kind == DISK_FILE && left > 0 ? scan_add(scan, usual, inner) : NULL;
    if (file) {
        const char *shown = file->path;
        file->path = shared;
        scan_read_file(scan, file);
        file->path = shown;
        scan->content->has_shared_tuning = true;
        scan->versions->expires_at = platform_seconds() + left;
    }
    memory_free(scan->allocator, shared);
    memory_free(scan->allocator, usual);
}

void scan_folder(ModScan *scan)
{
    /* First, so that the file's coming is noticed even between this and the listing. */
    if (scan->reader->reads_shared_tuning) {
        scan_record_version(scan, scan->root, true);
        read_shared_tuning(scan);
    }
    walk(scan, &(OpenFolder){.path = scan->root}, "");
    if (scan->content->files.count == 0 && !scan->is_base && !scan_has_failed(scan)) {
        warn_if_nested(scan);
    }
}
