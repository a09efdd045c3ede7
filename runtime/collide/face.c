#include "collide/face.h"

#include <float.h>

#include "collide/nearest.h"
#include "collide/query.h"
#include "collide/walk.h"

/* All in the body's local space. */
typedef struct FaceSearch {
    Precise point, normal;
    double tolerance; /* metres by which the point may be off its face */
    double least;     /* the best face's misfit */
    int32_t triangle;
    Precise face_normal;
} FaceSearch;

/* Rounding leaves distances that mean little, so a face that is turned from the hit's normal counts as further off.
 * One with no area has a zero normal. */
static void offer_face(FaceSearch *search, int32_t triangle, double distance, Precise normal)
{
    const bool has_area = precise_dot(normal, normal) > 0;
    const double sine = has_area ? precise_length(precise_cross(normal, search->normal)) : 1;
    const double misfit = distance + 100 * search->tolerance * sine;
    if (distance <= search->tolerance && misfit < search->least) {
        search->least = misfit;
        search->triangle = triangle;
        search->face_normal =
            has_area ? precise_scale(normal, copysign(1, precise_dot(normal, search->normal))) : search->normal;
    }
}

static void search_mesh(FaceSearch *search, const Body *body)
{
    const Mesh *mesh = body->mesh;
    const vec3s centre = glms_vec3_div(vec3_from_public(precise_rounded(search->point)), body->scale);
    const float reach = (float)search->tolerance + 4 * FLT_EPSILON * body->max_coordinate;
    const vec3s extent = glms_vec3_abs(glms_vec3_div(vec3_make(reach, reach, reach), body->scale));
    BoxWalk walk;
    box_walk_begin(&walk, mesh->nodes, 0, glms_vec3_sub(centre, extent), glms_vec3_add(centre, extent));
    for (Child leaf = 0; (leaf = box_walk_next(&walk, FIRST_TO_LAST)) != CHILD_NONE;) {
        for (uint32_t lane = 0; lane < leaf_count(leaf); lane++) {
            Triangle triangle;
            for (uint32_t corner = 0; corner < 3; corner++) {
                const vec3s scaled = glms_vec3_mul(mesh_corner(mesh, leaf, lane, corner), body->scale);
                triangle.corners[corner] = precise_from(vec3_to_public(scaled));
            }
            triangle_find_normal(&triangle);
            offer_face(search, (int32_t)mesh->numbers[leaf_first(leaf) + lane],
                       precise_length(triangle_to_point(&triangle, search->point).offset), triangle.normal);
        }
    }
}

static void search_box(FaceSearch *search, const Body *body)
{
    static const Precise normals[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double beyond[3];
    double outside = 0;
    for (int axis = 0; axis < 3; axis++) {
        beyond[axis] = fabs(precise_dot(search->point, normals[axis])) - body->half_size.raw[axis];
        outside = greater(outside, beyond[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        offer_face(search, -1, greater(outside, fabs(beyond[axis])), normals[axis]);
    }
}

/* A capsule is solid, so a hit may be inside it. */
static void search_capsule(FaceSearch *search, const Body *body)
{
    const Precise end = {0, body->half_length, 0};
    const Nearest nearest = segment_to_point(precise_scale(end, -1), end, search->point);
    offer_face(search, -1, precise_length(nearest.offset) - body->radius, search->normal);
}

bool body_find_face(const Body *body, mcam_vec3 point, mcam_vec3 normal, HitFace *face)
{
    FaceSearch search = {
        .point = body_unrotate(body, precise_sub(precise_from(point), body->position)),
        .normal = body_unrotate(body, precise_from(normal)),
        .tolerance = 2 * RAY_MARGIN + 4 * FLT_EPSILON * precise_length(precise_from(point)),
        .least = INFINITY,
    };
    if (body->shape == MCAM_SHAPE_MESH) {
        search_mesh(&search, body);
    } else if (body->shape == MCAM_SHAPE_BOX) {
        search_box(&search, body);
    } else {
        search_capsule(&search, body);
    }
    *face = (HitFace){search.triangle, precise_rounded(body_rotate(body, search.face_normal))};
    return search.least < INFINITY;
}
