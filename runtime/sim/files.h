/* Paths, and output that is written whole or not at all. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "core/platform/draft.h"
#include "core/platform/platform.h"
#include "sim/fault.h"

/* `path` as written inside the file `beside`: relative to that file's folder, unless absolute. Free the result. */
char *path_beside(const char *beside, const char *path);

/* The other way: how the file `beside`, which need not exist yet, should name `path`. Free the result. */
char *path_from(const char *beside, const char *path);

/* Whatever the case. `extension` has its dot. */
bool path_has_extension(const char *path, const char *extension);

/* The absolute path with no links in it, or null when nothing is there. Free the result. */
char *path_resolve(const char *path);

/* The same for a file that need not exist yet: where writing to `path` would put it. Never null. */
char *path_destination(const char *path);

bool path_is_stdout(const char *path);

/* Whether anything has this name, even a link to nothing. */
bool path_is_taken(const char *path);

/* It owns its strings. A zeroed one is empty. */
typedef ARRAY(char *) PathList;

void path_list_add(PathList *list, const char *path);
void path_list_free(PathList *list);

/* A number that changes when the file does; 0 when it is missing. */
static inline uint64_t file_version(const char *path)
{
    return disk_look(path).version;
}

/* True only of an ordinary file. */
bool is_same_file(const char *path, const char *other);

/* Opens a file for reading, or says why it cannot be. `what` is such as "take". */
FILE *file_open(const char *path, const char *what, Fault *fault);

typedef enum OutputKind {
    OUTPUT_NEW, /* a file that takes the place of no earlier one */
    OUTPUT_TRACE,
    OUTPUT_TAKE,
    OUTPUT_SCREENSHOT,
    OUTPUT_REPORT,
    OUTPUT_ZIP,
    OUTPUT_EXPORT,
    OUTPUT_MESHES,
    OUTPUT_FOLDER
} OutputKind;

/* The `generator` that tells an export from an artist's GLB. */
#define EXPORT_GENERATOR "mooncam run --export"

/* Such as "trace". */
const char *output_noun(OutputKind kind);

/* False, with the reason, when the file at `path` has something in it that is not of this kind. The name counts for
 * nothing. */
bool output_may_replace(const char *path, OutputKind kind, Fault *fault);

typedef struct Output {
    FILE *file; /* write here */
    char *path;
    Draft *draft; /* the file beside `path` that takes its place at the end; null when writing directly */
} Output;

/* "-" is standard output. Devices and pipes are written directly, and so is any file when `direct` is set. It asks
 * output_may_replace first. */
bool output_open(Output *output, const char *path, OutputKind kind, bool direct, Fault *fault);

/* False once a write has failed, as on a full disk or a closed pipe. */
bool output_check(const Output *output, Fault *fault);

/* Each closes the output. After a failure or a discard, an earlier file of that name is as it was. */
bool output_finish(Output *output, Fault *fault);
void output_discard(Output *output);

/* Flushes standard output. False when any write to it has failed. */
bool finish_stdout(Fault *fault);
