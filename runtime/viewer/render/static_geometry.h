/* The solids that never move, uploaded once, in chunks that can be culled and drawn from front to back. */
#pragma once

#include "sim/level/level.h"
#include "viewer/render/shaders.h"
#include "viewer/render/viewport.h"

typedef struct GeometryChunk {
    GLint first; /* index */
    GLsizei count;
    Bounds bounds;
    bool closed;    /* no back face can be seen from outside */
    float distance; /* from the last eye to its farthest corner */
} GeometryChunk;

typedef struct StaticGeometry {
    Batch batch;
    GeometryChunk *chunks; /* an stb_ds array */
    Bounds bounds;
} StaticGeometry;

/* Adds a solid as it is posed now. */
void shapes_solid(Shapes *shapes, const Solid *solid, float opacity);

StaticGeometry static_geometry_create(const Level *level);
void static_geometry_destroy(StaticGeometry *geometry);

/* Draws the chunks that are in the viewport, with the program in use. */
void static_geometry_draw(StaticGeometry *geometry, const Viewport *viewport);
