/* What is written over the picture: the mode, the transport, notices, errors, subtitles, key hints and the reticle. */
#pragma once

#include "viewer/input/input.h"
#include "viewer/panels/layout.h"

typedef struct Overlay {
    /* The owner keeps these up to date. */
    bool for_screenshot; /* leaves out what only helps someone at the keyboard */
    bool recording, mouse_captured;
    const Input *input;
    double frame_seconds; /* a running mean */

    char *error;        /* the first of the present errors, or null */
    char *error_source; /* its line of source, or null */
    unsigned error_count;
    double notice_time; /* the clock at the last notice; a newer one means that the source may have changed */
} Overlay;

void overlay_draw(Overlay *overlay, const Playtest *playtest, const Layout *layout, const Shown *shown);

/* Writes the window's title: the level or capture, the mode, the transport, a game's state, and any error. */
void overlay_title(const Overlay *overlay, const Playtest *playtest, char *title, size_t size);
void overlay_free(Overlay *overlay);
