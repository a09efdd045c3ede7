#include "camera/confine/room.h"

/* Metres. Volumes with less than this between them are joined. */
#define SEAM 0.02F

static bool joins(const Room *room, const Marker *other)
{
    const Marker *present = room->volumes[0];
    bool touches = false;
    for (uint32_t i = 0; i < room->count; i++) {
        if (room->volumes[i] == other) {
            return false;
        }
        touches = touches || volumes_touch(room->volumes[i], other, SEAM);
    }
    /* A volume inside another is a room of its own, or else it would do nothing. */
    return touches && value_equal(mcam_field(present->data, "room"), mcam_field(other->data, "room")) &&
           !volume_encloses(other, present);
}

Room room_around(const VolumeSet *set, const Marker *present, vec3s place, float reach)
{
    Room room = {{present}, 1};
    for (uint32_t before = 0; set->tag && before < room.count;) {
        before = room.count;
        for (uint32_t i = 0; i < pool_end(&set->scene->markers) && room.count < MAX_ROOM_VOLUMES; i++) {
            const Marker *other = pool_at(&set->scene->markers, i);
            if (other && other->kind == MCAM_MARKER_VOLUME && (other->tags & set->tag) &&
                glms_vec3_distance(volume_clamp(other, place, glms_vec3_zero()), place) <= reach &&
                joins(&room, other)) {
                room.volumes[room.count++] = other;
            }
        }
    }
    return room;
}

float room_length(const Room *room, vec3s direction)
{
    float low = INFINITY;
    float high = -INFINITY;
    for (uint32_t i = 0; i < room->count; i++) {
        const Marker *volume = room->volumes[i];
        const vec3s local = basis_to_local(&volume->basis, direction);
        const float middle = glms_vec3_dot(glms_vec3_sub(volume->position, room->volumes[0]->position), direction);
        for (uint32_t j = 0; j < volume_corner_count(volume); j++) {
            const float corner = middle + glms_vec3_dot(volume_corner(volume, j), local);
            low = fminf(low, corner - fabsf(local.y) * volume->half_size.y);
            high = fmaxf(high, corner + fabsf(local.y) * volume->half_size.y);
        }
    }
    return high - low;
}

static float cross(vec2s a, vec2s b)
{
    return a.x * b.y - a.y * b.x;
}

static vec2s wall_point(const SliceWall *wall, float t)
{
    return glms_vec2_add(wall->from, glms_vec2_scale(glms_vec2_sub(wall->to, wall->from), t));
}

static void add_wall(Slice *slice, SliceWall wall, float reach)
{
    const vec2s along = glms_vec2_sub(wall.to, wall.from);
    const float squared = glms_vec2_norm2(along);
    if (slice->count < MAX_SLICE_WALLS && squared > 1e-8F &&
        glms_vec2_norm(wall_point(&wall, glm_clamp_zo(-glms_vec2_dot(wall.from, along) / squared))) <= reach) {
        slice->walls[slice->count++] = wall;
    }
}

/* Adds where a rectangle crosses the plane. Its middle and two half edges are on the volume's axes, and the cross
 * product of those edges points inward. */
static void add_face(Slice *slice, const SlicePlane *plane, const Marker *volume, const vec3s face[3], float reach)
{
    const vec3s middle =
        glms_vec3_add(glms_vec3_sub(volume->position, plane->origin), basis_to_world(&volume->basis, face[0]));
    const vec3s first = basis_to_world(&volume->basis, face[1]);
    const vec3s second = basis_to_world(&volume->basis, face[2]);
    const vec2s normal = plane_vector_in(plane, glms_vec3_normalize(glms_vec3_cross(first, second)));
    vec2s ends[4];
    uint32_t count = 0;
    vec3s from = vec3_along(vec3_along(middle, first, -1), second, 1);
    for (uint32_t i = 0; i < 4; i++) {
        const vec3s to = vec3_along(vec3_along(middle, first, (i + 1) & 2U ? 1 : -1), second, i & 2U ? 1 : -1);
        const float before = glms_vec3_dot(from, plane->axes.up);
        const float after = glms_vec3_dot(to, plane->axes.up);
        if ((before > 0) != (after > 0)) {
            ends[count++] = plane_vector_in(plane, vec3_mix(from, to, before / (before - after)));
        }
        from = to;
    }
    if (count == 2 && glms_vec2_norm(normal) > 1e-3F) {
        add_wall(slice, (SliceWall){ends[0], ends[1], glms_vec2_normalize(normal)}, reach);
    }
}

/* The top and the bottom are those of the volume's box, and may reach beyond an outline. */
static void add_faces(Slice *slice, const SlicePlane *plane, const Marker *volume, float reach)
{
    const vec3s up = vec3_make(0, volume->half_size.y, 0);
    const vec3s right = vec3_make(volume->half_size.x, 0, 0);
    const vec3s back = vec3_make(0, 0, volume->half_size.z);
    for (uint32_t i = 0; i < volume_corner_count(volume); i++) {
        const vec3s corner = volume_corner(volume, i);
        const vec3s middle = vec3_mix(corner, volume_corner(volume, i + 1), 0.5F);
        add_face(slice, plane, volume, (vec3s[]){middle, glms_vec3_sub(middle, corner), up}, reach);
    }
    add_face(slice, plane, volume, (vec3s[]){up, right, back}, reach);
    add_face(slice, plane, volume, (vec3s[]){glms_vec3_negate(up), back, right}, reach);
}

/* The next place along a wall, after `from` and up to 1, where another meets it. */
static float next_crossing(const Slice *faces, const SliceWall *wall, float from)
{
    const vec2s along = glms_vec2_sub(wall->to, wall->from);
    const float least = from + SEAM / glms_vec2_norm(along);
    const float most = 1 - SEAM / glms_vec2_norm(along);
    float next = 1;
    for (const SliceWall *other = faces->walls; other < faces->walls + faces->count; other++) {
        if (fabsf(cross(wall->normal, other->normal)) > 1e-3F) {
            const vec2s across = glms_vec2_sub(other->to, other->from);
            const vec2s between = glms_vec2_sub(other->from, wall->from);
            const float t = cross(between, across) / cross(along, across);
            const float on_other = cross(between, along) / cross(along, across);
            const bool meets = fabsf(on_other - 0.5F) <= 0.5F + SEAM / glms_vec2_norm(across);
            next = meets && t > least && t < most && t < next ? t : next;
        }
    }
    return next;
}

static bool is_inside(const Room *room, const SlicePlane *plane, const SliceWall *wall, float inward)
{
    const vec3s point =
        plane_point_out(plane, glms_vec2_add(wall_point(wall, 0.5F), glms_vec2_scale(wall->normal, inward)));
    for (uint32_t i = 0; i < room->count; i++) {
        if (volume_contains(room->volumes[i], point)) {
            return true;
        }
    }
    return false;
}

/* Cuts the faces where they meet, and keeps the pieces that have the room on one side alone. */
void room_slice(const Room *room, const SlicePlane *plane, float reach, Slice *slice)
{
    Slice faces;
    faces.count = slice->count = 0;
    for (uint32_t i = 0; i < room->count; i++) {
        add_faces(&faces, plane, room->volumes[i], reach);
    }
    const Marker *first = room->volumes[0];
    const bool is_whole = room->count == 1 && (!first->outline || glms_vec3_eqv(first->basis.up, plane->axes.up));
    for (const SliceWall *face = faces.walls; face < faces.walls + faces.count; face++) {
        float from = 0;
        while (from < 1) {
            const float to = is_whole ? 1 : next_crossing(&faces, face, from);
            const SliceWall piece = {wall_point(face, from), wall_point(face, to), face->normal};
            if (is_whole || (is_inside(room, plane, &piece, SEAM) && !is_inside(room, plane, &piece, -SEAM))) {
                add_wall(slice, piece, reach);
            }
            from = to;
        }
    }
}
