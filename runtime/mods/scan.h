/* The state of reading one mod, which the folder and zip readers share. */
#pragma once

#include "mods/content.h"

typedef struct ModScan {
    const ModReader *reader;
    const Allocator *allocator;
    const char *root;
    bool is_base;
    ModContent *content;
    PathVersions *versions;
    size_t bytes;       /* of text so far */
    uint32_t visits;    /* to files and folders so far */
    bool has_loose_lua; /* at the root, where no script is looked for */
    bool out_of_memory; /* once set, the scan stops and its result is thrown away */
} ModScan;

static inline bool scan_has_failed(const ModScan *scan)
{
    return scan->out_of_memory || scan->content->is_unusable;
}

/* Record a fault of the whole mod. After a warning the mod still loads; after a rejection it does not. */
void scan_warn(ModScan *scan, const char *format, ...) PRINTF_LIKE(2);
void scan_reject(ModScan *scan, const char *format, ...) PRINTF_LIKE(2);
void scan_reject_error(ModScan *scan, const Error *error);

/* Adds a file. `path` is its name in messages, and `inner` its path from the mod's root. Returns it, still without
 * text, or null when it is no part of the mod. The pointer is valid until the next file is added. */
ModFile *scan_add(ModScan *scan, const char *path, const char *inner);
ModFile *scan_add_as(ModScan *scan, const char *path, FileKind kind, const char *file_name);

/* Give a file its text, or the reason why it has none. */
void scan_set_text(ModScan *scan, ModFile *file, const char *text, size_t length);
void scan_set_fault(ModScan *scan, ModFile *file, const char *format, ...) PRINTF_LIKE(3);

/* Has a path watched for changes. Call it before reading the path. */
void scan_record_version(ModScan *scan, const char *path, bool is_folder);

/* Records a file's version, reads it from storage and sets its text or fault. */
void scan_read_file(ModScan *scan, ModFile *file);

void scan_folder(ModScan *scan);
void scan_zip(ModScan *scan, const FileBytes *bytes);
