/* The geometry of a volume: a box, or a polygon with a thickness. */
#pragma once

#include "camera/markers/marker.h"

static inline uint32_t volume_corner_count(const Marker *volume)
{
    return volume->outline ? volume->outline_count : 4;
}

/* A corner of the outline, halfway up, on the volume's own axes. The index wraps. */
vec3s volume_corner(const Marker *volume, uint32_t index);

bool volume_contains(const Marker *volume, vec3s point);

/* The point of the volume that is nearest to `point`. */
vec3s volume_nearest(const Marker *volume, vec3s point);

/* The point nearest to `point` that is `margin` inside the volume's box along each of its axes, or on its middle. */
vec3s volume_clamp(const Marker *volume, vec3s point, vec3s margin);

/* Whether the boxes round two volumes have less than `gap` metres between them along each axis of both. */
bool volumes_touch(const Marker *a, const Marker *b, float gap);

/* Whether every corner of one is in the other. */
bool volume_encloses(const Marker *outer, const Marker *inner);
