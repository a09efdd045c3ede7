/* A level's solids and props, uploaded once. A mesh that is used often is held once and drawn as instances. The rest of
 * each solid is merged by style, so that many small meshes are as quick as one large one. */
#pragma once

#include "sim/level/level.h"
#include "viewer/render/draw_queue.h"
#include "viewer/render/model_cache.h"

typedef enum LevelLayer {
    LAYER_LOOKS,     /* its own shapes, and its props */
    LAYER_COLLISION, /* what stops a character, in plain colours with the grid */
    LAYER_UNSEEN,    /* camera-only solids and collision stand-ins, translucent */
    LAYER_COUNT
} LevelLayer;

typedef struct LevelChunk {
    const MeshChunk *chunk;
    ChunkUse use; /* in the world, or in the frame of a solid that moves */
    uint32_t solid;
} LevelChunk;

/* A zeroed one is empty. */
typedef struct LevelGeometry {
    GpuMesh merged;
    GpuMesh *shared;            /* an stb_ds array: collision meshes that many solids use */
    LevelChunk *still, *moving; /* stb_ds arrays */
    Bounds bounds;              /* of what is still */
} LevelGeometry;

/* It draws from `cache`, so destroy it before clearing that.
 */
LevelGeometry level_geometry_create(const Level *level, ModelCache *cache, LevelLayer layer);
void level_geometry_destroy(LevelGeometry *geometry);

/* A solid's collision mesh in buffers of its own, to be drawn as instances. */
GpuMesh solid_gpu_mesh(const Solid *solid, LevelLayer layer);
