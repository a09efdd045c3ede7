/* The solids that never move, sent to OpenGL once, in pieces that can be culled and drawn from front to back. */
#pragma once

#include "sim/level/level.h"
#include "viewer/render/shaders.h"
#include "viewer/render/viewport.h"

typedef struct Piece {
    GLint first; /* index */
    GLsizei count;
    Bounds bounds;
    bool closed;    /* no back face can be seen from outside */
    float distance; /* from the last eye to its farthest corner */
} Piece;

typedef struct Backdrop {
    Batch batch;
    Piece *pieces; /* an stb_ds array */
    Bounds bounds;
} Backdrop;

/* Adds a solid as it is posed now. */
void shapes_solid(Shapes *shapes, const Solid *solid, float opacity);

Backdrop backdrop_create(const Level *level);
void backdrop_destroy(Backdrop *backdrop);

/* Draws what the lens sees, with the program in use. */
void backdrop_draw(Backdrop *backdrop, const Viewport *lens);
