#include "score/moments.h"

#include <stdio.h>
#include <stdlib.h>

#include "score/smoothness.h"
#include "sim/take/track.h"

typedef enum MomentUnit { UNIT_FRAMES, UNIT_METRES, UNIT_SECONDS, UNIT_PUSH } MomentUnit;

typedef struct TroubleInfo {
    const char *name;
    MomentUnit unit;
    bool is_movement; /* of the eye, which a blend excuses */
    double weight;    /* how bad one unit is, against a pop of 1 m */
    double gap;       /* seconds without it that a run lasts through; 0 when one frame ends the run */
} TroubleInfo;

/* A wall on screen is worse than anything else. The jolt of landing from a jump ranks with a pop of half a metre. */
static const TroubleInfo infos[TROUBLE_COUNT] = {
    [TROUBLE_TUNNEL] = {"tunnel", UNIT_FRAMES, .weight = 1e9},
    [TROUBLE_CLIPPED] = {"clipped", UNIT_FRAMES, .weight = 1e5},
    [TROUBLE_POP] = {"pop", UNIT_METRES, .weight = 1, .is_movement = true},
    [TROUBLE_HIDDEN] = {"hidden", UNIT_SECONDS, .weight = 2},
    [TROUBLE_OFFSCREEN] = {"offscreen", UNIT_SECONDS, .weight = 2},
    [TROUBLE_LURCH] = {"lurch", UNIT_METRES, .weight = 0.5, .is_movement = true},
    [TROUBLE_LOST] = {"lost", UNIT_SECONDS, .weight = 2},
    [TROUBLE_JOLT] = {"jolt", UNIT_PUSH, .weight = 0.1, .is_movement = true, .gap = JOLT_GAP},
    [TROUBLE_STUTTER] = {"stutter", UNIT_SECONDS, .weight = 1, .is_movement = true, .gap = STUTTER_GAP},
};

const char *trouble_name(Trouble trouble)
{
    return infos[trouble].name;
}

const char *moment_describe(const Moment *moment, char text[MOMENT_TEXT_SIZE])
{
    const TroubleInfo *info = &infos[moment->trouble];
    if (info->unit == UNIT_FRAMES) {
        snprintf(text, MOMENT_TEXT_SIZE, "%s for %.0f frame%s", info->name, moment->size, moment->size > 1 ? "s" : "");
    } else if (info->unit == UNIT_SECONDS) {
        snprintf(text, MOMENT_TEXT_SIZE, "%s for %.2f s", info->name, moment->size);
    } else {
        snprintf(text, MOMENT_TEXT_SIZE, "%s of %.2f %s", info->name, moment->size,
                 info->unit == UNIT_METRES ? "m" : "m/s");
    }
    return text;
}

static void end_run(MomentLog *log, Tally *tally)
{
    if (tally->is_open && tally->is_listed) {
        (void)ARRAY_RESERVE(&must_allocator, &log->ended, (size_t)log->ended.count + 1);
        log->ended.items[log->ended.count++] = tally->run;
    }
    tally->is_open = false;
}

static void start_run(MomentLog *log, Trouble trouble, const Frame *frame, bool is_in_blend)
{
    Tally *tally = &log->tallies[trouble];
    tally->runs++;
    tally->is_open = true;
    tally->is_listed = trouble != TROUBLE_LOST && !(is_in_blend && infos[trouble].is_movement);
    tally->run = (Moment){.trouble = trouble,
                          .take = log->take,
                          .time = frame->time,
                          .end = frame->time,
                          .subject = frame_unshifted(frame, frame->subject),
                          .eye = frame_unshifted(frame, vec3_from_public(frame->view.eye))};
}

static void extend_run(Tally *tally, double time, const FrameTroubles *troubles)
{
    Moment *run = &tally->run;
    switch (infos[run->trouble].unit) {
    case UNIT_FRAMES:
        run->size++;
        break;
    case UNIT_METRES:
        run->size += troubles->travel;
        break;
    case UNIT_SECONDS:
        run->size += fmax(troubles->dt, time - run->end);
        break;
    case UNIT_PUSH:
        run->size = fmax(run->size, troubles->vertical_push);
        break;
    }
    run->end = time;
    tally->largest = fmax(tally->largest, run->size);
}

/* One fault is listed once. A pop stands for the lurch and the jolt that come with it. A spell lost is listed only when
 * it is more than a spell off screen, and then stands for those within it. */
static void drop_repeats(Tally tallies[TROUBLE_COUNT], const FrameTroubles *troubles)
{
    if (troubles->has[TROUBLE_POP] && tallies[TROUBLE_POP].is_listed) {
        tallies[TROUBLE_LURCH].is_listed = false;
        tallies[TROUBLE_JOLT].is_listed = false;
    }
    Tally *lost = &tallies[TROUBLE_LOST];
    Tally *offscreen = &tallies[TROUBLE_OFFSCREEN];
    if (troubles->has[TROUBLE_LOST]) {
        lost->is_listed = lost->is_listed || !(troubles->has[TROUBLE_OFFSCREEN] || troubles->is_in_blend);
        offscreen->is_listed = offscreen->is_listed && !(lost->is_listed && offscreen->run.time >= lost->run.time);
    }
}

void moment_log_add(MomentLog *log, const Frame *frame, const FrameTroubles *troubles)
{
    for (Trouble trouble = 0; trouble < TROUBLE_COUNT; trouble++) {
        Tally *tally = &log->tallies[trouble];
        if (infos[trouble].gap > 0 && frame->time - tally->run.end > infos[trouble].gap + SAME_TIME) {
            end_run(log, tally);
        }
        if (troubles->has[trouble] && !tally->is_open) {
            start_run(log, trouble, frame, troubles->is_in_blend);
        }
        if (troubles->has[trouble]) {
            extend_run(tally, frame->time, troubles);
        }
    }
    drop_repeats(log->tallies, troubles);
    for (Trouble trouble = 0; trouble < TROUBLE_COUNT; trouble++) {
        if (infos[trouble].gap == 0 && !troubles->has[trouble]) {
            end_run(log, &log->tallies[trouble]);
        }
    }
}

void moment_log_end_take(MomentLog *log)
{
    for (Trouble trouble = 0; trouble < TROUBLE_COUNT; trouble++) {
        end_run(log, &log->tallies[trouble]);
    }
    log->take++;
}

void moment_log_free(MomentLog *log)
{
    ARRAY_FREE(&must_allocator, &log->ended);
}

static double severity(const Moment *moment)
{
    return infos[moment->trouble].weight * moment->size;
}

static int compare_moments(const void *left, const void *right)
{
    const Moment *a = left;
    const Moment *b = right;
    const double differences[] = {severity(b) - severity(a), (double)a->take - b->take, a->time - b->time,
                                  (double)a->trouble - (double)b->trouble};
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i] < 0 ? -1 : 1;
        }
    }
    return 0;
}

Moment *moment_log_rank(const MomentLog *log, size_t *count)
{
    Moment *moments = must_allocate((size_t)log->ended.count + TROUBLE_COUNT, sizeof *moments);
    for (*count = 0; *count < log->ended.count; ++*count) {
        moments[*count] = log->ended.items[*count];
    }
    for (const Tally *tally = log->tallies; tally < log->tallies + TROUBLE_COUNT; tally++) {
        if (tally->is_open && tally->is_listed) {
            moments[(*count)++] = tally->run;
        }
    }
    qsort(moments, *count, sizeof *moments, compare_moments);
    return moments;
}
