/* Where a camera is in a sequence. It is kept as a time and not as a shot, so that it holds through an edit. */
#pragma once

#include "core/name.h"

typedef enum SequenceAction { SEQUENCE_PLAY, SEQUENCE_STOP, SEQUENCE_SKIP } SequenceAction;

typedef struct SequenceCommand {
    SequenceAction action;
    double priority; /* NaN for the sequence's own */
    Name name;
} SequenceCommand;

/* Which shot a mode is making, if any, and when it began on that shot's clock or else on the mode's. */
typedef struct ShotPlace {
    double start;
    uint32_t index;
    Name sequence; /* empty for none */
} ShotPlace;

/* Shots that wait for an event divide a sequence into legs, each of which ends with one of them. */
typedef struct Playing {
    bool is_on;
    uint32_t leg;
    uint32_t lap;      /* counts every start and loop, so that a shot which comes again is a new one */
    double leg_time;   /* seconds */
    double emitted_to; /* the leg's time up to which its events have gone out; below 0 before any */
    double time;       /* since it started */
    double priority;
    uint64_t checked; /* the generation of the scripts in which its names were last checked */
    ShotPlace shot;   /* in the last frame; it has the sequence's name */
    double shot_time;
    Name emitted; /* by a rule in the last frame: an event that the sequence heeds, or empty */
} Playing;

/* A sequence that a rule ended, which the next frame tells of. */
typedef struct Ending {
    const char *reason; /* null for none */
    Playing playing;
} Ending;
