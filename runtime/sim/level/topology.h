/* Shapes that are worked out from how a model's mesh is joined up. Corners at the same place count as one. */
#pragma once

#include "sim/level/mesh.h"
#include "sim/model/model.h"

/* The convex hull of its triangles or, with `by_piece`, one for each piece that touches no other. */
LevelMesh topology_hull(const ModelMesh *mesh, bool by_piece);

typedef struct Polyline {
    vec3s *points; /* for free() */
    uint32_t count;
    bool is_closed;
    bool is_whole; /* false when the mesh has other lines too */
} Polyline;

/* The longest run of its lines that has no fork, whatever their order. It starts at the end whose vertex is first. */
Polyline topology_polyline(const ModelMesh *mesh);
