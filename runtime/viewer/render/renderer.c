#include "viewer/render/renderer.h"

#include <cglm/struct.h>
#include <stb_image_write.h>

#include "sim/files.h"
#include "viewer/list.h"

enum { SAMPLES = 4 };

bool renderer_create(Renderer *renderer, const Window *window, bool hidden)
{
    *renderer = (Renderer){.window = window, .hidden = hidden, .high_quality = hidden || !window->software};
    renderer->lens.high_quality = renderer->high_quality;
    GLint widest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &widest);
    renderer->shadow = shadow_create(SDL_min(window->software ? 3072 : 4096, widest));
    for (int group = 0; group < GROUP_COUNT; group++) {
        renderer->groups[group] = gpu_mesh_create();
    }
    renderer->cache.textures = textures_create(window->software, renderer->high_quality);
    glGenBuffers(1, &renderer->joints);
    glGenTextures(1, &renderer->joint_texture);
    return shaders_create(&renderer->shaders, renderer->high_quality);
}

static void destroy_target(Framebuffer *target)
{
    glDeleteFramebuffers(1, &target->frame);
    glDeleteRenderbuffers(2, (GLuint[]){target->colour, target->depth});
}

void renderer_destroy(Renderer *renderer)
{
    destroy_target(&renderer->offscreen);
    destroy_target(&renderer->resolved);
    for (int group = 0; group < GROUP_COUNT; group++) {
        gpu_mesh_destroy(&renderer->groups[group]);
    }
    renderer_set_level(renderer, NULL);
    textures_destroy(&renderer->cache.textures);
    glDeleteBuffers(1, &renderer->joints);
    glDeleteTextures(1, &renderer->joint_texture);
    draw_queue_free(&renderer->queue);
    lens_destroy(&renderer->lens);
    shadow_destroy(&renderer->shadow);
    shaders_destroy(&renderer->shaders);
}

static void forget_body_meshes(Renderer *renderer)
{
    for (size_t i = 0; i < arrlenu(renderer->body_meshes); i++) {
        gpu_mesh_destroy(&renderer->body_meshes[i].seen);
        gpu_mesh_destroy(&renderer->body_meshes[i].unseen);
    }
    arrfree(renderer->body_meshes);
}

void renderer_set_level(Renderer *renderer, const Level *level)
{
    forget_body_meshes(renderer);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        level_geometry_destroy(&renderer->layers[layer]);
    }
    model_cache_clear(&renderer->cache);
    textures_start_level(&renderer->cache.textures);
    renderer->level = level;
    renderer->shadow.drawn = false;
}

void renderer_show_collision(Renderer *renderer, bool shows_collision)
{
    const LevelLayer layer = shows_collision ? LAYER_COLLISION : LAYER_LOOKS;
    renderer->shadow.drawn &= layer == renderer->shown;
    renderer->shown = layer;
}

char *renderer_take_warning(Renderer *renderer)
{
    char **warnings = renderer->cache.textures.warnings;
    if (arrlenu(warnings) == 0) {
        return NULL;
    }
    char *warning = warnings[0];
    arrdel(warnings, 0);
    return warning;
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

static void bind_offscreen(Renderer *renderer)
{
    const Window *window = renderer->window;
    if (renderer->width != window->width || renderer->height != window->height) {
        GLint most_samples = 0;
        glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
        renderer->width = window->width;
        renderer->height = window->height;
        remake_target(renderer, &renderer->offscreen, renderer->high_quality ? SDL_min(SAMPLES, most_samples) : 0);
        remake_target(renderer, &renderer->resolved, 0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->offscreen.frame);
}

static void copy_picture(const Renderer *renderer, GLuint from, GLuint to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, renderer->width, renderer->height, 0, 0, renderer->width, renderer->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, to);
}

static const LevelGeometry *geometry_of(Renderer *renderer, LevelLayer layer)
{
    LevelGeometry *geometry = &renderer->layers[layer];
    if (!geometry->merged.layout) {
        const Level *level = renderer->level;
        const bool is_of_looks = layer == LAYER_LOOKS && level->looks;
        *geometry = level_geometry_create(is_of_looks ? level->looks : level, &renderer->cache, layer);
    }
    return geometry;
}

static void upload_draw_list(Renderer *renderer, const DrawList *draw_list)
{
    for (int group = 0; group < GROUP_COUNT; group++) {
        const Shapes *shapes = &draw_list->groups[group];
        GpuMesh *mesh = &renderer->groups[group];
        MeshChunk chunk = {.layout = mesh->layout,
                           .count = (uint32_t)arrlenu(shapes->indices),
                           .bounds = shapes_bounds(shapes, 0),
                           .style = style_plain(group == GROUP_FLOOR ? SIDES_BOTH : SIDES_CLOSED)};
        if (group == GROUP_TRANSLUCENT) {
            chunk.style = style_translucent();
        }
        chunk.style.features |= SHADER_IN_WORLD;
        list_cut(mesh->chunks, 0);
        if (chunk.count > 0) {
            arrput(mesh->chunks, chunk);
            gpu_mesh_fill(mesh, shapes, NULL, GL_STREAM_DRAW);
        }
    }
    /* A buffer texture, since uniforms may have no room for more than 64 joints. */
    if (arrlenu(draw_list->joints) > 0) {
        glBindBuffer(GL_TEXTURE_BUFFER, renderer->joints);
        glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(arrlenu(draw_list->joints) * sizeof(mat4s)), draw_list->joints,
                     GL_STREAM_DRAW);
        glActiveTexture(GL_TEXTURE0 + UNIT_JOINTS);
        glBindTexture(GL_TEXTURE_BUFFER, renderer->joint_texture);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, renderer->joints);
        glActiveTexture(GL_TEXTURE0);
    }
}

static void queue_moving(Renderer *renderer, const MeshChunk *chunk, const ChunkUse *use)
{
    if (draw_queue_add(&renderer->queue, chunk, use) && renderer->queue.is_shadow) {
        shadow_mark_dirty(&renderer->shadow, use->bounds);
    }
}

/* A vertex is a blend of where its joints put it, so it is within the bounds of those places. */
static ChunkUse skinned_use(const CachedMesh *mesh, const mat4s *joints, ChunkUse use)
{
    use.bounds = bounds_empty();
    for (size_t i = 0; i < arrlenu(mesh->joint_bounds); i++) {
        if (!bounds_are_empty(mesh->joint_bounds[i])) {
            use.transform = joints[use.first_joint + i];
            use.bounds = bounds_joined(use.bounds, bounds_through(use.transform, mesh->joint_bounds[i]));
        }
    }
    return use;
}

static void queue_posed_mesh(Renderer *renderer, const DrawList *draw_list, const PosedMesh *posed, float opacity)
{
    CachedModel *cached = model_cache_find(&renderer->cache, posed->model, true);
    const CachedMesh *mesh = model_cache_mesh(&renderer->cache, cached, posed->mesh, posed->joint_count > 0);
    const bool is_dyed = posed->dye != NO_TINT;
    ChunkUse rigid = {.transform = posed->transform,
                      .colour = is_dyed ? posed->dye : SOLID_COLOUR,
                      .is_dyed = is_dyed,
                      .opacity = opacity,
                      .first_joint = posed->first_joint};
    const ChunkUse skinned = skinned_use(mesh, draw_list->joints, rigid);
    for (size_t i = 0; i < arrlenu(mesh->gpu.chunks); i++) {
        const MeshChunk *chunk = &mesh->gpu.chunks[i];
        rigid.bounds = bounds_through(posed->transform, chunk->bounds);
        queue_moving(renderer, chunk, chunk->style.features & SHADER_SKINNED ? &skinned : &rigid);
    }
}

static void queue_group(Renderer *renderer, const DrawList *draw_list, DrawGroup group, float opacity)
{
    const MeshChunk *chunk = renderer->groups[group].chunks;
    if (arrlenu(chunk) > 0) {
        const ChunkUse use = {.transform = glms_mat4_identity(), .bounds = chunk->bounds, .opacity = opacity};
        draw_queue_add(&renderer->queue, chunk, &use);
    }
    for (size_t i = 0; i < arrlenu(draw_list->meshes); i++) {
        if (draw_list->meshes[i].group == group) {
            queue_posed_mesh(renderer, draw_list, &draw_list->meshes[i], opacity);
        }
    }
}

/* Nothing fades in the sun's viewport, so a faded solid keeps its shadow. */
static float solid_opacity(const Renderer *renderer, uint32_t solid)
{
    const Fades *fades = &renderer->queue.viewport->fades;
    const Level *level = renderer->level;
    return fades->count > 0 && !level->looks ? fades_opacity(fades, level->solids[solid].body) : 1;
}

static const MeshChunk *chunks_of_body(Renderer *renderer, const DrawnScene *scene, const DrawnBody *body)
{
    while (arrlenu(renderer->body_meshes) <= body->mesh) {
        arrput(renderer->body_meshes, (BodyGpuMesh){0});
    }
    BodyGpuMesh *both = &renderer->body_meshes[body->mesh];
    GpuMesh *mesh = body->is_unseen ? &both->unseen : &both->seen;
    if (!mesh->layout) {
        const LevelMesh *triangles = &scene->meshes.all.items[body->mesh];
        /* Only a capsule's triangles share their vertices. */
        const Solid solid = {.mesh = *triangles, .round = triangles->vertex_count < 3 * triangles->triangle_count};
        *mesh = solid_gpu_mesh(&solid, body->is_unseen ? LAYER_UNSEEN : LAYER_COLLISION);
    }
    return mesh->chunks;
}

static void queue_bodies(Renderer *renderer, const DrawnScene *scene, LevelLayer layer, bool moving)
{
    for (size_t i = 0; i < arrlenu(scene->bodies); i++) {
        const DrawnBody *body = &scene->bodies[i];
        if (body->moves != moving || body->is_unseen != (layer == LAYER_UNSEEN)) {
            continue;
        }
        const MeshChunk *chunks = chunks_of_body(renderer, scene, body);
        ChunkUse use = {.transform = body->transform,
                        .colour = body->colour,
                        .opacity = fades_opacity(&renderer->queue.viewport->fades, body->id),
                        .is_level = true};
        for (size_t j = 0; j < arrlenu(chunks); j++) {
            use.bounds = bounds_through(body->transform, chunks[j].bounds);
            if (moving) {
                queue_moving(renderer, &chunks[j], &use);
            } else {
                draw_queue_add(&renderer->queue, &chunks[j], &use);
            }
        }
    }
}

static Bounds bounds_shifted(Bounds bounds, vec3s shift)
{
    return (Bounds){glms_vec3_add(bounds.low, shift), glms_vec3_add(bounds.high, shift)};
}

static ChunkUse use_shifted(ChunkUse use, vec3s shift)
{
    use.transform.col[3] = glms_vec4_add(use.transform.col[3], glms_vec4(shift, 0));
    use.bounds = bounds_shifted(use.bounds, shift);
    return use;
}

static void queue_still_solids(Renderer *renderer, const DrawList *draw_list, LevelLayer layer)
{
    if (layer != LAYER_LOOKS || !renderer->level->looks) {
        queue_bodies(renderer, &draw_list->scene, layer, false);
    }
    const LevelChunk *chunks = geometry_of(renderer, layer)->still;
    for (size_t i = 0; i < arrlenu(chunks); i++) {
        ChunkUse use = use_shifted(chunks[i].use, draw_list->scene.shift);
        use.opacity = solid_opacity(renderer, chunks[i].solid);
        draw_queue_add(&renderer->queue, chunks[i].chunk, &use);
    }
}

static void queue_moving_solids(Renderer *renderer, const DrawList *draw_list, LevelLayer layer)
{
    queue_bodies(renderer, &draw_list->scene, layer, true);
    const LevelChunk *chunks = geometry_of(renderer, layer)->moving;
    for (size_t i = 0; i < arrlenu(chunks) && chunks[i].solid < arrlenu(draw_list->solids); i++) {
        const mat4s pose = matrix_of_pose(draw_list->solids[chunks[i].solid]);
        ChunkUse use = chunks[i].use;
        use.transform = glms_mat4_mul(pose, use.transform);
        use.bounds = bounds_through(pose, use.bounds);
        use = use_shifted(use, draw_list->scene.shift);
        use.opacity = solid_opacity(renderer, chunks[i].solid);
        queue_moving(renderer, chunks[i].chunk, &use);
    }
}

static void queue_what_moves(Renderer *renderer, const DrawList *draw_list, float subject_opacity)
{
    queue_group(renderer, draw_list, GROUP_SUBJECT, subject_opacity);
    queue_group(renderer, draw_list, GROUP_PEOPLE, 1);
    queue_moving_solids(renderer, draw_list, renderer->shown);
}

static void draw_opaque(Renderer *renderer)
{
    draw_queue_sort(&renderer->queue);
    draw_queue_draw(&renderer->queue, &renderer->shaders, PHASE_OPAQUE);
}

/* Drops what was made from a scene that has since changed. */
static void follow_scene(Renderer *renderer, const DrawnScene *scene)
{
    if (scene->meshes.era != renderer->mesh_era) {
        forget_body_meshes(renderer);
        renderer->mesh_era = scene->meshes.era;
    }
    renderer->shadow.drawn &= scene->still_digest == renderer->still_digest;
    renderer->still_digest = scene->still_digest;
    if (renderer->shadow.drawn) {
        return;
    }
    Bounds bounds = bounds_shifted(geometry_of(renderer, renderer->shown)->bounds, scene->shift);
    for (size_t i = 0; i < arrlenu(scene->bodies); i++) {
        const DrawnBody *body = &scene->bodies[i];
        const MeshChunk *chunks = body->moves || body->is_unseen ? NULL : chunks_of_body(renderer, scene, body);
        for (size_t j = 0; j < arrlenu(chunks); j++) {
            bounds = bounds_joined(bounds, bounds_through(body->transform, chunks[j].bounds));
        }
    }
    renderer->still_bounds = bounds;
}

static void draw_shadows(Renderer *renderer, const DrawList *draw_list)
{
    Shadow *shadow = &renderer->shadow;
    const bool redraws = shadow_begin(shadow, &renderer->level->upright, renderer->still_bounds, draw_list->focus);
    Viewport from_sun = {.to_clip = shadow->to_clip};
    glms_frustum_planes(from_sun.to_clip, from_sun.sides);
    shaders_set_view(&renderer->shaders, &(ViewUniforms){.to_clip = shadow->to_clip});
    if (redraws) {
        draw_queue_begin(&renderer->queue, &from_sun, true);
        queue_still_solids(renderer, draw_list, renderer->shown);
        draw_opaque(renderer);
    }
    shadow_clear_dirty(shadow);
    for (size_t i = 0; i < arrlenu(draw_list->casters); i++) {
        shadow_mark_dirty(shadow, draw_list->casters[i]);
    }
    draw_queue_begin(&renderer->queue, &from_sun, true);
    queue_what_moves(renderer, draw_list, 1);
    draw_opaque(renderer);
    shadow_end();
}

static void set_view(const Renderer *renderer, const Viewport *viewport, vec3s grid_origin)
{
    const vec3s eye = vec3_from_public(viewport->view.eye);
    const vec3s forward = vec3_from_public(viewport->view.forward);
    const bool flat = viewport->view.orthographic > 0;
    const Upright *upright = &renderer->level->upright;
    const ViewUniforms view = {
        .to_clip = viewport->to_clip,
        .to_shadow = renderer->shadow.to_clip,
        .eye = flat ? glms_vec4(glms_vec3_negate(forward), 0) : glms_vec4(eye, 1),
        .ahead = flat ? glms_vec4_zero() : glms_vec4(forward, -glms_vec3_dot(forward, eye)),
        .sun = glms_vec4(sun_direction(upright), 2 * renderer->shadow.reach / (float)renderer->shadow.size),
        .zenith = glms_vec4(upright_up(upright), 0),
        .grid_origin = glms_vec4(grid_origin, 0),
    };
    shaders_set_view(&renderer->shaders, &view);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow.texture);
}

static Pixels pixels_of(const Window *window, Area area)
{
    return (Pixels){(int)roundf(area.x * window->density),
                    window->height - (int)roundf((area.y + area.height) * window->density),
                    (int)roundf(area.width * window->density), (int)roundf(area.height * window->density)};
}

static void draw_view(Renderer *renderer, const DrawList *draw_list, const Viewport *viewport)
{
    draw_queue_begin(&renderer->queue, viewport, false);
    queue_what_moves(renderer, draw_list, viewport->view.too_close ? 0 : 1 - viewport->view.fade);
    queue_still_solids(renderer, draw_list, renderer->shown);
    if (draw_list->shows_unseen) {
        queue_still_solids(renderer, draw_list, LAYER_UNSEEN);
        queue_moving_solids(renderer, draw_list, LAYER_UNSEEN);
    }
    queue_group(renderer, draw_list, GROUP_FLOOR, 1);
    queue_group(renderer, draw_list, GROUP_TRANSLUCENT, 1);
    set_view(renderer, viewport, draw_list->scene.grid_origin);
    draw_opaque(renderer);
    shaders_draw_sky(&renderer->shaders, &viewport->view);
    draw_queue_draw(&renderer->queue, &renderer->shaders, PHASE_BLENDED);
    draw_queue_draw(&renderer->queue, &renderer->shaders, PHASE_FADED);
}

void renderer_draw(Renderer *renderer, const DrawList *draw_list, const Viewport *viewports, size_t viewport_count)
{
    upload_draw_list(renderer, draw_list);
    follow_scene(renderer, &draw_list->scene);
    glDepthFunc(GL_LEQUAL);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_shadows(renderer, draw_list);

    /* The lens cannot count on the format of the window's own depth buffer. */
    bool is_offscreen = renderer->high_quality;
    for (size_t i = 0; i < viewport_count; i++) {
        is_offscreen |= lens_blurs(&viewports[i]);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (is_offscreen) {
        bind_offscreen(renderer);
    }
    glClearColor(0.045F, 0.055F, 0.08F, 1);
    /* In software, clearing depth without the stencil that shares its words means reading them all first. */
    const bool covered = viewport_count > 0 && viewports[0].area.width >= renderer->window->size.x &&
                         viewports[0].area.height >= renderer->window->size.y;
    glClear((covered ? 0 : GL_COLOR_BUFFER_BIT) | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    for (size_t i = 0; i < viewport_count; i++) {
        const Pixels pixels = pixels_of(renderer->window, viewports[i].area);
        glViewport(pixels.left, pixels.bottom, pixels.width, pixels.height);
        if (i > 0) {
            glScissor(pixels.left, pixels.bottom, pixels.width, pixels.height);
            glEnable(GL_SCISSOR_TEST);
            glClear(GL_DEPTH_BUFFER_BIT);
            glDisable(GL_SCISSOR_TEST);
        }
        draw_view(renderer, draw_list, &viewports[i]);
        if (lens_blurs(&viewports[i]) && pixels.width > 0 && pixels.height > 0) {
            lens_draw_blur(&renderer->lens, &viewports[i], pixels, renderer->offscreen.frame);
        }
        lens_draw_black(&renderer->lens, &viewports[i].channels, pixels);
    }
    if (renderer->high_quality) {
        copy_picture(renderer, renderer->offscreen.frame, renderer->resolved.frame);
    }
    if (is_offscreen && !renderer->hidden) {
        copy_picture(renderer, (renderer->high_quality ? renderer->resolved : renderer->offscreen).frame, 0);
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
