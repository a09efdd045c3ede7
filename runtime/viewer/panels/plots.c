#include "viewer/panels/plots.h"

#include "viewer/list.h"
#include "viewer/panels/widgets.h"

enum { MAX_COLUMNS = 400, MAX_SAMPLES_IN_COLUMN = 64 };

/* A plot thinned to MAX_COLUMNS points. Each is the sample farthest from the last, so that spikes survive. */
typedef struct PlotLine {
    Spot points[MAX_COLUMNS + 1]; /* y is the plotted value, until it is drawn */
    int count;
} PlotLine;

static void build_plot_line(PlotLine *curve, const TimeAxis *axis, const PlotSample *samples, PlotValue plot)
{
    const size_t first = samples_find(samples, axis->from);
    const size_t end = samples_find(samples, axis->to + 1e-9);
    const size_t column = 1 + (end - first) / MAX_COLUMNS;
    curve->count = 0;
    for (size_t start = first; samples && start < end; start += column) {
        const float last = curve->count > 0 ? curve->points[curve->count - 1].y : 0;
        size_t best = start;
        for (size_t i = start; i < start + column && i < end; i += 1 + column / MAX_SAMPLES_IN_COLUMN) {
            best = fabsf(samples[i].values[plot] - last) > fabsf(samples[best].values[plot] - last) ? i : best;
        }
        curve->points[curve->count++] = (Spot){x_of(axis, samples[best].time), samples[best].values[plot]};
    }
}

static void draw_plot(const Playback *playback, const TimeAxis *axis, Area area, PlotValue plot)
{
    const PlotSample *const sources[] = {playback->transport == TRANSPORT_LIVE ? NULL : playback->ghost,
                                         playback->histories[1].samples, playback->histories[0].samples};
    const Colour colours[] = {COLOUR_GHOST, colour_of_camera(1), colour_of_camera(0)};
    PlotLine curves[COUNT_OF(sources)];
    float low = plot == PLOT_FOV ? INFINITY : 0;
    float high = 0;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        build_plot_line(&curves[i], axis, sources[i], plot);
        for (int j = 0; j < curves[i].count; j++) {
            low = fminf(low, curves[i].points[j].y - 2);
            high = fmaxf(high, curves[i].points[j].y);
        }
    }
    low = glm_clamp(low, 0, high);
    high = fmaxf(high, low + 4);
    ui_draw_box(area, 0, COLOUR_INSET);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        for (int j = 0; j < curves[i].count; j++) {
            curves[i].points[j].y = area.y + 3 + (area.height - 6) * glm_percent(high, low, curves[i].points[j].y);
        }
        ui_draw_path(curves[i].points, curves[i].count, 2, colours[i]);
    }
}

void plots_draw(Playback *playback, const TimeAxis *axis, float top, UiCanvas *canvas)
{
    (void)canvas;
    static const char *const NAMES[PLOT_COUNT][2] = {{"arm", "m"}, {"speed", "m/s"}, {"fov", "\u00B0"}};
    const float height = floorf((axis->area.height - top) / PLOT_COUNT);
    const PlotSample *samples = playback->histories[0].samples;
    const size_t now = SDL_min(samples_find(samples, playback->playhead), arrlenu(samples) - 1);
    for (PlotValue plot = 0; plot < PLOT_COUNT && height > 10; plot++) {
        const Area area = {axis->area.x, axis->area.y + top + 3 + (float)plot * height, axis->area.width, height - 3};
        char value[32];
        snprintf(value, sizeof value, "%.2f %s", samples ? samples[now].values[plot] : 0, NAMES[plot][1]);
        ui_draw_text((Spot){area.x - GUTTER, area.y + 4}, COLOUR_DIM, NAMES[plot][0]);
        ui_draw_text((Spot){area.x - GUTTER, area.y + 21}, COLOUR_TEXT, height >= 36 ? value : "");
        draw_plot(playback, axis, area, plot);
    }
}
