/* The cameras that watch one game, and the input that they share. */
#pragma once

#include "sim/game/game.h"

typedef struct GameCamera {
    mcam_camera_id id;
    char *mode; /* that it starts with when no rule asks for another, or null */
    float aspect;
    bool started;   /* until then, its next frame sets its look outright and is a cut */
    bool has_run;   /* at all. Its first space is turned from the world's with no regard to its look */
    float twist;    /* what frame_twist was then, which its look has had added ever since */
    bool is_fitted; /* it has been given settings for a player of another size */
    Frame frame;
    Fades fades;
    Events events, channels; /* that the frame points to */
    uint32_t first_emitted;  /* of the events: where those begin that the camera gave in its last update */
} GameCamera;

typedef struct Cameras {
    const GameDef *def;
    GameCamera items[GAME_MAX_CAMERAS];
    uint32_t count;
    bool was_unseen; /* the last update was between frames, so the next keeps its events and its cut */
    /* Kept for a camera that is added later. */
    json_t *held;    /* an object with a key for each action that is held */
    char *requested; /* the mode that the take asks for, or null */
} Cameras;

/* `facts` is an object of those that hold now. */
bool cameras_add(Cameras *cameras, const char *mode, const json_t *facts, Fault *fault);
void cameras_remove_last(Cameras *cameras);

/* Destroys each camera and creates it again, with no facts, actions or request. */
void cameras_restart(Cameras *cameras);
void cameras_destroy(Cameras *cameras);

/* Each applies to all the cameras. False, with the cause in mcam_last_error, when the library refuses. */
bool cameras_set_fact(Cameras *cameras, const char *name, const json_t *value);
bool cameras_request(Cameras *cameras, const char *mode);
bool cameras_shake(Cameras *cameras, const char *name);
bool cameras_play_sequence(Cameras *cameras, const char *name); /* null stops it */
bool cameras_send(Cameras *cameras, const mcam_value *event);
void cameras_set_action(Cameras *cameras, const char *name, bool held);

/* Runs a frame. `shared` is what is the same in all their frames, with the game's own events, and `look` is the yaw
 * and pitch, in the player's space, for a camera that has not started. An aspect of 0 is each camera's own. */
bool cameras_update(Cameras *cameras, mcam_frame input, const Frame *shared, const double look[2], Fault *fault);
