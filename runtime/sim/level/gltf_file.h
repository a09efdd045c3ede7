/* glTF and GLB files as people save them. assimp refuses a byte order mark, does not decode a buffer's URI, and says
 * only that it has no reader for a file that is damaged. */
#pragma once

#include <assimp/scene.h>

#include "sim/level/mesh_stream.h"

/* aiImportFile, with the mark passed over and "my%20level.bin" found as "my level.bin". */
const struct aiScene *gltf_import(MeshFiles *mesh, unsigned steps);

/* After a failed import: puts a plainer cause in `fault`, where there is one. */
void gltf_explain(const char *path, Fault *fault);
