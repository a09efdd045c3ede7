/* Scores as a table or as JSON, and against their limits. */
#include <stdlib.h>
#include <string.h>

#include "cli/scoring.h"
#include "sim/take/json.h"

enum { KEY_WIDTH = 16, MIN_COLUMN_WIDTH = 7 };

static int width_of(const ModeScore *column)
{
    const size_t length = strlen(column->label);
    return length > MIN_COLUMN_WIDTH ? (int)length : MIN_COLUMN_WIDTH;
}

static void print_table(const Scorecard *card)
{
    printf("%u take%s, %.1f s at %g fps\n\n%*s", card->take_count, card->take_count == 1 ? "" : "s",
           score_seconds(card->columns[0].score), card->fps, KEY_WIDTH, "");
    for (size_t i = 0; i < card->column_count; i++) {
        printf("  %*s", width_of(&card->columns[i]), card->columns[i].label);
    }
    putchar('\n');
    for (ScoreMetric metric = 0; metric < scorecard_metric_count(card); metric++) {
        const MetricInfo *info = score_metric_info(metric);
        printf("%-*s", KEY_WIDTH, info->key);
        for (size_t i = 0; i < card->column_count; i++) {
            const ModeScore *column = &card->columns[i];
            printf("  %*.*f", width_of(column), info->decimals, scorecard_value(column, metric));
        }
        putchar('\n');
    }
}

/* A column is named for the default mode, which misleads when that hardly ran. */
static void print_share(const ModeScore *column)
{
    if (2 * column->overruled_frames > column->frames) {
        printf("\nIn %.0f%% of the frames under %s, a rule or the take chose another mode.\n",
               100 * (double)column->overruled_frames / (double)column->frames, column->label);
    }
}

static void print_moments(const Scorecard *card, const ModeScore *column)
{
    size_t count = 0;
    Moment *moments = score_moments(column->score, &count);
    const size_t shown = count < card->worst ? count : card->worst;
    if (shown > 0) {
        printf("\nworst moments of %s (%zu of %zu)\n", column->label, shown, count);
    }
    for (size_t i = 0; i < shown; i++) {
        char text[MOMENT_TEXT_SIZE];
        printf("  %-24s at %6.2f s of %s\n", moment_describe(&moments[i], text), moments[i].time,
               card->take_names[moments[i].take]);
    }
    free(moments);
}

static json_t *point_to_json(vec3s point)
{
    return json_pack("[fff]", rounded(point.x), rounded(point.y), rounded(point.z));
}

static json_t *moments_to_json(const Scorecard *card, const ModeScore *column)
{
    json_t *list = json_array();
    size_t count = 0;
    Moment *moments = score_moments(column->score, &count);
    for (size_t i = 0; i < count && i < card->worst; i++) {
        const Moment *moment = &moments[i];
        json_array_append_new(list, json_pack("{s:s, s:f, s:o, s:f, s:o, s:o}", "trouble",
                                              trouble_name(moment->trouble), "size", round(moment->size * 1e6) / 1e6,
                                              "take", text_to_json(card->take_names[moment->take]), "t",
                                              round(moment->time * 1e6) / 1e6, "subject",
                                              point_to_json(moment->subject), "eye", point_to_json(moment->eye)));
    }
    free(moments);
    return list;
}

static json_t *column_to_json(const Scorecard *card, const ModeScore *column)
{
    json_t *object = json_object();
    for (ScoreMetric metric = 0; metric < scorecard_metric_count(card); metric++) {
        json_object_set_new(object, score_metric_info(metric)->key, json_real(scorecard_value(column, metric)));
    }
    if (card->worst > 0) {
        json_object_set_new(object, "worst", moments_to_json(card, column));
    }
    return object;
}

static void print_json(const Scorecard *card)
{
    const bool several = card->column_count > 1;
    json_t *object = several ? json_object() : column_to_json(card, &card->columns[0]);
    for (size_t i = 0; several && i < card->column_count; i++) {
        json_object_set_new(object, card->columns[i].mode, column_to_json(card, &card->columns[i]));
    }
    write_json(stdout, object);
    putchar('\n');
    json_decref(object);
}

static bool keeps_limits(const Scorecard *card, const ModeScore *column)
{
    bool kept = true;
    for (ScoreMetric metric = 0; metric < scorecard_metric_count(card); metric++) {
        const double value = scorecard_value(column, metric);
        const bool over = value > card->most[metric];
        if (scorecard_breaks_limit(card, metric, value)) {
            fprintf(stderr, "%s: %s is %.10g, %s the limit of %.10g\n", column->label, score_metric_info(metric)->key,
                    value, over ? "over" : "under", over ? card->most[metric] : card->least[metric]);
            kept = false;
        }
    }
    return kept;
}

int scoring_print(Scoring *scoring)
{
    scoring_end_progress(scoring);
    const Scorecard *card = &scoring->card;
    Fault fault;
    if (arguments_text(scoring->session.arguments, "--json")) {
        print_json(card);
    } else {
        print_table(card);
        for (size_t i = 0; i < card->column_count; i++) {
            print_share(&card->columns[i]);
            print_moments(card, &card->columns[i]);
        }
    }
    if (!finish_stdout(&fault)) {
        return command_fail(&fault);
    }
    int status = session_status(&scoring->session);
    for (size_t i = 0; i < card->column_count; i++) {
        status = keeps_limits(card, &card->columns[i]) ? status : STATUS_FAILED;
    }
    return status;
}
