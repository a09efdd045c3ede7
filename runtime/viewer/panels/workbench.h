/* The side panel with its tabs, and the timeline. */
#pragma once

#include "viewer/app/state.h"

void workbench_draw(Viewer *viewer);

/* Each fills the panel that is open. */
void tune_draw(Viewer *viewer);
void try_draw(Viewer *viewer);
void why_draw(Viewer *viewer);
void compare_draw(Viewer *viewer);
void mods_draw(Viewer *viewer);
void timeline_draw(Viewer *viewer);

/* Writes on standard error what has been tuned, so that closing the window without a save loses nothing. */
void tune_report_unsaved(const Viewer *viewer);

/* A button that does what a key does, and names that key in its tooltip. */
void order_button(Viewer *viewer, const char *label, float width, bool lit, Order order);
