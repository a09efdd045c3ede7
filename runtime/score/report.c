#include "score/report.h"

#include <stdlib.h>

#include "score/picture.h"
#include "sim/take/json.h"

/* Moments, for each mode. */
#define MIN_LISTED 10
#define MAX_MARKED 500

/* In the units of a plot's picture. */
enum { PLOT_LEFT = 34, PLOT_WIDTH = 900, PLOT_HEIGHT = 80, PLOT_GAP = 26, LANE_HEIGHT = 9 };

#define PLOT_TOP_SPEED (2 * SCORE_POP_SPEED)

/* Modes take these classes, m0 to m5, in turn. */
enum { COLOUR_COUNT = 6 };

static const char style[] =
    "body{font:15px/1.45 system-ui,sans-serif;color:#1d2530;background:#fff;max-width:980px;margin:2em auto;"
    "padding:0 1em}\n"
    "h1{margin-bottom:0}h2{margin:1.8em 0 .4em}h3{font-size:1em;margin:1.4em 0 .3em;overflow-wrap:anywhere}\n"
    "p,.note{color:#5b6675}p{margin:.3em 0}a{color:inherit}\n"
    "table{border-collapse:collapse}th,td{padding:.25em 1.2em .25em 0;border-bottom:1px solid #e2e6eb;"
    "text-align:left}\n"
    ".number{text-align:right;font-variant-numeric:tabular-nums}.broken{color:#c01c28;font-weight:bold}\n"
    ".m0{color:#0b6bcb}.m1{color:#d9590b}.m2{color:#12875a}.m3{color:#a33bb5}.m4{color:#8a6d00}.m5{color:#c2255c}\n"
    "svg{display:block;width:100%}svg text{font-size:11px;fill:#5b6675}\n"
    ".line{fill:none;stroke:currentColor;stroke-linejoin:round}.grid{stroke:#dde2e8}.mark{fill:currentColor}\n"
    ".map{max-height:88vh;margin-top:.5em}.map path{shape-rendering:crispEdges}.wall{fill:#39434f}\n"
    ".floor0{fill:#eef1f4}.floor1{fill:#e3e8e6}.floor2{fill:#d8dfd6}.floor3{fill:#d2d5c4}.floor4{fill:#cfc9b2}"
    ".floor5{fill:#cbbba2}\n"
    ".map .line{color:#8793a3;stroke-width:.5;shape-rendering:auto}.map circle{fill:currentColor;fill-opacity:.5}\n"
    ".map text{font-size:7px}.map .ranked circle{fill-opacity:1;stroke:#fff;stroke-width:.7}\n"
    ".map .ranked text{fill:#fff;font-weight:bold;text-anchor:middle;dominant-baseline:central}\n";

typedef struct Page {
    FILE *file;
    const Report *report;
    const Scorecard *card;
    mcam_runtime *runtime;
    size_t listed;                        /* moments, for each mode */
    Moment *moments[SCORECARD_MAX_MODES]; /* worst first */
    size_t moment_counts[SCORECARD_MAX_MODES];
} Page;

void report_add_take(Report *report, const Take *take, size_t column_count)
{
    const TakeHeader *header = &take->header;
    report->takes = must_resize(report->takes, report->take_count + 1, sizeof *report->takes);
    report->takes[report->take_count++] =
        (ReportTake){{.path = must_copy(header->level), .scale = header->scale, .z_up = header->z_up},
                     .duration = fmax(header->duration, 1e-3),
                     .bins = must_allocate(column_count * REPORT_BINS, sizeof(ReportBin))};
}

void report_add_frame(Report *report, size_t column, const Frame *frame, const ScoreSample *sample)
{
    ReportTake *take = &report->takes[report->take_count - 1];
    if (!take->bins[0].has_frame) {
        take->space = view_space(&frame->view);
    }
    const size_t index = (size_t)fmin(frame->time / take->duration * REPORT_BINS, REPORT_BINS - 1);
    ReportBin *bin = &take->bins[column * REPORT_BINS + index];
    bin->distance = bin->has_frame ? fminf(bin->distance, (float)sample->distance) : (float)sample->distance;
    bin->speed = fmaxf(bin->speed, (float)sample->speed);
    bin->subject = frame_unshifted(frame, frame->subject);
    bin->cut = bin->cut || frame->view.cut;
    bin->has_frame = true;
}

void report_destroy(Report *report)
{
    for (uint32_t i = 0; report && i < report->take_count; i++) {
        free((void *)report->takes[i].level.path);
        free(report->takes[i].bins);
        free(report->takes[i].plan.shades);
    }
    free(report ? report->takes : NULL);
    free(report);
}

/* Names are the user's, and may hold anything. */
static void write_text(FILE *file, const char *text)
{
    json_t *valid = text_to_json(text);
    for (const char *letter = json_string_value(valid); *letter; letter++) {
        if (*letter == '<' || *letter == '>' || *letter == '&' || *letter == '"') {
            fprintf(file, "&#%d;", *letter);
        } else {
            fputc(*letter, file);
        }
    }
    json_decref(valid);
}

static void write_mode(const Page *page, const char *tag, const char *classes, size_t column)
{
    fprintf(page->file, "<%s class=\"%sm%zu\">", tag, classes, column % COLOUR_COUNT);
    write_text(page->file, page->card->columns[column].label);
    fprintf(page->file, "</%s> ", tag);
}

static void write_legend(const Page *page)
{
    for (size_t i = 0; i < page->card->column_count; i++) {
        write_mode(page, "b", "", i);
    }
    fputs("</p>\n", page->file);
}

static void write_table(const Page *page)
{
    const Scorecard *card = page->card;
    fputs("<h2>Metrics</h2>\n<table><tr><th>", page->file);
    for (size_t i = 0; i < card->column_count; i++) {
        write_mode(page, "th", "number ", i);
    }
    fputs("<th>\n", page->file);
    for (ScoreMetric metric = 0; metric < scorecard_metric_count(card); metric++) {
        const MetricInfo *info = score_metric_info(metric);
        fprintf(page->file, "<tr><td>%s", info->key);
        for (size_t i = 0; i < card->column_count; i++) {
            const double value = scorecard_value(&card->columns[i], metric);
            const bool broken = scorecard_breaks_limit(card, metric, value);
            fprintf(page->file, "<td class=\"number%s>%.*f", broken ? " broken\" title=\"beyond its limit\"" : "\"",
                    info->decimals, value);
        }
        fprintf(page->file, "<td class=\"note\">%s\n", info->meaning);
    }
    fputs("</table>\n", page->file);
}

static void write_worst(const Page *page, size_t column)
{
    write_mode(page, "h3", "", column);
    fputs(page->moment_counts[column] > 0 ? "<table>\n" : "<p>No trouble.</p>\n", page->file);
    for (size_t i = 0; i < page->moment_counts[column] && i < page->listed; i++) {
        const Moment *moment = &page->moments[column][i];
        char text[MOMENT_TEXT_SIZE];
        fprintf(page->file, "<tr><td class=\"number\">%zu<td>%s<td class=\"number\">%.2f s<td><a href=\"#take%u\">",
                i + 1, moment_describe(moment, text), moment->time, moment->take);
        write_text(page->file, page->card->take_names[moment->take]);
        fprintf(page->file, "</a><td class=\"note\">(%.1f, %.1f, %.1f)\n", (double)moment->subject.x,
                (double)moment->subject.y, (double)moment->subject.z);
    }
    fputs(page->moment_counts[column] > 0 ? "</table>\n" : "", page->file);
}

/* What shows when the pointer rests on a moment's mark. */
static void write_tooltip(const Page *page, size_t column, const Moment *moment)
{
    char text[MOMENT_TEXT_SIZE];
    fputs("<title>", page->file);
    write_text(page->file, page->card->columns[column].label);
    fprintf(page->file, ": %s at %.2f s of ", moment_describe(moment, text), moment->time);
    write_text(page->file, page->card->take_names[moment->take]);
    fputs("</title>", page->file);
}

static bool share_level(const ReportTake *a, const ReportTake *b)
{
    return a == b || (!a->plan.shades && !b->plan.shades && level_source_equal(a->level, b->level));
}

static void draw_route(const Page *page, const FloorPlan *plan, const ReportTake *take)
{
    fputs("<path class=\"line\" d=\"", page->file);
    for (const ReportBin *bin = take->bins; bin < take->bins + REPORT_BINS; bin++) {
        if (bin->has_frame) {
            const vec2s at = floor_plan_place(plan, bin->subject);
            fprintf(page->file, "%c%.1f %.1f", bin->cut ? 'M' : 'L', (double)at.x, (double)at.y);
        }
    }
    fputs("\"/>\n", page->file);
}

/* The worst are drawn last, on top. */
static void draw_spots(const Page *page, const FloorPlan *plan, const ReportTake *take)
{
    for (size_t rank = MAX_MARKED; rank-- > 0;) {
        for (size_t column = 0; column < page->card->column_count; column++) {
            const Moment *moment = rank < page->moment_counts[column] ? &page->moments[column][rank] : NULL;
            if (!moment || !share_level(take, &page->report->takes[moment->take])) {
                continue;
            }
            const bool ranked = rank < page->listed;
            const vec2s at = floor_plan_place(plan, moment->subject);
            fprintf(page->file, "<a href=\"#take%u\" class=\"%sm%zu\" transform=\"translate(%.1f %.1f)\">",
                    moment->take, ranked ? "ranked " : "", column % COLOUR_COUNT, (double)at.x, (double)at.y);
            write_tooltip(page, column, moment);
            if (ranked) {
                fprintf(page->file, "<circle r=\"6\"/><text>%zu</text></a>\n", rank + 1);
            } else {
                fputs("<circle r=\"2.5\"/></a>\n", page->file);
            }
        }
    }
}

/* A round number, 1, 2 or 5 times a power of ten, that is no greater than `most`. */
static double round_step(double most)
{
    const double power = pow(10, floor(log10(most)));
    if (most >= 5 * power) {
        return 5 * power;
    }
    return most >= 2 * power ? 2 * power : power;
}

/* Where the subject was, in all the takes that share this one's level. Free the result. */
static vec3s *gather_walked(const Report *report, const ReportTake *take, size_t *count)
{
    vec3s *walked = must_allocate((size_t)report->take_count * REPORT_BINS, sizeof *walked);
    for (const ReportTake *other = take; other < report->takes + report->take_count; other++) {
        const size_t bins = share_level(take, other) ? REPORT_BINS : 0;
        for (size_t i = 0; i < bins; i++) {
            if (other->bins[i].has_frame) {
                walked[(*count)++] = other->bins[i].subject;
            }
        }
    }
    return walked;
}

/* The runtime holds the take's solids, `shift` away from where they were at its start. Free the result's shades. */
static FloorPlan make_plan(const Report *report, const ReportTake *take, mcam_runtime *runtime, vec3s shift)
{
    size_t count = 0;
    vec3s *walked = gather_walked(report, take, &count);
    FloorPlan plan = floor_plan_around(take->space, walked, count);
    floor_plan_probe(&plan, runtime, shift, walked, count);
    free(walked);
    return plan;
}

void report_end_take(Report *report, const Game *game)
{
    const Frame *frame = game_frame(game, 0);
    ReportTake *take = &report->takes[report->take_count - 1];
    if (frame->scene) {
        take->plan = make_plan(report, take, game_runtime(game), frame_shift_since(frame, NULL));
    }
}

static void write_map(const Page *page, const ReportTake *take, FloorPlan plan, const char *title)
{
    const Report *report = page->report;
    fputs("<h3>", page->file);
    write_text(page->file, title);
    fprintf(page->file, "</h3>\n<svg class=\"map\" role=\"img\" aria-label=\"map\" viewBox=\"0 0 %d %d\">\n",
            plan.width, plan.height + 14);
    floor_plan_draw(&plan, page->file);
    for (const ReportTake *other = take; other < report->takes + report->take_count; other++) {
        if (share_level(take, other)) {
            draw_route(page, &plan, other);
        }
    }
    draw_spots(page, &plan, take);
    const double metres = round_step((double)plan.cell * plan.width / 4);
    fprintf(page->file, "<path class=\"wall\" d=\"M0 %dh%.1fv1H0z\"/><text x=\"%.1f\" y=\"%d\">%g m</text></svg>\n",
            plan.height + 7, metres / plan.cell, metres / plan.cell + 3, plan.height + 10, metres);
}

static bool write_level_map(const Page *page, const ReportTake *take, Fault *fault)
{
    Level *level = level_load(page->runtime, take->level, fault);
    if (!level) {
        return false;
    }
    const FloorPlan plan = make_plan(page->report, take, page->runtime, glms_vec3_zero());
    write_map(page, take, plan, take->level.path);
    free(plan.shades);
    level_destroy(level);
    return true;
}

static bool write_maps(const Page *page, Fault *fault)
{
    const ReportTake *takes = page->report->takes;
    bool has_heading = false;
    for (uint32_t i = 0; i < page->report->take_count; i++) {
        uint32_t first = 0;
        while (first < i && !share_level(&takes[first], &takes[i])) {
            first++;
        }
        if ((!takes[i].level.path && !takes[i].plan.shades) || first < i) {
            continue;
        }
        if (!has_heading) {
            fputs("<h2>Trouble spots</h2>\n<p>From above the subject's start, with a yaw of 0 at the top: where +Y is "
                  "up, +X is to the right and +Z down. The grey line is the "
                  "subject's path, and the numbers are the worst moments. ",
                  page->file);
            write_legend(page);
            has_heading = true;
        }
        if (takes[i].plan.shades) {
            write_map(page, &takes[i], takes[i].plan, page->card->take_names[i]);
        } else if (!write_level_map(page, &takes[i], fault)) {
            return false;
        }
    }
    return true;
}

typedef struct Plot {
    const char *title;
    bool of_speed; /* else of distance */
    int top;       /* in the picture */
    double highest, step;
} Plot;

static void draw_plot(const Page *page, const ReportTake *take, Plot plot)
{
    const double bottom = plot.top + PLOT_HEIGHT;
    fprintf(page->file, "<text x=\"%d\" y=\"%d\">%s</text>\n", PLOT_LEFT, plot.top - 6, plot.title);
    for (int i = 0; i * plot.step <= plot.highest; i++) {
        const double y = bottom - PLOT_HEIGHT * i * plot.step / plot.highest;
        fprintf(page->file,
                "<path class=\"grid\" d=\"M%d %.1fh%d\"/><text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%g</text>\n",
                PLOT_LEFT, y, PLOT_WIDTH, PLOT_LEFT - 5, y + 4, i * plot.step);
    }
    for (size_t column = 0; column < page->card->column_count; column++) {
        fprintf(page->file, "<polyline class=\"line m%zu\" points=\"", column % COLOUR_COUNT);
        for (size_t i = 0; i < REPORT_BINS; i++) {
            const ReportBin *bin = &take->bins[column * REPORT_BINS + i];
            const double value = fmin(plot.of_speed ? bin->speed : bin->distance, plot.highest);
            if (bin->has_frame) {
                fprintf(page->file, "%.1f,%.1f ", PLOT_LEFT + ((double)i + 0.5) * PLOT_WIDTH / REPORT_BINS,
                        bottom - PLOT_HEIGHT * value / plot.highest);
            }
        }
        fputs("\"/>\n", page->file);
    }
}

static void draw_lane(const Page *page, uint32_t take, size_t column, int top)
{
    const double scale = PLOT_WIDTH / page->report->takes[take].duration;
    for (size_t i = 0, drawn = 0; i < page->moment_counts[column] && drawn < MAX_MARKED; i++) {
        const Moment *moment = &page->moments[column][i];
        if (moment->take == take) {
            fprintf(page->file, "<rect class=\"mark m%zu\" x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\">",
                    column % COLOUR_COUNT, PLOT_LEFT + moment->time * scale, top,
                    fmax((moment->end - moment->time) * scale, 2), LANE_HEIGHT - 2);
            write_tooltip(page, column, moment);
            fputs("</rect>\n", page->file);
            drawn++;
        }
    }
}

static void write_plots(const Page *page, uint32_t index)
{
    const ReportTake *take = &page->report->takes[index];
    const size_t columns = page->card->column_count;
    float farthest = 1; /* as a double, this loop crashes GCC 12 for aarch64 */
    for (size_t i = 0; i < columns * REPORT_BINS; i++) {
        farthest = fmaxf(farthest, take->bins[i].distance);
    }
    const double step = round_step(farthest / 2);
    const int lanes = 2 * (PLOT_GAP + PLOT_HEIGHT) + 5;
    const int foot = lanes + (int)columns * LANE_HEIGHT + 12;
    fprintf(page->file, "<h3 id=\"take%u\">", index);
    write_text(page->file, page->card->take_names[index]);
    fprintf(page->file, "</h3>\n<svg role=\"img\" aria-label=\"plots\" viewBox=\"0 0 %d %d\">\n",
            2 * PLOT_LEFT + PLOT_WIDTH, foot + 4);
    draw_plot(page, take, (Plot){"distance from the pivot, m", false, PLOT_GAP, step * ceil(farthest / step), step});
    draw_plot(
        page, take,
        (Plot){"speed in the control frame, m/s", true, 2 * PLOT_GAP + PLOT_HEIGHT, PLOT_TOP_SPEED, SCORE_LURCH_SPEED});
    for (size_t column = 0; column < columns; column++) {
        draw_lane(page, index, column, lanes + (int)column * LANE_HEIGHT);
    }
    const double tick = round_step(take->duration / 5);
    for (int i = 0; i * tick <= take->duration; i++) {
        fprintf(page->file, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%g s</text>\n",
                PLOT_LEFT + PLOT_WIDTH * i * tick / take->duration, foot, i * tick);
    }
    fputs("</svg>\n", page->file);
}

static void write_head(const Page *page)
{
    const Scorecard *card = page->card;
    fprintf(page->file,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Camera score</title>\n"
            "<style>\n%s</style>\n<h1>Camera score</h1>\n<p>%u take%s, %.1f s at %g fps, by mooncam %s</p>\n",
            style, card->take_count, card->take_count == 1 ? "" : "s", score_seconds(card->columns[0].score), card->fps,
            mcam_version());
}

bool report_write(const Report *report, const Scorecard *card, mcam_runtime *runtime, FILE *file, Fault *fault)
{
    Page page = {file, report, card, runtime, .listed = card->worst > MIN_LISTED ? card->worst : MIN_LISTED};
    write_head(&page);
    write_table(&page);
    fputs("<h2>Worst moments</h2>\n", file);
    for (size_t i = 0; i < card->column_count; i++) {
        page.moments[i] = score_moments(card->columns[i].score, &page.moment_counts[i]);
        write_worst(&page, i);
    }
    const bool written = write_maps(&page, fault);
    fprintf(file,
            "<h2>Takes</h2>\n<p>Above %g m/s is a lurch, and above %g a pop. The bars mark the moments; rest the "
            "pointer on one for its kind. ",
            SCORE_LURCH_SPEED, SCORE_POP_SPEED);
    write_legend(&page);
    for (uint32_t i = 0; i < report->take_count; i++) {
        write_plots(&page, i);
    }
    fputs("</html>\n", file);
    for (size_t i = 0; i < card->column_count; i++) {
        free(page.moments[i]);
    }
    return written;
}
