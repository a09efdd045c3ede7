/* What the commands that play share: a runtime set up from the flags, and games made on it. */
#pragma once

#include "cli/command.h"
#include "sim/claims.h"
#include "sim/game/pace.h"

#define SESSION_MIN_FPS 0.01
#define SESSION_MAX_FPS 10000.0

/* Must not move in memory while open. */
typedef struct Session {
    const Arguments *arguments;
    mcam_runtime *runtime;
    unsigned long errors;    /* logged by the library, or seen as script_error events */
    const char *mods_folder; /* when set, every mod in it is loaded, before those of --mod */
    mcam_log_fn *listen;     /* when set, gets every message, in place of standard error */
    void *listen_user;
    bool defers_flags; /* --mod and --set wait for session_apply_flags */
    FileClaims claims; /* its mods, takes and levels are claimed as they open; a command claims its outputs */
} Session;

/* Makes the runtime, then applies --mod and --set. `session`
 * starts zeroed but for the mods folder and the listener. `reload` watches scripts for saves. */
bool session_open(Session *session, const Arguments *arguments, bool reload, Fault *fault);
bool session_apply_flags(Session *session, Fault *fault);
void session_close(Session *session);

/* Opens a take, and says on standard error when it was recorded with other mods or tuning. */
Take *session_open_take(Session *session, const char *path, TakeStorage storage, Fault *fault);

/* The game that the flags ask for, with the take's header for the rest. Edit it before creating the game.
 * For live play, give it take_create((LevelSource){.path = path}): its header is filled in with what was used. */
bool session_game_def(Session *session, Take *take, GameDef *def, Fault *fault);

void session_warn_of_level(Session *session, const Level *level);

/* game_create, which also prints the level's warnings. */
Game *session_create_game(Session *session, const GameDef *def, Fault *fault);

/* Call after each frame: counts its script errors. */
void session_note_frame(Session *session, const Frame *frame);

/* Says where the replay of a capture left its game's own views, and the likely cause, if it did. */
void session_note_departure(Session *session, const Take *take, const Pace *pace);

/* Reads --fps, if it was given. `game` is PACE_OWN_FRAMES. */
bool arguments_fps(const Arguments *arguments, double *fps, Fault *fault);

/* STATUS_FAILED after any error, else STATUS_OK. */
int session_status(const Session *session);

/* A runtime with `base` from the source tree when that is there. A null `log` is silent. Null on failure. */
mcam_runtime *create_command_runtime(bool reload, mcam_log_fn *log, void *user, Fault *fault);
/* Adds the mods of `mods_folder`, which may be null, then each --mod. */
mcam_status add_flagged_mods(mcam_runtime *runtime, const char *mods_folder, const Arguments *arguments);
