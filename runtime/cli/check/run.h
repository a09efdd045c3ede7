/* The scenario that `mooncam check` runs a camera through: ten seconds of a small game, the same at any frame rate. */
#pragma once

#include "cli/mod_tools.h"

/* Everything in the scenario happens on a tick. */
enum { SCENARIO_TICKS_PER_SECOND = 30, SCENARIO_TICKS = 300 };

typedef enum CheckVariant {
    VARIANT_PLAIN,
    VARIANT_HARD_CASES, /* pauses, hitches, teleports, the poles and more, partway through */
    VARIANT_RELOADS,    /* the mod is reloaded, unchanged, several times */
    VARIANT_GUESSES     /* events and queries that the scenario does not know, with what fields it can guess */
} CheckVariant;

/* What is compared between two runs. The eye is from the subject's feet, and the angles are from the look. */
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
    MEASURE_ANSWER,   /* a digest of the chooser's last answer */
    MEASURE_COUNT
} Measure;

typedef struct CheckSample {
    double values[MEASURE_COUNT];
} CheckSample;

/* A hard case, or ordinary play. */
typedef struct Situation {
    const char *when;   /* such as "in a pause (dt = 0)" */
    const char *advice; /* how an error there is usually fixed */
} Situation;

typedef struct CheckRun {
    mcam_runtime *runtime;
    const Arguments *arguments; /* for --fact */
    const char *mod;
    const char *mode, *shake, *chooser; /* to request, to start and to query, or null */
    const mcam_value *events;           /* the types that the script handles, or null */
    int fps;                            /* a multiple of the ticks in a second */
    CheckVariant variant;

    const Situation *situation; /* what is going on now, for the log's listener */
    CheckSample *samples;       /* the result: one for each frame of the scenario. Free it. */
    char *modes_seen;           /* each mode that won, between line breaks. Free it. */
    char *bad_answer;           /* why a montage that the chooser named cannot play, or null. Free it. */
    double sequence_start;      /* seconds: when one first played, or infinite */
    uint32_t frames;            /* run, those of hard cases included */
    bool is_not_finite;         /* a view held NaN or infinity, and the run ended there */
} CheckRun;

/* False when the library refuses a call. */
bool scenario_run(CheckRun *run, Fault *fault);

/* Whether the scenario or the library sends events of this type. */
bool scenario_knows_event(const char *type);

/* Whether the scenario knows the facts that a game gives a chooser of this name. */
bool scenario_knows_chooser(const char *name);

/* Whether a situation's advice suits an error. In ordinary play most errors, such as a misspelling, say it better. */
bool scenario_advice_fits(const Situation *situation, const char *message);
