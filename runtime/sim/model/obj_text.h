/* OBJ files as people save them. assimp gives no line for a fault, reads 0,5 as it likes, and loses a vertex that
 * follows a byte order mark or is indented. */
#pragma once

#include <assimp/scene.h>

#include "sim/model/mesh_stream.h"

/* Finds bad numbers, faces that name no vertex and files past the limit, each with its line, in bounded memory. */
bool obj_check(const char *path, Fault *fault);

/* aiImportFile, with assimp shown the file and its materials without their marks and indents. */
const struct aiScene *obj_import(MeshFiles *mesh, unsigned steps);
