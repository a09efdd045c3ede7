/* The course that `mooncam check` drives a camera over: ten seconds of a small game, the same at any frame rate. */
#pragma once

#include "cli/mod_tools.h"

/* Everything on the course happens on a tick. */
enum { COURSE_TICKS_PER_SECOND = 30, COURSE_TICKS = 300 };

typedef enum Twist {
    TWIST_NONE,
    TWIST_HARD_CASES, /* pauses, hitches, teleports, the poles and more, in the midst of it */
    TWIST_RELOADS,    /* the mod is reloaded, unchanged, several times */
    TWIST_GUESSES     /* events and questions that the course does not know, with what fields it can guess */
} Twist;

/* What is compared between two drives. The eye is from the subject's feet, and the angles are from the look. */
typedef enum Measure {
    MEASURE_X,
    MEASURE_Y,
    MEASURE_Z,
    MEASURE_RIGHT, /* x and z again, with the look's yaw undone: there a following camera hardly moves */
    MEASURE_BACK,
    MEASURE_YAW,
    MEASURE_PITCH,
    MEASURE_ROLL,
    MEASURE_FOV,
    MEASURE_TIME_SCALE,
    MEASURE_CHANNELS, /* their sum */
    MEASURE_EVENTS,   /* how many scripts have emitted so far */
    MEASURE_ANSWER,   /* a digest of a chooser's last */
    MEASURE_COUNT
} Measure;

typedef struct CheckSample {
    double values[MEASURE_COUNT];
} CheckSample;

/* A hard case, or the plain course. */
typedef struct Ordeal {
    const char *when;   /* such as "in a pause (dt = 0)" */
    const char *advice; /* how an error there is usually mended */
} Ordeal;

typedef struct Drive {
    mcam_runtime *runtime;
    const Arguments *arguments; /* for --fact */
    const char *mod;
    const char *mode, *shake, *chooser; /* to ask for, to start and to question, or null */
    const mcam_value *events;           /* the types that the script handles, or null */
    int fps;                            /* a multiple of the ticks in a second */
    Twist twist;

    const Ordeal *ordeal; /* what is going on now, for the log's listener */
    CheckSample *samples; /* the result: one for each frame of the course. Free it. */
    char *modes_seen;     /* each mode that won, between line breaks. Free it. */
    char *bad_answer;     /* why a montage that the chooser named cannot play, or null. Free it. */
    uint32_t frames;      /* run, those of hard cases included */
    bool is_not_finite;   /* a view was not, and the drive ended there */
} Drive;

/* False when the library refuses a call. */
bool drive_course(Drive *drive, Fault *fault);

/* Whether the course or the library sends events of this type. */
bool course_knows_event(const char *type);

/* Whether the course knows the facts that a game gives a chooser of this name. */
bool course_knows_chooser(const char *name);

/* Whether an ordeal's advice suits an error. In ordinary play most errors, such as a misspelling, say it better. */
bool course_advice_fits(const Ordeal *ordeal, const char *message);
