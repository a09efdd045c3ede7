/* The files and manifest of one mod, as read at one moment. */
#pragma once

#include "mods/manifest.h"
#include "mods/storage.h"

typedef enum ModFormat { MOD_ABSENT, MOD_BUILT_IN, MOD_FOLDER, MOD_ZIP, MOD_SINGLE_FILE } ModFormat;

typedef struct ModContent {
    ModFormat format;
    ModFiles files;
    uint64_t digest;      /* of the files' names and text; 0 with no files */
    uint64_t full_digest; /* also covers paths and faults, so it tells whether a new read differs at all */
    char *fault;          /* the first thing found wrong with the mod as a whole, or null */
    bool is_unusable;     /* the fault stops it from loading */
    bool has_shared_tuning;
    Name name; /* this and the manifest are set by content_identify */
    Manifest manifest;
} ModContent;

/* Where mods are read from, and their limits. */
typedef struct ModReader {
    Storage storage;
    uint32_t max_script_bytes, max_bytes, max_files;
    bool reads_shared_tuning;
    DataReader *read_data;
    void *context;
} ModReader;

/* Reads the mod at `path`, which is empty for the built-in `base`, and adds every path that it looks at to `versions`.
 * Problems become the fault of a file or of the content. Null when out of memory. */
ModContent *content_read(const ModReader *reader, const char *path, bool is_base, PathVersions *versions);

/* Runs the manifest and names the mod. If the files or the manifest are unusable, those of `last` (the previous
 * content, or null) are used. False when out of memory; the content must then be freed. */
bool content_identify(ModContent *content, const ModReader *reader, const char *path, bool is_base,
                      const ModContent *last);

/* Null is allowed. */
void content_free(ModContent *content, const Allocator *allocator);

const ModFile *content_find(const ModContent *content, FileKind kind, const Name *name);
const ModFile *content_manifest_file(const ModContent *content);
