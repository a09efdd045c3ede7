#include "viewer/render/static_geometry.h"

#include <cglm/struct/quat.h>
#include <stdlib.h>

#include "viewer/list.h"

enum { TRIANGLES_IN_CHUNK = 512 };

/* Metres. A solid that starts higher does not stand on the ground, and is not darkened at its base. */
static const float GROUND_HEIGHT = 0.3F;

/* Faces of a round solid that meet at more than about 50 degrees keep their edge. */
static const float SMOOTH_COSINE = 0.64F;

static vec3s face_normal(const LevelMesh *mesh, uint32_t triangle)
{
    const uint32_t *corners = &mesh->indices[(size_t)triangle * 3];
    const vec3s first = vec3_from_public(mesh->vertices[corners[0]]);
    return glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(vec3_from_public(mesh->vertices[corners[1]]), first),
                                               glms_vec3_sub(vec3_from_public(mesh->vertices[corners[2]]), first)));
}

/* For each corner of each triangle, the next corner at the same vertex, round in a ring. Free the result. */
static uint32_t *link_corners(const LevelMesh *mesh)
{
    uint32_t *next = must_allocate((size_t)mesh->triangle_count * 3, sizeof *next);
    uint32_t *first_plus_one = must_allocate(mesh->vertex_count, sizeof *first_plus_one);
    for (uint32_t corner = 0; corner < mesh->triangle_count * 3; corner++) {
        uint32_t *first = &first_plus_one[mesh->indices[corner]];
        if (*first == 0) {
            *first = corner + 1;
        }
        next[corner] = next[*first - 1];
        next[*first - 1] = corner;
    }
    free(first_plus_one);
    return next;
}

static vec3s smooth_normal(const LevelMesh *mesh, const uint32_t *next, uint32_t corner)
{
    const vec3s own = face_normal(mesh, corner / 3);
    vec3s sum = own;
    for (uint32_t other = next[corner]; other != corner; other = next[other]) {
        const vec3s normal = face_normal(mesh, other / 3);
        if (glms_vec3_dot(normal, own) > SMOOTH_COSINE) {
            sum = glms_vec3_add(sum, normal);
        }
    }
    return glms_vec3_normalize(sum);
}

/* Fake ambient occlusion: walls darken toward the ground. */
static void darken_foot(Vertex *vertex, float share_of_height)
{
    for (int channel = 0; channel < 3; channel++) {
        vertex->colour[channel] = (uint8_t)((float)vertex->colour[channel] * (0.87F + 0.13F * share_of_height));
    }
}

void shapes_solid(Shapes *shapes, const Solid *solid, float opacity)
{
    const LevelMesh *mesh = &solid->mesh;
    const Bounds bounds = mesh_bounds(mesh);
    const float height = bounds.high.y - bounds.low.y;
    const bool grounded = mesh->closed && height > 0 && solid->rest.position.y + bounds.low.y < GROUND_HEIGHT;
    const bool flat = !solid->round && opacity >= 1;
    uint32_t *next = solid->round ? link_corners(mesh) : NULL;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const Colour colour = colour_opaque(mesh->colours ? mesh->colours[triangle] : solid->colour);
        const vec3s own_normal = face_normal(mesh, triangle);
        Vertex corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            const uint32_t corner = triangle * 3 + i;
            const vec3s local = vec3_from_public(mesh->vertices[mesh->indices[corner]]);
            const vec3s normal = next ? smooth_normal(mesh, next, corner) : own_normal;
            corners[i] =
                vertex_make(transform_to_world(solid->pose, local), glms_quat_rotatev(solid->pose.rotation, normal),
                            colour_faded(colour, opacity), flat);
            if (grounded) {
                darken_foot(&corners[i], (local.y - bounds.low.y) / height);
            }
        }
        shapes_triangle(shapes, corners);
    }
    free(next);
}

/* The Morton code of a point within bounds: points near each other mostly have codes near each other. */
static uint32_t morton_code(vec3s point, Bounds bounds)
{
    const float size = fmaxf(2 * glms_vec3_max(half_size_of(bounds)), 1e-6F);
    uint32_t code = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        const uint32_t cell = (uint32_t)((point.raw[axis] - bounds.low.raw[axis]) / size * 127);
        for (unsigned bit = 0; bit < 7; bit++) {
            code |= (cell >> bit & 1U) << (3 * bit + axis);
        }
    }
    return code;
}

static int compare_keys(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Reorders the triangles from index `first` on, so that each run of them is compact. */
static void gather_neighbours(Shapes *shapes, size_t first)
{
    const size_t count = (arrlenu(shapes->indices) - first) / 3;
    if (count <= TRIANGLES_IN_CHUNK) {
        return;
    }
    const Bounds bounds = shapes_bounds(shapes, first);
    uint64_t *keys = must_allocate(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)morton_code(shapes->vertices[first + 3 * i].position, bounds) << 32U | (first + 3 * i);
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < 3 * count; i++) {
        shapes->indices[first + i] = (uint32_t)(keys[i / 3] + i % 3);
    }
    free(keys);
}

static void add_chunks(StaticGeometry *geometry, const Shapes *shapes, size_t first, bool closed)
{
    const size_t end = arrlenu(shapes->indices);
    const size_t most = (size_t)TRIANGLES_IN_CHUNK * 3;
    for (size_t start = first; start < end; start += most) {
        const size_t count = end - start < most ? end - start : most;
        GeometryChunk chunk = {
            .first = (GLint)start, .count = (GLsizei)count, .bounds = bounds_empty(), .closed = closed};
        for (size_t i = start; i < start + count; i++) {
            chunk.bounds = bounds_with(chunk.bounds, shapes->vertices[shapes->indices[i]].position);
        }
        arrput(geometry->chunks, chunk);
    }
}

StaticGeometry static_geometry_create(const Level *level)
{
    StaticGeometry geometry = {.batch = batch_create()};
    Shapes shapes = {0};
    for (uint32_t i = 0; i < level->solid_count; i++) {
        const Solid *solid = &level->solids[i];
        if (!solid->moves && !level->endless && !(solid->tags & MCAM_TAG_CAMERA_ONLY)) {
            const size_t first = arrlenu(shapes.indices);
            shapes_solid(&shapes, solid, 1);
            gather_neighbours(&shapes, first);
            add_chunks(&geometry, &shapes, first, solid->mesh.closed);
        }
    }
    geometry.bounds = shapes_bounds(&shapes, 0);
    batch_fill(&geometry.batch, &shapes, GL_STATIC_DRAW);
    shapes_free(&shapes);
    return geometry;
}

void static_geometry_destroy(StaticGeometry *geometry)
{
    batch_destroy(&geometry->batch);
    arrfree(geometry->chunks);
}

static int compare_chunks(const void *left, const void *right)
{
    const GeometryChunk *a = left;
    const GeometryChunk *b = right;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return (a->first > b->first) - (a->first < b->first);
}

/* Going by the farthest corner puts floors last, where most of their pixels are already hidden. */
static void sort_from_front(StaticGeometry *geometry, vec3s eye)
{
    for (size_t i = 0; i < arrlenu(geometry->chunks); i++) {
        GeometryChunk *chunk = &geometry->chunks[i];
        const vec3s offset = glms_vec3_abs(glms_vec3_sub(middle_of(chunk->bounds), eye));
        chunk->distance = glms_vec3_norm(glms_vec3_add(offset, half_size_of(chunk->bounds)));
    }
    qsort(geometry->chunks, arrlenu(geometry->chunks), sizeof(GeometryChunk), compare_chunks);
}

void static_geometry_draw(StaticGeometry *geometry, const Viewport *viewport)
{
    if (!geometry->chunks) {
        return;
    }
    sort_from_front(geometry, vec3_from_public(viewport->view.eye));
    glBindVertexArray(geometry->batch.layout);
    for (size_t i = 0; i < arrlenu(geometry->chunks); i++) {
        const GeometryChunk *chunk = &geometry->chunks[i];
        if (viewport_sees(viewport, chunk->bounds)) {
            (chunk->closed ? glEnable : glDisable)(GL_CULL_FACE);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
            const void *offset = (void *)((size_t)chunk->first * sizeof(GLuint));
            glDrawElements(GL_TRIANGLES, chunk->count, GL_UNSIGNED_INT, offset);
        }
    }
}
