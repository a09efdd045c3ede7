/* What one mod held at one moment, and how it is read. */
#pragma once

#include "mods/manifest.h"
#include "mods/storage.h"

typedef enum Form { FORM_ABSENT, FORM_BUILT_IN, FORM_FOLDER, FORM_ZIP, FORM_LONE } Form;

typedef struct Content {
    Form form;
    ModFiles files;
    uint64_t digest;  /* of the files' names and text; 0 with no files */
    uint64_t reading; /* of all that was found, paths and faults too */
    char *fault;      /* the first thing found wrong with the mod as a whole, or null */
    bool is_unusable; /* the fault keeps it out */
    Name name;        /* this and the manifest are set by content_identify */
    Manifest manifest;
} Content;

/* What reading needs to know. */
typedef struct ModReader {
    Storage storage;
    uint32_t max_script_bytes, max_bytes, max_files;
    DataReader *read_data;
    void *context;
} ModReader;

/* Reads the mod at `path`, which is empty for the built-in `base`, and stamps all that it looks at. Whatever is wrong
 * becomes the fault of a file or of the content. Null when memory is refused. */
Content *content_read(const ModReader *reader, const char *path, bool is_base, Stamps *stamps);

/* Runs the manifest and names the mod. Where the files or the manifest cannot be used, those of `last`, which may be
 * null, stand in. False when memory is refused, and the content is then good only to be freed. */
bool content_identify(Content *content, const ModReader *reader, const char *path, bool is_base, const Content *last);

/* Null is allowed. */
void content_free(Content *content, const Allocator *allocator);

const ModFile *content_find(const Content *content, FileKind kind, const Name *name);
const ModFile *content_manifest_file(const Content *content);
