/* Models' images in OpenGL's memory. Those with the same bytes are decoded and held once, whatever file they are in. */
#pragma once

#include <epoxy/gl.h>

#include "sim/model/model.h"

typedef struct HeldTexture {
    uint64_t hash; /* of the encoded image */
    GLuint id;     /* 0 when it could not be decoded */
    bool is_used;  /* by the present level */
} HeldTexture;

typedef struct TextureCache {
    HeldTexture *held;        /* an stb_ds array */
    PathList unreadable;      /* files that have had their warning */
    char **warnings;          /* an stb_ds array, for the caller to report, free and empty */
    GLuint white;             /* one pixel */
    GLuint samplers[3][3][2]; /* by the two wraps, and whether it is pixelated */
    int longest_side;         /* pixels; a larger image is halved until it fits */
} TextureCache;

/* `high_quality` blends between mipmaps, which doubles the cost of a texture in software. */
TextureCache textures_create(bool is_software, bool high_quality);
void textures_destroy(TextureCache *cache);

/* Call it when the level changes. The last level's images are kept until the next change, so that a reload decodes only
 * those that are new. */
void textures_start_level(TextureCache *cache);

/* 0, with a warning the first time, when it cannot be read. */
GLuint textures_load(TextureCache *cache, const ModelImage *image);

static inline GLuint textures_sampler(const TextureCache *cache, ModelTexture texture)
{
    return cache->samplers[texture.wrap[0]][texture.wrap[1]][texture.is_pixelated];
}
