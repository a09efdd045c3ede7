/* A capture's files: the take, the vertices beside it, and the part that came before. */
#pragma once

#include "core/message.h"
#include "core/platform/disk.h"
#include "core/take_writer.h"

typedef struct FilePath {
    char text[DISK_PATH_CAPACITY];
} FilePath;

typedef struct CaptureFiles {
    FilePath name; /* as the host gave it, for messages */
    FilePath path; /* absolute, since a game may change its working directory */
    TakeFile take;
    bool is_open;
    bool has_meshes; /* that file is open too */
    int meshes;
    uint64_t vertex_count; /* in it */
} CaptureFiles;

/* `path` with `before` put ahead of its extension, and `after` in its place or, if null, the extension kept. */
FilePath path_renamed(const char *path, const char *before, const char *after);

/* Each call that can fail gives null or the cause. */

/* Sets the name and the path, and touches nothing. */
const char *capture_files_locate(CaptureFiles *files, const char *path);

/* Renames what is there as the part before, unless it is not a take. */
const char *capture_files_keep(const CaptureFiles *files);

/* Opens the take, and leaves its bytes. */
const char *capture_files_open(CaptureFiles *files);

/* Empties the take, and removes its meshes. */
const char *capture_files_clear(CaptureFiles *files);

/* A vertex is three floats. */
const char *capture_files_add_vertices(CaptureFiles *files, const void *vertices, size_t count);
const char *capture_files_close(CaptureFiles *files);

static inline uint64_t capture_files_size(const CaptureFiles *files)
{
    return files->take.size + files->vertex_count * TAKE_VERTEX_BYTES;
}
