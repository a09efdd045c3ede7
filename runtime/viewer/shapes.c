#include "viewer/shapes.h"

#include "viewer/list.h"

enum { MOST_SIDES = 12 };

/* A round shape: two half spheres about an axis, joined at their rims. */
typedef struct Round {
    vec3s ends[2];
    float radii[2];
    vec3s axes[3]; /* the second runs from end to end; their lengths stretch the shape */
} Round;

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
    shapes->coarse = false;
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

static void add_face(Shapes *shapes, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *face = arraddnptr(shapes->indices, 3);
    face[0] = a;
    face[1] = b;
    face[2] = c;
}

/* `latitude` is in radians, negative on the first end's cap. */
static void add_ring(Shapes *shapes, const Round *round, unsigned end, float latitude, uint32_t sides, Colour colour)
{
    const float width = cosf(latitude);
    const float height = sinf(latitude);
    for (uint32_t side = 0; side < sides; side++) {
        const float longitude = 2 * GLM_PIf * (float)side / (float)sides;
        const float on_sphere[3] = {width * cosf(longitude), height, width * sinf(longitude)};
        vec3s position = round->ends[end];
        vec3s normal = glms_vec3_zero();
        for (int axis = 0; axis < 3; axis++) {
            position = moved(position, round->axes[axis], on_sphere[axis] * round->radii[end]);
            normal = moved(normal, round->axes[axis], on_sphere[axis] / glms_vec3_norm2(round->axes[axis]));
        }
        arrput(shapes->vertices, vertex_make(position, glms_vec3_normalize(normal), colour, false));
    }
}

static void join_rings(Shapes *shapes, uint32_t first, uint32_t rings, uint32_t sides)
{
    for (uint32_t ring = 0; ring + 1 < rings; ring++) {
        for (uint32_t side = 0; side < sides; side++) {
            const uint32_t here = first + ring * sides + side;
            const uint32_t next = first + ring * sides + (side + 1) % sides;
            if (ring > 0) {
                add_face(shapes, here, here + sides, next);
            }
            if (ring + 2 < rings) {
                add_face(shapes, next, here + sides, next + sides);
            }
        }
    }
}

static void add_round(Shapes *shapes, const Round *round, Colour colour)
{
    const uint32_t sides = shapes->coarse ? MOST_SIDES / 2 : MOST_SIDES;
    const uint32_t bands = shapes->coarse ? 2 : 3; /* from a pole to its rim */
    const float band = GLM_PI_2f / (float)bands;
    const uint32_t first = vertex_count(shapes);
    for (uint32_t ring = 0; ring <= bands; ring++) {
        add_ring(shapes, round, 0, band * (float)ring - GLM_PI_2f, sides, colour);
    }
    const bool rims_meet = glms_vec3_eqv(round->ends[0], round->ends[1]);
    for (uint32_t ring = rims_meet ? 1 : 0; ring <= bands; ring++) {
        add_ring(shapes, round, 1, band * (float)ring, sides, colour);
    }
    join_rings(shapes, first, (vertex_count(shapes) - first) / sides, sides);
}

void shapes_ellipsoid(Shapes *shapes, vec3s centre, vec3s radii, versors rotation, Colour colour)
{
    const Round round = {
        .ends = {centre, centre},
        .radii = {1, 1},
        .axes = {glms_quat_rotatev(rotation, xyz(radii.x, 0, 0)), glms_quat_rotatev(rotation, xyz(0, radii.y, 0)),
                 glms_quat_rotatev(rotation, xyz(0, 0, radii.z))},
    };
    if (glms_vec3_min(radii) > 0) {
        add_round(shapes, &round, colour);
    }
}

void shapes_sphere(Shapes *shapes, vec3s centre, float radius, Colour colour)
{
    shapes_ellipsoid(shapes, centre, xyz(radius, radius, radius), glms_quat_identity(), colour);
}

void shapes_tapered(Shapes *shapes, vec3s from, vec3s to, float from_radius, float to_radius, Colour colour)
{
    const float length = glms_vec3_distance(from, to);
    const vec3s along = length > 1e-5F ? glms_vec3_divs(glms_vec3_sub(to, from), length) : xyz(0, 1, 0);
    const vec3s across = direction_across(along);
    const Round round = {{from, to}, {from_radius, to_radius}, {across, along, glms_vec3_cross(across, along)}};
    add_round(shapes, &round, colour);
}

void shapes_capsule(Shapes *shapes, vec3s from, vec3s to, float radius, Colour colour)
{
    shapes_tapered(shapes, from, to, radius, radius, colour);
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
        add_face(shapes, first, first + 1, first + 2);
        add_face(shapes, first, first + 2, first + 3);
    }
}

void shapes_triangle(Shapes *shapes, const Vertex corners[3])
{
    const uint32_t first = vertex_count(shapes);
    memcpy(arraddnptr(shapes->vertices, 3), corners, 3 * sizeof(Vertex));
    add_face(shapes, first, first + 1, first + 2);
}

Bounds shapes_bounds(const Shapes *shapes, size_t first)
{
    Bounds bounds = bounds_empty();
    for (size_t index = first; index < arrlenu(shapes->vertices); index++) {
        bounds = bounds_with(bounds, shapes->vertices[index].position);
    }
    return bounds;
}
