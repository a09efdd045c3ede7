#include "mods/content.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/digest.h"
#include "mods/base.h"
#include "mods/layout.h"
#include "mods/scan.h"

/* An allowance for a zip's headers, in bytes for each file. */
enum { ZIP_BYTES_PER_ENTRY = 1024 };

static void free_file(const Allocator *allocator, const ModFile *file)
{
    memory_free(allocator, file->path);
    memory_free(allocator, file->text);
    memory_free(allocator, file->fault);
}

static void free_files(ModContent *content, const Allocator *allocator)
{
    for (uint32_t i = 0; i < content->files.count; i++) {
        free_file(allocator, &content->files.items[i]);
    }
    ARRAY_FREE(allocator, &content->files);
}

void content_free(ModContent *content, const Allocator *allocator)
{
    if (content) {
        free_files(content, allocator);
        manifest_free(&content->manifest, allocator);
        memory_free(allocator, content->fault);
        memory_free(allocator, content);
    }
}

static int compare_kinds_and_names(const void *first, const void *second)
{
    const ModFile *a = first;
    const ModFile *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->name.text, b->name.text);
}

static int compare_files(const void *first, const void *second)
{
    const int order = compare_kinds_and_names(first, second);
    return order != 0 ? order : strcmp(((const ModFile *)second)->path, ((const ModFile *)first)->path);
}

const ModFile *content_find(const ModContent *content, FileKind kind, const Name *name)
{
    const ModFile key = {.kind = kind, .name = *name};
    const ModFiles *files = &content->files;
    return files->count > 0 ? bsearch(&key, files->items, files->count, sizeof key, compare_kinds_and_names) : NULL;
}

const ModFile *content_manifest_file(const ModContent *content)
{
    Name name;
    name_set(&name, "mod");
    return content_find(content, FILE_MANIFEST, &name);
}

static void scan_built_in(ModScan *scan)
{
    for (const BaseFile *stock = base_files; stock->path && !scan_has_failed(scan); stock++) {
        ModFile *file = scan_add(scan, stock->path, stock->path);
        if (file) {
            scan_set_text(scan, file, (const char *)stock->text, stock->length);
        }
    }
}

static void scan_single_file(ModScan *scan, const FileBytes *bytes)
{
    const char *file_name = path_last_part(scan->root);
    FileKind kind = FILE_SINGLE;
    if (layout_classify(file_name, false, &kind, &file_name)) {
        scan_reject(scan, "%s: this is only a part of a mod; give the folder that holds it", scan->root);
        return;
    }
    ModFile *file = scan_add_as(scan, scan->root, FILE_SINGLE, file_name);
    if (file) {
        scan_set_text(scan, file, bytes->items, bytes->count);
    }
}

static ModFormat scan_file(ModScan *scan)
{
    const ModReader *reader = scan->reader;
    const bool is_zip = layout_has_extension(scan->root, ".zip");
    const bool is_lua = layout_has_extension(scan->root, ".lua");
    const uint64_t zip_limit = reader->max_bytes + ((uint64_t)reader->max_files + 1) * ZIP_BYTES_PER_ENTRY;
    size_t limit = is_lua ? reader->max_script_bytes : 0;
    if (is_zip) {
        limit = zip_limit < INT32_MAX ? (size_t)zip_limit : INT32_MAX;
    }
    /* Watched as both a file and a folder, since a folder may replace it. */
    scan_record_version(scan, scan->root, true);
    scan_record_version(scan, scan->root, false);
    FileBytes bytes = {0};
    Error error;
    ModFormat format = MOD_ABSENT;
    const mcam_status status = storage_read(&reader->storage, scan->root, limit, &bytes, scan->versions, &error);
    if (status != MCAM_OK) {
        scan_reject_error(scan, &error);
    } else if (scan->is_base || (!is_zip && !is_lua)) {
        scan_reject(scan, "%s: a mod is a folder%s", scan->root, scan->is_base ? "" : ", a .zip or a .lua file");
    } else if (is_lua) {
        format = MOD_SINGLE_FILE;
        scan_single_file(scan, &bytes);
    } else if (bytes.count > limit) {
        format = MOD_ZIP;
        scan_reject(scan, "%s: the zip is refused: it passes the limit of %u bytes", scan->root, reader->max_bytes);
    } else {
        format = MOD_ZIP;
        scan_zip(scan, &bytes);
    }
    ARRAY_FREE(scan->allocator, &bytes);
    return format;
}

static void sort_files(ModScan *scan)
{
    ModFiles *files = &scan->content->files;
    if (files->count > 1) {
        qsort(files->items, files->count, sizeof(ModFile), compare_files);
    }
    for (uint32_t i = 1; i < files->count;) {
        const ModFile *file = &files->items[i];
        if (compare_kinds_and_names(file - 1, file) != 0) {
            i++;
            continue;
        }
        scan_warn(scan, "%s: it has the same name as %s, which is used; rename one", file->path, file[-1].path);
        free_file(scan->allocator, file);
        ARRAY_REMOVE(files, i);
    }
}

static uint64_t digest_text(uint64_t digest, const char *text)
{
    return text ? digest_bytes(digest, text, strlen(text) + 1) : digest;
}

/* Takes hold digests, so a kind keeps the number that it was released with, whatever its place in FileKind. */
static unsigned char number_of(FileKind kind)
{
    static const FileKind released[] = {FILE_MODE,    FILE_RULE,     FILE_LAYER,    FILE_SHAKE,
                                        FILE_CHOOSER, FILE_MONTAGE,  FILE_SETTINGS, FILE_LIB,
                                        FILE_TUNING,  FILE_MANIFEST, FILE_SINGLE,   FILE_SEQUENCE};
    unsigned char number = 0;
    while (number < COUNT_OF(released) && released[number] != kind) {
        number++;
    }
    return number;
}

static uint64_t digest_files(const ModFiles *files)
{
    uint64_t digest = DIGEST_START;
    for (uint32_t i = 0; i < files->count; i++) {
        const ModFile *file = &files->items[i];
        const unsigned char kind = number_of(file->kind);
        digest = digest_bytes(digest, &kind, 1);
        digest = digest_text(digest, file->name.text);
        digest = file->text ? digest_bytes(digest, file->text, file->length + 1) : digest;
    }
    return digest;
}

static uint64_t digest_everything(const ModContent *content)
{
    uint64_t digest =
        digest_text(content->digest + 2 * (uint64_t)content->format + content->has_shared_tuning, content->fault);
    for (uint32_t i = 0; i < content->files.count; i++) {
        digest = digest_text(digest_text(digest, content->files.items[i].path), content->files.items[i].fault);
    }
    return digest;
}

ModContent *content_read(const ModReader *reader, const char *path, bool is_base, PathVersions *versions)
{
    const Allocator *allocator = reader->storage.allocator;
    ModContent *content = memory_allocate(allocator, sizeof *content);
    if (!content) {
        return NULL;
    }
    ModScan scan = {reader, allocator, path, is_base, content, .versions = versions};
    if (is_base && path[0] == '\0') {
        content->format = MOD_BUILT_IN;
        scan_built_in(&scan);
    } else if (storage_is_folder(&reader->storage, path)) {
        content->format = MOD_FOLDER;
        scan_folder(&scan);
    } else {
        content->format = scan_file(&scan);
    }
    if (content->is_unusable) {
        free_files(content, allocator);
    }
    sort_files(&scan);
    if (content->files.count == 0 && scan.has_loose_lua) {
        scan_warn(&scan, "%s: its scripts must be in modes/ or scripts/KIND/, such as scripts/rules/", path);
    }
    content->digest = content->files.count > 0 ? digest_files(&content->files) : 0;
    content->full_digest = digest_everything(content);
    if (scan.out_of_memory) {
        content_free(content, allocator);
        return NULL;
    }
    return content;
}

static void copy_files(ModScan *scan, const ModContent *last)
{
    for (uint32_t i = 0; i < last->files.count && !scan->out_of_memory; i++) {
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

static mcam_status run_manifest(ModContent *content, const ModReader *reader, const ModFile *file, Error *error)
{
    if (!file->text) {
        return error_set(error, MCAM_ERROR_FILE, "%s", file->fault);
    }
    mcam_value *data = NULL;
    const mcam_status status = reader->read_data(reader->context, file->path, file->text, file->length, &data, error);
    return status == MCAM_OK ? manifest_read(&content->manifest, reader->storage.allocator, file->path, data, error)
                             : status;
}

static void restore_manifest(ModScan *scan, const Manifest *last)
{
    Manifest *manifest = &scan->content->manifest;
    manifest_free(manifest, scan->allocator);
    if (last->data) {
        Error error;
        mcam_value *data = value_copy(scan->allocator, last->data);
        scan->out_of_memory |= !data || manifest_read(manifest, scan->allocator, "", data, &error) != MCAM_OK;
    }
}

/* A mod whose manifest gives no name is named after its file or folder, in the case that the disk has. */
static void name_after_path(ModScan *scan)
{
    ModContent *content = scan->content;
    char resolved[DISK_PATH_CAPACITY];
    const char *part = path_last_part(scan->root);
    const bool is_dots = strcmp(part, ".") == 0 || strcmp(part, "..") == 0;
    if (storage_is_disk(&scan->reader->storage) && disk_resolve(scan->root, resolved) &&
        (is_dots || path_names_match(part, path_last_part(resolved)))) {
        part = path_last_part(resolved);
    }
    const bool fits =
        content->format == MOD_FOLDER ? layout_folder_name(&content->name, part) : layout_name(&content->name, part);
    const char *fault = manifest_name_fault(content->name.text);
    if (!fits || fault) {
        name_set(&content->name, "unnamed");
        scan_reject(scan, "%s: a mod's name %s; rename it, or give a name in its mod.lua", scan->root, fault);
    }
}

bool content_identify(ModContent *content, const ModReader *reader, const char *path, bool is_base,
                      const ModContent *last)
{
    ModScan scan = {reader, reader->storage.allocator, path, is_base, .content = content};
    const bool has_last = last && !last->is_unusable;
    if (content->is_unusable && has_last && (content->format != MOD_ABSENT || is_base)) {
        copy_files(&scan, last);
    }
    const ModFile *file = scan.out_of_memory ? NULL : content_manifest_file(content);
    Error error;
    const mcam_status status = file ? run_manifest(content, reader, file, &error) : MCAM_OK;
    if (status != MCAM_OK) {
        scan_reject_error(&scan, &error);
    }
    if (status != MCAM_OK && (has_last || is_base)) {
        restore_manifest(&scan, has_last ? &last->manifest : &(Manifest){0});
    }
    if (is_base || (has_last && content->format != MOD_ABSENT)) {
        content->is_unusable = false;
    }

    if (is_base || content->manifest.name) {
        name_set(&content->name, is_base ? "base" : content->manifest.name);
    } else {
        name_after_path(&scan);
    }
    return !scan.out_of_memory;
}
