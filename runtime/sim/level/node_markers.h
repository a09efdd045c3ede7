/* The spawn and the markers that a mesh file's nodes give. */
#pragma once

#include "sim/level/roles.h"

/* `placement` takes the model's space to the world. What cannot be used is a warning of the level's. */
void node_markers_add(Level *level, const LevelModel *file, mat4s placement);

static inline bool is_marker(NodeKind kind)
{
    return kind == NODE_SPAWN || kind == NODE_POSE || kind == NODE_VOLUME || kind == NODE_PATH;
}
