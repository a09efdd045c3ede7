/* Rows of plain values that fold open, in which a click on a number plots it. All text is shown as it is. */
#pragma once

#include "viewer/model/plotted.h"
#include "viewer/panels/ui.h"

/* Starts zeroed. */
typedef struct Outline {
    uint64_t *flipped; /* an stb_ds array: the paths that the user has opened or closed, as digests */
    float height;      /* of the rows, in the last frame */

    /* These hold for one frame. */
    const Plotted *plotted;
    UiCanvas canvas;
    Area visible;
    Area row;        /* the last begun. Its left and right edges move in as things are put at them */
    bool is_hovered; /* that row */
    WhyPath clicked; /* a number, or the root */
    char tip[1024];
} Outline;

/* Rows go between these two, and fill the rest of the open panel, which scrolls. */
void outline_begin(Outline *outline, const Plotted *plotted);
void outline_end(Outline *outline);
void outline_free(Outline *outline);

void outline_row(Outline *outline, int indent);

/* Each puts text at an edge of the row, and cuts it short if there is no room. The second first moves to a column. */
void outline_left(Outline *outline, Colour colour, const char *text);
void outline_at(Outline *outline, float column, Colour colour, const char *text);
void outline_right(Outline *outline, Colour colour, const char *text);

/* Shown while the mouse is on the row. */
PRINTF_LIKE(2) void outline_tip(Outline *outline, const char *format, ...);

/* Puts a triangle at the left. A click on what is left of the row turns it. True while it is open. */
bool outline_fold(Outline *outline, const WhyPath *path, bool starts_open);

/* A row that begins a part, and says "none" if that is empty. True when its rows are to follow. */
bool outline_heading(Outline *outline, const char *text, bool is_empty);

/* Puts a value at the right. A table is only summed up. */
void outline_value(Outline *outline, const WhyPath *path, const mcam_value *value);

/* A row for each entry of a table, and for theirs where they are open. `skipped` lists keys, ends in null, and may be
 * null. */
void outline_entries(Outline *outline, const WhyPath *path, const mcam_value *table, int indent,
                     const char *const *skipped);
