/* What `score` and `audit` share: playing takes under each mode, and telling how they did. */
#pragma once

#include "cli/session.h"
#include "score/score.h"
#include "sim/files.h"

#define SCORING_MAX_MODES 16

/* The flags that scoring_open reads, for a command's own table. */
// clang-format off
#define SCORING_FLAGS \
    {"--fps", "N", "frames a second, up to 10000 (default 60)"}, \
    {"--json", NULL, "print the figures as one JSON object"}, \
    {"--max", "FIGURE=N", "exit with 1 if the figure is higher, such as pops_per_min=1 (repeatable)"}, \
    {"--min", "FIGURE=N", "exit with 1 if the figure is lower, such as mean_distance=2 (repeatable)"}, \
    {"--report", "FILE.html", "also write a page with the table, maps of the trouble spots and plots"}, \
    {"--worst", "N", "list this many of each mode's worst moments (default 5; none with --json)"}
// clang-format on

typedef struct Report Report;

/* One mode's results. */
typedef struct Column {
    const char *mode;              /* from --mode, or null for the take's or the scripts' own */
    char label[MCAM_MAX_NAME + 1]; /* empty until a frame was played */
    Score *score;
} Column;

/* Must stay where it is while open. */
typedef struct Scoring {
    Session session;
    double fps;
    size_t worst;                                   /* how many moments to list for each mode */
    double least[FIGURE_COUNT], most[FIGURE_COUNT]; /* infinite where there is no limit */
    Column columns[SCORING_MAX_MODES];
    size_t column_count;

    char **take_names; /* of those played, by Moment.take */
    uint32_t take_count;
    uint32_t expected_takes; /* the caller sets this, for the progress line */
    bool interrupted;
    Report *report; /* null when none was asked for */
    Output page;

    Game *game; /* kept while takes share a level */
    Scenery *scenery;
    double progress_due; /* on the clock */
    bool progress_shown; /* a line that a terminal has yet to clear */
} Scoring;

/* `scoring` starts zeroed. Close it even when this fails. */
bool scoring_open(Scoring *scoring, const Arguments *arguments, Fault *fault);
void scoring_close(Scoring *scoring);

/* Plays a take under every mode and adds it to their scores. The take may be destroyed afterwards. */
bool scoring_add_take(Scoring *scoring, Take *take, const char *name, Fault *fault);

/* Plays a take under one column's mode, into a score of the caller's. */
bool scoring_try_take(Scoring *scoring, Take *take, size_t index, Score *score, Fault *fault);

/* Ends the game, and writes the report if one was asked for. */
bool scoring_finish(Scoring *scoring, Fault *fault);

/* To a millionth, as the JSON gives it, so that a limit copied from there passes. */
double scoring_figure(const Column *column, ScoreFigure figure);

/* False after Ctrl-C. */
bool scoring_goes_on(Scoring *scoring, Fault *fault);

/* Prints the table and the worst moments, or the JSON, and then the limits that were broken. Returns the exit status.
 */
int scoring_print(Scoring *scoring);

/* Prints why scoring stopped, and returns the exit status. */
int scoring_refuse(Scoring *scoring, const Fault *fault);

/* Clears the progress line. */
void scoring_end_progress(Scoring *scoring);
