/* The window and its OpenGL context. */
#pragma once

#include <SDL.h>

#include "viewer/render/canvas.h"

typedef struct Window {
    SDL_Window *handle;
    SDL_GLContext context;
    bool software;     /* OpenGL runs on the CPU, so fill rate is scarce */
    int width, height; /* pixels */
    float density;     /* pixels to a point */
    Spot size;         /* points */
} Window;

/* A hidden window needs no display. On failure SDL_GetError says why, and nothing is left to close. */
bool window_open(Window *window, int width, int height, bool hidden);
void window_close(Window *window);

/* Reads the window's size and density again. */
void window_measure(Window *window);

/* A place that SDL gives for the mouse, in points. */
Spot window_spot(const Window *window, int x, int y);

/* Frames a second that the display shows. */
int window_refresh_rate(const Window *window);
