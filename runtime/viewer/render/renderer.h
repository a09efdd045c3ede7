/* Draws the level and a draw list into viewports. */
#pragma once

#include "viewer/render/draw_list.h"
#include "viewer/render/lens.h"
#include "viewer/render/level_geometry.h"
#include "viewer/render/shadow.h"
#include "viewer/render/window.h"

/* A framebuffer with colour and depth. */
typedef struct Framebuffer {
    GLuint frame, colour, depth;
} Framebuffer;

/* One of a capture's meshes. Each has no layout until it is first drawn. */
typedef struct BodyGpuMesh {
    GpuMesh seen, unseen;
} BodyGpuMesh;

typedef struct Renderer {
    const Window *window;
    bool hidden;       /* the picture stays in `resolved`, and never reaches the window */
    bool high_quality; /* multisampling and soft shadows, which are too slow for play on software OpenGL */
    Shaders shaders;
    Shadow shadow;
    LensPasses lens;
    const Level *level;
    ModelCache cache;
    LevelGeometry layers[LAYER_COUNT]; /* each is made when it is first drawn */
    LevelLayer shown;
    BodyGpuMesh *body_meshes;        /* an stb_ds array, for each of the drawn scene's */
    uint64_t mesh_era, still_digest; /* the drawn scene's, as they last were */
    Bounds still_bounds;             /* of all that casts a shadow and does not move */
    GpuMesh groups[GROUP_COUNT];     /* the draw list's shapes, each as one chunk */
    GLuint joints, joint_texture;    /* the draw list's, in a buffer */
    DrawQueue queue;
    Framebuffer offscreen, resolved; /* the first is multisampled at high quality, and only then is the second used */
    int width, height;               /* of those */
} Renderer;

/* On failure SDL_GetError says why. Destroy it either way. */
bool renderer_create(Renderer *renderer, const Window *window, bool hidden);
void renderer_destroy(Renderer *renderer);

/* The level must last until another is set. Clear any draw list that was built from the last one. */
void renderer_set_level(Renderer *renderer, const Level *level);

/* Draws what collides, in plain colours with the grid, in place of the level's looks. */
void renderer_show_collision(Renderer *renderer, bool shows_collision);

/* The oldest warning about a texture that has not been taken yet, or null. Free it. */
char *renderer_take_warning(Renderer *renderer);

/* Later viewports go over earlier ones. It leaves the finished picture bound, to be drawn over or read. */
void renderer_draw(Renderer *renderer, const DrawList *draw_list, const Viewport *viewports, size_t viewport_count);

/* Writes the bound picture as a PNG file, whole or not at all. */
bool renderer_save_picture(const Renderer *renderer, const char *path, Fault *fault);
