/* The timeline's plots, and the axis that they share with it. */
#pragma once

#include "viewer/model/plotted.h"
#include "viewer/panels/ui.h"

/* Points to the left of the axis, for the plots' names. */
#define GUTTER 96.0F

/* The part of the panel across which time runs. */
typedef struct TimeAxis {
    Area area;
    double from, to;
} TimeAxis;

static inline float x_of(const TimeAxis *axis, double time)
{
    return axis->area.x + (float)((time - axis->from) / (axis->to - axis->from)) * axis->area.width;
}

static inline double time_at(const TimeAxis *axis, float x)
{
    return axis->from + (axis->to - axis->from) * glm_clamp_zo((x - axis->area.x) / axis->area.width);
}

/* Fills the axis's area from `top` points down. A press that it uses is taken out of `canvas`. */
void plots_draw(Plotted *plotted, Playback *playback, const TimeAxis *axis, float top, UiCanvas *canvas);

/* How many plots the timeline has beyond its usual three. */
static inline size_t plots_added(const Plotted *plotted, const Playback *playback)
{
    return plotted_count(plotted) + playback->histories[0].has_departed;
}
