#include "script/load/sources.h"

#include <stdio.h>

#include "math/random.h"
#include "mods/accents.h"

static void free_version(const Allocator *allocator, const SourceVersion *version)
{
    memory_free(allocator, version->text);
    memory_free(allocator, version->bytecode.items);
}

static void free_source(const Allocator *allocator, Source *source)
{
    for (uint32_t i = 0; i < source->version_count; i++) {
        free_version(allocator, &source->versions[i]);
    }
    memory_free(allocator, source->path);
    memory_free(allocator, source->error);
    memory_free(allocator, source);
}

void sources_free(Sources *sources)
{
    for (uint32_t i = 0; i < sources->all.count; i++) {
        free_source(sources->allocator, sources->all.items[i]);
    }
    ARRAY_FREE(sources->allocator, &sources->all);
    ARRAY_FREE(sources->allocator, &sources->present);
    notices_free(&sources->notices, sources->allocator);
}

void sources_sweep(Sources *sources)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sources->all.count; i++) {
        Source *source = sources->all.items[i];
        if (source->is_present) {
            sources->all.items[kept++] = source;
        } else {
            free_source(sources->allocator, source);
        }
    }
    sources->all.count = kept;
}

/* The version that is surest to work: the newest that has run, or else the oldest that has not failed. */
static const SourceVersion *safest_version(const Source *source)
{
    const SourceVersion *safest = NULL;
    for (uint32_t i = 0; i < source->version_count && !(safest && safest->has_run); i++) {
        safest = source->versions[i].has_failed ? safest : &source->versions[i];
    }
    return safest;
}

/* Keeps, behind the new text, the one in use and the surest. */
static bool push_version(const Allocator *allocator, Source *source, const ModFile *file)
{
    const size_t length = file->fault ? strlen(file->fault) : file->length;
    char *text = memory_copy_text(allocator, file->fault ? file->fault : file->text, length);
    if (!text) {
        return false;
    }
    SourceVersion kept[SOURCE_VERSIONS] = {{file->revision, text, length, .is_unreadable = file->fault != NULL}};
    uint32_t count = 1;
    const SourceVersion *in_use = source_version(source);
    const SourceVersion *safest = safest_version(source);
    for (uint32_t i = 0; i < source->version_count; i++) {
        const SourceVersion *version = &source->versions[i];
        if (version == in_use || version == safest) {
            kept[count++] = *version;
        } else {
            free_version(allocator, version);
        }
    }
    memcpy(source->versions, kept, sizeof kept);
    source->version_count = count;
    return true;
}

/* Files keep their order from one sync to the next, so the search starts where the last one ended. */
static Source *find_known(const Sources *sources, const Mod *mod, const ModFile *file, uint32_t *cursor)
{
    for (uint32_t tried = 0; tried < sources->all.count; tried++) {
        *cursor = (*cursor + 1) % sources->all.count;
        Source *source = sources->all.items[*cursor];
        if (source->mod_id == mod->id && name_equal(&source->name, &file->name) &&
            strcmp(source->path, file->path) == 0) {
            return source;
        }
    }
    return NULL;
}

static Source *add_source(Sources *sources, const Mod *mod, const ModFile *file)
{
    if (!ARRAY_RESERVE(sources->allocator, &sources->all, (size_t)sources->all.count + 1)) {
        return NULL;
    }
    Source *source = memory_allocate(sources->allocator, sizeof *source);
    char *path = source ? memory_copy_text(sources->allocator, file->path, strlen(file->path)) : NULL;
    if (!path) {
        memory_free(sources->allocator, source);
        return NULL;
    }
    source->is_single_file = file->kind == FILE_SINGLE;
    source->kind = source->is_single_file ? FILE_MODE : file->kind;
    source->mod_id = mod->id;
    source->name = file->name;
    source->path = path;
    return sources->all.items[sources->all.count++] = source;
}

static void retry(Sources *sources, Source *source)
{
    memory_free(sources->allocator, source->error);
    source->error = NULL;
    source->fault[0] = '\0';
    for (uint32_t i = 0; i < source->version_count; i++) {
        source->versions[i].has_failed = false;
    }
    if (source->versions[0].is_unreadable) {
        sources_fail(sources, source, source->versions[0].text);
    }
}

/* A stock file that is broken before it was ever seen whole falls back on the library's own copy. */
static bool update_source(Sources *sources, Source *source, const ModFile *file, const ModFile *built_in)
{
    source->is_present = true;
    if (source->version_count == 0 && built_in &&
        (file->fault || file->length != built_in->length || memcmp(file->text, built_in->text, file->length) != 0) &&
        !push_version(sources->allocator, source, built_in)) {
        return false;
    }
    const bool is_new = source->version_count == 0 || source->versions[0].revision != file->revision;
    if (is_new && !push_version(sources->allocator, source, file)) {
        return false;
    }
    retry(sources, source);
    return true;
}

static bool is_beyond_ascii(const char *text)
{
    while (*text != '\0' && (unsigned char)*text < 0x80) {
        text++;
    }
    return *text != '\0';
}

static bool sync_mod(Sources *sources, const Library *library, uint32_t order, uint32_t *cursor)
{
    const Mod *mod = library_mod(library, order);
    for (uint32_t i = 0; i < mod->files.count; i++) {
        const ModFile *file = &mod->files.items[i];
        if (file->kind == FILE_MANIFEST) {
            continue;
        }
        Source *source = find_known(sources, mod, file, cursor);
        source = source ? source : add_source(sources, mod, file);
        if (!source || !ARRAY_RESERVE(sources->allocator, &sources->present, (size_t)sources->present.count + 1)) {
            return false;
        }
        source->mod = mod;
        source->order = order;
        const bool may_be_settings = source->is_single_file || file->kind == FILE_SETTINGS;
        source->stock_settings = may_be_settings ? library_built_in(library, FILE_SETTINGS, file->name.text) : NULL;
        snprintf(source->full_name, sizeof source->full_name, "%.120s:%.120s", mod->name.text, source->name.text);
        source->is_beyond_ascii = is_beyond_ascii(source->full_name);
        const bool is_stock = order == 0 && source->version_count == 0;
        if (!update_source(sources, source, file,
                           is_stock ? library_built_in(library, file->kind, file->name.text) : NULL)) {
            return false;
        }
        sources->present.items[sources->present.count++] = source;
    }
    return true;
}

bool sources_sync(Sources *sources, const Library *library)
{
    sources->present.count = 0;
    for (uint32_t i = 0; i < sources->all.count; i++) {
        sources->all.items[i]->is_present = false;
    }
    uint32_t cursor = 0;
    const Mod *mod = NULL;
    for (uint32_t order = 0; (mod = library_mod(library, order)) != NULL && mod->loaded; order++) {
        if (!sync_mod(sources, library, order, &cursor)) {
            return false;
        }
    }
    return true;
}

bool source_has_fallback(const Source *source)
{
    uint32_t left = 0;
    for (uint32_t i = 0; i < source->version_count; i++) {
        left += !source->versions[i].has_failed;
    }
    return left > 1;
}

void sources_report(Sources *sources, const char *message)
{
    log_write(sources->log, MCAM_LOG_ERROR, "%s", message);
    notices_post(&sources->notices, sources->allocator, "script_error", message);
}

void sources_fail(Sources *sources, Source *source, const char *message)
{
    SourceVersion *version = source_version(source);
    if (!version) {
        return;
    }
    version->has_failed = true;
    /* An older text's lines are no longer those in the editor, so the newest text's error is the one to show. */
    if (version != &source->versions[0]) {
        return;
    }
    memory_free(sources->allocator, source->error);
    source->error = memory_copy_text(sources->allocator, message, strlen(message));
    const uint32_t hash = name_hash(message) | 1U;
    if (version->reported != hash) {
        version->reported = hash;
        sources_report(sources, message);
    }
}

/* Seconds between messages: from one fault to another, and before the same one is said again. */
#define LEAST_GAP 1.0
#define LEAST_REPEAT_GAP 10.0

void sources_report_fault(Sources *sources, Source *source, const char *message, bool is_still_failing)
{
    SourceVersion *version = source_version(source);
    const uint32_t hash = name_hash(message) | 1U;
    if (version != &source->versions[0]) {
        return;
    }
    snprintf(source->fault, sizeof source->fault, "%s", message);
    const double gap = sources->clock - version->reported_time;
    const bool is_repeat = version->reported == hash;
    /* A runaway may be stopped at another line on each try, and is still the same fault. */
    const double least_gap = is_repeat || is_still_failing ? LEAST_REPEAT_GAP : LEAST_GAP;
    if (!version->reported || (gap >= least_gap && !(is_repeat && is_still_failing))) {
        version->reported = hash;
        version->reported_time = sources->clock;
        sources_report(sources, message);
    }
}

static bool has_name(const Source *source, const char *name)
{
    return name_is(&source->name, name) || (source->full_name[0] == name[0] && strcmp(source->full_name, name) == 0);
}

bool source_is_named(const Source *source, const char *name)
{
    if (!source->is_beyond_ascii) {
        return has_name(source, name);
    }
    /* The name may have been copied from the file's, with its accents apart. */
    char joined[sizeof source->full_name * 3];
    snprintf(joined, sizeof joined, "%s", name);
    accents_compose(joined);
    return has_name(source, joined);
}

Source *sources_find(const Sources *sources, FileKind kind, const char *name, uint32_t order)
{
    for (uint32_t i = sources->present.count; i-- > 0;) {
        Source *source = sources->present.items[i];
        if (source->kind == kind && source->order < order && source_is_named(source, name) && source_version(source)) {
            return source;
        }
    }
    return NULL;
}

static Source *find_library_in(const Sources *sources, uint64_t mod_id, const char *name)
{
    for (uint32_t i = 0; i < sources->present.count; i++) {
        Source *source = sources->present.items[i];
        if (source->kind == FILE_LIB && source->mod_id == mod_id && source_is_named(source, name)) {
            return source;
        }
    }
    return NULL;
}

Source *sources_find_library(const Sources *sources, const Source *from, const char *name)
{
    Source *found = find_library_in(sources, from->mod_id, name);
    for (uint32_t i = 0; !found && i < from->mod->dependencies.count; i++) {
        found = find_library_in(sources, from->mod->dependencies.items[i]->id, name);
    }
    return found;
}

bool sources_have(const Sources *sources, FileKind kind, const char *name)
{
    for (uint32_t i = 0; i < sources->present.count; i++) {
        if (sources->present.items[i]->kind == kind && source_is_named(sources->present.items[i], name)) {
            return true;
        }
    }
    return false;
}

const char *sources_hint(const Sources *sources, FileKind kind, const char *name, Suggestion *suggestion)
{
    suggestion_begin(suggestion, name);
    const bool is_full = strchr(name, ':') != NULL;
    for (uint32_t i = 0; i < sources->present.count; i++) {
        const Source *source = sources->present.items[i];
        if (source->kind == kind) {
            suggestion_offer(suggestion, is_full ? source->full_name : source->name.text);
        }
    }
    return suggestion_hint(suggestion);
}

bool sources_identify(const Sources *sources, const char *name, FileKind *kind, const char **rest)
{
    const char *slash = strchr(name, '/');
    *rest = slash ? slash + 1 : name;
    for (int i = 0; i < SCRIPT_KIND_COUNT; i++) {
        const size_t length = strlen(script_kinds[i].plural);
        const bool may_be = !slash || (slash == name + length && strncmp(name, script_kinds[i].plural, length) == 0);
        if (may_be && sources_have(sources, (FileKind)i, *rest)) {
            *kind = (FileKind)i;
            return true;
        }
    }
    return false;
}

bool sources_name_is_taken(const Sources *sources, FileKind kind, const char *name)
{
    FileKind earliest = kind;
    const char *rest = NULL;
    return sources_identify(sources, name, &earliest, &rest) && earliest != kind;
}

const char *sources_key(const Sources *sources, Source *source)
{
    if (!sources_name_is_taken(sources, source->kind, source->name.text)) {
        return source->name.text;
    }
    snprintf(source->key, sizeof source->key, "%s/%.*s", script_kinds[source->kind].plural, MCAM_MAX_NAME,
             source->name.text);
    return source->key;
}

uint64_t sources_digest(const Sources *sources, uint64_t mod_id)
{
    uint64_t digest = 0;
    for (uint32_t i = 0; i < sources->present.count; i++) {
        const Source *source = sources->present.items[i];
        const uint64_t revision = source_revision(source);
        if (revision != 0 && (mod_id == 0 || (source->mod_id == mod_id && source->kind != FILE_TUNING))) {
            digest = random_branch(digest, revision);
        }
    }
    return digest;
}
