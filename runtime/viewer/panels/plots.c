#include "viewer/panels/plots.h"

#include "viewer/list.h"
#include "viewer/panels/widgets.h"

enum { MAX_COLUMNS = 400 };

typedef struct PlotStyle {
    const char *name, *unit;
    float margin;      /* kept below the lowest value */
    float least_range; /* so that noise does not fill the plot */
    bool starts_at_zero;
} PlotStyle;

static const PlotStyle STYLES[] = {
    [PLOT_ARM] = {"arm", "m", 0, 4, true},       [PLOT_SPEED] = {"speed", "m/s", 0, 4, true},
    [PLOT_FOV] = {"fov", "\u00B0", 2, 4, false}, [PLOT_DEPARTURE] = {"off game", "m", 0, 0.01F, true},
    [PLOT_CHOSEN] = {"", "", 0, 0.01F, false},
};

/* A plot thinned to MAX_COLUMNS points. Each is the sample farthest from the last, so that spikes survive. */
typedef struct PlotLine {
    Spot points[MAX_COLUMNS + 1]; /* y is the plotted value until it is drawn, and NaN in a gap */
    int count;
} PlotLine;

static void build_plot_line(PlotLine *curve, const TimeAxis *axis, const PlotSample *samples, PlotValue plot)
{
    enum { MAX_SAMPLES_IN_COLUMN = 64 };
    const size_t first = samples_find(samples, axis->from);
    const size_t end = samples_find(samples, axis->to + 1e-9);
    const size_t column = 1 + (end - first) / MAX_COLUMNS;
    /* One of the user's may be there for a single frame. */
    const size_t stride = plot < PLOT_CHOSEN ? 1 + column / MAX_SAMPLES_IN_COLUMN : 1;
    float last = 0;
    curve->count = 0;
    for (size_t start = first; samples && start < end; start += column) {
        size_t best = start;
        for (size_t i = start; i < start + column && i < end; i += stride) {
            const float held = samples[best].values[plot];
            best = isnan(held) || fabsf(samples[i].values[plot] - last) > fabsf(held - last) ? i : best;
        }
        const float value = samples[best].values[plot];
        last = isnan(value) ? last : value;
        curve->points[curve->count++] = (Spot){x_of(axis, samples[best].time), value};
    }
}

/* A value that stands alone is a dot. */
static void draw_plot_line(const PlotLine *curve, Colour colour)
{
    for (int start = 0, end = 0; start < curve->count; start = end + 1) {
        for (end = start; end < curve->count && !isnan(curve->points[end].y);) {
            end++;
        }
        if (end - start == 1) {
            ui_draw_disc(curve->points[start], 2.5F, colour);
        } else if (end > start) {
            ui_draw_path(&curve->points[start], end - start, 2, colour);
        }
    }
}

static void draw_plot(const Playback *playback, const TimeAxis *axis, Area area, PlotValue plot)
{
    const PlotStyle *style = &STYLES[SDL_min(plot, PLOT_CHOSEN)];
    const PlotSample *const sources[] = {playback->transport == TRANSPORT_LIVE ? NULL : playback->ghost,
                                         playback->histories[1].samples, playback->histories[0].samples};
    const Colour colours[] = {COLOUR_GHOST, colour_of_camera(1), colour_of_camera(0)};
    PlotLine curves[COUNT_OF(sources)];
    float low = style->starts_at_zero ? 0 : INFINITY;
    float high = -INFINITY;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        build_plot_line(&curves[i], axis, sources[i], plot);
        for (int j = 0; j < curves[i].count; j++) {
            low = fminf(low, curves[i].points[j].y - style->margin);
            high = fmaxf(high, curves[i].points[j].y);
        }
    }
    const float range = fmaxf(high - low, style->least_range);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        for (int j = 0; j < curves[i].count; j++) {
            curves[i].points[j].y = area.y + 3 + (area.height - 6) * (1 - (curves[i].points[j].y - low) / range);
        }
        draw_plot_line(&curves[i], colours[i]);
    }
}

/* At the playhead, or else in the frame before it. */
static float value_now(const Playback *playback, PlotValue plot)
{
    const PlotSample *samples = playback->histories[0].samples;
    const size_t frames = samples_find(samples, playback->playhead + 1e-9);
    return frames > 0 ? samples[frames - 1].values[plot] : NAN;
}

static void draw_name_and_value(Area area, const char *name, const char *value)
{
    const bool has_two_lines = area.height >= 30;
    const Spot pen = {area.x - GUTTER, area.y + floorf(area.height / 2) - (has_two_lines ? 16.0F : 8.0F)};
    const float taken = has_two_lines ? 0 : ui_text_size(value).x + 4;
    ui_draw_text(pen, COLOUR_DIM, text_fitted(name, GUTTER - 18 - taken).text);
    ui_draw_text(has_two_lines ? (Spot){pen.x, pen.y + 16} : (Spot){area.x - 14 - taken, pen.y}, COLOUR_TEXT, value);
}

/* Its path is too long for the gutter, so it goes behind the line. True when the user removes it. */
static bool draw_chosen_name(Area area, const WhyPath *path, float value, UiCanvas *canvas)
{
    const char *last_word = strrchr(path->text, ' ');
    draw_name_and_value(area, last_word ? last_word + 1 : path->text, isnan(value) ? "none" : number_text(value).text);
    ui_draw_text((Spot){area.x + 4, area.y + 3}, colour_faded(COLOUR_DIM, 0.8F),
                 text_fitted(path->text, area.width - 8).text);
    const Area cross = {area.x - 18, area.y, 18, area.height};
    const bool is_hovered = canvas->hovered && area_holds(cross, canvas->mouse);
    ui_draw_text((Spot){cross.x + 3, area.y + floorf(area.height / 2) - 8}, is_hovered ? COLOUR_ERROR : COLOUR_DIM,
                 "\u00D7");
    const bool is_removed = is_hovered && canvas->pressed;
    canvas->pressed = canvas->pressed && !is_removed;
    return is_removed;
}

void plots_draw(Plotted *plotted, Playback *playback, const TimeAxis *axis, float top, UiCanvas *canvas)
{
    const float height = floorf((axis->area.height - top) / (float)(PLOT_DEPARTURE + plots_added(plotted, playback)));
    Area area = {axis->area.x, axis->area.y + top + 3, axis->area.width, height - 3};
    for (PlotValue plot = 0; plot < PLOT_COUNT && height > 10; plot++) {
        const WhyPath *path = plot >= PLOT_CHOSEN ? &plotted->paths[plot - PLOT_CHOSEN] : NULL;
        if (path ? path->depth == 0 : plot == PLOT_DEPARTURE && !playback->histories[0].has_departed) {
            continue;
        }
        const float value = value_now(playback, plot);
        ui_draw_box(area, 0, COLOUR_INSET);
        if (!path) {
            char text[64];
            snprintf(text, sizeof text, "%.*f %s", plot == PLOT_DEPARTURE ? 3 : 2, isnan(value) ? 0 : value,
                     STYLES[plot].unit);
            draw_name_and_value(area, STYLES[plot].name, text);
        } else if (draw_chosen_name(area, path, value, canvas)) {
            plotted_toggle(plotted, playback, path);
        }
        draw_plot(playback, axis, area, plot);
        area.y += height;
    }
}
