/* A score as one page of HTML that needs no other file: the table, the worst moments, maps and plots. */
#pragma once

#include <stdio.h>

#include "score/floor_plan.h"
#include "score/scorecard.h"

/* A take is kept as this many equal time bins, however long it is. */
enum { REPORT_BINS = 600 };

typedef struct ReportBin {
    bool has_frame, cut; /* whether any frame fell in it, and whether one was a cut */
    vec3s subject;
    float distance; /* the least */
    float speed;    /* the greatest */
} ReportBin;

typedef struct ReportTake {
    LevelSource level; /* owns its path */
    versors space;     /* the camera's own in the first frame, which says which way is up */
    double duration;
    ReportBin *bins; /* REPORT_BINS for each mode in turn */
    FloorPlan plan;  /* of a capture that holds its scene; else it has no shades */
} ReportTake;

typedef struct Report {
    ReportTake *takes; /* by Moment.take */
    uint32_t take_count;
} Report;

void report_add_take(Report *report, const Take *take, size_t column_count);
void report_add_frame(Report *report, size_t column, const Frame *frame, const ScoreSample *sample);

/* Call after a take's last frame in the first mode. A capture's map is made then, while its bodies are there. */
void report_end_take(Report *report, const Game *game);
void report_destroy(Report *report);

/* It loads each level again for its map, so no game may be running on the runtime. */
bool report_write(const Report *report, const Scorecard *card, mcam_runtime *runtime, FILE *file, Fault *fault);
