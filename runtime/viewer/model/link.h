/* The link to a running game: its capture comes in as it grows, and tuning goes out through its mods.
 *
 * The viewer shows one excerpt of the capture. That stops growing when it is long, or when the game starts a new file.
 * The next is made meanwhile, and takes its place once the user is at the present. */
#pragma once

#include "sim/take/tail.h"
#include "viewer/model/catalogue.h"
#include "viewer/model/playback.h"

typedef struct LinkedTake {
    Excerpt excerpt;
    mcam_camera_id seed; /* a copy of the camera as it was at the start, or zero to start afresh */
} LinkedTake;

typedef struct GameLink {
    mcam_runtime *runtime;
    Console *console;
    Tail tail;
    LinkedTake shown, next; /* the playback owns the first's take */
    double goal;            /* a time in the capture that is to be shown, and not skipped; negative for none */
    bool is_behind;         /* the file has more than has been read */
    bool is_replaced;       /* by another, since the shown take was read from it */
    Fault problem;          /* why the file cannot be read, or empty */
    double heard_at;        /* the clock when the game last wrote */
    uint64_t version;       /* of the file then */
    double warned_at;

    char *mods_text;  /* the game's list, as last acted on */
    json_t *mods;     /* the same, parsed */
    NameText mod;     /* that tuning goes through; empty when there is none */
    Fault obstacle;   /* why tuning does not reach the game, or empty */
    bool has_changes; /* that the game has yet to get */
    double shared_at;
} GameLink;

/* Fails when what is at the path now can never be a capture. Close it either way. */
bool link_open(GameLink *link, const char *path, mcam_runtime *runtime, Console *console, Fault *fault);
void link_close(GameLink *link);

/* Adds what the game has written to the playback's take, while that grows. */
void link_read(GameLink *link, Playback *playback);

/* Whether the next take should now take the place of the one that is shown. */
bool link_has_next(const GameLink *link, const Playback *playback);

/* Makes it the shown one. The caller takes over its take. */
void link_take_next(GameLink *link);

/* Ends the shown take, so that the next starts afresh from the game's next frame. */
void link_start_anew(GameLink *link, Playback *playback);

bool link_is_running(const GameLink *link);

/* Loads the mods that the game has, and turns off those that it has dropped. True when the list had changed. */
bool link_load_mods(GameLink *link);

/* Call once a frame. It sends changes of tuning, and renews the unsaved. */
void link_share_tuning(GameLink *link);
