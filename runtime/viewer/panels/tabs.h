/* The workbench's tabs and its timeline, with what each remembers between frames. Each call fills the open panel.
 * What a panel cannot do itself, it returns as a command. */
#pragma once

#include "viewer/model/marker_editor.h"
#include "viewer/panels/curve_editor.h"
#include "viewer/panels/layout.h"
#include "viewer/panels/outline.h"
#include "viewer/panels/widgets.h"

typedef struct TuneTab {
    char script[SCRIPT_KEY_SIZE]; /* empty to follow the running mode */
    NameText running;             /* the mode that it follows */
    NameText mod;                 /* to save in; empty for the last that is a folder */
    bool unsaved;
    CurveEditor curves;
} TuneTab;

/* What the user has typed, and what was wrong with it. */
typedef struct TryTab {
    NameText event, action;
    char fields[1024], facts[1024];
    Fault event_fault, fact_fault, action_fault;
} TryTab;

typedef struct ModTime {
    double total, per_frame; /* seconds */
} ModTime;

typedef struct ModsTab {
    const char *folder; /* from which mods load by themselves; may be null */
    char path[1024];    /* typed by the user */
    ModTime *times;     /* an stb_ds array, in load order */
    double timed_since; /* on the clock */
    unsigned timed_frames;
} ModsTab;

/* Times are seconds into the take. */
typedef struct Timeline {
    double span;      /* the zoom; 0 for the whole run */
    double from, to;  /* the visible range */
    double drag_from; /* where the drag that chooses a loop began */
} Timeline;

void tune_draw(TuneTab *tab, Playtest *playtest);
void try_draw(TryTab *tab, Playtest *playtest);
ViewerCommand why_draw(Outline *outline, Playtest *playtest, Shown *shown, Observer *observer);
void compare_draw(Playtest *playtest);
ViewerCommand mods_draw(ModsTab *tab, Playtest *playtest);
ViewerCommand place_draw(MarkerEditor *editor, Playtest *playtest, const Shown *shown, Observer *observer);
ViewerCommand timeline_draw(Timeline *timeline, Plotted *plotted, Playback *playback, float width, const Shown *shown);

/* Says over the picture what is being laid over a replay. */
void try_draw_notice(const Playtest *playtest, const Shown *shown, Area room);

/* Prints the tuned values on standard error, so that closing the window without saving loses nothing. */
void tune_report_unsaved(mcam_runtime *runtime, const Catalogue *catalogue);
