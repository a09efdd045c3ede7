/* The tab that sets two cameras side by side, and scores them. */
#include "viewer/list.h"
#include "viewer/panels/tabs.h"

enum { MAX_MOMENTS = 20 };

static const float NAME_WIDTH = 110;
static const float SCORE_COLUMNS[PLAYBACK_CAMERAS] = {170, 260};

static bool choose_pinning(Playtest *playtest)
{
    static const char *const NAMES[PINNING_COUNT] = {"same as the left", "kept as it is now", "the scripts' defaults"};
    const Pinning now = playtest->comparison.pinning;
    if (!ui_begin_choice("##pinning", now == PINNING_KEPT ? "kept as it was" : NAMES[now])) {
        return false;
    }
    bool changed = false;
    for (Pinning pinning = 0; pinning < PINNING_COUNT; pinning++) {
        if (ui_option(NAMES[pinning], pinning == now)) {
            playtest_pin(playtest, pinning);
            changed = true;
        }
    }
    ui_end_choice();
    return changed;
}

static void draw_choices(Playtest *playtest)
{
    Comparison *comparison = &playtest->comparison;
    bool changed = ui_checkbox("Side by side", &comparison->on);
    ui_column(SCORE_COLUMNS[0]);
    ui_checkbox("Whole pictures", &comparison->whole);
    ui_tooltip("Show all that each camera sees, and not just the middle");
    ui_caption(colour_of_camera(1), "Right mode");
    ui_column(NAME_WIDTH);
    ui_width(-1);
    bool chosen = mode_choice(&playtest->catalogue, "##mode", "same as the left", comparison->mode);
    ui_caption(colour_of_camera(1), "Right tuning");
    ui_column(NAME_WIDTH);
    ui_width(-1);
    chosen |= choose_pinning(playtest);
    comparison->on |= chosen;
    if (changed || chosen) {
        playtest_apply_comparison(playtest);
    }
}

static void draw_scores(Playback *playback)
{
    const uint32_t cameras = game_camera_count(playback->game) > 1 ? PLAYBACK_CAMERAS : 1;
    ui_heading("Score");
    ui_text(COLOUR_DIM, "seconds");
    for (uint32_t i = 0; i < cameras && playback->histories[i].score; i++) {
        ui_column(SCORE_COLUMNS[i]);
        ui_text(colour_of_camera(i), "%.1f", score_seconds(playback->histories[i].score));
    }
    for (ScoreMetric metric = 0; metric < METRIC_COUNT; metric++) {
        const MetricInfo *info = score_metric_info(metric);
        ui_text(COLOUR_DIM, "%s", info->key);
        ui_tooltip(info->meaning);
        for (uint32_t i = 0; i < cameras && playback->histories[i].score; i++) {
            ui_column(SCORE_COLUMNS[i]);
            ui_text(colour_of_camera(i), "%.*f", info->decimals, score_metric(playback->histories[i].score, metric));
        }
    }
    const PlotSample *samples = playback->histories[0].samples;
    if (playback->stale || (samples && samples[0].time > 0)) {
        if (ui_button("Score the run again", 0, false)) {
            playback_seek(playback, playback->playhead);
            playback_rerun_whole(playback);
        }
        ui_tooltip("This score has a change in it, or is of a part. Pause, and replay the whole run with the present "
                   "scripts.");
    }
}

static void draw_moments(Playback *playback)
{
    History *history = &playback->histories[0];
    history_list_moments(history);
    ui_heading("Worst moments");
    if (history->moment_count == 0) {
        ui_text(COLOUR_DIM, "None so far.");
    }
    for (size_t i = 0; i < history->moment_count && i < MAX_MOMENTS; i++) {
        char what[MOMENT_TEXT_SIZE];
        char text[2 * MOMENT_TEXT_SIZE];
        snprintf(text, sizeof text, "%.2f s   %s", playback->origin + history->moments[i].time,
                 moment_describe(&history->moments[i], what));
        if (ui_option(text, history->moments[i].time == playback->playhead)) {
            playback_visit(playback, &history->moments[i]);
        }
    }
}

void compare_draw(Playtest *playtest)
{
    ui_begin_scroll("compare", 0);
    draw_choices(playtest);
    draw_scores(&playtest->playback);
    draw_moments(&playtest->playback);
    ui_end_scroll(false);
}
