/* Lit triangles gathered in world space, to be drawn in one call. */
#pragma once

#include "viewer/render/space.h"

typedef struct Vertex {
    vec3s position;
    int8_t normal[3];
    int8_t flat;       /* 127 on a level's flat faces, which show the grid and are lit from both sides; else 0 */
    uint8_t colour[4]; /* red, green, blue, opacity */
    vec2s uv;
} Vertex;

typedef struct Shapes {
    Vertex *vertices;  /* an stb_ds array */
    uint32_t *indices; /* an stb_ds array, three a triangle */
} Shapes;

Vertex vertex_make(vec3s position, vec3s normal, Colour colour, bool flat);

/* Empties the shapes and keeps their memory. */
void shapes_clear(Shapes *shapes);
void shapes_free(Shapes *shapes);

void shapes_sphere(Shapes *shapes, vec3s centre, float radius, Colour colour);
void shapes_box(Shapes *shapes, vec3s centre, vec3s half_size, versors rotation, Colour colour);

/* Anticlockwise seen from outside. */
void shapes_triangle(Shapes *shapes, const Vertex corners[3]);

/* The same, from the indices of vertices that are there already. */
void shapes_face(Shapes *shapes, uint32_t a, uint32_t b, uint32_t c);

/* Of the vertices from `first` on. */
Bounds shapes_bounds(const Shapes *shapes, size_t first);
