/* Putting mesh files into a level. However often one is placed, it is read once, and held once for each scale. */
#pragma once

#include "sim/level/prefab.h"

/* What has been read so far. It starts zeroed but for the level. */
typedef struct LevelImports {
    Level *level;
    ARRAY(LevelModel) files;
    ARRAY(Prefab) prefabs;
    json_t *indices; /* of both, by a key made of the path and how it was read */
} LevelImports;

/* Adds the file's solids, props and markers. `like` gives them their place, colour and travel, and more tags. */
bool imports_place(LevelImports *imports, LevelSource source, const Solid *like, Fault *fault);

/* The level keeps all that was placed. */
void imports_free(LevelImports *imports);
