/* What `score` and `audit` share: playing takes under each mode, and printing the results. */
#pragma once

#include "cli/session.h"
#include "score/report.h"
#include "sim/files.h"

/* The flags that scoring_open reads, for a command's own table. */
// clang-format off
#define SCORING_FLAGS \
    {"--fps", "N", "frames a second, up to 10000 (default: a capture's own, or else 60)"}, \
    {"--json", NULL, "print the metrics as one JSON object"}, \
    {"--max", "FIGURE=N", "exit with 1 if that metric is higher, such as pops_per_min=1 (repeatable)"}, \
    {"--min", "FIGURE=N", "exit with 1 if that metric is lower, such as mean_distance=2 (repeatable)"}, \
    {"--report", "FILE.html", "also write a page with the table, maps of the trouble spots and plots"}, \
    {"--tag", "NAME", "also measure how often the NPCs with this tag are on screen"}, \
    {"--worst", "N", "list this many of each mode's worst moments (default 5; none with --json)"}
// clang-format on

/* Must not move in memory while open. */
typedef struct Scoring {
    Session session;
    Scorecard card;
    double fps;              /* that was asked for */
    double frames, seconds;  /* of the takes so far */
    uint32_t expected_takes; /* the caller sets this, for the progress line */
    bool interrupted;
    bool has_met_tag; /* some take had an NPC with the tag of the scorecard */
    Report *report;   /* null when none was asked for */
    Output page;

    Game *game; /* kept while takes share a level */
    Scenery *scenery;
    double progress_due; /* in platform_seconds */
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

/* False, with a fault, after Ctrl-C. */
bool scoring_can_continue(Scoring *scoring, Fault *fault);

/* Prints the table and the worst moments, or the JSON, and then the limits that were broken. Returns the exit status.
 */
int scoring_print(Scoring *scoring);

/* Prints why scoring stopped, and returns the exit status. */
int scoring_fail(Scoring *scoring, const Fault *fault);

/* Clears the progress line. */
void scoring_end_progress(Scoring *scoring);
