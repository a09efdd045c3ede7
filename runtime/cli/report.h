/* A score as one page of HTML that needs no other file: the table, the worst moments, maps and plots. */
#pragma once

#include "cli/scoring.h"

/* A take is kept as this many equal stretches, however long it is. */
enum { REPORT_STRETCHES = 600 };

typedef struct Stretch {
    bool seen, cut; /* it holds a frame; one of them was a cut */
    vec3s subject;
    float distance; /* the least */
    float speed;    /* the greatest */
} Stretch;

typedef struct ReportTake {
    char *level; /* null for the endless floor */
    float scale;
    bool z_up;
    double duration;
    Stretch *stretches; /* REPORT_STRETCHES for each mode in turn */
} ReportTake;

struct Report {
    ReportTake *takes; /* by Moment.take */
    uint32_t take_count;
};

void report_add_take(Report *report, const Take *take, size_t column_count);
void report_add_frame(Report *report, size_t column, const Frame *frame, const ScoreSample *sample);
void report_destroy(Report *report);

/* It loads each level again for its map, so no game may be running. */
bool report_write(const Report *report, const Scoring *scoring, FILE *file, Fault *fault);
