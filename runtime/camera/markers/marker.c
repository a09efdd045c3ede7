#include "camera/markers/marker.h"

#include "core/value.h"

/* Up is the polygon's normal, and right is along its first edge, so that the axes turn with the level. */
static Basis polygon_axes(const vec3s *corners, uint32_t count, vec3s up)
{
    vec3s right = glms_vec3_zero();
    for (uint32_t i = 1; i < count && glms_vec3_eq(right, 0); i++) {
        right = vec3_direction(vec3_on_plane(glms_vec3_sub(corners[i], corners[0]), up), right);
    }
    return (Basis){right, up, glms_vec3_cross(right, up)};
}

/* Takes over the corners. */
static void make_polygon(Marker *volume, vec3s *corners, const Space *space, const mcam_marker_def *def)
{
    const vec3s area = polygon_area(def);
    const vec3s up = space_direction_in(space, vec3_to_public(glms_vec3_normalize(area)));
    volume->kind = MCAM_MARKER_VOLUME;
    volume->outline = corners;
    volume->outline_count = def->point_count;
    volume->basis = polygon_axes(corners, def->point_count, glms_vec3_scale(up, space->handedness));
    volume->rotation = basis_to_angles(volume->basis, 0);
    vec3s low = glms_vec3_zero();
    vec3s high = low;
    for (uint32_t i = 0; i < def->point_count; i++) {
        corners[i] = basis_to_local(&volume->basis, glms_vec3_sub(corners[i], volume->position));
        low = glms_vec3_minv(low, corners[i]);
        high = glms_vec3_maxv(high, corners[i]);
    }
    const vec3s middle = vec3_mix(low, high, 0.5F);
    for (uint32_t i = 0; i < def->point_count; i++) {
        corners[i] = vec3_flat(glms_vec3_sub(corners[i], middle));
    }
    volume->position = glms_vec3_add(volume->position, basis_to_world(&volume->basis, middle));
    volume->half_size = glms_vec3_sub(high, middle);
    volume->half_size.y = space_length_in(space, (float)value_number(def->data, "extrude", 0)) / 2;
    volume->size = space_length_in(space, space_length_in(space, glms_vec3_norm(area))) * volume->half_size.y;
}

bool marker_shape(Marker *marker, const Allocator *allocator, const Space *space, const mcam_marker_def *def)
{
    marker->size = 8 * (marker->half_size.x * marker->half_size.y * marker->half_size.z);
    if (def->kind != MCAM_MARKER_PATH) {
        return true;
    }
    vec3s *points = memory_allocate(allocator, def->point_count * sizeof *points);
    if (!points) {
        return false;
    }
    for (uint32_t i = 0; i < def->point_count; i++) {
        points[i] = space_vector_in(space, def->points[i]);
    }
    marker->position = points[0];
    marker->polygon_fault = polygon_fault(def);
    if (mcam_field(def->data, "extrude") && !marker->polygon_fault) {
        make_polygon(marker, points, space, def);
        return true;
    }
    return path_build(&marker->path, allocator,
                      (Spline){points, def->point_count, def->closed, value_is_set(def->data, "straight")});
}

void marker_free(const Marker *marker, const Allocator *allocator)
{
    path_free(&marker->path, allocator);
    memory_free(allocator, marker->outline);
    memory_free(allocator, marker->data);
}

void marker_shift(Marker *marker, vec3s offset)
{
    marker->position = glms_vec3_add(marker->position, offset);
    marker->shift = glms_vec3_add(marker->shift, offset);
    path_shift(&marker->path, offset);
}
