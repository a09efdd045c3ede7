/* What one view sees, sorted and drawn in as few calls as it allows: the uses of a chunk are instances of one call. */
#pragma once

#include "viewer/render/gpu_mesh.h"
#include "viewer/render/viewport.h"

/* In the order that they are drawn. */
typedef enum DrawPhase {
    PHASE_OPAQUE,  /* from front to back */
    PHASE_BLENDED, /* from back to front, after the depth of whatever is nearly opaque */
    PHASE_FADED    /* whatever has an opacity below 1; only its nearest surface shows */
} DrawPhase;

/* Where and how a chunk is drawn. */
typedef struct ChunkUse {
    mat4s transform; /* of a skinned chunk, it only says whether that is mirrored */
    Bounds bounds;   /* in the world */
    uint32_t colour; /* 0xRRGGBB, for a style that is tinted */
    float opacity;
    uint32_t first_joint;
    bool is_dyed;  /* `colour` applies whatever the style */
    bool is_level; /* a cutaway applies to it */
} ChunkUse;

/* A call, or one instance until those are joined. */
typedef struct DrawCall {
    const MeshChunk *chunk;
    uint32_t first, count; /* instances */
    uint32_t order;        /* in which it was added, to settle ties */
    float distance;
    DrawPhase phase;
    bool is_mirrored, is_cut;
} DrawCall;

/* A zeroed one is empty. */
typedef struct DrawQueue {
    const Viewport *viewport;
    bool is_shadow;
    DrawCall *calls; /* an stb_ds array, as are the next two */
    GpuInstance *added, *sorted;
    GLuint buffer; /* of those that are sorted */
} DrawQueue;

/* Empties it, for a viewport that must last until it is drawn. */
void draw_queue_begin(DrawQueue *queue, const Viewport *viewport, bool is_shadow);

/* False when the viewport does not see it, and it is left out. The chunk must last until it is drawn. */
bool draw_queue_add(DrawQueue *queue, const MeshChunk *chunk, const ChunkUse *use);

/* Sort once, then draw each phase. In a shadow map, everything is opaque. */
void draw_queue_sort(DrawQueue *queue);
void draw_queue_draw(const DrawQueue *queue, Shaders *shaders, DrawPhase phase);

void draw_queue_free(DrawQueue *queue);
