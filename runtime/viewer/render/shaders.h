/* The three programs that draw everything, and the buffers that feed them. */
#pragma once

#include <epoxy/gl.h>

#include "viewer/render/shapes.h"

typedef struct Shaders {
    GLuint surface, depth, sky;
} Shaders;

/* Toward the sun. */
vec3s sun_direction(void);

/* On failure SDL_GetError has the compiler's message. */
bool shaders_create(Shaders *shaders, bool soft_shadows);
void shaders_destroy(Shaders *shaders);

/* These set a uniform of the program in use. */
void shader_set_vector(GLuint program, const char *name, vec4s value);
void shader_set_matrix(GLuint program, const char *name, mat4s value);

/* Vertices, and perhaps indices, in OpenGL's memory. */
typedef struct Batch {
    GLuint layout, vertices, indices;
    GLsizei index_count;
} Batch;

Batch batch_create(void);
void batch_destroy(Batch *batch);
void batch_fill(Batch *batch, const Shapes *shapes, GLenum usage);
void batch_draw(const Batch *batch);
