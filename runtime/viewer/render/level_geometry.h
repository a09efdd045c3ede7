/* A level's solids and props, uploaded once. A mesh that is used often is held once and drawn as instances. The rest of
 * each solid is merged by style, so that many small meshes are as quick as one large one. */
#pragma once

#include "sim/level/level.h"
#include "viewer/render/draw_queue.h"
#include "viewer/render/model_cache.h"

typedef struct LevelChunk {
    const MeshChunk *chunk;
    ChunkUse use; /* in the world, or in the frame of a solid that moves */
    uint32_t solid;
} LevelChunk;

/* A zeroed one is empty. */
typedef struct LevelGeometry {
    GpuMesh merged;
    LevelChunk *still, *moving; /* stb_ds arrays */
    Bounds bounds;              /* of what is still */
} LevelGeometry;

/* `shows_collision` draws what collides, in plain colours, in place of the props. Destroy it before clearing `cache`.
 */
LevelGeometry level_geometry_create(const Level *level, ModelCache *cache, bool shows_collision);
void level_geometry_destroy(LevelGeometry *geometry);
