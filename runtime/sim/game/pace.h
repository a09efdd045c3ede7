/* Plays a take from start to end, at a steady rate or at a capture's own frames. */
#pragma once

#include "sim/events.h"
#include "sim/game/game.h"

/* In place of a rate: the frames of a capture that holds its scene, and 60 a second for any other take. */
#define PACE_OWN_FRAMES 0.0

/* Metres. A replay that is further than this from the game's own eye has departed from it. */
#define DEPARTURE_LIMIT 1e-3F

typedef struct Departure {
    float first_distance, worst_distance; /* 0 until it departs */
    double first_time, worst_time;
} Departure;

/* Must not move in memory while open. */
typedef struct Pace {
    Game *game;
    double fps;
    uint64_t made, count; /* frames */
    Departure departure;  /* of camera 0, over the game's own frames so far */

    /* For a capture at a steady rate. The game may be a frame ahead of the last one that was due. */
    bool is_ahead;
    Frame due, shown;
    Pawn player, shown_player;
    char mode[MCAM_MAX_NAME + 1];
    Events events, channels;
} Pace;

/* The game has made no frame. */
void pace_open(Pace *pace, Game *game, double fps);
void pace_close(Pace *pace);

/* Of the next frame, while `made` is less than `count`. */
double pace_time(const Pace *pace);

/* Makes it, for camera 0. It lasts until the next. Null on failure. Between two of a capture's own frames it is a blend
 * of them, and the cameras do not run. */
const Frame *pace_next(Pace *pace, Fault *fault);
