/* The viewer: a window on the game, with a workbench for its camera. */
#pragma once

#include "sim/claims.h"
#include "sim/game/game.h"
#include "viewer/model/console.h"

typedef struct ViewerDef {
    GameDef game;            /* the viewer takes over its take, which is in memory, and sets its own camera_made */
    bool fixed_aspect;       /* false lets the aspect follow the window */
    Console *console;        /* which already receives the runtime's log */
    const char *mods_folder; /* the user's, for the mods panel to name; may be null */

    /* A capture to follow as it grows, or null. The take above then only stands in until the game starts. `prepare`
     * makes the game for each take that is read from it, once the game's mods are loaded. */
    const char *capture;
    bool (*prepare)(void *user, Take *take, GameDef *game, Fault *fault);

    int width, height;      /* points */
    const char *show;       /* what to open at the start, as names with commas between; may be null */
    double at;              /* seconds into the take to stop at; negative to play */
    double loop[2];         /* from and to, seconds; equal for no loop */
    const char *record;     /* a file to keep the run in, or null */
    const char *screenshot; /* a PNG file to write in place of opening a window, or null */
    FileClaims *claims;     /* what the command reads; the viewer adds its level and those two */

    double quit_after; /* seconds; infinite to stay open */
    double started;    /* platform_seconds() when the program started, to time the first picture from */

    void (*frame_made)(void *user, const Frame *frame);
    void *user;
    bool (*interrupted)(void);
} ViewerDef;

/* Whether a path is a folder, a zip or a script, and so no level or take. */
bool viewer_is_mod(const char *path);

/* Returns when the user closes it. False when it could not start, or could not write what it was asked to. */
bool viewer_run(const ViewerDef *def, Fault *fault);
