#include "viewer/render/gpu_mesh.h"

#include <stdlib.h>

#include "sim/fault.h"
#include "viewer/list.h"

SurfaceStyle style_plain(VisibleSides sides)
{
    return (SurfaceStyle){.features = SHADER_GRID, .sides = sides, .lighting.rim = 1};
}

SurfaceStyle style_translucent(void)
{
    SurfaceStyle style = style_plain(SIDES_CLOSED);
    style.features |= SHADER_BLENDED;
    style.cutoff = CUTOFF_ALL;
    return style;
}

int style_compare(const SurfaceStyle *a, const SurfaceStyle *b)
{
    return memcmp((const void *)a, (const void *)b, sizeof *a);
}

static void describe(GLuint attribute, GLint count, GLenum type, size_t stride, size_t offset)
{
    const bool is_fraction = type == GL_BYTE || type == GL_UNSIGNED_BYTE;
    glEnableVertexAttribArray(attribute);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    glVertexAttribPointer(attribute, count, type, is_fraction, (GLsizei)stride, (const void *)offset);
}

GpuMesh gpu_mesh_create(void)
{
    GpuMesh mesh = {0};
    glGenVertexArrays(1, &mesh.layout);
    glGenBuffers(1, &mesh.vertices);
    glGenBuffers(1, &mesh.indices);
    glGenBuffers(1, &mesh.skin);
    glBindVertexArray(mesh.layout);
    glBindBuffer(GL_ARRAY_BUFFER, mesh.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
    describe(ATTRIBUTE_POSITION, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
    describe(ATTRIBUTE_NORMAL, 4, GL_BYTE, sizeof(Vertex), offsetof(Vertex, normal));
    describe(ATTRIBUTE_COLOUR, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, colour));
    describe(ATTRIBUTE_UV, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, uv));
    for (GLuint attribute = ATTRIBUTE_ROWS; attribute < ATTRIBUTE_COUNT; attribute++) {
        glVertexAttribDivisor(attribute, 1);
    }
    return mesh;
}

void gpu_mesh_destroy(GpuMesh *mesh)
{
    glDeleteVertexArrays(1, &mesh->layout);
    glDeleteBuffers(3, (GLuint[]){mesh->vertices, mesh->indices, mesh->skin});
    arrfree(mesh->chunks);
}

void gpu_mesh_fill(GpuMesh *mesh, const Shapes *shapes, const VertexSkin *skin, GLenum usage)
{
    const size_t count = arrlenu(shapes->vertices);
    glBindVertexArray(mesh->layout);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(Vertex)), shapes->vertices, usage);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(arrlenu(shapes->indices) * sizeof(uint32_t)), shapes->indices,
                 usage);
    if (skin) {
        glBindBuffer(GL_ARRAY_BUFFER, mesh->skin);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *skin), skin, usage);
        describe(ATTRIBUTE_JOINTS, 4, GL_UNSIGNED_SHORT, sizeof *skin, offsetof(VertexSkin, joints));
        describe(ATTRIBUTE_WEIGHTS, 4, GL_FLOAT, sizeof *skin, offsetof(VertexSkin, weights));
    }
}

void gpu_instances_start_at(size_t first)
{
    const size_t size = sizeof(GpuInstance);
    for (GLuint row = 0; row < 3; row++) {
        describe(ATTRIBUTE_ROWS + row, 4, GL_FLOAT, size, first * size + row * sizeof(vec4s));
    }
    describe(ATTRIBUTE_TINT, 4, GL_UNSIGNED_BYTE, size, first * size + offsetof(GpuInstance, tint));
    describe(ATTRIBUTE_FIRST_JOINT, 1, GL_FLOAT, size, first * size + offsetof(GpuInstance, first_joint));
}

static Bounds bounds_of_indices(const Shapes *shapes, size_t first, size_t count)
{
    Bounds bounds = bounds_empty();
    for (size_t i = first; i < first + count; i++) {
        bounds = bounds_with(bounds, shapes->vertices[shapes->indices[i]].position);
    }
    return bounds;
}

/* The Morton code of a point within bounds: points near each other mostly have codes near each other. */
static uint32_t morton_code(vec3s point, Bounds bounds)
{
    const float size = fmaxf(2 * glms_vec3_max(half_size_of(bounds)), 1e-6F);
    uint32_t code = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        const uint32_t cell = (uint32_t)fminf((point.raw[axis] - bounds.low.raw[axis]) / size * 127, 127);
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

static void gather_neighbours(Shapes *shapes, size_t first)
{
    const size_t count = (arrlenu(shapes->indices) - first) / 3;
    if (count <= TRIANGLES_IN_CHUNK) {
        return;
    }
    const Bounds bounds = bounds_of_indices(shapes, first, 3 * count);
    uint32_t(*before)[3] =
        memcpy(must_allocate(count, sizeof *before), &shapes->indices[first], count * sizeof *before);
    uint64_t *keys = must_allocate(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)morton_code(shapes->vertices[before[i][0]].position, bounds) << 32U | i;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++) {
        memcpy(&shapes->indices[first + 3 * i], before[(uint32_t)keys[i]], sizeof *before);
    }
    free(keys);
    free(before);
}

void gpu_mesh_add_chunks(GpuMesh *mesh, Shapes *shapes, size_t first, const SurfaceStyle *style)
{
    gather_neighbours(shapes, first);
    const size_t end = arrlenu(shapes->indices);
    const size_t most = (size_t)TRIANGLES_IN_CHUNK * 3;
    for (size_t start = first; start < end; start += most) {
        const size_t count = end - start < most ? end - start : most;
        const Bounds bounds = bounds_of_indices(shapes, start, count);
        arrput(mesh->chunks, ((MeshChunk){mesh->layout, (uint32_t)start, (uint32_t)count, bounds, *style}));
    }
}
