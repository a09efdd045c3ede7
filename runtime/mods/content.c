#include "mods/content.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/digest.h"
#include "mods/base.h"
#include "mods/layout.h"
#include "mods/scan.h"

/* A zip's own records, for each file. */
enum { ZIP_BYTES_PER_ENTRY = 1024 };

static void free_file(const Allocator *allocator, const ModFile *file)
{
    memory_free(allocator, file->path);
    memory_free(allocator, file->text);
    memory_free(allocator, file->fault);
}

static void free_files(Content *content, const Allocator *allocator)
{
    for (uint32_t i = 0; i < content->files.count; i++) {
        free_file(allocator, &content->files.items[i]);
    }
    ARRAY_FREE(allocator, &content->files);
}

void content_free(Content *content, const Allocator *allocator)
{
    if (content) {
        free_files(content, allocator);
        manifest_free(&content->manifest, allocator);
        memory_free(allocator, content->fault);
        memory_free(allocator, content);
    }
}

static int compare_places(const void *first, const void *second)
{
    const ModFile *a = first;
    const ModFile *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->name.text, b->name.text);
}

static int compare_files(const void *first, const void *second)
{
    const int order = compare_places(first, second);
    return order != 0 ? order : strcmp(((const ModFile *)second)->path, ((const ModFile *)first)->path);
}

const ModFile *content_find(const Content *content, FileKind kind, const Name *name)
{
    const ModFile key = {.kind = kind, .name = *name};
    const ModFiles *files = &content->files;
    return files->count > 0 ? bsearch(&key, files->items, files->count, sizeof key, compare_places) : NULL;
}

const ModFile *content_manifest_file(const Content *content)
{
    Name name;
    name_set(&name, "mod");
    return content_find(content, FILE_MANIFEST, &name);
}

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void scan_built_in(Scan *scan)
{
    for (const BaseFile *stock = base_files; stock->path && !scan_is_over(scan); stock++) {
        ModFile *file = scan_add(scan, stock->path, stock->path);
        if (file) {
            scan_set_text(scan, file, (const char *)stock->text, stock->length);
        }
    }
}

static void scan_lone(Scan *scan, const Bytes *bytes)
{
    const char *file_name = last_part(scan->root);
    FileKind kind = FILE_LONE;
    if (layout_classify(file_name, false, &kind, &file_name)) {
        scan_reject(scan, "%s: this is only a part of a mod; give the folder that holds it", scan->root);
        return;
    }
    ModFile *file = scan_add_as(scan, scan->root, FILE_LONE, file_name);
    if (file) {
        scan_set_text(scan, file, bytes->items, bytes->count);
    }
}

static Form scan_file(Scan *scan)
{
    const ModReader *reader = scan->reader;
    const bool is_zip = layout_has_extension(scan->root, ".zip");
    const bool is_lua = layout_has_extension(scan->root, ".lua");
    const uint64_t zip_limit = reader->max_bytes + ((uint64_t)reader->max_files + 1) * ZIP_BYTES_PER_ENTRY;
    size_t limit = is_lua ? reader->max_script_bytes : 0;
    if (is_zip) {
        limit = zip_limit < INT32_MAX ? (size_t)zip_limit : INT32_MAX;
    }
    /* It is stamped as both, since a folder may come to stand here. */
    scan->was_refused |= !stamps_add(scan->stamps, &reader->storage, scan->root, true) ||
                         !stamps_add(scan->stamps, &reader->storage, scan->root, false);
    Bytes bytes = {0};
    Error error;
    Form form = FORM_ABSENT;
    const mcam_status status = storage_read(&reader->storage, scan->root, limit, &bytes, &error);
    if (status != MCAM_OK) {
        scan_reject(scan, "%s", error.text);
        scan->was_refused |= status == MCAM_ERROR_MEMORY;
    } else if (scan->is_base || (!is_zip && !is_lua)) {
        scan_reject(scan, "%s: a mod is a folder%s", scan->root, scan->is_base ? "" : ", a .zip or a .lua file");
    } else if (is_lua) {
        form = FORM_LONE;
        scan_lone(scan, &bytes);
    } else if (bytes.count > limit) {
        form = FORM_ZIP;
        scan_reject(scan, "%s: the zip is refused: it passes the limit of %u bytes", scan->root, reader->max_bytes);
    } else {
        form = FORM_ZIP;
        scan_zip(scan, &bytes);
    }
    ARRAY_FREE(scan->allocator, &bytes);
    return form;
}

static void sort_files(Scan *scan)
{
    ModFiles *files = &scan->content->files;
    if (files->count > 1) {
        qsort(files->items, files->count, sizeof(ModFile), compare_files);
    }
    for (uint32_t i = 1; i < files->count;) {
        const ModFile *file = &files->items[i];
        if (compare_places(file - 1, file) != 0) {
            i++;
            continue;
        }
        scan_complain(scan, "%s: it has the same name as %s, which is used; rename one", file->path, file[-1].path);
        free_file(scan->allocator, file);
        ARRAY_REMOVE(files, i);
    }
}

static uint64_t digest_text(uint64_t digest, const char *text)
{
    return text ? digest_bytes(digest, text, strlen(text) + 1) : digest;
}

static uint64_t digest_files(const ModFiles *files)
{
    uint64_t digest = DIGEST_START;
    for (uint32_t i = 0; i < files->count; i++) {
        const ModFile *file = &files->items[i];
        const unsigned char kind = (unsigned char)file->kind;
        digest = digest_bytes(digest, &kind, 1);
        digest = digest_text(digest, file->name.text);
        digest = file->text ? digest_bytes(digest, file->text, file->length + 1) : digest;
    }
    return digest;
}

static uint64_t digest_reading(const Content *content)
{
    uint64_t digest = digest_text(content->digest + content->form, content->fault);
    for (uint32_t i = 0; i < content->files.count; i++) {
        digest = digest_text(digest_text(digest, content->files.items[i].path), content->files.items[i].fault);
    }
    return digest;
}

Content *content_read(const ModReader *reader, const char *path, bool is_base, Stamps *stamps)
{
    const Allocator *allocator = reader->storage.allocator;
    Content *content = memory_allocate(allocator, sizeof *content);
    if (!content) {
        return NULL;
    }
    Scan scan = {reader, allocator, path, is_base, content, .stamps = stamps};
    if (is_base && path[0] == '\0') {
        content->form = FORM_BUILT_IN;
        scan_built_in(&scan);
    } else if (storage_is_folder(&reader->storage, path)) {
        content->form = FORM_FOLDER;
        scan_folder(&scan);
    } else {
        content->form = scan_file(&scan);
    }
    if (content->is_unusable) {
        free_files(content, allocator);
    }
    sort_files(&scan);
    if (content->files.count == 0 && scan.has_loose_lua) {
        scan_complain(&scan, "%s: its scripts must be in modes/ or scripts/KIND/, such as scripts/rules/", path);
    }
    content->digest = content->files.count > 0 ? digest_files(&content->files) : 0;
    content->reading = digest_reading(content);
    if (scan.was_refused) {
        content_free(content, allocator);
        return NULL;
    }
    return content;
}

static void copy_files(Scan *scan, const Content *last)
{
    for (uint32_t i = 0; i < last->files.count && !scan->was_refused; i++) {
        const ModFile *old = &last->files.items[i];
        ModFile *file = scan_add_as(scan, old->path, old->kind, "");
        if (!file) {
            return;
        }
        file->name = old->name;
        if (old->text) {
            scan_set_text(scan, file, old->text, old->length);
        } else {
            scan_set_fault(scan, file, "%s", old->fault);
        }
    }
    scan->content->digest = last->digest;
}

static mcam_status run_manifest(Content *content, const ModReader *reader, const ModFile *file, Error *error)
{
    if (!file->text) {
        return error_set(error, MCAM_ERROR_FILE, "%s", file->fault);
    }
    mcam_value *data = NULL;
    const mcam_status status = reader->read_data(reader->context, file->path, file->text, file->length, &data, error);
    return status == MCAM_OK ? manifest_read(&content->manifest, reader->storage.allocator, file->path, data, error)
                             : status;
}

static void restore_manifest(Scan *scan, const Manifest *last)
{
    Manifest *manifest = &scan->content->manifest;
    manifest_free(manifest, scan->allocator);
    if (last->data) {
        Error error;
        mcam_value *data = value_copy(scan->allocator, last->data);
        scan->was_refused |= !data || manifest_read(manifest, scan->allocator, "", data, &error) != MCAM_OK;
    }
}

/* A mod that does not say its name has that of its file or folder. */
static void name_after_path(Scan *scan)
{
    Content *content = scan->content;
    char resolved[DISK_PATH_CAPACITY];
    const char *part = last_part(scan->root);
    const bool is_dots = strcmp(part, ".") == 0 || strcmp(part, "..") == 0;
    if (is_dots && storage_is_disk(&scan->reader->storage) && disk_resolve(scan->root, resolved)) {
        part = last_part(resolved);
    }
    const bool fits =
        content->form == FORM_FOLDER ? layout_folder_name(&content->name, part) : layout_name(&content->name, part);
    const char *fault = manifest_name_fault(content->name.text);
    if (!fits || fault) {
        name_set(&content->name, "unnamed");
        scan_reject(scan, "%s: a mod's name %s; rename it, or give a name in its mod.lua", scan->root, fault);
    }
}

bool content_identify(Content *content, const ModReader *reader, const char *path, bool is_base, const Content *last)
{
    Scan scan = {reader, reader->storage.allocator, path, is_base, .content = content};
    const bool has_last = last && !last->is_unusable;
    if (content->is_unusable && has_last && (content->form != FORM_ABSENT || is_base)) {
        copy_files(&scan, last);
    }
    const ModFile *file = scan.was_refused ? NULL : content_manifest_file(content);
    Error error;
    const mcam_status status = file ? run_manifest(content, reader, file, &error) : MCAM_OK;
    if (status != MCAM_OK) {
        scan_reject(&scan, "%s", error.text);
        scan.was_refused |= status == MCAM_ERROR_MEMORY;
    }
    if (status != MCAM_OK && (has_last || is_base)) {
        restore_manifest(&scan, has_last ? &last->manifest : &(Manifest){0});
    }
    if (is_base || (has_last && content->form != FORM_ABSENT)) {
        content->is_unusable = false;
    }

    if (is_base || content->manifest.name) {
        name_set(&content->name, is_base ? "base" : content->manifest.name);
    } else {
        name_after_path(&scan);
    }
    return !scan.was_refused;
}
