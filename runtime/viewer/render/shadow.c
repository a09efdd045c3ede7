#include "viewer/render/shadow.h"

#include <SDL.h>
#include <cglm/struct.h>

#include "viewer/list.h"

/* Metres. A wider texel blurs a person's shadow away. */
static const float WIDEST_TEXEL = 0.04F;
static const float FOLLOWING_TEXEL = 0.03F;
static const float HALF_DEPTH = 150;

static void create_depth_target(int size, GLuint *texture, GLuint *target)
{
    glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, size, size, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, target);
    glBindFramebuffer(GL_FRAMEBUFFER, *target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, *texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

Shadow shadow_create(int size)
{
    Shadow shadow = {.size = size};
    create_depth_target(size, &shadow.texture, &shadow.target);
    create_depth_target(size, &shadow.static_texture, &shadow.static_target);
    return shadow;
}

void shadow_destroy(Shadow *shadow)
{
    glDeleteFramebuffers(2, (GLuint[]){shadow->target, shadow->static_target});
    glDeleteTextures(2, (GLuint[]){shadow->texture, shadow->static_texture});
    arrfree(shadow->dirty);
}

/* Covers the whole level if that can be done sharply. Snapping to whole texels keeps edges still when the map moves. */
static void aim(Shadow *shadow, const Upright *upright, Bounds level, vec3s focus)
{
    const mat4s to_sun =
        glms_lookat(sun_direction(upright), glms_vec3_zero(), upright_out(upright, vec3_make(0, 0, -1)));
    const float half_texels = (float)shadow->size / 2;
    const Bounds seen = bounds_through(to_sun, level);
    const float whole = 1.1F * fmaxf(half_size_of(seen).x, half_size_of(seen).y) + 2;
    shadow->follows = bounds_are_empty(level) || whole > WIDEST_TEXEL * half_texels;
    shadow->reach = shadow->follows ? FOLLOWING_TEXEL * half_texels : whole;
    shadow->centre = shadow->follows ? focus : middle_of(level);

    const float texel = shadow->reach / half_texels;
    const vec3s centre = glms_mat4_mulv3(to_sun, shadow->centre, 1);
    const float x = roundf(centre.x / texel) * texel;
    const float y = roundf(centre.y / texel) * texel;
    const mat4s projection = glms_ortho(x - shadow->reach, x + shadow->reach, y - shadow->reach, y + shadow->reach,
                                        -centre.z - HALF_DEPTH, -centre.z + HALF_DEPTH);
    shadow->to_clip = glms_mat4_mul(projection, to_sun);
}

bool shadow_begin(Shadow *shadow, const Upright *upright, Bounds level, vec3s focus)
{
    glViewport(0, 0, shadow->size, shadow->size);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    const bool strayed = shadow->follows && glms_vec3_distance(focus, shadow->centre) > shadow->reach / 3;
    if (shadow->drawn && !strayed) {
        return false;
    }
    aim(shadow, upright, level, focus);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow->static_target);
    glClear(GL_DEPTH_BUFFER_BIT);
    arrput(shadow->dirty, ((Patch){0, 0, shadow->size, shadow->size}));
    shadow->drawn = true;
    return true;
}

void shadow_clear_dirty(Shadow *shadow)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, shadow->static_target);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadow->target);
    for (size_t i = 0; i < arrlenu(shadow->dirty); i++) {
        const Patch patch = shadow->dirty[i];
        glBlitFramebuffer(patch.left, patch.bottom, patch.right, patch.top, patch.left, patch.bottom, patch.right,
                          patch.top, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    }
    list_cut(shadow->dirty, 0);
}

static int texel_at(const Shadow *shadow, float clip, float margin)
{
    return (int)glm_clamp((clip + 1) / 2 * (float)shadow->size + margin, 0, (float)shadow->size);
}

static int patch_area(Patch patch)
{
    return (patch.right - patch.left) * (patch.top - patch.bottom);
}

/* The parts of one character come in a row, and are cleared faster as one patch. */
static void add_patch(Shadow *shadow, Patch patch)
{
    if (arrlenu(shadow->dirty) > 0) {
        Patch *last = &arrlast(shadow->dirty);
        const Patch both = {SDL_min(last->left, patch.left), SDL_min(last->bottom, patch.bottom),
                            SDL_max(last->right, patch.right), SDL_max(last->top, patch.top)};
        if (patch_area(both) <= patch_area(*last) + patch_area(patch)) {
            *last = both;
            return;
        }
    }
    arrput(shadow->dirty, patch);
}

void shadow_mark_dirty(Shadow *shadow, Bounds bounds)
{
    const Bounds clip = bounds_through(shadow->to_clip, bounds);
    const Patch patch = {texel_at(shadow, clip.low.x, -1), texel_at(shadow, clip.low.y, -1),
                         texel_at(shadow, clip.high.x, 2), texel_at(shadow, clip.high.y, 2)};
    if (patch.left < patch.right && patch.bottom < patch.top) {
        add_patch(shadow, patch);
    }
}

void shadow_end(void)
{
    glDisable(GL_POLYGON_OFFSET_FILL);
}
