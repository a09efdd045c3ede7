/* A small game with no window. It plays a take in a level at a fixed step, and runs its cameras once a frame. */
#pragma once

#include "sim/character/pawn.h"
#include "sim/character/step.h"
#include "sim/game/capture/scene.h"
#include "sim/game/fades.h"
#include "sim/take/take.h"

#define GAME_MAX_CAMERAS 8

typedef struct Game Game;

/* Called for each new camera, so again at every restart: the place to set its params and debug flags. */
typedef void CameraMade(void *user, uint32_t index, mcam_camera_id camera);

typedef struct GameDef {
    mcam_runtime *runtime; /* must outlive the game, and holds one game at a time */
    Take *take;            /* must outlive the game */
    LevelSource level;
    const char *mode; /* of camera 0, when no rule asks for another; null leaves that to the scripts */
    bool keeps_mode;  /* the take's `default_mode` lines are ignored */
    float aspect;
    CameraMade *camera_made; /* may be null */
    CameraMade *camera_due;  /* called just before each update of each camera; may be null */
    void *user;
} GameDef;

/* One frame of one camera: what a line of a trace holds. Its pointers last until the next frame or restart.
 *
 * The game's own events are `landed` {position, speed}, `explosion` {position}, `fired` {strength}, `climb_start`,
 * `climb_stop`, `died`, `respawned`, `faced` {actor}, `arrived` {actor, blocked} and `bump` {npc, quadrant, bearing,
 * heavy, npc_montage, player_montage, position, sound}. Cameras receive those, but not `reloaded` {level} or
 * `cue_error` {message}, for a cue that was refused. */
typedef struct Frame {
    double time;      /* in the take */
    double game_time; /* the same, until a script asks for a time scale */
    mcam_view view;
    bool is_blending; /* more than one mode has a share in the view */
    vec3s subject;    /* the feet */
    vec3s up;         /* the unit vector that it stands along */
    Motion motion;
    const mcam_value *events; /* tables with a `type`: the game's and the take's, then the camera's */
    uint32_t event_count;
    const mcam_value *channels; /* numbers with keys */
    uint32_t channel_count;
    const Pawn *player;
    const Fades *fades; /* empty unless the level is loaded to be drawn */

    /* The rest is zero unless the take is a capture that holds its scene. */
    const CapturedScene *scene;
    double origin[3]; /* the sum of the shifts so far. The frame's places have it added, and the level's have not */
    mcam_actor_id actor, safe_actor; /* the subject's, as in mcam_frame */
    const mcam_actor_id *ignored_actors;
    uint32_t ignored_actor_count;
    bool has_real_eye;
    vec3s real_eye; /* where the game's own eye was */
} Frame;

/* Metres from the game's own eye to the replay's, or 0 where that is not known. */
static inline float frame_departure(const Frame *frame)
{
    return frame->has_real_eye ? glms_vec3_distance(frame->real_eye, vec3_from_public(frame->view.eye)) : 0;
}

/* What to add to a place from a frame with another `origin`, to have it among this frame's. Null is the level's. */
static inline vec3s frame_shift_since(const Frame *frame, const double *origin)
{
    vec3s shift;
    for (int axis = 0; axis < 3; axis++) {
        shift.raw[axis] = (float)(frame->origin[axis] - (origin ? origin[axis] : 0));
    }
    return shift;
}

/* One of the frame's places with the shifts taken out, as in the level. Far out, that is coarse. */
static inline vec3s frame_unshifted(const Frame *frame, vec3s place)
{
    return glms_vec3_sub(place, frame_shift_since(frame, NULL));
}

/* The camera's own space, which the view's look and move yaw are in. */
static inline Upright frame_space(const Frame *frame)
{
    return upright_from_quat(frame->view.space);
}

/* Degrees to add to a yaw in the player's space to have it in the camera's. */
static inline float frame_twist(const Frame *frame)
{
    const Upright camera = frame_space(frame);
    return upright_twist(&frame->player->space, &camera);
}

/* Loads the level and makes camera 0, which is the one that steers the player and sets the time scale. */
Game *game_create(const GameDef *def, Fault *fault);
void game_destroy(Game *game);

/* Goes back to before the first frame, with new cameras. The level stays loaded. To seek, see replay.h. */
void game_restart(Game *game);

/* The same, with another take in the same level. */
void game_set_take(Game *game, Take *take);

/* Makes the frame at a time in the take, no earlier than the last. The first is at 0. Call mcam_update_runtime before
 * it to have scripts reload. Fails when the take can no longer be read or the library refuses the frame.
 * A capture that holds its scene has only its game's own frames, and this gives the last at or before the time. */
bool game_advance(Game *game, double time, Fault *fault);

/* How many frames a take has at a frame rate; frame i is at i / fps. */
uint64_t game_frame_count(const Take *take, double fps);

typedef struct Sticks {
    double turn_left, turn_up; /* degrees since the last frame */
    double right, forward;     /* -1 to 1 */
} Sticks;

/* Live play, at the end of a take in memory: writes the sticks and any waiting cues into it, then advances. */
bool game_play(Game *game, double time, Sticks sticks, Fault *fault);

/* Adds a camera on the same play, which joins in at the next frame. Its index is the count before the call. */
bool game_add_camera(Game *game, const char *mode, Fault *fault);

/* Removes the last camera, unless it is the only one. */
void game_remove_camera(Game *game);

uint32_t game_camera_count(const Game *game);
mcam_camera_id game_camera(const Game *game, uint32_t camera);

/* A change overrules a capture's own aspects. */
void game_set_aspect(Game *game, uint32_t camera, float aspect);

/* Call when the user has tuned SCRIPT.PARAM, so that a capture no longer sets it. Null gives them all back. */
void game_keep_param(Game *game, const char *name);

/* Changes a camera's mode for when no rule asks for another, now and after restarts. It is not part of the take. */
bool game_set_mode(Game *game, uint32_t camera, const char *mode, Fault *fault);

/* The frame last made. */
const Frame *game_frame(const Game *game, uint32_t camera);
mcam_runtime *game_runtime(const Game *game);
const Level *game_level(const Game *game);
const Pawn *game_player(const Game *game);
const Pawn *game_npc(const Game *game, uint32_t index); /* in the order of the level's */
const Probes *game_probes(const Game *game);

typedef enum LevelChange { LEVEL_UNCHANGED, LEVEL_RELOADED, LEVEL_MARKERS_RELOADED, LEVEL_BROKEN } LevelChange;

/* Call once a frame to have the level reload when it is saved. The player stays where it is, and game_level gives a
 * new level. Mods that show an error reload with it. A broken save is reported once, in `fault`, while the last good
 * level plays on. */
LevelChange game_watch_level(Game *game, Fault *fault);

/* Replaces the level's file of placed markers, and plays on with them. See placed_save. */
bool game_save_markers(Game *game, const char *text, Fault *fault);
