/* The transport's buttons, and the run along one axis of time: its troubles, its loop and its plots. */
#include "viewer/app/layout.h"
#include "viewer/app/list.h"
#include "viewer/app/orders.h"
#include "viewer/app/runs.h"
#include "viewer/panels/ui.h"
#include "viewer/panels/workbench.h"
#include "viewer/render/debug.h"

enum { MOST_COLUMNS = 400, MOST_SAMPLES_IN_COLUMN = 64, MOST_MARKS = 200 };

static const float GUTTER = 96; /* points, for the plots' names */
static const float RULER_HEIGHT = 28;
static const float GRIP = 5;
static const double SHORTEST_SPAN = 0.5;
static const double LIVE_SPAN = 10;

/* The part of the panel across which time runs. */
typedef struct Strip {
    Area area;
    double from, to;
} Strip;

static float x_of(const Strip *strip, double time)
{
    return strip->area.x + (float)((time - strip->from) / (strip->to - strip->from)) * strip->area.width;
}

static double time_at(const Strip *strip, float x)
{
    return strip->from + (strip->to - strip->from) * glm_clamp_zo((x - strip->area.x) / strip->area.width);
}

static void draw_speeds(Playback *playback)
{
    char text[16];
    snprintf(text, sizeof text, "x%g", playback->speed);
    ui_width(82);
    if (ui_begin_choice("##speed", text)) {
        for (int power = 2; power >= -4; power--) {
            snprintf(text, sizeof text, "x%g", ldexp(1, power));
            if (ui_option(text, playback->speed == ldexp(1, power))) {
                playback->speed = ldexp(1, power);
            }
        }
        ui_end_choice();
    }
    ui_tooltip("the speed of a replay   (- and =)");
}

static void draw_buttons(Viewer *viewer)
{
    Playback *playback = &viewer->playback;
    const struct {
        const char *label;
        float width;
        bool lit;
        Order order;
    } buttons[] = {
        {"Live", 44, playback->transport == TRANSPORT_LIVE, ORDER_GO_LIVE},
        {"\u00AB", 26, false, ORDER_REWIND},
        {"\u2039", 26, false, ORDER_STEP_BACK},
        {playback->transport == TRANSPORT_PAUSED ? "Play###play" : "Pause###play", 58, false, ORDER_PAUSE},
        {"\u203A", 26, false, ORDER_STEP},
        {"[", 26, false, ORDER_LOOP_START},
        {"Loop", 48, playback->looping, ORDER_LOOP},
        {"]", 26, false, ORDER_LOOP_END},
    };
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        order_button(viewer, buttons[i].label, buttons[i].width, buttons[i].lit, buttons[i].order);
        ui_same_line();
    }
    draw_speeds(playback);
    const float width = layout_timeline(viewer).width;
    if (width > 560) {
        ui_same_line();
    }
    ui_caption(COLOUR_TEXT, " %.2f of %.2f s", playback->playhead, playback_duration(playback));
    /* In a narrow window the rest take a second row. */
    if (width > 860 || width <= 560) {
        ui_column(width - 308);
    }
    order_button(viewer, "Worst", 54, false, ORDER_NEXT_MOMENT);
    ui_same_line();
    order_button(viewer, "Observer", 74, viewer->shown.observer, ORDER_OBSERVER);
    ui_same_line();
    order_button(viewer, "Save take", 80, false, ORDER_SAVE_TAKE);
    ui_same_line();
    if (ui_button("New run", 70, false) && !playback->rushing) {
        runs_start_afresh(viewer);
    }
    ui_tooltip("forget this run, and start another from where the player stands");
}

/* The whole run, or the span that the wheel chose, kept about the playhead. */
static void choose_span(Timeline *timeline, const Playback *playback, const UiCanvas *canvas)
{
    const bool live = playback->transport == TRANSPORT_LIVE;
    const double whole = fmax(playback_duration(playback), live ? LIVE_SPAN : SHORTEST_SPAN);
    double span = timeline->span > 0 ? fmin(timeline->span, whole) : whole;
    if (canvas->wheel != 0) {
        const double place = (playback->playhead - timeline->from) / span;
        span = fmax(span * pow(0.75, canvas->wheel), SHORTEST_SPAN);
        timeline->span = span < whole ? span : 0;
        span = fmin(span, whole);
        timeline->from = playback->playhead - place * span;
    }
    if (!canvas->held) {
        timeline->from = SDL_clamp(timeline->from, playback->playhead - span * 0.95, playback->playhead - span * 0.05);
    }
    timeline->from = SDL_clamp(timeline->from, 0, whole - span);
    timeline->to = timeline->from + span;
}

static void draw_ruler(const Strip *strip)
{
    const double least = (strip->to - strip->from) * 70 / strip->area.width;
    const double power = pow(10, floor(log10(least)));
    const double step = power * (least <= 2 * power ? 2 : 5) * (least <= 5 * power ? 1 : 2);
    ui_draw_box((Area){strip->area.x, strip->area.y, strip->area.width, RULER_HEIGHT}, 0, COLOUR_WELL);
    for (long tick = lround(ceil(strip->from / step)); (double)tick * step < strip->to; tick++) {
        const float x = floorf(x_of(strip, (double)tick * step));
        char text[32];
        snprintf(text, sizeof text, "%g", (double)tick * step);
        ui_draw_box((Area){x, strip->area.y, 1, RULER_HEIGHT}, 0, COLOUR_RULE);
        ui_draw_text((Spot){x + 4, strip->area.y}, COLOUR_DIM, text);
    }
}

/* Gives the moment whose mark the mouse is on, or null. */
static const Moment *draw_marks(const Strip *strip, Reel *reel, Spot mouse)
{
    const Moment *under = NULL;
    reel_list_moments(reel);
    /* The worst go last, and so on top. */
    for (size_t i = SDL_min(reel->moment_count, MOST_MARKS); i > 0; i--) {
        const Moment *moment = &reel->moments[i - 1];
        const float x = x_of(strip, moment->time);
        const float y = strip->area.y + RULER_HEIGHT;
        const Colour colour = moment->trouble <= TROUBLE_POP ? COLOUR_ERROR : COLOUR_WARNING;
        ui_draw_box((Area){x, y - 3, x_of(strip, moment->end) - x, 3}, 0, colour);
        ui_draw_triangle((Spot){x - GRIP, y}, (Spot){x, y - 11}, (Spot){x + GRIP, y}, colour);
        under = area_holds((Area){x - GRIP, y - 13, 2 * GRIP, 13}, mouse) ? moment : under;
    }
    return under;
}

/* A measure with a point for every few across the strip. Each is the sample that strays most, so spikes survive. */
typedef struct Curve {
    Spot points[MOST_COLUMNS + 1]; /* y is the measure, until it is drawn */
    int count;
} Curve;

static void trace_curve(Curve *curve, const Strip *strip, const PlotSample *samples, PlotValue measure)
{
    const size_t first = samples_find(samples, strip->from);
    const size_t end = samples_find(samples, strip->to + 1e-9);
    const size_t column = 1 + (end - first) / MOST_COLUMNS;
    curve->count = 0;
    for (size_t start = first; samples && start < end; start += column) {
        const float last = curve->count > 0 ? curve->points[curve->count - 1].y : 0;
        size_t best = start;
        for (size_t i = start; i < start + column && i < end; i += 1 + column / MOST_SAMPLES_IN_COLUMN) {
            best =
                fabsf(samples[i].measures[measure] - last) > fabsf(samples[best].measures[measure] - last) ? i : best;
        }
        curve->points[curve->count++] = (Spot){x_of(strip, samples[best].time), samples[best].measures[measure]};
    }
}

static void draw_plot(const Playback *playback, const Strip *strip, Area area, PlotValue measure)
{
    const PlotSample *const sources[] = {playback->transport == TRANSPORT_LIVE ? NULL : playback->ghost,
                                         playback->reels[1].samples, playback->reels[0].samples};
    const Colour colours[] = {COLOUR_GHOST, colour_of_camera(1), colour_of_camera(0)};
    Curve curves[COUNT_OF(sources)];
    float low = measure == MEASURE_FOV ? INFINITY : 0;
    float high = 0;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        trace_curve(&curves[i], strip, sources[i], measure);
        for (int j = 0; j < curves[i].count; j++) {
            low = fminf(low, curves[i].points[j].y - 2);
            high = fmaxf(high, curves[i].points[j].y);
        }
    }
    low = glm_clamp(low, 0, high);
    high = fmaxf(high, low + 4);
    ui_draw_box(area, 0, COLOUR_WELL);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        for (int j = 0; j < curves[i].count; j++) {
            curves[i].points[j].y = area.y + 3 + (area.height - 6) * glm_percent(high, low, curves[i].points[j].y);
        }
        ui_draw_path(curves[i].points, curves[i].count, 2, colours[i]);
    }
}

static void draw_plots(const Playback *playback, const Strip *strip)
{
    static const char *const NAMES[MEASURE_COUNT][2] = {{"arm", "m"}, {"speed", "m/s"}, {"fov", "\u00B0"}};
    const float height = floorf((strip->area.height - RULER_HEIGHT) / MEASURE_COUNT);
    const PlotSample *samples = playback->reels[0].samples;
    const size_t now = SDL_min(samples_find(samples, playback->playhead), arrlenu(samples) - 1);
    for (PlotValue measure = 0; measure < MEASURE_COUNT && height > 10; measure++) {
        const Area area = {strip->area.x, strip->area.y + RULER_HEIGHT + 3 + (float)measure * height, strip->area.width,
                           height - 3};
        char value[32];
        snprintf(value, sizeof value, "%.2f %s", samples ? samples[now].measures[measure] : 0, NAMES[measure][1]);
        ui_draw_text((Spot){area.x - GUTTER, area.y + 4}, COLOUR_DIM, NAMES[measure][0]);
        ui_draw_text((Spot){area.x - GUTTER, area.y + 21}, COLOUR_TEXT, height > 36 ? value : "");
        draw_plot(playback, strip, area, measure);
    }
}

static void draw_loop(const Playback *playback, const Strip *strip)
{
    const Area area = strip->area;
    if (playback->loop_to > playback->loop_from) {
        const float left = floorf(x_of(strip, playback->loop_from));
        const float right = floorf(x_of(strip, playback->loop_to));
        const Colour colour = playback->looping ? COLOUR_GOOD : COLOUR_DIM;
        ui_draw_box((Area){left, area.y, right - left, RULER_HEIGHT}, 0, colour_faded(colour, 0.22F));
        ui_draw_box((Area){left, area.y, 1, area.height}, 0, colour_faded(colour, 0.7F));
        ui_draw_box((Area){right - 1, area.y, 1, area.height}, 0, colour_faded(colour, 0.7F));
    }
}

static void handle_mouse(Viewer *viewer, const Strip *strip, const UiCanvas *canvas, const Moment *under)
{
    Playback *playback = &viewer->playback;
    Timeline *timeline = &viewer->timeline;
    const double time = time_at(strip, canvas->mouse.x);
    char text[MOMENT_TEXT_SIZE];
    ui_tooltip(under ? moment_describe(under, text) : "");
    if (canvas->pressed && under) {
        orders_visit(viewer, under);
    } else if (canvas->pressed || canvas->dragged) {
        playback->transport = TRANSPORT_PAUSED;
        playback_seek(playback, time);
    } else if (canvas->right_pressed) {
        timeline->drag_from = time;
        playback_seek(playback, playback->playhead);
    } else if (canvas->right_dragged) {
        playback_set_loop(playback, timeline->drag_from, time);
    }
}

void timeline_draw(Viewer *viewer)
{
    Playback *playback = &viewer->playback;
    draw_buttons(viewer);
    const UiCanvas canvas = ui_canvas("strip", ui_height_left());
    const Area area = canvas.area;
    choose_span(&viewer->timeline, playback, &canvas);
    const Strip strip = {{area.x + GUTTER, area.y, fmaxf(area.width - GUTTER, 1), area.height},
                         viewer->timeline.from,
                         viewer->timeline.to};
    draw_plots(playback, &strip);
    if (playback->ghost && playback->transport != TRANSPORT_LIVE) {
        ui_draw_text((Spot){area.x, area.y + 7}, colour_of_camera(0), "now");
        ui_draw_text((Spot){area.x + 38, area.y + 7}, COLOUR_GHOST, "before");
    }
    ui_push_clip(strip.area);
    draw_ruler(&strip);
    draw_loop(playback, &strip);
    const Moment *under = draw_marks(&strip, &playback->reels[0], canvas.mouse);
    ui_draw_box((Area){floorf(x_of(&strip, playback->playhead)) - 1, area.y, 2, area.height}, 0, COLOUR_TEXT);
    ui_pop_clip();
    handle_mouse(viewer, &strip, &canvas, canvas.hovered ? under : NULL);
}
