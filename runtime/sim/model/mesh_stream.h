/* Files for assimp to read, where it must be shown something other than what is on the disk. */
#pragma once

#include <assimp/cfileio.h>
#include <stdio.h>

#include "core/text.h"
#include "sim/files.h"

/* An aiFileIO's UserData. */
typedef struct MeshFiles {
    const char *path; /* of the mesh itself */
    PathList *side_files;
} MeshFiles;

/* Opens a file that assimp asks for, and notes it if it is a side file. Null when it cannot be read. */
FILE *mesh_files_open(const struct aiFileIO *files, const char *path);

/* Each takes over what it is given. A file is shown from where it now stands, and a null one gives null. */
struct aiFile *mesh_stream_open(FILE *file);
struct aiFile *mesh_stream_of_text(TextBuffer text);

/* An aiFileIO's CloseProc. */
void mesh_stream_close(struct aiFileIO *files, struct aiFile *file);
