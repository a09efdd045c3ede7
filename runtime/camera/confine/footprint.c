#include "camera/confine/footprint.h"

/* Degrees below level. A view looks down when it is steeper than the first, or than the second with no horizon in it.
 */
#define STEEP_PITCH 45.0F
#define SHALLOW_PITCH 20.0F

/* A ray that grazes the plane or misses it ends at this many times the eye's distance from the plane. */
#define LONGEST_RAY 12.0F

#define INSET 0.002F /* metres, which keeps a plane from lying in a volume's face */

enum { BISECTIONS = 20 };

WorldView world_view_of(Rig *rig)
{
    const Capsule *capsule = rig->anchor.capsule;
    const float high = lens_half_height(&rig->pose.lens, 1);
    return (WorldView){
        .eye = own_point_out(rig->space, rig->pose.eye),
        .basis = upright_basis_out(&rig->space->upright, *rig_basis(rig)),
        .is_orthographic = rig->pose.lens.orthographic > 0,
        .half = {{high * rig->aspect, high}},
        .up = own_vector_out(rig->space, vec3_make(0, 1, 0)),
        .feet = own_point_out(rig->space, capsule->position),
        .centre = own_point_out(rig->space, capsule_centre(capsule)),
        .radius = fminf(capsule->radius, capsule->height / 2),
    };
}

static bool looks_down(const WorldView *view)
{
    const vec3s up = basis_to_local(&view->basis, view->up);
    const float spread = view->is_orthographic ? 0 : fabsf(up.x) * view->half.x + fabsf(up.y) * view->half.y;
    const float slack = 1e-4F; /* a pitch of just that many degrees must not flicker between the two */
    return up.z + slack > sinf(STEEP_PITCH * RADIANS_PER_DEGREE) ||
           (up.z - slack > sinf(SHALLOW_PITCH * RADIANS_PER_DEGREE) && up.z - spread > 1 / LONGEST_RAY);
}

int footprint_axis(const WorldView *view, const Marker *volume)
{
    const vec3s facing = looks_down(view) ? view->up : vec3_on_plane(view->basis.back, view->up);
    const vec3s local = glms_vec3_abs(basis_to_local(&volume->basis, facing));
    const float most = 0.999F * glms_vec3_max(local); /* so that two which are as near do not flicker */
    return local.y >= most ? 1 : (local.z >= most ? 2 : 0);
}

SlicePlane plane_across(const Marker *volume, int axis, vec3s place)
{
    const vec3s axes[] = {volume->basis.right, volume->basis.up, volume->basis.back};
    return (SlicePlane){volume_clamp(volume, volume_nearest(volume, place), glms_vec3_broadcast(INSET)),
                        {axes[(axis + 2) % 3], axes[axis], axes[(axis + 1) % 3]}};
}

/* Where the ray through a place on the screen, from -1 to 1, comes level with the subject. */
static vec2s cast(const WorldView *view, const SlicePlane *plane, float x, float y)
{
    const vec3s level = looks_down(view) ? view->feet : view->centre;
    const vec3s facing = glms_vec3_scale(plane->axes.up, copysignf(1, glms_vec3_dot(plane->axes.up, view->basis.back)));
    const vec3s across = basis_to_world(&view->basis, vec3_make(x * view->half.x, y * view->half.y, 0));
    const vec3s ray = glms_vec3_sub(view->is_orthographic ? glms_vec3_zero() : across, view->basis.back);
    const vec3s start = view->is_orthographic ? across : glms_vec3_zero();
    const float height = glms_vec3_dot(glms_vec3_add(glms_vec3_sub(view->eye, level), start), facing);
    const float length = height / fmaxf(-glms_vec3_dot(ray, facing), 1 / LONGEST_RAY);
    return glms_vec2_add(plane_point_in(plane, view->eye), plane_vector_in(plane, vec3_along(start, ray, length)));
}

static vec2s cast_corner(const WorldView *view, const SlicePlane *plane, uint32_t index, vec2s share)
{
    return cast(view, plane, (index + 1) & 2U ? share.x : -share.x, index & 2U ? share.y : -share.y);
}

void footprint_cast(const WorldView *view, const SlicePlane *plane, vec2s corners[FIT_CORNERS])
{
    for (uint32_t i = 0; i < FIT_CORNERS; i++) {
        corners[i] = cast_corner(view, plane, i, glms_vec2_one());
    }
}

/* How far along a direction the middle share of the picture reaches, from end to end. */
static float length_along(const WorldView *view, const SlicePlane *plane, vec2s share, vec2s direction)
{
    float low = INFINITY;
    float high = -INFINITY;
    for (uint32_t i = 0; i < FIT_CORNERS; i++) {
        const float reach = glms_vec2_dot(cast_corner(view, plane, i, share), direction);
        low = fminf(low, reach);
        high = fmaxf(high, reach);
    }
    return high - low;
}

void footprint_trim(const WorldView *view, const SlicePlane *plane, const Room *room, vec2s corners[FIT_CORNERS])
{
    for (int axis = 0; axis < 2; axis++) {
        const vec2s edge = cast(view, plane, axis == 0 ? 1 : 0, axis == 1 ? 1 : 0);
        const vec2s along = glms_vec2_normalize(glms_vec2_sub(edge, cast(view, plane, 0, 0)));
        const float length = room_length(room, plane_vector_out(plane, along));
        vec2s share = glms_vec2_one();
        if (length_along(view, plane, share, along) <= length) {
            continue;
        }
        for (int i = 1; i <= BISECTIONS; i++) {
            share.raw[axis] += ldexpf(length_along(view, plane, share, along) > length ? -1 : 1, -i);
        }
        for (uint32_t i = 0; i < FIT_CORNERS; i++) {
            const float inward = glms_vec2_dot(glms_vec2_sub(cast_corner(view, plane, i, share), corners[i]), along);
            corners[i] = glms_vec2_add(corners[i], glms_vec2_scale(along, inward));
        }
    }
}

vec3s footprint_keep_subject(const WorldView *view, vec3s normal, vec3s push)
{
    const vec3s lowest = vec3_along(view->feet, view->up, view->radius);
    const vec3s highest = vec3_mix(lowest, view->centre, 2);
    /* The edges of a slanted view are not square to each other on the plane, so it goes round them a few times. */
    for (uint32_t i = 0; i < 4 * FIT_CORNERS; i++) {
        const float half = view->half.raw[i % 2];
        vec3s local = vec3_make(0, 0, view->is_orthographic ? 0 : half);
        local.raw[i % 2] = i & 2U ? -1 : 1;
        const vec3s outward = basis_to_world(&view->basis, glms_vec3_normalize(local));
        const float furthest = fmaxf(glms_vec3_dot(glms_vec3_sub(lowest, view->eye), outward),
                                     glms_vec3_dot(glms_vec3_sub(highest, view->eye), outward));
        const float spare = fmaxf((view->is_orthographic ? half : 0) - furthest - view->radius, 0);
        const float excess = fmaxf(-glms_vec3_dot(push, outward) - spare, 0);
        const vec3s way = vec3_on_plane(outward, normal);
        push = vec3_along(push, way, excess / fmaxf(glms_vec3_norm2(way), 1e-4F));
    }
    return push;
}
