/* What the viewer's own keys and buttons do. */
#pragma once

#include "viewer/app/state.h"

void orders_obey(Viewer *viewer, Order order);

/* Pauses just before a moment, with a loop range about it. */
void orders_visit(Viewer *viewer, const Moment *moment);

/* Opens what a list such as "debug,tune" names. */
bool orders_show(Shown *shown, const char *names, Fault *fault);

/* "tune", "try", "why", "compare", "mods" or "console". */
const char *tab_name(Tab tab);
