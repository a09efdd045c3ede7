#include "mods/library.h"

#include "core/digest.h"
#include "mods/layout.h"
#include "mods/sources.h"

static void free_source(Library *library, ModLocation *source)
{
    const Allocator *allocator = &library->allocator;
    content_free(source->settled, allocator);
    content_free(source->accepted, allocator);
    content_free(source->changing, allocator);
    stamps_free(&source->watch.stamps, allocator);
    memory_free(allocator, source->path);
    memory_free(allocator, source);
}

static void remove_source(Library *library, const ModLocation *source)
{
    uint32_t index = 0;
    while (library->sources.items[index] != source) {
        index++;
    }
    free_source(library, library->sources.items[index]);
    ARRAY_REMOVE(&library->sources, index);
}

/* What tells one place from another, however it is spelt. */
static uint64_t identify(const Library *library, const char *path)
{
    char resolved[DISK_PATH_CAPACITY];
    if (storage_is_disk(&library->reader.storage) && disk_resolve(path, resolved)) {
        path = resolved;
    }
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') {
        length--;
    }
    return digest_bytes(DIGEST_START, path, length);
}

static bool comes_before(const ModLocation *a, const ModLocation *b)
{
    return a->rank != b->rank ? a->rank < b->rank : strcmp(a->path, b->path) < 0;
}

/* Null when memory is refused. */
static ModLocation *add_source(Library *library, const char *path, uint64_t rank)
{
    const Allocator *allocator = &library->allocator;
    ModLocation *source = memory_allocate(allocator, sizeof *source);
    char *copy = path_copy(allocator, path);
    if (!source || !copy || !ARRAY_RESERVE(allocator, &library->sources, library->sources.count + 1)) {
        memory_free(allocator, source);
        memory_free(allocator, copy);
        return NULL;
    }
    *source =
        (ModLocation){.id = ++library->counter, .path = copy, .rank = rank, .is_listed = true, .is_enabled = true};
    source->identity = identify(library, copy);
    ModLocation **place = &library->sources.items[library->sources.count++];
    for (; place > library->sources.items && comes_before(source, place[-1]); place--) {
        place[0] = place[-1];
    }
    *place = source;
    return source;
}

static ModLocation *find_source(const Library *library, const char *path)
{
    const uint64_t identity = identify(library, path);
    for (uint32_t i = 0; i < library->sources.count; i++) {
        ModLocation *source = library->sources.items[i];
        if (source->identity == identity || strcmp(source->path, path) == 0) {
            return source;
        }
    }
    return NULL;
}

static bool is_full(const Library *library)
{
    return library->sources.count > library->max_mods;
}

Content *source_read(Library *library, ModLocation *source)
{
    Stamps stamps = {0};
    Content *content = content_read(&library->reader, source->path, source->rank == 0, &stamps);
    if (!content) {
        stamps_free(&stamps, &library->allocator);
        return NULL;
    }
    stamps_free(&source->watch.stamps, &library->allocator);
    source->watch.stamps = stamps;
    source->watch.is_tied = false;
    return content;
}

bool source_accept(Library *library, ModLocation *source, Content *content)
{
    if (!content_identify(content, &library->reader, source->path, source->rank == 0, source_newest(source))) {
        content_free(content, &library->allocator);
        return false;
    }
    content_free(source->accepted, &library->allocator);
    source->accepted = content;
    library->is_pending = true;
    return true;
}

/* Reads a source now, with no wait for it to hold still. Fails when nothing is there. */
static mcam_status load_source(Library *library, ModLocation *source, Error *error)
{
    content_free(source->changing, &library->allocator);
    source->changing = NULL;
    Content *content = source_read(library, source);
    if (content && content->form == FORM_ABSENT) {
        error_set(error, MCAM_ERROR_FILE, "%s", content->fault);
        content_free(content, &library->allocator);
    } else if (content && source_accept(library, source, content)) {
        return MCAM_OK;
    } else {
        error_no_memory(error);
    }
    /* The stamps are now newer than what is shown, so they must not be trusted. */
    source->watch.stamps.is_fresh = true;
    return error->status;
}

mcam_status library_add(Library *library, const char *path, Error *error)
{
    ModLocation *source = find_source(library, path);
    if (source) {
        return load_source(library, source, error);
    }
    if (is_full(library)) {
        return error_set(error, MCAM_ERROR_LIMIT, "%s: not added: the limit is %u mods", path, library->max_mods);
    }
    source = add_source(library, path, ++library->counter);
    if (!source) {
        return error_no_memory(error);
    }
    const mcam_status status = load_source(library, source, error);
    if (status != MCAM_OK) {
        remove_source(library, source);
    }
    return status;
}

static bool shelve(Library *library, Shelf *shelf, const FolderEntry *entry)
{
    if (!entry->is_folder && !layout_has_extension(entry->name, ".zip") && !layout_has_extension(entry->name, ".lua")) {
        return true;
    }
    char *path = path_join(&library->allocator, shelf->path, entry->name);
    if (!path) {
        return false;
    }
    bool has_memory = true;
    ModLocation *source = find_source(library, path);
    if (source) {
        source->is_listed = true;
    } else if (!is_full(library)) {
        has_memory = add_source(library, path, shelf->rank) != NULL;
    } else if (!shelf->is_overfull) {
        Error error;
        error_set(&error, MCAM_ERROR_LIMIT, "%s: not added, nor those after it: the limit is %u mods", path,
                  library->max_mods);
        library->report(library->reader.context, error.text);
        shelf->is_overfull = true;
    }
    memory_free(&library->allocator, path);
    return has_memory;
}

bool shelf_list(Library *library, Shelf *shelf)
{
    const Storage *storage = &library->reader.storage;
    Entries entries = {0};
    Error error;
    stamps_free(&shelf->watch.stamps, &library->allocator);
    shelf->watch.is_tied = false;
    bool has_memory = stamps_add(&shelf->watch.stamps, storage, shelf->path, true) &&
                      storage_list(storage, shelf->path, &entries, &error) != MCAM_ERROR_MEMORY;
    for (uint32_t i = 0; has_memory && i < library->sources.count; i++) {
        ModLocation *source = library->sources.items[i];
        if (source->rank == shelf->rank) {
            source->is_listed = false;
            source->watch.is_due = true;
        }
    }
    for (uint32_t i = 0; has_memory && i < entries.count; i++) {
        has_memory = shelve(library, shelf, &entries.items[i]);
    }
    entries_free(&library->allocator, &entries);
    shelf->watch.stamps.is_fresh |= !has_memory;
    return has_memory;
}

static void free_shelf(Library *library, Shelf *shelf)
{
    stamps_free(&shelf->watch.stamps, &library->allocator);
    memory_free(&library->allocator, shelf->path);
}

static bool fill_shelf(Library *library, Shelf *shelf)
{
    bool has_memory = shelf->path && shelf_list(library, shelf);
    for (uint32_t i = 0; has_memory && i < library->sources.count; i++) {
        ModLocation *source = library->sources.items[i];
        if (source->rank == shelf->rank) {
            Content *content = source_read(library, source);
            has_memory = content && source_accept(library, source, content);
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
    Shelf shelf = {.path = path_copy(&library->allocator, path), .rank = ++library->counter};
    Shelf *place = fill_shelf(library, &shelf) ? ARRAY_PUSH(&library->allocator, &library->shelves) : NULL;
    if (place) {
        *place = shelf;
        return MCAM_OK;
    }
    while (library->sources.items[library->sources.count - 1]->rank == shelf.rank) {
        remove_source(library, library->sources.items[library->sources.count - 1]);
    }
    free_shelf(library, &shelf);
    return error_no_memory(error);
}

static bool is_present(const ModLocation *source)
{
    return source_newest(source) && (source_newest(source)->form != FORM_ABSENT || source->rank == 0);
}

static bool is_named(const ModLocation *source, const char *name)
{
    return is_present(source) && name_is(&source_newest(source)->name, name);
}

static mcam_status check_name(const Library *library, const char *name, Error *error)
{
    for (uint32_t i = 0; i < library->sources.count; i++) {
        if (is_named(library->sources.items[i], name)) {
            return MCAM_OK;
        }
    }
    Suggestion suggestion;
    suggestion_begin(&suggestion, name);
    for (uint32_t i = 0; i < library->lineup.count; i++) {
        suggestion_offer(&suggestion, library->lineup.items[i].name.text);
    }
    return error_set(error, MCAM_ERROR_NOT_FOUND, "there is no mod '%s'%s", name, suggestion_hint(&suggestion));
}

mcam_status library_enable(Library *library, const char *name, bool enabled, Error *error)
{
    if (strcmp(name, "base") == 0) {
        return enabled ? MCAM_OK : error_set(error, MCAM_ERROR_ARGUMENT, "the mod 'base' cannot be turned off");
    }
    for (uint32_t i = 0; i < library->sources.count; i++) {
        ModLocation *source = library->sources.items[i];
        if (is_named(source, name) && source->is_enabled != enabled) {
            source->is_enabled = enabled;
            library->is_pending = true;
        }
    }
    return check_name(library, name, error);
}

mcam_status library_reload(Library *library, const char *name, Error *error)
{
    mcam_status status = check_name(library, name, error);
    for (uint32_t i = 0; i < library->sources.count && status == MCAM_OK; i++) {
        ModLocation *source = library->sources.items[i];
        if (is_named(source, name)) {
            status = load_source(library, source, error);
            source->is_forced |= status == MCAM_OK;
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

static void commit(Library *library, ModLocation *source)
{
    for (uint32_t i = 0; i < source->accepted->files.count; i++) {
        ModFile *file = &source->accepted->files.items[i];
        const ModFile *old = source->settled ? content_find(source->settled, file->kind, &file->name) : NULL;
        file->revision = old && !source->is_forced && is_same_file(old, file) ? old->revision : ++library->counter;
    }
    content_free(source->settled, &library->allocator);
    source->settled = source->accepted;
    source->accepted = NULL;
    source->is_forced = false;
}

static void report_new_faults(const Library *library, const Lineup *lineup)
{
    for (uint32_t i = 0; i < lineup->count; i++) {
        const Mod *mod = &lineup->items[i];
        bool is_new = mod->fault != NULL;
        for (uint32_t j = 0; is_new && j < library->lineup.count; j++) {
            const Mod *old = &library->lineup.items[j];
            is_new = old->id != mod->id || !old->fault || strcmp(old->fault, mod->fault) != 0;
        }
        if (is_new) {
            library->report(library->reader.context, mod->fault);
        }
    }
}

static bool make_lineup(Library *library, Lineup *lineup)
{
    Candidate *candidates = memory_allocate(&library->allocator, library->sources.count * sizeof *candidates);
    if (!candidates) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < library->sources.count; i++) {
        const ModLocation *source = library->sources.items[i];
        if (is_present(source)) {
            const Content *content = source_newest(source);
            const bool is_disk_folder = content->form == FORM_FOLDER && storage_is_disk(&library->reader.storage);
            candidates[count++] = (Candidate){source->id, source->path, content, source->is_enabled, is_disk_folder};
        }
    }
    const bool has_memory = lineup_make(lineup, &library->allocator, candidates, count);
    memory_free(&library->allocator, candidates);
    return has_memory;
}

mcam_status library_settle(Library *library, Error *error)
{
    Lineup lineup;
    if (!library->is_pending) {
        return MCAM_OK;
    }
    if (!make_lineup(library, &lineup)) {
        return error_no_memory(error);
    }
    report_new_faults(library, &lineup);
    lineup_free(&library->lineup, &library->allocator);
    library->lineup = lineup;
    for (uint32_t i = 0; i < library->sources.count; i++) {
        if (library->sources.items[i]->accepted) {
            commit(library, library->sources.items[i]);
        }
    }
    for (uint32_t i = library->sources.count - 1; i > 0; i--) {
        const ModLocation *source = library->sources.items[i];
        if (!source->is_listed && source->settled && !is_present(source)) {
            remove_source(library, source);
        }
    }
    library->is_pending = false;
    return MCAM_OK;
}

const Mod *library_mod(const Library *library, uint32_t index)
{
    return index < library->lineup.count ? &library->lineup.items[index] : NULL;
}

const ModFile *library_built_in(const Library *library, FileKind kind, const char *name)
{
    const Content *content = library->built_in ? library->built_in : source_newest(library->sources.items[0]);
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

mcam_status library_create(const Allocator *allocator, const mcam_runtime_def *def, DataReader *read_data,
                           FaultReporter *report, void *context, Library **result, Error *error)
{
    *result = NULL;
    Library *library = memory_allocate(allocator, sizeof *library);
    if (!library) {
        return error_no_memory(error);
    }
    *library = (Library){.allocator = *allocator, .report = report, .max_mods = def->max_mods, .bell = -1};
    library->reader = (ModReader){.storage.allocator = &library->allocator,
                                  .max_script_bytes = def->max_script_bytes,
                                  .max_bytes = def->max_mod_bytes,
                                  .max_files = def->max_mod_files,
                                  .read_data = read_data,
                                  .context = context};
    Storage *storage = &library->reader.storage;
    mcam_status status = read_host_files(def->files, &storage->host, error);
    library->reloads = def->reload && (storage_is_disk(storage) || storage->host.version);
    if (status == MCAM_OK) {
        ModLocation *base = add_source(library, def->base_path ? def->base_path : "", 0);
        status = base ? load_source(library, base, error) : error_no_memory(error);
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
    lineup_free(&library->lineup, &allocator);
    content_free(library->built_in, &allocator);
    for (uint32_t i = 0; i < library->sources.count; i++) {
        free_source(library, library->sources.items[i]);
    }
    for (uint32_t i = 0; i < library->shelves.count; i++) {
        free_shelf(library, &library->shelves.items[i]);
    }
    ARRAY_FREE(&allocator, &library->sources);
    ARRAY_FREE(&allocator, &library->shelves);
    disk_bell_destroy(library->bell);
    memory_free(&allocator, library);
}
