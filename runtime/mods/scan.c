#include "mods/scan.h"

#include <stdarg.h>
#include <stdio.h>

#include "mods/layout.h"

VPRINTF_LIKE(2) static char *format_text(ModScan *scan, const char *format, va_list arguments)
{
    char text[2 * MESSAGE_CAPACITY];
    vsnprintf(text, sizeof text, format, arguments);
    Error cut;
    error_set(&cut, MCAM_ERROR_FILE, "%s", text);
    char *copy = memory_copy_text(scan->allocator, cut.text, strlen(cut.text));
    scan->out_of_memory |= !copy;
    return copy;
}

void scan_warn(ModScan *scan, const char *format, ...)
{
    if (!scan->content->fault) {
        va_list arguments;
        va_start(arguments, format);
        scan->content->fault = format_text(scan, format, arguments);
        va_end(arguments);
    }
}

void scan_reject(ModScan *scan, const char *format, ...)
{
    if (!scan->content->is_unusable) {
        memory_free(scan->allocator, scan->content->fault);
        va_list arguments;
        va_start(arguments, format);
        scan->content->fault = format_text(scan, format, arguments);
        va_end(arguments);
        scan->content->is_unusable = true;
    }
}

void scan_reject_error(ModScan *scan, const Error *error)
{
    scan_reject(scan, "%s", error->text);
    scan->out_of_memory |= error->status == MCAM_ERROR_MEMORY;
}

void scan_set_fault(ModScan *scan, ModFile *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    file->fault = format_text(scan, format, arguments);
    va_end(arguments);
}

ModFile *scan_add_as(ModScan *scan, const char *path, FileKind kind, const char *file_name)
{
    Name name = {0};
    if (!layout_name(&name, file_name) || strchr(name.text, ':')) {
        scan_warn(scan, "%s: a script's name may have up to %d bytes, and no ':'; rename the file", path,
                  MCAM_MAX_NAME);
        return NULL;
    }
    if (kind == FILE_MANIFEST || kind == FILE_TUNING) {
        name_set(&name, kind == FILE_MANIFEST ? "mod" : "tuning");
    }
    char *copy = memory_copy_text(scan->allocator, path, strlen(path));
    ModFile *file = copy ? ARRAY_PUSH(scan->allocator, &scan->content->files) : NULL;
    if (!file) {
        memory_free(scan->allocator, copy);
        scan->out_of_memory = true;
        return NULL;
    }
    *file = (ModFile){.kind = kind, .name = name, .path = copy};
    return file;
}

ModFile *scan_add(ModScan *scan, const char *path, const char *inner)
{
    FileKind kind = FILE_MODE;
    const char *file_name = NULL;
    if (layout_classify(inner, scan->is_base, &kind, &file_name)) {
        const bool is_replaced = kind == FILE_TUNING && scan->content->has_shared_tuning;
        return is_replaced ? NULL : scan_add_as(scan, path, kind, file_name);
    }
    const char *meant = layout_suggest_folder(inner);
    if (meant) {
        scan_warn(scan, "%s: no script is looked for here; move it to %s", path, meant);
    }
    scan->has_loose_lua |= !strchr(inner, '/') && layout_has_extension(inner, ".lua");
    return NULL;
}

void scan_set_text(ModScan *scan, ModFile *file, const char *text, size_t length)
{
    static const char mark[] = "\xEF\xBB\xBF";
    if (length > scan->reader->max_script_bytes && scan->content->format != MOD_BUILT_IN) {
        scan_set_fault(scan, file, "%s:1: the file is larger than the limit of %u bytes for a script", file->path,
                       scan->reader->max_script_bytes);
        return;
    }
    scan->bytes += length;
    if (scan->bytes > scan->reader->max_bytes && !scan->is_base) {
        scan_reject(scan, "%s: its scripts pass the limit of %u bytes for a mod", scan->root, scan->reader->max_bytes);
        return;
    }
    if (length >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0) {
        text += strlen(mark);
        length -= strlen(mark);
    }
    file->text = memory_copy_text(scan->allocator, text, length);
    file->length = length;
    scan->out_of_memory |= !file->text;
}

void scan_record_version(ModScan *scan, const char *path, bool is_folder)
{
    scan->out_of_memory |= !path_versions_add(scan->versions, &scan->reader->storage, path, is_folder);
}

void scan_read_file(ModScan *scan, ModFile *file)
{
    const Storage *storage = &scan->reader->storage;
    scan_record_version(scan, file->path, false);
    if (storage_link_escapes(storage, scan->root, file->path)) {
        scan_set_fault(scan, file, "%s:1: this link leads to no file inside the mod; put the file itself here",
                       file->path);
        return;
    }
    FileBytes bytes = {0};
    Error error;
    const mcam_status status =
        storage_read(storage, file->path, scan->reader->max_script_bytes, &bytes, scan->versions, &error);
    if (status == MCAM_OK) {
        scan_set_text(scan, file, bytes.items, bytes.count);
    } else {
        scan_set_fault(scan, file, "%s", error.text);
        scan->out_of_memory |= status == MCAM_ERROR_MEMORY;
    }
    ARRAY_FREE(scan->allocator, &bytes);
}
