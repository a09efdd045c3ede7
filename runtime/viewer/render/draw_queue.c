#include "viewer/render/draw_queue.h"

#include <stdlib.h>

#include "sim/level/mesh.h"
#include "viewer/list.h"

/* Metres by which the two halves of a cutaway overlap, so that no crack shows between them. */
static const float CUT_OVERLAP = 0.002F;
static const vec4s KEEP_ALL = {{0, 0, 0, 1}};

/* What OpenGL was last told, since telling it again is slow. */
typedef struct BoundState {
    bool is_depth_only;
    const SurfaceProgram *program;
    const SurfaceStyle *style;
    const GpuInstance *instance;
    GLuint layout;
} BoundState;

void draw_queue_begin(DrawQueue *queue, const Viewport *viewport, bool is_shadow)
{
    queue->viewport = viewport;
    queue->is_shadow = is_shadow;
    list_cut(queue->calls, 0);
    list_cut(queue->added, 0);
    list_cut(queue->sorted, 0);
}

void draw_queue_free(DrawQueue *queue)
{
    glDeleteBuffers(1, &queue->buffer);
    arrfree(queue->calls);
    arrfree(queue->added);
    arrfree(queue->sorted);
}

static GpuInstance instance_of(const ChunkUse *use, bool is_tinted)
{
    const mat4s rows = glms_mat4_transpose(use->transform);
    const uint32_t tint = is_tinted || use->is_dyed ? use->colour : NO_TINT;
    return (GpuInstance){
        .rows = {rows.col[0], rows.col[1], rows.col[2]},
        .tint = {(uint8_t)(tint >> 16U), (uint8_t)(tint >> 8U), (uint8_t)tint, (uint8_t)lroundf(255 * use->opacity)},
        .first_joint = (float)use->first_joint,
    };
}

/* Going by the farthest corner puts floors last, where most of their pixels are already hidden. */
static float sorting_distance(DrawPhase phase, Bounds bounds, vec3s eye)
{
    const vec3s offset = glms_vec3_abs(glms_vec3_sub(middle_of(bounds), eye));
    return phase == PHASE_BLENDED ? -glms_vec3_norm(offset)
                                  : glms_vec3_norm(glms_vec3_add(offset, half_size_of(bounds)));
}

bool draw_queue_add(DrawQueue *queue, const MeshChunk *chunk, const ChunkUse *use)
{
    if (use->opacity <= 0 || !viewport_sees(queue->viewport, use->bounds)) {
        return false;
    }
    DrawPhase phase = PHASE_OPAQUE;
    if (!queue->is_shadow && use->opacity < 1) {
        phase = PHASE_FADED;
    } else if (!queue->is_shadow && chunk->style.features & SHADER_BLENDED) {
        phase = PHASE_BLENDED;
    }
    const DrawCall call = {
        .chunk = chunk,
        .order = (uint32_t)arrlenu(queue->added),
        .distance = sorting_distance(phase, use->bounds, vec3_from_public(queue->viewport->view.eye)),
        .phase = phase,
        .is_mirrored = matrix_mirrors(use->transform),
        .is_cut = use->is_level && queue->viewport->cuts_away,
    };
    arrput(queue->calls, call);
    arrput(queue->added, instance_of(use, chunk->style.is_tinted));
    return true;
}

static int compare_distances(const void *left, const void *right)
{
    const DrawCall *a = left;
    const DrawCall *b = right;
    if (a->phase != b->phase) {
        return a->phase < b->phase ? -1 : 1;
    }
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

/* Brings the opaque uses of each chunk together. */
static int compare_chunks(const void *left, const void *right)
{
    const DrawCall *a = left;
    const DrawCall *b = right;
    if (a->phase == PHASE_OPAQUE && b->phase == PHASE_OPAQUE) {
        if (a->chunk != b->chunk) {
            return (uintptr_t)a->chunk < (uintptr_t)b->chunk ? -1 : 1;
        }
        if (a->is_mirrored != b->is_mirrored) {
            return a->is_mirrored ? 1 : -1;
        }
    }
    return compare_distances(left, right);
}

static bool can_join(const DrawCall *a, const DrawCall *b)
{
    return a->chunk == b->chunk && a->phase == b->phase && a->is_mirrored == b->is_mirrored && a->is_cut == b->is_cut;
}

void draw_queue_sort(DrawQueue *queue)
{
    DrawCall *calls = queue->calls;
    if (arrlenu(calls) == 0) {
        return;
    }
    qsort(calls, arrlenu(calls), sizeof *calls, compare_chunks);
    size_t count = 0;
    for (uint32_t i = 0; i < arrlenu(calls); i++) {
        arrput(queue->sorted, queue->added[calls[i].order]);
        if (count == 0 || !can_join(&calls[count - 1], &calls[i])) {
            calls[count] = calls[i];
            calls[count++].first = i;
        }
        calls[count - 1].count++;
    }
    list_cut(calls, count);
    qsort(calls, count, sizeof *calls, compare_distances);
    if (!queue->buffer) {
        glGenBuffers(1, &queue->buffer);
    }
    glBindBuffer(GL_ARRAY_BUFFER, queue->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(arrlenu(queue->sorted) * sizeof(GpuInstance)), queue->sorted,
                 GL_STREAM_DRAW);
}

static unsigned depth_features(unsigned features)
{
    const unsigned holes =
        features & (SHADER_CUT_OUT | SHADER_BLENDED) ? SHADER_CUT_OUT | (features & SHADER_TEXTURED) : 0;
    return SHADER_DEPTH_ONLY | (features & (SHADER_SKINNED | SHADER_IN_WORLD | SHADER_CUT_AWAY)) | holes;
}

static void bind_texture(GLuint unit, SampledTexture map)
{
    if (map.texture) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, map.texture);
        glBindSampler(unit, map.sampler);
        glActiveTexture(GL_TEXTURE0);
    }
}

static void bind_style(BoundState *bound, Shaders *shaders, const DrawCall *call, bool is_shadow)
{
    const SurfaceStyle *style = &call->chunk->style;
    const unsigned features = style->features | (call->is_cut ? SHADER_CUT_AWAY : 0);
    const SurfaceProgram *program =
        shaders_surface(shaders, bound->is_depth_only ? depth_features(features) : features);
    if (bound->style && program == bound->program && style_compare(bound->style, style) == 0) {
        return;
    }
    const SurfaceLighting *lighting = &style->lighting;
    glUseProgram(program->id);
    glUniform4f(program->lighting, lighting->rim, lighting->fill, lighting->unlit, lighting->smooth_grid);
    glUniform3fv(program->emission, 1, style->emission.raw);
    glUniform1f(program->cutoff, style->cutoff);
    bind_texture(UNIT_COLOUR, style->colour_map);
    bind_texture(UNIT_EMISSION, style->emission_map);
    const bool culls = style->sides == SIDES_CLOSED || (style->sides == SIDES_FRONT && !is_shadow);
    (culls ? glEnable : glDisable)(GL_CULL_FACE);
    bound->program = program;
    bound->style = style;
}

/* Most of a level's chunks are drawn once, with the same instance as the last. */
static void bind_instances(BoundState *bound, const DrawQueue *queue, const DrawCall *call)
{
    const GpuInstance *instance = &queue->sorted[call->first];
    if (!bound->instance || bound->layout != call->chunk->layout || call->count > 1 ||
        memcmp((const void *)bound->instance, (const void *)instance, sizeof *instance) != 0) {
        glBindVertexArray(call->chunk->layout);
        gpu_instances_start_at(call->first);
        bound->layout = call->chunk->layout;
        bound->instance = instance;
    }
}

static void draw_instances(const DrawCall *call)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    const void *offset = (void *)((size_t)call->chunk->first * sizeof(GLuint));
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)call->chunk->count, GL_UNSIGNED_INT, offset, (GLsizei)call->count);
}

/* Draws what is inside the first plane, then the rest of what is inside the second. */
static void draw_cut_away(const DrawCall *call, const SurfaceProgram *program, const vec4s planes[2])
{
    const vec4s outside = {{-planes[0].x, -planes[0].y, -planes[0].z, CUT_OVERLAP - planes[0].w}};
    const vec4s halves[2][2] = {{planes[0], KEEP_ALL}, {planes[1], outside}};
    glEnable(GL_CLIP_DISTANCE0);
    glEnable(GL_CLIP_DISTANCE1);
    for (int half = 0; half < 2; half++) {
        glUniform4fv(program->kept, 2, (const float *)halves[half]);
        draw_instances(call);
    }
    glDisable(GL_CLIP_DISTANCE0);
    glDisable(GL_CLIP_DISTANCE1);
}

static void draw_calls(const DrawQueue *queue, Shaders *shaders, DrawPhase phase, bool is_depth_only)
{
    BoundState bound = {.is_depth_only = is_depth_only};
    glBindBuffer(GL_ARRAY_BUFFER, queue->buffer);
    for (size_t i = 0; i < arrlenu(queue->calls); i++) {
        const DrawCall *call = &queue->calls[i];
        if (call->phase != phase || (is_depth_only && call->chunk->style.cutoff >= CUTOFF_ALL)) {
            continue;
        }
        bind_style(&bound, shaders, call, queue->is_shadow);
        bind_instances(&bound, queue, call);
        glFrontFace(call->is_mirrored ? GL_CW : GL_CCW);
        if (call->is_cut) {
            draw_cut_away(call, bound.program, queue->viewport->clip_planes);
        } else {
            draw_instances(call);
        }
    }
    glFrontFace(GL_CCW);
    glDisable(GL_CULL_FACE);
}

void draw_queue_draw(const DrawQueue *queue, Shaders *shaders, DrawPhase phase)
{
    if (phase == PHASE_OPAQUE) {
        draw_calls(queue, shaders, phase, queue->is_shadow);
        return;
    }
    /* So that a decal or a stand-in does not flicker on the face that it lies on. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-0.5F, -2);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_calls(queue, shaders, phase, true);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_calls(queue, shaders, phase, false);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_POLYGON_OFFSET_FILL);
}
