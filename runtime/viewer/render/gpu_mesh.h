/* Triangles in OpenGL's memory, in chunks that can be culled and sorted. */
#pragma once

#include "viewer/render/shaders.h"
#include "viewer/render/shapes.h"

enum { TRIANGLES_IN_CHUNK = 512 };

/* The cutoff of a blend that is nowhere opaque. */
#define CUTOFF_ALL 2.0F

typedef enum VisibleSides {
    SIDES_CLOSED, /* no back can be seen, even by the sun */
    SIDES_FRONT,
    SIDES_BOTH
} VisibleSides;

typedef struct SampledTexture {
    GLuint texture, sampler;
} SampledTexture;

/* Each is 0 to 1. */
typedef struct SurfaceLighting {
    float rim;  /* light on the outline of what is smooth */
    float fill; /* more ambient light, since textures are darker than plain colours */
    float unlit;
    float smooth_grid; /* the grid on smooth faces as well as flat ones */
} SurfaceLighting;

/* How triangles are drawn. Their colour is in their vertices. It has no padding, and is compared by its bytes. */
typedef struct SurfaceStyle {
    uint32_t features; /* SHADER_ flags */
    VisibleSides sides;
    uint32_t is_tinted; /* it takes its solid's colour */
    SampledTexture colour_map, emission_map;
    SurfaceLighting lighting;
    vec3s emission; /* in sRGB */
    float cutoff;   /* alpha below which a cut-out is not drawn, and a blend has no depth or shadow */
} SurfaceStyle;

typedef struct MeshChunk {
    GLuint layout;
    uint32_t first, count; /* indices */
    Bounds bounds;
    SurfaceStyle style;
} MeshChunk;

typedef struct VertexSkin {
    uint16_t joints[4];
    vec4s weights;
} VertexSkin;

typedef struct GpuMesh {
    GLuint layout, vertices, indices, skin;
    MeshChunk *chunks; /* an stb_ds array */
} GpuMesh;

/* One use of a chunk, as the vertex shader reads it. */
typedef struct GpuInstance {
    vec4s rows[3];   /* of its transform */
    uint8_t tint[4]; /* red, green, blue, opacity */
    float first_joint;
} GpuInstance;

/* The style of the mannequin and of a level's own shapes. */
SurfaceStyle style_plain(VisibleSides sides);
/* The same for explosions and for what the debug view adds. */
SurfaceStyle style_translucent(void);
int style_compare(const SurfaceStyle *a, const SurfaceStyle *b);

GpuMesh gpu_mesh_create(void);
void gpu_mesh_destroy(GpuMesh *mesh);

/* Makes chunks of the triangles from index `first` on, which it reorders so that each chunk is compact. */
void gpu_mesh_add_chunks(GpuMesh *mesh, Shapes *shapes, size_t first, const SurfaceStyle *style);

/* `skin` has an item for each vertex, or is null. */
void gpu_mesh_fill(GpuMesh *mesh, const Shapes *shapes, const VertexSkin *skin, GLenum usage);

/* Has the bound layout read instances from the bound array buffer, from this one on. */
void gpu_instances_start_at(size_t first);
