/* assimp recurses once for each level of nodes, and copies a node for each of its parents. A long chain overflows its
 * stack and a few shared children fill the memory, so these look at the links before it does. */
#pragma once

#include "sim/model/reader.h"

/* `file` is a binary or text FBX, with a zero after it. */
bool nesting_check_fbx(ModelReader *reader, ByteSpan file);

/* `json` is that of a glTF 1.0. */
bool nesting_check_old_gltf(ModelReader *reader, json_t *json);
