/* Gathers frames with trouble into runs, and ranks those that are worth a look. Tunnels come first, then clipped
 * frames, then the rest by size: a pop of 1 m is as bad as a lurch of 2 m, 0.5 s hidden, off screen or lost, 1 s of
 * stutter, or a jolt of 10 m/s. A pop stands for the lurch and the jolt that come with it. A spell that is off screen
 * throughout is `offscreen`, and any other spell lost is `lost`. In `aim` and in a blend, the subject is not off screen
 * while any of its head shows. */
#pragma once

#include "sim/game/game.h"

typedef enum Trouble {
    TROUBLE_TUNNEL,
    TROUBLE_CLIPPED,
    TROUBLE_POP,
    TROUBLE_HIDDEN,
    TROUBLE_OFFSCREEN,
    TROUBLE_LURCH,
    TROUBLE_LOST,
    TROUBLE_JOLT,
    TROUBLE_STUTTER,
    TROUBLE_COUNT
} Trouble;

/* Such as "pop" or "offscreen". */
const char *trouble_name(Trouble trouble);

/* A run of frames with one kind of trouble. */
typedef struct Moment {
    Trouble trouble;
    uint32_t take; /* counted from 0 */
    double time;   /* of its first frame */
    double end;    /* of its last */
    double size;   /* frames for a tunnel or a clip, metres for a pop or a lurch, m/s for a jolt, else seconds */
    vec3s subject; /* the feet, in its first frame, with any shifts of the origin taken out */
    vec3s eye;
} Moment;

enum { MOMENT_TEXT_SIZE = 64 };

/* Writes such as "pop of 1.20 m", and returns `text`. */
const char *moment_describe(const Moment *moment, char text[MOMENT_TEXT_SIZE]);

typedef struct FrameTroubles {
    bool has[TROUBLE_COUNT];
    double dt;
    double travel;        /* of the eye in the control frame, m */
    double vertical_push; /* m/s */
    bool is_in_blend;     /* so the eye's movement was asked for */
} FrameTroubles;

/* The runs of one kind of trouble, listed or not. */
typedef struct Tally {
    uint64_t runs;
    double largest; /* size of a run */
    bool is_open;   /* `run` may yet go on */
    bool is_listed;
    Moment run;
} Tally;

/* A zeroed one is empty. */
typedef struct MomentLog {
    Tally tallies[TROUBLE_COUNT];
    ARRAY(Moment) ended;
    uint32_t take;
} MomentLog;

void moment_log_add(MomentLog *log, const Frame *frame, const FrameTroubles *troubles);
void moment_log_end_take(MomentLog *log);
void moment_log_free(MomentLog *log);

/* Worst first, with those that are still going on. Free the result. */
Moment *moment_log_rank(const MomentLog *log, size_t *count);
