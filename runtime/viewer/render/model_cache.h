/* Models' materials and meshes as OpenGL draws them, each made on first use. */
#pragma once

#include "viewer/render/gpu_mesh.h"
#include "viewer/render/textures.h"

typedef struct CachedMesh {
    GpuMesh gpu;          /* with no layout until it is used */
    Bounds *joint_bounds; /* an stb_ds array: of the vertices that each joint moves */
    uint32_t prop_count;  /* of the level's props that use it */
} CachedMesh;

typedef struct CachedImage {
    GLuint texture;
    bool is_tried;
} CachedImage;

typedef struct CachedModel {
    const Model *model;
    bool is_character;
    bool is_blockout; /* part of a level, with no texture or vertex colour: it is drawn as the level's own shapes are */
    CachedMesh (*meshes)[2]; /* each rigid, and skinned */
    uint32_t mesh_count;
    CachedImage *images;
} CachedModel;

typedef struct ModelCache {
    TextureCache textures;
    CachedModel **models; /* an stb_ds array */
} ModelCache;

/* A part's style, and what multiplies the colours of its vertices. */
typedef struct PartLook {
    SurfaceStyle style;
    vec4s colour; /* in sRGB */
} PartLook;

/* Forgets every model, and those may have been freed already. */
void model_cache_clear(ModelCache *cache);

CachedModel *model_cache_find(ModelCache *cache, const Model *model, bool is_character);

/* Loads the part's textures. */
PartLook model_cache_look(ModelCache *cache, CachedModel *cached, const MeshPart *part);

/* A mesh in buffers of its own. */
const CachedMesh *model_cache_mesh(ModelCache *cache, CachedModel *cached, uint32_t mesh, bool is_skinned);

/* Adds a part's triangles, moved by a transform. Where it has no normals they are flat. */
void shapes_part(Shapes *shapes, const MeshPart *part, vec4s colour, mat4s transform);
