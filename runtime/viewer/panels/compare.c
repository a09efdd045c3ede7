/* The tab that sets two cameras side by side, and scores them. */
#include "viewer/app/list.h"
#include "viewer/app/orders.h"
#include "viewer/app/tweaks.h"
#include "viewer/panels/ui.h"
#include "viewer/panels/workbench.h"
#include "viewer/render/debug.h"

enum { MOST_MOMENTS = 20 };

static const float NAME_WIDTH = 110;
static const float FIGURE_COLUMNS[PLAYBACK_CAMERAS] = {170, 260};

static bool choose_pinning(Viewer *viewer)
{
    static const char *const NAMES[PINNING_COUNT] = {"the same as the left's", "kept as it is now",
                                                     "the scripts' defaults"};
    const Pinning now = viewer->comparison.pinning;
    if (!ui_begin_choice("##pinning", now == PINNING_KEPT ? "kept as it was" : NAMES[now])) {
        return false;
    }
    bool changed = false;
    for (Pinning pinning = 0; pinning < PINNING_COUNT; pinning++) {
        if (ui_option(NAMES[pinning], pinning == now)) {
            tweaks_pin(viewer, pinning);
            changed = true;
        }
    }
    ui_end_choice();
    return changed;
}

static void draw_choices(Viewer *viewer)
{
    Comparison *comparison = &viewer->comparison;
    bool changed = ui_checkbox("Side by side", &comparison->on);
    ui_column(FIGURE_COLUMNS[0]);
    ui_checkbox("Whole pictures", &comparison->whole);
    ui_tooltip("Show all that each camera sees, and not just the middle");
    ui_caption(colour_of_camera(1), "Right's mode");
    ui_column(NAME_WIDTH);
    ui_width(-1);
    bool chosen = choose_mode(&viewer->catalogue, "##mode", "the same as the left's", comparison->mode);
    ui_caption(colour_of_camera(1), "Right's tuning");
    ui_column(NAME_WIDTH);
    ui_width(-1);
    chosen |= choose_pinning(viewer);
    comparison->on |= chosen;
    if (changed || chosen) {
        tweaks_compare(viewer);
    }
}

static void draw_figures(Viewer *viewer)
{
    Playback *playback = &viewer->playback;
    const uint32_t cameras = viewer->comparison.on ? PLAYBACK_CAMERAS : 1;
    ui_heading("Score");
    ui_text(COLOUR_DIM, "seconds");
    for (uint32_t i = 0; i < cameras && playback->reels[i].score; i++) {
        ui_column(FIGURE_COLUMNS[i]);
        ui_text(colour_of_camera(i), "%.1f", score_seconds(playback->reels[i].score));
    }
    for (ScoreFigure figure = 0; figure < FIGURE_COUNT; figure++) {
        const FigureInfo *info = score_figure_info(figure);
        ui_text(COLOUR_DIM, "%s", info->key);
        ui_tooltip(info->meaning);
        for (uint32_t i = 0; i < cameras && playback->reels[i].score; i++) {
            ui_column(FIGURE_COLUMNS[i]);
            ui_text(colour_of_camera(i), "%.*f", info->decimals, score_figure(playback->reels[i].score, figure));
        }
    }
    if (playback->stale) {
        if (ui_button("Score the run again", 0, false)) {
            playback_seek(playback, playback->playhead);
            playback_review(playback);
        }
        ui_tooltip(
            "The camera changed partway through these figures. This pauses, and goes over the run as it is now.");
    }
}

static void draw_moments(Viewer *viewer)
{
    Reel *reel = &viewer->playback.reels[0];
    reel_list_moments(reel);
    ui_heading("Worst moments");
    if (reel->moment_count == 0) {
        ui_text(COLOUR_DIM, "None so far.");
    }
    for (size_t i = 0; i < reel->moment_count && i < MOST_MOMENTS; i++) {
        char what[MOMENT_TEXT_SIZE];
        char text[2 * MOMENT_TEXT_SIZE];
        snprintf(text, sizeof text, "%.2f s   %s", reel->moments[i].time, moment_describe(&reel->moments[i], what));
        if (ui_option(text, reel->moments[i].time == viewer->playback.playhead)) {
            orders_visit(viewer, &reel->moments[i]);
        }
    }
}

void compare_draw(Viewer *viewer)
{
    ui_begin_scroll("compare", 0);
    draw_choices(viewer);
    draw_figures(viewer);
    draw_moments(viewer);
    ui_end_scroll(false);
}
