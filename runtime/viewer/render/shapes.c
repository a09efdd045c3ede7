#include "viewer/render/shapes.h"

#include <cglm/struct/quat.h>

#include "viewer/list.h"

Vertex vertex_make(vec3s position, vec3s normal, Colour colour, bool flat)
{
    return (Vertex){
        .position = position,
        .normal = {(int8_t)(normal.x * 127), (int8_t)(normal.y * 127), (int8_t)(normal.z * 127)},
        .flat = flat ? 127 : 0,
        .colour = {(uint8_t)(colour >> 24U), (uint8_t)(colour >> 16U), (uint8_t)(colour >> 8U), (uint8_t)colour},
    };
}

void shapes_clear(Shapes *shapes)
{
    list_cut(shapes->vertices, 0);
    list_cut(shapes->indices, 0);
}

void shapes_free(Shapes *shapes)
{
    arrfree(shapes->vertices);
    arrfree(shapes->indices);
}

static uint32_t vertex_count(const Shapes *shapes)
{
    return (uint32_t)arrlenu(shapes->vertices);
}

void shapes_face(Shapes *shapes, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *face = arraddnptr(shapes->indices, 3);
    face[0] = a;
    face[1] = b;
    face[2] = c;
}

static void join_rings(Shapes *shapes, uint32_t first, uint32_t rings, uint32_t sides)
{
    for (uint32_t ring = 0; ring + 1 < rings; ring++) {
        for (uint32_t side = 0; side < sides; side++) {
            const uint32_t here = first + ring * sides + side;
            const uint32_t next = first + ring * sides + (side + 1) % sides;
            if (ring > 0) {
                shapes_face(shapes, here, here + sides, next);
            }
            if (ring + 2 < rings) {
                shapes_face(shapes, next, here + sides, next + sides);
            }
        }
    }
}

void shapes_sphere(Shapes *shapes, vec3s centre, float radius, Colour colour)
{
    enum { RINGS = 7, SIDES = 12 };
    const uint32_t first = vertex_count(shapes);
    for (uint32_t ring = 0; ring < RINGS; ring++) {
        const float latitude = GLM_PIf * (float)ring / (RINGS - 1) - GLM_PI_2f;
        for (uint32_t side = 0; side < SIDES; side++) {
            const float longitude = 2 * GLM_PIf * (float)side / SIDES;
            const float width = cosf(latitude);
            const vec3s normal = vec3_make(width * cosf(longitude), sinf(latitude), width * sinf(longitude));
            arrput(shapes->vertices, vertex_make(vec3_along(centre, normal, radius), normal, colour, false));
        }
    }
    join_rings(shapes, first, RINGS, SIDES);
}

void shapes_box(Shapes *shapes, vec3s centre, vec3s half_size, versors rotation, Colour colour)
{
    static const unsigned FACES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (unsigned face = 0; face < 6; face++) {
        vec3s normal = glms_vec3_zero();
        normal.raw[face / 2] = face % 2 ? 1.0F : -1.0F;
        normal = glms_quat_rotatev(rotation, normal);
        const uint32_t first = vertex_count(shapes);
        for (int corner = 0; corner < 4; corner++) {
            const vec3s position = box_corner(centre, half_size, rotation, FACES[face][corner]);
            arrput(shapes->vertices, vertex_make(position, normal, colour, false));
        }
        shapes_face(shapes, first, first + 1, first + 2);
        shapes_face(shapes, first, first + 2, first + 3);
    }
}

void shapes_triangle(Shapes *shapes, const Vertex corners[3])
{
    const uint32_t first = vertex_count(shapes);
    memcpy(arraddnptr(shapes->vertices, 3), corners, 3 * sizeof(Vertex));
    shapes_face(shapes, first, first + 1, first + 2);
}

Bounds shapes_bounds(const Shapes *shapes, size_t first)
{
    Bounds bounds = bounds_empty();
    for (size_t index = first; index < arrlenu(shapes->vertices); index++) {
        bounds = bounds_with(bounds, shapes->vertices[index].position);
    }
    return bounds;
}
