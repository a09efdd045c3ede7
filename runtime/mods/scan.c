#include "mods/scan.h"

#include <stdarg.h>
#include <stdio.h>

#include "mods/layout.h"

#if defined(__GNUC__)
__attribute__((format(printf, 2, 0)))
#endif
static char *
format_text(Scan *scan, const char *format, va_list arguments)
{
    char text[2 * MESSAGE_CAPACITY];
    vsnprintf(text, sizeof text, format, arguments);
    Error cut;
    error_set(&cut, MCAM_ERROR_FILE, "%s", text);
    char *copy = memory_copy_text(scan->allocator, cut.text, strlen(cut.text));
    scan->was_refused |= !copy;
    return copy;
}

void scan_complain(Scan *scan, const char *format, ...)
{
    if (!scan->content->fault) {
        va_list arguments;
        va_start(arguments, format);
        scan->content->fault = format_text(scan, format, arguments);
        va_end(arguments);
    }
}

void scan_reject(Scan *scan, const char *format, ...)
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

void scan_set_fault(Scan *scan, ModFile *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    file->fault = format_text(scan, format, arguments);
    va_end(arguments);
}

ModFile *scan_add_as(Scan *scan, const char *path, FileKind kind, const char *file_name)
{
    Name name = {0};
    if (!layout_name(&name, file_name) || strchr(name.text, ':')) {
        scan_complain(scan, "%s: a script's name may have up to %d bytes, and no ':'; rename the file", path,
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
        scan->was_refused = true;
        return NULL;
    }
    *file = (ModFile){.kind = kind, .name = name, .path = copy};
    return file;
}

ModFile *scan_add(Scan *scan, const char *path, const char *inner)
{
    FileKind kind = FILE_MODE;
    const char *file_name = NULL;
    if (layout_classify(inner, scan->is_base, &kind, &file_name)) {
        return scan_add_as(scan, path, kind, file_name);
    }
    const char *meant = layout_meant_folder(inner);
    if (meant) {
        scan_complain(scan, "%s: no script is looked for here; move it to %s", path, meant);
    }
    scan->has_loose_lua |= !strchr(inner, '/') && layout_has_extension(inner, ".lua");
    return NULL;
}

void scan_set_text(Scan *scan, ModFile *file, const char *text, size_t length)
{
    static const char mark[] = "\xEF\xBB\xBF";
    if (length > scan->reader->max_script_bytes && scan->content->form != FORM_BUILT_IN) {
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
    scan->was_refused |= !file->text;
}

void scan_read_file(Scan *scan, ModFile *file)
{
    const Storage *storage = &scan->reader->storage;
    scan->was_refused |= !stamps_add(scan->stamps, storage, file->path, false);
    if (storage_leads_out(storage, scan->root, file->path)) {
        scan_set_fault(scan, file, "%s:1: this link leads to no file inside the mod; put the file itself here",
                       file->path);
        return;
    }
    Bytes bytes = {0};
    Error error;
    const mcam_status status = storage_read(storage, file->path, scan->reader->max_script_bytes, &bytes, &error);
    if (status == MCAM_OK) {
        scan_set_text(scan, file, bytes.items, bytes.count);
    } else {
        scan_set_fault(scan, file, "%s", error.text);
        scan->was_refused |= status == MCAM_ERROR_MEMORY;
    }
    ARRAY_FREE(scan->allocator, &bytes);
}
