#include "viewer/render/renderer.h"

#include <cglm/struct.h>
#include <stb_image_write.h>

#include "sim/files.h"
#include "viewer/list.h"

enum { SAMPLES = 4 };

bool renderer_create(Renderer *renderer, const Window *window, bool hidden)
{
    *renderer = (Renderer){.window = window, .hidden = hidden, .high_quality = hidden || !window->software};
    GLint widest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &widest);
    renderer->shadow = shadow_create(SDL_min(window->software ? 3072 : 4096, widest));
    for (int group = 0; group < GROUP_COUNT; group++) {
        renderer->batches[group] = batch_create();
    }
    return shaders_create(&renderer->shaders, renderer->high_quality);
}

static void destroy_target(Framebuffer *target)
{
    glDeleteFramebuffers(1, &target->frame);
    glDeleteRenderbuffers(2, (GLuint[]){target->colour, target->depth});
}

void renderer_destroy(Renderer *renderer)
{
    destroy_target(&renderer->multisampled);
    destroy_target(&renderer->resolved);
    for (int group = 0; group < GROUP_COUNT; group++) {
        batch_destroy(&renderer->batches[group]);
    }
    static_geometry_destroy(&renderer->geometry);
    shadow_destroy(&renderer->shadow);
    shaders_destroy(&renderer->shaders);
}

void renderer_set_level(Renderer *renderer, const Level *level)
{
    static_geometry_destroy(&renderer->geometry);
    renderer->geometry = static_geometry_create(level);
    renderer->shadow.drawn = false;
}

static GLuint attach_buffer(const Renderer *renderer, GLenum place, GLenum format, int samples)
{
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, renderer->width, renderer->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
    return buffer;
}

static void remake_target(const Renderer *renderer, Framebuffer *target, int samples)
{
    destroy_target(target);
    glGenFramebuffers(1, &target->frame);
    glBindFramebuffer(GL_FRAMEBUFFER, target->frame);
    target->colour = attach_buffer(renderer, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    target->depth = attach_buffer(renderer, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
}

static void bind_picture(Renderer *renderer)
{
    const Window *window = renderer->window;
    if (renderer->high_quality && (renderer->width != window->width || renderer->height != window->height)) {
        GLint most_samples = 0;
        glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
        renderer->width = window->width;
        renderer->height = window->height;
        remake_target(renderer, &renderer->multisampled, SDL_min(SAMPLES, most_samples));
        remake_target(renderer, &renderer->resolved, 0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->multisampled.frame);
}

static void copy_picture(const Renderer *renderer, GLuint from, GLuint to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, renderer->width, renderer->height, 0, 0, renderer->width, renderer->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, to);
}

static void draw_shadows(Renderer *renderer, const DrawList *draw_list)
{
    shadow_begin(&renderer->shadow, renderer->shaders.depth, &renderer->geometry, draw_list->focus);
    for (size_t i = 0; i < arrlenu(draw_list->casters); i++) {
        shadow_mark_dirty(&renderer->shadow, draw_list->casters[i]);
    }
    batch_draw(&renderer->batches[GROUP_SOLIDS]);
    glEnable(GL_CULL_FACE);
    batch_draw(&renderer->batches[GROUP_SUBJECT]);
    batch_draw(&renderer->batches[GROUP_PEOPLE]);
    shadow_end();
}

static void set_opacity(const Renderer *renderer, float opacity)
{
    shader_set_vector(renderer->shaders.surface, "opacity", (vec4s){{opacity}});
}

static void use_surface_program(const Renderer *renderer, const Viewport *viewport)
{
    const GLuint program = renderer->shaders.surface;
    const vec3s eye = vec3_from_public(viewport->view.eye);
    const vec3s forward = vec3_from_public(viewport->view.forward);
    const bool flat = viewport->view.orthographic > 0;
    const float texel = 2 * renderer->shadow.reach / (float)renderer->shadow.size;
    glUseProgram(program);
    shader_set_matrix(program, "to_clip", viewport->to_clip);
    shader_set_matrix(program, "to_shadow", renderer->shadow.to_clip);
    shader_set_vector(program, "eye", flat ? glms_vec4(glms_vec3_negate(forward), 0) : glms_vec4(eye, 1));
    shader_set_vector(program, "ahead", flat ? glms_vec4_zero() : glms_vec4(forward, -glms_vec3_dot(forward, eye)));
    shader_set_vector(program, "sun", glms_vec4(sun_direction(), texel));
    set_opacity(renderer, 1);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow.texture);
}

static void draw_sky(const Renderer *renderer, const mcam_view *view)
{
    const GLuint program = renderer->shaders.sky;
    const float spread = tanf(glm_rad(view->fov) / 2);
    glUseProgram(program);
    shader_set_vector(program, "right",
                      glms_vec4(glms_vec3_scale(vec3_from_public(view->right), spread * view->aspect), 0));
    shader_set_vector(program, "up", glms_vec4(glms_vec3_scale(vec3_from_public(view->up), spread), 0));
    shader_set_vector(program, "forward", glms_vec4(vec3_from_public(view->forward), 0));
    shader_set_vector(program, "sun", glms_vec4(sun_direction(), 0));
    glBindVertexArray(renderer->geometry.batch.layout);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* Its depth goes first, so that only its nearest surface shows and not its insides. */
static void draw_faded_subject(const Renderer *renderer, float opacity)
{
    set_opacity(renderer, 0);
    batch_draw(&renderer->batches[GROUP_SUBJECT]);
    set_opacity(renderer, opacity);
    batch_draw(&renderer->batches[GROUP_SUBJECT]);
    set_opacity(renderer, 1);
}

static void set_gl_viewport(const Window *window, Area area)
{
    const int left = (int)roundf(area.x * window->density);
    const int bottom = window->height - (int)roundf((area.y + area.height) * window->density);
    const int width = (int)roundf(area.width * window->density);
    const int height = (int)roundf(area.height * window->density);
    glViewport(left, bottom, width, height);
    glScissor(left, bottom, width, height);
}

static void draw_static_geometry(Renderer *renderer, const Viewport *viewport)
{
    if (!viewport->cuts_away) {
        static_geometry_draw(&renderer->geometry, viewport);
        return;
    }
    glEnable(GL_CLIP_DISTANCE0);
    for (size_t i = 0; i < COUNT_OF(viewport->clip_planes); i++) {
        shader_set_vector(renderer->shaders.surface, "kept", viewport->clip_planes[i]);
        static_geometry_draw(&renderer->geometry, viewport);
    }
    /* Mesa's software renderer clips by the plane even when that is turned off. */
    shader_set_vector(renderer->shaders.surface, "kept", (vec4s){{0, 0, 0, 1}});
    glDisable(GL_CLIP_DISTANCE0);
}

static void draw_view(Renderer *renderer, const Viewport *viewport)
{
    const float opacity = viewport->view.too_close ? 0 : 1 - viewport->view.fade;
    use_surface_program(renderer, viewport);
    glEnable(GL_CULL_FACE);
    if (opacity >= 1) {
        batch_draw(&renderer->batches[GROUP_SUBJECT]);
    }
    batch_draw(&renderer->batches[GROUP_PEOPLE]);
    draw_static_geometry(renderer, viewport);
    glDisable(GL_CULL_FACE);
    batch_draw(&renderer->batches[GROUP_SOLIDS]);
    batch_draw(&renderer->batches[GROUP_FLOOR]);
    draw_sky(renderer, &viewport->view);

    glUseProgram(renderer->shaders.surface);
    glEnable(GL_BLEND);
    glEnable(GL_CULL_FACE);
    if (opacity > 0 && opacity < 1) {
        draw_faded_subject(renderer, opacity);
    }
    glDepthMask(GL_FALSE);
    batch_draw(&renderer->batches[GROUP_TRANSLUCENT]);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void renderer_draw(Renderer *renderer, const DrawList *draw_list, const Viewport *viewports, size_t viewport_count)
{
    for (int group = 0; group < GROUP_COUNT; group++) {
        batch_fill(&renderer->batches[group], &draw_list->groups[group], GL_STREAM_DRAW);
    }
    glDepthFunc(GL_LEQUAL);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_shadows(renderer, draw_list);

    bind_picture(renderer);
    glClearColor(0.045F, 0.055F, 0.08F, 1);
    /* In software, clearing depth without the stencil that shares its words means reading them all first. */
    const bool covered = viewport_count > 0 && viewports[0].area.width >= renderer->window->size.x &&
                         viewports[0].area.height >= renderer->window->size.y;
    glClear((covered ? 0 : GL_COLOR_BUFFER_BIT) | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    for (size_t i = 0; i < viewport_count; i++) {
        set_gl_viewport(renderer->window, viewports[i].area);
        if (i > 0) {
            glEnable(GL_SCISSOR_TEST);
            glClear(GL_DEPTH_BUFFER_BIT);
            glDisable(GL_SCISSOR_TEST);
        }
        draw_view(renderer, &viewports[i]);
    }
    if (renderer->high_quality) {
        copy_picture(renderer, renderer->multisampled.frame, renderer->resolved.frame);
    }
    if (renderer->high_quality && !renderer->hidden) {
        copy_picture(renderer, renderer->resolved.frame, 0);
    }
}

static void write_bytes(void *file, void *bytes, int count)
{
    fwrite(bytes, 1, (size_t)count, file);
}

bool renderer_save_picture(const Renderer *renderer, const char *path, Fault *fault)
{
    Output output;
    if (!output_open(&output, path, OUTPUT_SCREENSHOT, false, fault)) {
        return false;
    }
    const int width = renderer->window->width;
    const int height = renderer->window->height;
    const size_t row = (size_t)width * 3;
    uint8_t *pixels = must_allocate((size_t)height, row);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    /* OpenGL's rows run from the bottom up. */
    const uint8_t *top_row = pixels + row * (size_t)(height - 1);
    const bool encoded = stbi_write_png_to_func(write_bytes, output.file, width, height, 3, top_row, -(int)row);
    free(pixels);
    if (!encoded) {
        output_discard(&output);
        return fault_at(fault, path, 0, "there is not enough memory to encode the picture");
    }
    return output_finish(&output, fault);
}
