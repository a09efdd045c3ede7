/* A game that can seek. It keeps the time of each of the run's frames, and snapshots along the way, so that going to
 * any frame gives what playing from the start would, bit for bit, without doing so. */
#pragma once

#include "sim/game/snapshot.h"

#define REPLAY_MAX_SNAPSHOTS 256

typedef struct Checkpoint {
    size_t frame; /* the snapshot is from just before this one */
    GameSnapshot *snapshot;
    bool is_stale; /* it is from before a change. Only a capture that holds its scene keeps those */
} Checkpoint;

typedef struct Replay {
    Game *game;
    ARRAY(double) times; /* of the run's frames, in seconds */
    size_t next;         /* the first of those that the game has yet to make */
    double time;         /* of the game's last frame; negative before the first */
    double fps;          /* of those frames, unless they are live or a capture's own */
    uint32_t listed;     /* how many of a capture's own frames have their times here */

    bool exact; /* the game is as playing from the start would leave it, so snapshots may be taken */
    uint32_t revision, rebuilds, cuts;            /* the game's and the take's, for which the snapshots hold */
    Checkpoint checkpoints[REPLAY_MAX_SNAPSHOTS]; /* in order */
    size_t checkpoint_count;
    size_t lua_bytes;             /* that one snapshot takes */
    GameSnapshot *before_preview; /* null unless the last frame was a preview */
} Replay;

/* The game has made no frame, its take is in memory, and it outlives the replay. The run starts with no frames. */
void replay_open(Replay *replay, Game *game);
void replay_close(Replay *replay);

/* Gives the run frames at a steady rate, and one at the take's end, or a capture's own if it holds its scene. Restarts
 * it. */
void replay_space_frames(Replay *replay, double fps);

/* After that, adds the frames that the take has grown by. */
void replay_extend(Replay *replay);

/* Ends the run with a frame at `time`, where its take now ends, or with a capture's last. Restarts it. */
void replay_cut(Replay *replay, double time);

/* Goes back to before the first frame, with new cameras and no snapshots. */
void replay_restart(Replay *replay);

/* Call after changing scripts, params or a camera's request. The game plays on as it is, and the next seek back starts
 * from the beginning. Changes made through game.h, and cuts of the take, are noticed without this. */
void replay_invalidate(Replay *replay);

/* The same, after a change that a camera keeps in its state, such as its request, and that no snapshot would have. */
void replay_forget(Replay *replay);

/* Goes back far enough that the frames from `time` on will show a change: to the start, or late in a capture that holds
 * its scene, to a snapshot some seconds earlier, as if the change had been made then. Seeks do the same. */
void replay_rewind(Replay *replay, double time);

/* Call before doing something to the game that is not in its take, such as starting a shake. It lasts until a seek. */
void replay_diverge(Replay *replay);

/* Moves the game to the best place from which to reach a time. Follow it with replay_step while replay_has_frame. */
void replay_seek(Replay *replay, double time);

/* Whether the run's next frame is at or before a time. */
bool replay_has_frame(const Replay *replay, double until);

/* Makes the run's next frame. */
bool replay_step(Replay *replay, Fault *fault);

/* Makes a frame that is not one of the run's, between its last and its next. While `exact`, it is undone afterwards.
 * A capture that holds its scene has no frames between its own, so this only makes the same time again. */
bool replay_preview(Replay *replay, double time, Fault *fault);

/* Adds a frame of live play at the run's end. */
bool replay_play_live(Replay *replay, double time, Sticks sticks, Fault *fault);
