/* A run: the game, the take that it plays or writes, the transport, and what the cameras did along the way. */
#pragma once

#include "sim/game/replay.h"
#include "viewer/model/console.h"
#include "viewer/model/history.h"
#include "viewer/model/rehearsal.h"

#define PLAYBACK_CAMERAS 2

/* Live is play at this keyboard. Following is a replay that keeps to the end of a running game's capture. */
typedef enum Transport { TRANSPORT_LIVE, TRANSPORT_FOLLOWING, TRANSPORT_PLAYING, TRANSPORT_PAUSED } Transport;

/* Called for each frame of camera 0. `audible` is false during a seek, and for a frame that will be made again. */
typedef void FrameMade(void *user, const Frame *frame, bool audible);

typedef struct Playback {
    Game *game;
    Take *take;
    Scenery *scenery;
    Console *console;
    FrameMade *frame_made;
    void *user;

    Transport transport;
    bool ends_live;  /* the take ends where live play stopped, and can go on from there */
    bool grows;      /* a running game is adding to the take */
    double origin;   /* seconds of its capture before the take, which are added to any time that is shown */
    double playhead; /* seconds into the take */
    double speed;    /* of a replay */
    bool looping;
    double loop_from, loop_to; /* equal until a range is chosen */

    Rehearsal rehearsal;
    Replay replay;
    bool seeking; /* the game is on its way to the playhead, and not ready to be shown */

    History histories[PLAYBACK_CAMERAS];
    Cutscenes cutscenes;  /* camera 0's, over the same frames */
    bool stale;           /* something has changed since the histories began */
    double rerun_end;     /* how far the present rerun goes; negative when there is none */
    PlotSample *previous; /* an stb_ds array: camera 0's samples from before the rerun */
    PlotSample *ghost;    /* the same, from before the last rerun that changed them */
} Playback;

/* Takes over the game and its take. A take from a file replays; any other is live. */
void playback_open(Playback *playback, Game *game, Take *take, Console *console, FrameMade *frame_made, void *user);
void playback_close(Playback *playback);

/* Goes on with another take in the same level, and takes it over. */
void playback_set_take(Playback *playback, Take *take);

/* Starts an empty live run in the same level, from where the player stands. */
void playback_new_run(Playback *playback);

double playback_duration(const Playback *playback);

/* Whether it shows play as it happens, here or in a game. */
static inline bool playback_is_at_present(const Playback *playback)
{
    return playback->transport == TRANSPORT_LIVE || playback->transport == TRANSPORT_FOLLOWING;
}

/* Makes a live frame, `seconds` after the last. */
bool playback_play_live(Playback *playback, double seconds, Sticks sticks, Fault *fault);

/* Fills an empty live run with this many seconds of no input. */
bool playback_stand_still(Playback *playback, double seconds, Fault *fault);

/* Moves a replay's playhead on by `seconds` of the clock. */
void playback_tick(Playback *playback, double seconds);

/* Brings the game to the playhead. It is still `seeking` if that took longer than `budget` seconds. */
bool playback_catch_up(Playback *playback, double budget, Fault *fault);

/* Makes the frame that is shown again, so that it shows a change. */
bool playback_refresh(Playback *playback, Fault *fault);

/* Pauses, or plays: live again if that is where it was paused, else as a replay. */
void playback_toggle(Playback *playback);

/* Each of these ends live play. */
void playback_seek(Playback *playback, double time);
void playback_step(Playback *playback, int frames);
void playback_set_loop(Playback *playback, double from, double to);

/* With no range chosen, it loops the last seconds before the playhead. */
void playback_toggle_loop(Playback *playback);

/* Pauses at a bad moment, and sets the loop's range around it. */
void playback_visit(Playback *playback, const Moment *moment);

/* Visits the worst moment, then the next worst, and so on round. */
void playback_visit_next(Playback *playback);

/* Adds a sequence to the end of the run, in place of any that was added before, and plays it. */
void playback_rehearse(Playback *playback, const char *sequence, bool loops);

/* The same as playback_seek, but past the run's end it first adds the rest of the sequence that is playing there. */
void playback_seek_ahead(Playback *playback, double time);

/* Drops what comes after the playhead, and plays live from there. */
void playback_go_live(Playback *playback);

/* Goes to the take's end, and keeps to it. */
void playback_follow(Playback *playback);

/* Plays the run again from the start for new histories, keeps the old as the ghost, and returns to the playhead.
 * Of a long capture, the first plays only the part about the playhead. */
void playback_rerun(Playback *playback);
void playback_rerun_whole(Playback *playback);

/* Call when the game has reloaded its level. */
void playback_note_level(Playback *playback);
