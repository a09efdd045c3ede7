/* A run: the game, the take that it plays or writes, and where in that take the viewer is.
 *
 * There are no snapshots. Going back restarts the game and makes the run's frames again, at the times at which they
 * were first made, under today's scripts. */
#pragma once

#include "viewer/model/console.h"
#include "viewer/model/history.h"

#define PLAYBACK_CAMERAS 2

typedef enum Transport { TRANSPORT_LIVE, TRANSPORT_PLAYING, TRANSPORT_PAUSED } Transport;

/* Told of camera 0's every frame. `seen` is false for those that are rushed through on the way to another. */
typedef void FrameMade(void *user, const Frame *frame, bool seen);

typedef struct Playback {
    Game *game;
    Take *take;
    Scenery *scenery;
    Console *console;
    FrameMade *frame_made;
    void *user;

    Transport transport;
    bool ends_live;  /* the take ends where live play stopped, and can go on from there */
    double playhead; /* seconds into the take */
    double speed;    /* of a replay */
    bool looping;
    double loop_from, loop_to; /* equal until a range is chosen */

    double *times; /* an stb_ds array: when each of the run's frames is */
    size_t next;   /* of those, the first that the game has yet to make */
    double made;   /* the time of the game's last frame; negative before the first */
    bool seeking;  /* the game is on its way to the playhead, and not fit to be shown */

    History histories[PLAYBACK_CAMERAS];
    bool stale;           /* something has changed since the reels began */
    double rerun_end;     /* how far a review is to go; negative when there is none */
    PlotSample *previous; /* an stb_ds array: camera 0's samples from before the review */
    PlotSample *ghost;    /* the same, from before the last review that changed them */
} Playback;

/* Takes over the game and its take. A take from a file replays; any other is live. */
void playback_open(Playback *playback, Game *game, Take *take, Console *console, FrameMade *frame_made, void *user);
void playback_close(Playback *playback);

/* Starts an empty live run in the same level, from where the player stands. */
void playback_new_run(Playback *playback);

double playback_duration(const Playback *playback);

/* Makes a live frame, `seconds` after the last. */
bool playback_play_live(Playback *playback, double seconds, Sticks sticks, Fault *fault);

/* Fills an empty live run with this many seconds of no input. */
bool playback_stand_still(Playback *playback, double seconds, Fault *fault);

/* Moves a replay's playhead on by `seconds` of the clock. */
void playback_tick(Playback *playback, double seconds);

/* Brings the game to the playhead. It is still `rushing` if that took longer than `patience` seconds. */
bool playback_catch_up(Playback *playback, double budget, Fault *fault);

/* Makes a paused frame again, so that it shows a change. */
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

/* Drops what comes after the playhead, and plays live from there. */
void playback_go_live(Playback *playback);

/* Goes over the run again for the reels, leaves the old ones as the ghost, and comes back to the playhead. */
void playback_rerun(Playback *playback);

/* Call when the game has reloaded its level. */
void playback_note_level(Playback *playback);
