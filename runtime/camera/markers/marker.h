/* A named pose, path or volume, in the world. */
#pragma once

#include "camera/markers/path.h"
#include "core/name.h"
#include "math/polygon.h"
#include "math/space.h"
#include "mooncam/scene.h"

typedef struct Marker {
    mcam_marker_kind kind;
    mcam_tags tags;
    vec3s position;
    vec3s half_size; /* of a volume, or of the box round its outline */
    Basis basis;
    mcam_angles rotation;
    vec3s *outline; /* a polygon's corners on its own axes, at y = 0 and clockwise from above; null for a box */
    uint32_t outline_count;
    float size; /* of a volume, in cubic metres */
    Path path;
    const char *polygon_fault; /* why a path with `extrude` is still a path, or null */
    mcam_value *data;          /* may be null */
    vec3s shift;               /* of the origin since it was made, which the places in its data lack */
    Name name;
} Marker;

/* Gives a marker the shape that a sound `def` describes. False when out of memory; free it even then. */
bool marker_shape(Marker *marker, const Allocator *allocator, const Space *space, const mcam_marker_def *def);
void marker_free(const Marker *marker, const Allocator *allocator);
void marker_shift(Marker *marker, vec3s offset);
