#include "mods/library.h"

#include "core/digest.h"
#include "mods/layout.h"
#include "mods/locations.h"

static void location_free(Library *library, ModLocation *location)
{
    const Allocator *allocator = &library->allocator;
    content_free(location->current, allocator);
    content_free(location->pending, allocator);
    content_free(location->unstable, allocator);
    path_versions_free(&location->watch.versions, allocator);
    memory_free(allocator, location->path);
    memory_free(allocator, location);
}

static void remove_location(Library *library, const ModLocation *location)
{
    uint32_t index = 0;
    while (library->locations.items[index] != location) {
        index++;
    }
    location_free(library, library->locations.items[index]);
    ARRAY_REMOVE(&library->locations, index);
}

/* A hash that is the same for every spelling of one path. */
static uint64_t hash_real_path(const Library *library, const char *path)
{
    char resolved[DISK_PATH_CAPACITY];
    if (storage_is_disk(&library->reader.storage) && disk_resolve(path, resolved)) {
        path = resolved;
    }
    return digest_bytes(DIGEST_START, path, path_trimmed_length(path));
}

static bool location_precedes(const ModLocation *a, const ModLocation *b)
{
    return a->rank != b->rank ? a->rank < b->rank : strcmp(a->path, b->path) < 0;
}

/* Null when out of memory. */
static ModLocation *add_location(Library *library, const char *path, uint64_t rank)
{
    const Allocator *allocator = &library->allocator;
    ModLocation *location = memory_allocate(allocator, sizeof *location);
    char *copy = storage_copy_path(&library->reader.storage, path);
    if (!location || !copy || !ARRAY_RESERVE(allocator, &library->locations, library->locations.count + 1)) {
        memory_free(allocator, location);
        memory_free(allocator, copy);
        return NULL;
    }
    *location =
        (ModLocation){.id = ++library->counter, .path = copy, .rank = rank, .is_listed = true, .is_enabled = true};
    location->identity = hash_real_path(library, copy);
    ModLocation **place = &library->locations.items[library->locations.count++];
    for (; place > library->locations.items && location_precedes(location, place[-1]); place--) {
        place[0] = place[-1];
    }
    *place = location;
    return location;
}

static ModLocation *find_location(const Library *library, const char *path)
{
    const uint64_t identity = hash_real_path(library, path);
    for (uint32_t i = 0; i < library->locations.count; i++) {
        ModLocation *location = library->locations.items[i];
        if (location->identity == identity || strcmp(location->path, path) == 0) {
            return location;
        }
    }
    return NULL;
}

static bool is_full(const Library *library)
{
    return library->locations.count > library->max_mods;
}

ModContent *location_read(Library *library, ModLocation *location)
{
    PathVersions versions = {0};
    library->reader.reads_shared_tuning =
        library->reloads && !library->ignores_shared_tuning && storage_is_disk(&library->reader.storage);
    ModContent *content = content_read(&library->reader, location->path, location->rank == 0, &versions);
    if (!content) {
        path_versions_free(&versions, &library->allocator);
        return NULL;
    }
    path_versions_free(&location->watch.versions, &library->allocator);
    location->watch.versions = versions;
    location->watch.is_registered = false;
    return content;
}

bool location_accept(Library *library, ModLocation *location, ModContent *content)
{
    if (!content_identify(content, &library->reader, location->path, location->rank == 0, location_newest(location))) {
        content_free(content, &library->allocator);
        return false;
    }
    content_free(location->pending, &library->allocator);
    location->pending = content;
    library->is_pending = true;
    return true;
}

/* Reads a mod at once, without debouncing. Fails when nothing is there. */
static mcam_status load_location(Library *library, ModLocation *location, Error *error)
{
    content_free(location->unstable, &library->allocator);
    location->unstable = NULL;
    ModContent *content = location_read(library, location);
    if (content && content->format == MOD_ABSENT) {
        error_set(error, MCAM_ERROR_FILE, "%s", content->fault);
        content_free(content, &library->allocator);
    } else if (content && location_accept(library, location, content)) {
        return MCAM_OK;
    } else {
        error_no_memory(error);
    }
    /* The recorded versions are now newer than the content in use, so force another read. */
    location->watch.versions.is_unreliable = true;
    return error->status;
}

mcam_status library_add(Library *library, const char *path, Error *error)
{
    ModLocation *location = find_location(library, path);
    if (location) {
        return load_location(library, location, error);
    }
    if (is_full(library)) {
        return error_set(error, MCAM_ERROR_LIMIT, "%s: not added: the limit is %u mods", path, library->max_mods);
    }
    location = add_location(library, path, ++library->counter);
    if (!location) {
        return error_no_memory(error);
    }
    const mcam_status status = load_location(library, location, error);
    if (status != MCAM_OK) {
        remove_location(library, location);
    }
    return status;
}

static bool add_folder_entry(Library *library, ModsFolder *folder, const FolderEntry *entry)
{
    const Storage *storage = &library->reader.storage;
    char *path = path_join(&library->allocator, folder->path, entry->name);
    if (!path) {
        return false;
    }
    bool has_memory = true;
    const bool may_be_mod =
        entry->is_folder || layout_has_extension(entry->name, ".zip") || layout_has_extension(entry->name, ".lua");
    ModLocation *location = may_be_mod ? find_location(library, path) : NULL;
    if (!may_be_mod) {
        /* A link that loops or dangles can come to lead to a mod with no change to this folder. */
        has_memory = !storage_is_link(storage, path) || path_versions_add(&folder->watch.versions, storage, path, true);
    } else if (location) {
        location->is_listed = true;
    } else if (!is_full(library)) {
        has_memory = add_location(library, path, folder->rank) != NULL;
    } else if (!folder->has_reported_limit) {
        Error error;
        error_set(&error, MCAM_ERROR_LIMIT, "%s: not added, nor those after it: the limit is %u mods", path,
                  library->max_mods);
        library->report(library->reader.context, error.text);
        folder->has_reported_limit = true;
    }
    memory_free(&library->allocator, path);
    return has_memory;
}

bool mods_folder_list(Library *library, ModsFolder *folder)
{
    const Storage *storage = &library->reader.storage;
    FolderEntries entries = {0};
    Error error;
    path_versions_free(&folder->watch.versions, &library->allocator);
    folder->watch.is_registered = false;
    bool has_memory = path_versions_add(&folder->watch.versions, storage, folder->path, true) &&
                      storage_list(storage, folder->path, &entries, &error) != MCAM_ERROR_MEMORY;
    for (uint32_t i = 0; has_memory && i < library->locations.count; i++) {
        ModLocation *location = library->locations.items[i];
        if (location->rank == folder->rank) {
            location->is_listed = false;
            location->watch.is_due = true;
        }
    }
    for (uint32_t i = 0; has_memory && i < entries.count; i++) {
        has_memory = add_folder_entry(library, folder, &entries.items[i]);
    }
    folder_entries_free(&library->allocator, &entries);
    folder->watch.versions.is_unreliable |= !has_memory;
    return has_memory;
}

static void mods_folder_free(Library *library, ModsFolder *folder)
{
    path_versions_free(&folder->watch.versions, &library->allocator);
    memory_free(&library->allocator, folder->path);
}

static bool mods_folder_load(Library *library, ModsFolder *folder)
{
    bool has_memory = folder->path && mods_folder_list(library, folder);
    for (uint32_t i = 0; has_memory && i < library->locations.count; i++) {
        ModLocation *location = library->locations.items[i];
        if (location->rank == folder->rank) {
            ModContent *content = location_read(library, location);
            has_memory = content && location_accept(library, location, content);
        }
    }
    return has_memory;
}

mcam_status library_add_folder(Library *library, const char *path, Error *error)
{
    const DiskKind kind = storage_is_disk(&library->reader.storage) ? disk_look(path).kind : DISK_NOTHING;
    if (kind != DISK_NOTHING && kind != DISK_FOLDER) {
        return error_set(error, MCAM_ERROR_FILE, "%s: this is a file, not a folder of mods", path);
    }
    ModsFolder folder = {.path = storage_copy_path(&library->reader.storage, path), .rank = ++library->counter};
    ModsFolder *place = mods_folder_load(library, &folder) ? ARRAY_PUSH(&library->allocator, &library->folders) : NULL;
    if (place) {
        *place = folder;
        return MCAM_OK;
    }
    while (library->locations.items[library->locations.count - 1]->rank == folder.rank) {
        remove_location(library, library->locations.items[library->locations.count - 1]);
    }
    mods_folder_free(library, &folder);
    return error_no_memory(error);
}

static bool is_present(const ModLocation *location)
{
    return location_newest(location) && (location_newest(location)->format != MOD_ABSENT || location->rank == 0);
}

static bool is_named(const ModLocation *location, const char *name)
{
    return is_present(location) && name_is(&location_newest(location)->name, name);
}

static mcam_status check_name(const Library *library, const char *name, Error *error)
{
    for (uint32_t i = 0; i < library->locations.count; i++) {
        if (is_named(library->locations.items[i], name)) {
            return MCAM_OK;
        }
    }
    Suggestion suggestion;
    suggestion_begin(&suggestion, name);
    for (uint32_t i = 0; i < library->load_order.count; i++) {
        suggestion_offer(&suggestion, library->load_order.items[i].name.text);
    }
    return error_set(error, MCAM_ERROR_NOT_FOUND, "there is no mod '%s'%s", name, suggestion_hint(&suggestion));
}

mcam_status library_enable(Library *library, const char *name, bool enabled, Error *error)
{
    if (strcmp(name, "base") == 0) {
        return enabled ? MCAM_OK : error_set(error, MCAM_ERROR_ARGUMENT, "the mod 'base' cannot be turned off");
    }
    for (uint32_t i = 0; i < library->locations.count; i++) {
        ModLocation *location = library->locations.items[i];
        if (is_named(location, name) && location->is_enabled != enabled) {
            location->is_enabled = enabled;
            library->is_pending = true;
        }
    }
    return check_name(library, name, error);
}

mcam_status library_reload(Library *library, const char *name, Error *error)
{
    mcam_status status = check_name(library, name, error);
    for (uint32_t i = 0; i < library->locations.count && status == MCAM_OK; i++) {
        ModLocation *location = library->locations.items[i];
        if (is_named(location, name)) {
            status = load_location(library, location, error);
            location->is_forced |= status == MCAM_OK;
        }
    }
    return status;
}

mcam_status library_ignore_shared_tuning(Library *library, Error *error)
{
    mcam_status status = MCAM_OK;
    library->ignores_shared_tuning = true;
    for (uint32_t i = 0; i < library->locations.count && status == MCAM_OK; i++) {
        ModLocation *location = library->locations.items[i];
        if (is_present(location) && location_newest(location)->has_shared_tuning) {
            status = load_location(library, location, error);
        }
    }
    return status;
}

bool library_is_pending(const Library *library)
{
    return library->is_pending;
}

static bool is_same_file(const ModFile *a, const ModFile *b)
{
    if (!a->text || !b->text) {
        return !a->text && !b->text && strcmp(a->fault, b->fault) == 0;
    }
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0 && strcmp(a->path, b->path) == 0;
}

static void commit(Library *library, ModLocation *location)
{
    for (uint32_t i = 0; i < location->pending->files.count; i++) {
        ModFile *file = &location->pending->files.items[i];
        const ModFile *old = location->current ? content_find(location->current, file->kind, &file->name) : NULL;
        file->revision = old && !location->is_forced && is_same_file(old, file) ? old->revision : ++library->counter;
    }
    content_free(location->current, &library->allocator);
    location->current = location->pending;
    location->pending = NULL;
    location->is_forced = false;
}

static void report_new_faults(const Library *library, const LoadOrder *load_order)
{
    for (uint32_t i = 0; i < load_order->count; i++) {
        const Mod *mod = &load_order->items[i];
        bool is_new = mod->fault != NULL;
        for (uint32_t j = 0; is_new && j < library->load_order.count; j++) {
            const Mod *old = &library->load_order.items[j];
            is_new = old->id != mod->id || !old->fault || strcmp(old->fault, mod->fault) != 0;
        }
        if (is_new) {
            library->report(library->reader.context, mod->fault);
        }
    }
}

static bool make_load_order(Library *library, LoadOrder *load_order)
{
    ModCandidate *candidates = memory_allocate(&library->allocator, library->locations.count * sizeof *candidates);
    if (!candidates) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < library->locations.count; i++) {
        const ModLocation *location = library->locations.items[i];
        if (is_present(location)) {
            const ModContent *content = location_newest(location);
            const bool is_disk_folder = content->format == MOD_FOLDER && storage_is_disk(&library->reader.storage);
            candidates[count++] =
                (ModCandidate){location->id, location->path, content, location->is_enabled, is_disk_folder};
        }
    }
    const bool has_memory = load_order_make(load_order, &library->allocator, candidates, count);
    memory_free(&library->allocator, candidates);
    return has_memory;
}

mcam_status library_apply_changes(Library *library, Error *error)
{
    LoadOrder load_order;
    if (!library->is_pending) {
        return MCAM_OK;
    }
    if (!make_load_order(library, &load_order)) {
        return error_no_memory(error);
    }
    report_new_faults(library, &load_order);
    load_order_free(&library->load_order, &library->allocator);
    library->load_order = load_order;
    for (uint32_t i = 0; i < library->locations.count; i++) {
        if (library->locations.items[i]->pending) {
            commit(library, library->locations.items[i]);
        }
    }
    for (uint32_t i = library->locations.count - 1; i > 0; i--) {
        const ModLocation *location = library->locations.items[i];
        if (!location->is_listed && location->current && !is_present(location)) {
            remove_location(library, location);
        }
    }
    library->is_pending = false;
    return MCAM_OK;
}

const Mod *library_mod(const Library *library, uint32_t index)
{
    return index < library->load_order.count ? &library->load_order.items[index] : NULL;
}

const ModFile *library_built_in(const Library *library, FileKind kind, const char *name)
{
    const ModContent *content = library->built_in ? library->built_in : location_newest(library->locations.items[0]);
    Name key;
    return name_set(&key, name) ? content_find(content, kind, &key) : NULL;
}

static mcam_status read_built_in(Library *library, Error *error)
{
    library->built_in = content_read(&library->reader, "", true, NULL);
    for (uint32_t i = 0; library->built_in && i < library->built_in->files.count; i++) {
        library->built_in->files.items[i].revision = ++library->counter;
    }
    return library->built_in ? MCAM_OK : error_no_memory(error);
}

static mcam_status read_host_files(const mcam_files *given, mcam_files *files, Error *error)
{
    if (given) {
        memcpy(files, given, given->size < sizeof *files ? given->size : sizeof *files);
        if (!files->list || !files->read) {
            return error_set(error, MCAM_ERROR_ARGUMENT, "the host's files need both `list` and `read`");
        }
    }
    return MCAM_OK;
}

bool library_is_on_disk(const Library *library)
{
    return storage_is_disk(&library->reader.storage);
}

void library_turn_on_reload(Library *library)
{
    library->reloads = library_is_on_disk(library) || library->reader.storage.host.version;
}

bool library_reloads(const Library *library)
{
    return library->reloads;
}

mcam_status library_create(const Allocator *allocator, const mcam_runtime_def *def, DataReader *read_data,
                           FaultReporter *report, void *context, Library **result, Error *error)
{
    *result = NULL;
    Library *library = memory_allocate(allocator, sizeof *library);
    if (!library) {
        return error_no_memory(error);
    }
    *library = (Library){.allocator = *allocator, .report = report, .max_mods = def->max_mods, .watcher = -1};
    library->reader = (ModReader){.storage.allocator = &library->allocator,
                                  .max_script_bytes = def->max_script_bytes,
                                  .max_bytes = def->max_mod_bytes,
                                  .max_files = def->max_mod_files,
                                  .read_data = read_data,
                                  .context = context};
    Storage *storage = &library->reader.storage;
    mcam_status status = read_host_files(def->files, &storage->host, error);
    if (def->reload) {
        library_turn_on_reload(library);
    }
    if (status == MCAM_OK) {
        ModLocation *base = add_location(library, def->base_path ? def->base_path : "", 0);
        status = base ? load_location(library, base, error) : error_no_memory(error);
    }
    if (status == MCAM_OK && def->base_path && def->base_path[0]) {
        status = read_built_in(library, error);
    }
    if (status != MCAM_OK) {
        library_destroy(library);
        return status;
    }
    *result = library;
    return MCAM_OK;
}

void library_destroy(Library *library)
{
    if (!library) {
        return;
    }
    const Allocator allocator = library->allocator;
    load_order_free(&library->load_order, &allocator);
    content_free(library->built_in, &allocator);
    for (uint32_t i = 0; i < library->locations.count; i++) {
        location_free(library, library->locations.items[i]);
    }
    for (uint32_t i = 0; i < library->folders.count; i++) {
        mods_folder_free(library, &library->folders.items[i]);
    }
    ARRAY_FREE(&allocator, &library->locations);
    ARRAY_FREE(&allocator, &library->folders);
    disk_watcher_destroy(library->watcher);
    memory_free(&allocator, library);
}
