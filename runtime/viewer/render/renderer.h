/* Draws the level and a scene through lenses. */
#pragma once

#include "viewer/app/window.h"
#include "viewer/render/scene.h"
#include "viewer/render/shadow.h"

/* A framebuffer with colour and depth. */
typedef struct Framebuffer {
    GLuint frame, colour, depth;
} Framebuffer;

typedef struct Renderer {
    const Window *window;
    bool hidden; /* the picture stays in `plain`, and never reaches the window */
    bool fine;   /* smooth edges and soft shadows, which software OpenGL has no time for in play */
    Shaders shaders;
    Shadow shadow;
    Backdrop backdrop;
    Batch batches[GROUP_COUNT];
    Framebuffer multisampled, plain; /* used only when fine */
    int width, height;               /* of those */
} Renderer;

/* On failure SDL_GetError says why. Destroy it either way. */
bool renderer_create(Renderer *renderer, const Window *window, bool hidden);
void renderer_destroy(Renderer *renderer);
void renderer_set_level(Renderer *renderer, const Level *level);

/* Later lenses go over earlier ones. It leaves the finished picture bound, to be drawn over or read. */
void renderer_draw(Renderer *renderer, const DrawList *scene, const Viewport *lenses, size_t lens_count);

/* Writes the bound picture as a PNG file, whole or not at all. */
bool renderer_save_picture(const Renderer *renderer, const char *path, Fault *fault);
