/* The file of vertices beside a capture, which holds its meshes and the points of its paths. */
#pragma once

#include "mooncam/base.h"
#include "sim/fault.h"

typedef ARRAY(mcam_vec3) MeshVertices;

/* Free the result. */
char *meshes_path(const char *take_path);

/* Reads on until there are `count`. The file may be growing, and is not held open. */
bool meshes_read(MeshVertices *vertices, const char *take_path, uint64_t count, Fault *fault);

/* Writes the file whole, or not at all. */
bool meshes_save(const MeshVertices *vertices, const char *take_path, Fault *fault);
