/* Draws the stock channels over a finished view: depth of field, the fade and the letterbox. See docs/sequences.md. */
#pragma once

#include <epoxy/gl.h>

#include "viewer/render/viewport.h"

/* A part of a framebuffer, from its bottom left. */
typedef struct Pixels {
    int left, bottom, width, height;
} Pixels;

typedef enum LensPass { PASS_SHRINK, PASS_GATHER, PASS_COMBINE, PASS_FADE, PASS_COUNT } LensPass;
typedef enum LensImage { IMAGE_SHARP, IMAGE_DEPTHS, IMAGE_SHRUNK, IMAGE_BLURRED, IMAGE_COVERED, IMAGE_COUNT } LensImage;

/* Zero is a lens. Each part is made when it is first used. */
typedef struct LensPasses {
    bool high_quality;
    GLuint programs[PASS_COUNT];
    GLuint layout;
    GLuint frames[PASS_FADE]; /* that hold what each pass before it is the first to read */
    GLuint images[IMAGE_COUNT];
    int right, top;    /* the size of the first two */
    int width, height; /* and of the rest */
} LensPasses;

void lens_destroy(LensPasses *lens);

static inline bool lens_blurs(const Viewport *viewport)
{
    return viewport->channels.aperture > 0 && viewport->channels.focus > 0;
}

/* Puts a view out of focus, in a framebuffer of RGBA8 and DEPTH_COMPONENT24 that is left bound. */
void lens_draw_blur(LensPasses *lens, const Viewport *viewport, Pixels pixels, GLuint picture);

/* Draws the fade and the bars in the bound framebuffer. */
void lens_draw_black(LensPasses *lens, const ViewChannels *channels, Pixels pixels);
