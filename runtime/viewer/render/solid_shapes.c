#include "viewer/render/solid_shapes.h"

#include <cglm/struct/quat.h>
#include <stdlib.h>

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
