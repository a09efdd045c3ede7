/* All that the viewer holds. Only app/ sees it whole.
 *
 * The viewer's folders use only those before them: render/ (OpenGL), input/ (devices), model/ (the run and its cameras,
 * with no window), panels/ (ImGui) and app/, which joins them in a loop. */
#pragma once

#include "sim/take/recording.h"
#include "viewer/app/sound.h"
#include "viewer/app/viewer.h"
#include "viewer/panels/overlay.h"
#include "viewer/panels/workbench.h"
#include "viewer/render/renderer.h"

typedef struct Viewer {
    const ViewerDef *def;
    Playtest playtest;
    GameLink link;
    Recorder *recorder;

    Window window;
    Input input;
    UiPointer pointer;
    Sound sound;
    DrawList draw_list;
    Renderer renderer;

    Layout layout;
    Shown shown;
    Observer observer;
    Overlay overlay;
    Workbench workbench;

    double rerun_start;          /* the clock when a change began the present rerun; else 0 */
    double last_activity, drawn; /* the clock at the last input or change, and at the last picture */
    bool rewinds;                /* a file was saved, which starts a loop over */
    bool recaptures;             /* the mouse was freed for a replay, and is captured again with live play */
    bool wants_screenshot, quits;
    bool failed; /* a recording could not be written */
} Viewer;
