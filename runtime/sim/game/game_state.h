/* What a game holds, for the files that make it up. */
#pragma once

#include "sim/game/cameras.h"
#include "sim/game/capture/capture_play.h"
#include "sim/game/capture/host.h"
#include "sim/game/capture/things.h"
#include "sim/game/simulation.h"
#include "sim/take/capture_log.h"
#include "sim/take/track.h"

/* Game time runs at `scale` times the take's, from the moment when the scale last changed. */
typedef struct Clock {
    double time, game_time; /* at that moment */
    double scale;
} Clock;

/* Debounces saves of the level's files. */
typedef struct LevelWatch {
    uint64_t tried, seen; /* versions of the level's files */
    double seen_at;       /* on the real clock */
} LevelWatch;

/* Where the game is in its take. A restart clears it. */
typedef struct Playhead {
    TakeCursor cursor;
    TakeLine next; /* read from the cursor, and not yet due; it holds no reference to its cues */
    bool has_next;
    TakeCursor sequence_cursor; /* runs ahead to the next line with a `sequence` */
    double sequence_time;       /* of the last that it found */
    Track look_track, at_track, up_track;
    Clock clock;
    bool started;
    double time, game_time; /* of the last frame */
    double look[2];         /* the take's in the last frame, with a yaw that runs on past a full turn */
    double spawn_look[2];   /* the take's at its start */
    double look_offset[2];  /* from the take's look to the player's, which a respawn sets back */
    double tilt;            /* degrees of pitch for the next frame, beside the look's change */
    double wheel;           /* notches for the next frame */
    double move[2];         /* as the take last gave it */
    bool cut;               /* the next frame is a cut */
    Events events;          /* for the next frame */
    Pawn player;            /* in the last frame */
    vec3s feet; /* its own, in the world, with none of the rounding of its space where the take gives them */
    Captured captured;
} Playhead;

struct Game {
    GameDef def;
    Level *level;
    LevelWatch watch, marker_watch;
    Simulation simulation;
    Cameras cameras;
    mcam_actor_id actor; /* the player's */
    BodySize actor_size;
    Playhead playhead;
    uint32_t revision; /* counts the changes after which the same take would play differently */
    uint32_t rebuilds; /* counts those of them after which no earlier snapshot fits the game */

    /* For a capture that holds its scene. */
    CapturedScene scene;
    FrameText frame_text;
    CaptureLine line;
    size_t stand_in_version; /* of the capture's markers, when the level's were last placed */
    json_t *set_params;      /* the capture's that are set in the runtime */
    json_t *users_params;    /* a key for each that the capture may not set: true if tuned, false if set before it */
};

/* Runs the cameras, and moves the playhead on. It fills in what the playhead knows of `shared`. */
bool game_run_cameras(Game *game, mcam_frame input, Frame shared, const double look[2], Fault *fault);

/* The first `look` key sets the facing. Live play writes that key only with its first frame. */
void game_place_player(Game *game);

/* Makes the player's actor anew, at that size. */
void game_create_actor(Game *game, BodySize size);

/* Acts on the take's lines up to a time in it. */
void cues_play(Game *game, double time);

void cues_play_line(Game *game, const TakeLine *line);

/* Unless the library accepted it, lists a `cue_error` for the next frame. */
void cues_report_refusal(Game *game, bool accepted);

/* The time of the first line after the last frame that starts or stops a sequence. Infinite for none. */
double cues_next_sequence(Game *game);

/* Acts on an event of the take's or of camera 0's, if it is an order. */
void cues_hear(Game *game, const mcam_value *event);

/* Holds the player or lets it go. The facts of the actions that are down follow, so that it does not aim. */
void cues_hold_player(Game *game, bool is_held);

/* Sends the last step's events to the cameras, and lists them for the next frame. */
void cues_send_events(Game *game, Events *events);

/* Sets a fact for the cameras and the choosers, taking over the value. */
void cues_set_fact(Game *game, const char *name, json_t *value);

/* Puts the player back at the start, alive and looking as it did then, with a cut. `time` is the take's. */
void cues_respawn(Game *game, double time);

/* Gives each actor that has a skeleton its bones as points, posed as it is shown. */
void game_place_bones(const Game *game, double game_time);

/* Where the player starts. */
vec3s game_spawn_point(const Game *game);
