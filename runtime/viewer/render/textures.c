/* Textures are plain RGBA and not OpenGL's sRGB format, which is several times slower to sample in software. The
 * shaders work in sRGB, and the mipmaps, where linear light matters, are made here. */
#include "viewer/render/textures.h"

#include <stdlib.h>

#include "core/platform/disk.h"
#include "viewer/list.h"
#include "viewer/render/bitmap.h"

static const size_t LARGEST_FILE = (size_t)512 << 20U;
static const float ANISOTROPY = 8;

static GLuint create_sampler(TextureWrap across, TextureWrap down, bool is_pixelated, bool high_quality)
{
    static const GLint WRAPS[] = {
        [WRAP_REPEAT] = GL_REPEAT, [WRAP_CLAMP] = GL_CLAMP_TO_EDGE, [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint SHRINKING[2][2] = {{GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR},
                                          {GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR}};
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, WRAPS[across]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, WRAPS[down]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, is_pixelated ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, SHRINKING[is_pixelated][high_quality]);
    return sampler;
}

/* It leaves the bitmap one pixel in size. */
static GLuint upload(Bitmap *bitmap, int longest_side)
{
    while (bitmap->width > longest_side || bitmap->height > longest_side) {
        bitmap_halve(bitmap);
    }
    GLuint id = 0;
    glGenTextures(1, &id);
    glBindTexture(GL_TEXTURE_2D, id);
    for (int level = 0;; level++) {
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, bitmap->width, bitmap->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     bitmap->pixels);
        if (bitmap->width == 1 && bitmap->height == 1) {
            return id;
        }
        bitmap_halve(bitmap);
    }
}

TextureCache textures_create(bool is_software, bool high_quality)
{
    TextureCache cache = {.white = upload(&(Bitmap){(uint8_t[][4]){{255, 255, 255, 255}}, 1, 1}, 1)};
    const int wanted = is_software ? 2048 : 4096;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &cache.longest_side);
    cache.longest_side = cache.longest_side < wanted ? cache.longest_side : wanted;
    const bool is_anisotropic = !is_software && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic");
    for (TextureWrap across = 0; across <= WRAP_MIRROR; across++) {
        for (TextureWrap down = 0; down <= WRAP_MIRROR; down++) {
            GLuint *pair = cache.samplers[across][down];
            pair[0] = create_sampler(across, down, false, high_quality);
            pair[1] = create_sampler(across, down, true, high_quality);
            if (is_anisotropic) {
                glSamplerParameterf(pair[0], GL_TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
            }
        }
    }
    return cache;
}

void textures_destroy(TextureCache *cache)
{
    for (size_t i = 0; i < arrlenu(cache->held); i++) {
        glDeleteTextures(1, &cache->held[i].id);
    }
    for (size_t i = 0; i < arrlenu(cache->warnings); i++) {
        free(cache->warnings[i]);
    }
    glDeleteTextures(1, &cache->white);
    glDeleteSamplers(sizeof cache->samplers / sizeof(GLuint), (const GLuint *)cache->samplers);
    arrfree(cache->held);
    arrfree(cache->warnings);
    path_list_free(&cache->unreadable);
}

void textures_start_level(TextureCache *cache)
{
    for (size_t i = arrlenu(cache->held); i-- > 0;) {
        HeldTexture *held = &cache->held[i];
        if (held->is_used && held->id) {
            held->is_used = false;
        } else {
            glDeleteTextures(1, &held->id);
            arrdelswap(cache->held, i);
        }
    }
    path_list_free(&cache->unreadable);
    cache->unreadable = (PathList){0};
}

static void warn(TextureCache *cache, const ModelImage *image, const char *cause)
{
    arrput(cache->warnings, must_format("%s: cannot read the texture (%s), so a plain colour is drawn",
                                        image->path ? image->path : image->name, cause));
}

/* FNV-1a. stb_ds's hash skips some bytes, so that images which differ a little can have the same one. */
static uint64_t hash_image(const uint8_t *bytes, size_t length)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001B3U;
    }
    return hash;
}

static GLuint load_bytes(TextureCache *cache, const ModelImage *image, const uint8_t *bytes, size_t length)
{
    const uint64_t hash = hash_image(bytes, length);
    for (size_t i = 0; i < arrlenu(cache->held); i++) {
        if (cache->held[i].hash == hash) {
            cache->held[i].is_used = true;
            return cache->held[i].id;
        }
    }
    Bitmap bitmap;
    const char *cause = bitmap_decode(&bitmap, bytes, length);
    if (cause) {
        warn(cache, image, cause);
    }
    const GLuint id = cause ? 0 : upload(&bitmap, cache->longest_side);
    free(bitmap.pixels);
    arrput(cache->held, ((HeldTexture){hash, id, true}));
    return id;
}

static void collect(void *context, const void *bytes, size_t length)
{
    uint8_t **file = context;
    if (length > 0) {
        memcpy(arraddnptr(*file, length), bytes, length);
    }
}

static GLuint load_file(TextureCache *cache, const ModelImage *image)
{
    for (uint32_t i = 0; i < cache->unreadable.count; i++) {
        if (strcmp(cache->unreadable.items[i], image->path) == 0) {
            return 0;
        }
    }
    uint8_t *file = NULL;
    const char *cause = disk_look(image->path).size > LARGEST_FILE
                            ? "it is over 512 MB"
                            : disk_read(image->path, LARGEST_FILE, collect, (void *)&file);
    if (cause) {
        warn(cache, image, cause);
        path_list_add(&cache->unreadable, image->path);
    }
    const GLuint id = cause ? 0 : load_bytes(cache, image, file, arrlenu(file));
    arrfree(file);
    return id;
}

GLuint textures_load(TextureCache *cache, const ModelImage *image)
{
    return image->path ? load_file(cache, image) : load_bytes(cache, image, image->bytes, image->length);
}
