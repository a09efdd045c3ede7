/* All that the viewer holds, which its parts share. */
#pragma once

#include "sim/take/recording.h"
#include "viewer/app/catalogue.h"
#include "viewer/app/playback.h"
#include "viewer/app/sound.h"
#include "viewer/app/viewer.h"
#include "viewer/input/input.h"
#include "viewer/input/observer.h"
#include "viewer/panels/curve_editor.h"
#include "viewer/panels/ui.h"
#include "viewer/render/renderer.h"

typedef char Name[MCAM_MAX_NAME + 1];

typedef enum Tab { TAB_TUNE, TAB_TRY, TAB_WHY, TAB_COMPARE, TAB_MODS, TAB_CONSOLE, TAB_COUNT } Tab;

typedef struct Shown {
    bool keys, frame_rate, debug, observer, workbench;
    Tab tab;
    uint32_t debug_parts; /* MCAM_DEBUG_ flags, and those below */
} Shown;

#define DEBUG_BODY (1U << 16U)  /* the player's climb and side probes, and NPCs' quadrants */
#define DEBUG_LEVEL (1U << 17U) /* markers and unseen solids */

/* The views in the window, from back to front. */
typedef struct Layout {
    Area room; /* the part of the window that they share */
    Viewport lenses[PLAYBACK_CAMERAS + 1];
    size_t count;
    const Viewport *cameras;  /* the first of them */
    const Viewport *observer; /* behind the cameras' or, in the debug view, inset over them; may be null */
    Area insets;              /* at the room's bottom right; of no size when there are none */
} Layout;

typedef struct Reticle {
    bool knows_start;
    vec3s start; /* the eye before aiming began: from the pivot, with the look undone */
} Reticle;

typedef struct Overlay {
    char *error;        /* the first of those that stand now, or null */
    char *error_source; /* its line, or null */
    unsigned error_count;
    double heard; /* the clock at the last news, since which the source may have changed */
    Reticle reticles[PLAYBACK_CAMERAS];
} Overlay;

/* A param's value, kept for the second camera. */
typedef struct Pin {
    char key[PARAM_KEY_SIZE];
    mcam_value value;
} Pin;

typedef enum Pinning { PINNING_NONE, PINNING_KEPT, PINNING_DEFAULTS, PINNING_COUNT } Pinning;

typedef struct Comparison {
    bool on;
    bool whole; /* show each picture whole, not its middle */
    Name mode;  /* empty for the first camera's */
    Pinning pinning;
    Pin *pins; /* an stb_ds array */
} Comparison;

typedef struct Tuner {
    char script[SCRIPT_KEY_SIZE]; /* empty to follow the mode that runs */
    Name mod;                     /* to save in; empty for the last that is a folder */
    bool unsaved;
    Name running; /* the mode that it follows */
    CurveEditor curves;
} Tuner;

typedef struct Timeline {
    double span;      /* seconds across it; 0 for the whole run */
    double from, to;  /* what it shows */
    double drag_from; /* where the drag that chooses a loop began */
} Timeline;

typedef struct ModTime {
    double total, per_frame; /* seconds */
} ModTime;

typedef struct ModTimes {
    ModTime *mods; /* an stb_ds array, in load order */
    double since;  /* on the clock */
    unsigned frames;
} ModTimes;

typedef struct Viewer {
    const ViewerDef *def;
    mcam_runtime *runtime;
    Console *console;
    Catalogue catalogue;

    Playback playback;
    Recorder *recorder;
    Name mode; /* when no rule asks for another; empty leaves that to the scripts */
    Name solo; /* over every rule; empty for none */
    Comparison comparison;
    float aspect;
    Fault level_error; /* empty when the level's last save was good */
    bool changed;      /* the camera would now do otherwise, and a replay has yet to show it */
    bool rewinds;      /* that change was a save, which starts a loop over */

    Window window;
    Input input;
    UiPointer pointer;
    Renderer renderer;
    Sound sound;
    DrawList scene;
    Layout layout;
    Observer observer;
    Shown shown;
    Overlay overlay;
    Tuner tuner;
    Timeline timeline;
    ModTimes mod_times;
    char typed_path[1024];
    Name typed_event;

    double frame_seconds;  /* a running mean */
    double review_start;   /* the clock when a change began the review that is going on; else 0 */
    double stirred, drawn; /* the clock at the last input or change, and at the last picture */
    bool recaptures;       /* the mouse was freed for a replay, and goes back to the game with live play */
    bool wants_screenshot, quits;
    bool failed; /* a recording could not be kept up */
} Viewer;
