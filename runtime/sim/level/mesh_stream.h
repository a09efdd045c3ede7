/* Files for assimp to read, where it must be shown something other than what is on the disk. */
#pragma once

#include <assimp/cfileio.h>
#include <stdio.h>

/* Shows assimp `file` from where it now stands. It takes over the file, and `block`, which may be null. Null when the
 * file is. */
struct aiFile *mesh_stream_open(FILE *file, void *block);

/* An aiFileIO's CloseProc. */
void mesh_stream_close(struct aiFileIO *files, struct aiFile *file);
