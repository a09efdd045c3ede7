/* A room is one volume or the union of several. A slice is its walls, where a plane cuts through it. */
#pragma once

#include <cglm/struct/vec2.h>

#include "camera/scene.h"

/* A plane in the world. Places on it are measured from `origin`, along the axes `right` and `back`. */
typedef struct SlicePlane {
    vec3s origin;
    Basis axes;
} SlicePlane;

typedef struct SliceWall {
    vec2s from, to;
    vec2s normal; /* unit, into the room */
} SliceWall;

enum { MAX_SLICE_WALLS = 256 };

typedef struct Slice {
    SliceWall walls[MAX_SLICE_WALLS];
    uint32_t count;
} Slice;

static inline vec2s plane_vector_in(const SlicePlane *plane, vec3s vector)
{
    return (vec2s){{glms_vec3_dot(vector, plane->axes.right), glms_vec3_dot(vector, plane->axes.back)}};
}

static inline vec2s plane_point_in(const SlicePlane *plane, vec3s point)
{
    return plane_vector_in(plane, glms_vec3_sub(point, plane->origin));
}

static inline vec3s plane_vector_out(const SlicePlane *plane, vec2s vector)
{
    return basis_to_world(&plane->axes, vec3_make(vector.x, 0, vector.y));
}

static inline vec3s plane_point_out(const SlicePlane *plane, vec2s point)
{
    return glms_vec3_add(plane->origin, plane_vector_out(plane, point));
}

enum { MAX_ROOM_VOLUMES = 64 };

typedef struct Room {
    const Marker *volumes[MAX_ROOM_VOLUMES];
    uint32_t count;
} Room;

/* `present`, and those of the set that are joined to it and come within `reach` metres of a place. */
Room room_around(const VolumeSet *set, const Marker *present, vec3s place, float reach);

/* From end to end along a unit direction. */
float room_length(const Room *room, vec3s direction);

/* The walls that come within `reach` metres of the plane's origin. Where volumes touch or overlap there is none. */
void room_slice(const Room *room, const SlicePlane *plane, float reach, Slice *slice);
