/* The programs that draw everything: the sky's, and one for each set of features that a surface has. */
#pragma once

#include <epoxy/gl.h>

#include "mooncam/camera.h"
#include "viewer/render/space.h"

/* Software OpenGL runs both sides of a branch, so each of these is compiled in or out. */
enum {
    SHADER_GRID = 1,
    SHADER_TEXTURED = 2,
    SHADER_EMISSIVE = 4,
    SHADER_CUT_OUT = 8,
    SHADER_BLENDED = 16,
    SHADER_TWO_SIDED = 32, /* lights the back of a smooth face as well as its front */
    SHADER_SKINNED = 64,
    SHADER_IN_WORLD = 128, /* its vertices need no transform */
    SHADER_CUT_AWAY = 256,
    SHADER_DEPTH_ONLY = 512,
    SHADER_VARIANTS = 1024
};

enum { UNIT_SHADOW, UNIT_COLOUR, UNIT_EMISSION, UNIT_JOINTS, UNIT_LENS /* and those after it */ };

enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_COLOUR,
    ATTRIBUTE_UV,
    ATTRIBUTE_JOINTS,
    ATTRIBUTE_WEIGHTS,
    ATTRIBUTE_ROWS, /* three of them; from here on they belong to an instance */
    ATTRIBUTE_TINT = ATTRIBUTE_ROWS + 3,
    ATTRIBUTE_FIRST_JOINT,
    ATTRIBUTE_COUNT
};

/* What every program knows of the view. It is laid out as the shaders' block is. */
typedef struct ViewUniforms {
    mat4s to_clip, to_shadow;
    vec4s eye;    /* w is 0 in an orthographic view, where xyz points back at the viewer */
    vec4s ahead;  /* the plane that haze is measured from */
    vec4s sun;    /* w is the width of a shadow texel */
    vec4s zenith; /* the level's own up */
    vec4s grid_origin;
} ViewUniforms;

typedef struct SurfaceProgram {
    GLuint id;
    GLint lighting, emission, cutoff, kept; /* where its uniforms are */
    bool is_tried;
} SurfaceProgram;

typedef struct Shaders {
    SurfaceProgram surfaces[SHADER_VARIANTS];
    GLuint sky, sky_layout;
    GLuint view; /* a buffer of ViewUniforms */
    bool soft_shadows;
} Shaders;

/* Toward the sun, which stands in the same part of the sky whichever way up a level is. */
vec3s sun_direction(const Upright *level);

/* On failure SDL_GetError has the compiler's message. */
bool shaders_create(Shaders *shaders, bool soft_shadows);
void shaders_destroy(Shaders *shaders);

/* `options` and `shared` go before both stages. On failure it is 0, and SDL_GetError has the compiler's message. */
GLuint shaders_link(const char *options, const char *shared, const char *vertex, const char *fragment);

/* Compiles it on first use. One that the driver refuses is replaced by the plainest. */
const SurfaceProgram *shaders_surface(Shaders *shaders, unsigned features);

void shaders_set_view(const Shaders *shaders, const ViewUniforms *view);

/* Fills what nothing has been drawn over. */
void shaders_draw_sky(const Shaders *shaders, const mcam_view *view);
