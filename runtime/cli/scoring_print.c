/* Scores as a table or as JSON, and against their limits. */
#include <stdlib.h>
#include <string.h>

#include "cli/scoring.h"
#include "sim/take/json.h"

enum { KEY_WIDTH = 16, LEAST_COLUMN_WIDTH = 7 };

double scoring_figure(const Column *column, ScoreFigure figure)
{
    return round(score_figure(column->score, figure) * 1e6) / 1e6;
}

static int width_of(const Column *column)
{
    const size_t length = strlen(column->label);
    return length > LEAST_COLUMN_WIDTH ? (int)length : LEAST_COLUMN_WIDTH;
}

static void print_table(const Scoring *scoring)
{
    printf("%u take%s, %.1f s at %g fps\n\n%*s", scoring->take_count, scoring->take_count == 1 ? "" : "s",
           score_seconds(scoring->columns[0].score), scoring->fps, KEY_WIDTH, "");
    for (size_t i = 0; i < scoring->column_count; i++) {
        printf("  %*s", width_of(&scoring->columns[i]), scoring->columns[i].label);
    }
    putchar('\n');
    for (ScoreFigure figure = 0; figure < FIGURE_COUNT; figure++) {
        const FigureInfo *info = score_figure_info(figure);
        printf("%-*s", KEY_WIDTH, info->key);
        for (size_t i = 0; i < scoring->column_count; i++) {
            const Column *column = &scoring->columns[i];
            printf("  %*.*f", width_of(column), info->decimals, scoring_figure(column, figure));
        }
        putchar('\n');
    }
}

static void print_moments(const Scoring *scoring, const Column *column)
{
    size_t count = 0;
    Moment *moments = score_moments(column->score, &count);
    const size_t shown = count < scoring->worst ? count : scoring->worst;
    if (shown > 0) {
        printf("\nworst moments of %s (%zu of %zu)\n", column->label, shown, count);
    }
    for (size_t i = 0; i < shown; i++) {
        char text[MOMENT_TEXT_SIZE];
        printf("  %-24s at %6.2f s of %s\n", moment_describe(&moments[i], text), moments[i].time,
               scoring->take_names[moments[i].take]);
    }
    free(moments);
}

static json_t *point_to_json(vec3s point)
{
    return json_pack("[fff]", rounded(point.x), rounded(point.y), rounded(point.z));
}

static json_t *moments_to_json(const Scoring *scoring, const Column *column)
{
    json_t *list = json_array();
    size_t count = 0;
    Moment *moments = score_moments(column->score, &count);
    for (size_t i = 0; i < count && i < scoring->worst; i++) {
        const Moment *moment = &moments[i];
        json_array_append_new(list, json_pack("{s:s, s:f, s:o, s:f, s:o, s:o}", "trouble",
                                              trouble_name(moment->trouble), "size", round(moment->size * 1e6) / 1e6,
                                              "take", text_to_json(scoring->take_names[moment->take]), "t",
                                              round(moment->time * 1e6) / 1e6, "subject",
                                              point_to_json(moment->subject), "eye", point_to_json(moment->eye)));
    }
    free(moments);
    return list;
}

static json_t *column_to_json(const Scoring *scoring, const Column *column)
{
    json_t *object = json_object();
    for (ScoreFigure figure = 0; figure < FIGURE_COUNT; figure++) {
        json_object_set_new(object, score_figure_info(figure)->key, json_real(scoring_figure(column, figure)));
    }
    if (scoring->worst > 0) {
        json_object_set_new(object, "worst", moments_to_json(scoring, column));
    }
    return object;
}

static void print_json(const Scoring *scoring)
{
    const bool several = scoring->column_count > 1;
    json_t *object = several ? json_object() : column_to_json(scoring, &scoring->columns[0]);
    for (size_t i = 0; several && i < scoring->column_count; i++) {
        json_object_set_new(object, scoring->columns[i].mode, column_to_json(scoring, &scoring->columns[i]));
    }
    write_json(stdout, object);
    putchar('\n');
    json_decref(object);
}

static bool keeps_limits(const Scoring *scoring, const Column *column)
{
    bool kept = true;
    for (ScoreFigure figure = 0; figure < FIGURE_COUNT; figure++) {
        const double value = scoring_figure(column, figure);
        const bool over = value > scoring->most[figure];
        if (over || value < scoring->least[figure]) {
            fprintf(stderr, "%s: %s is %.10g, %s the limit of %.10g\n", column->label, score_figure_info(figure)->key,
                    value, over ? "over" : "under", over ? scoring->most[figure] : scoring->least[figure]);
            kept = false;
        }
    }
    return kept;
}

int scoring_print(Scoring *scoring)
{
    scoring_end_progress(scoring);
    Output output = {0};
    Fault fault;
    if (!output_open(&output, "-", true, &fault)) {
        return command_refuse(&fault);
    }
    if (arguments_text(scoring->session.arguments, "--json")) {
        print_json(scoring);
    } else {
        print_table(scoring);
        for (size_t i = 0; i < scoring->column_count; i++) {
            print_moments(scoring, &scoring->columns[i]);
        }
    }
    if (!output_finish(&output, &fault)) {
        return command_refuse(&fault);
    }
    int status = session_status(&scoring->session);
    for (size_t i = 0; i < scoring->column_count; i++) {
        status = keeps_limits(scoring, &scoring->columns[i]) ? status : STATUS_FELL_SHORT;
    }
    return status;
}
