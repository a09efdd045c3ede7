/* One reading of a mod in progress, as the readers of folders and zips share it. */
#pragma once

#include "mods/content.h"

typedef struct Scan {
    const ModReader *reader;
    const Allocator *allocator;
    const char *root;
    bool is_base;
    Content *content;
    Stamps *stamps;
    size_t bytes;       /* of text so far */
    uint32_t visits;    /* to files and folders so far */
    bool has_loose_lua; /* at the root, where no script is looked for */
    bool was_refused;   /* memory */
} Scan;

static inline bool scan_is_over(const Scan *scan)
{
    return scan->was_refused || scan->content->is_unusable;
}

/* Notes a fault that the mod loads in spite of, or one that keeps it out. */
void scan_complain(Scan *scan, const char *format, ...) PRINTF_LIKE(2);
void scan_reject(Scan *scan, const char *format, ...) PRINTF_LIKE(2);

/* Adds the file that messages name by `path` and that lies at `inner` from the mod's root. Returns it, still without
 * text, or null when it is no part of the mod. The pointer lasts until the next one is added. */
ModFile *scan_add(Scan *scan, const char *path, const char *inner);
ModFile *scan_add_as(Scan *scan, const char *path, FileKind kind, const char *file_name);

/* Give a file its text, or the reason why it has none. */
void scan_set_text(Scan *scan, ModFile *file, const char *text, size_t length);
void scan_set_fault(Scan *scan, ModFile *file, const char *format, ...) PRINTF_LIKE(3);

/* Stamps a file, reads it from storage and sets its text or fault. */
void scan_read_file(Scan *scan, ModFile *file);

void scan_folder(Scan *scan);
void scan_zip(Scan *scan, const Bytes *bytes);
