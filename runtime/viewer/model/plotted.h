/* Paths to the numbers that mcam_get_why gives, and those of them that the user has chosen to plot. */
#pragma once

#include "viewer/model/playback.h"

enum { MAX_PATH_STEPS = 16, LABEL_SIZE = 96 };

typedef struct PathStep {
    uint32_t label;  /* its hash */
    uint32_t repeat; /* how many entries before it have that label too */
} PathStep;

/* It goes by labels and not by places in lists, so it means the same in every frame. A zeroed one is the root. Beside
 * the answer's own keys it may start with "channels", and it may end in a vector's "x", "y" or "z". */
typedef struct WhyPath {
    uint32_t depth; /* over MAX_PATH_STEPS for one that is too long to follow */
    PathStep steps[MAX_PATH_STEPS];
    char text[2 * LABEL_SIZE];
} WhyPath;

WhyPath path_step(const WhyPath *parent, const char *label, uint32_t repeat);
uint64_t path_digest(const WhyPath *path);

/* A field's key, or an item's place. The items of the answer's own lists go by what they are, as in "follow boom". */
void path_label(const WhyPath *parent, const mcam_value *table, uint32_t index, char label[LABEL_SIZE]);

/* The path to one entry of the table at `parent`. */
WhyPath path_to_entry(const WhyPath *parent, const mcam_value *table, uint32_t index);

typedef struct Plotted {
    WhyPath paths[MAX_CHOSEN_PLOTS]; /* for PLOT_CHOSEN on; the root marks a free place */
} Plotted;

/* Its place, or -1. */
int plotted_find(const Plotted *plotted, const WhyPath *path);
size_t plotted_count(const Plotted *plotted);

/* Removes a plot, or adds it and plays the run again for its past. */
void plotted_toggle(Plotted *plotted, Playback *playback, const WhyPath *path);

/* Call after each frame, to give the histories its numbers. */
void plotted_note_frame(const Plotted *plotted, Playback *playback);
