/* Starts, records and saves runs, and opens what the user drops on the window. */
#pragma once

#include "viewer/app/state.h"

/* Whether a level loads, found without giving up the game that is running. */
bool level_loads(mcam_runtime *runtime, LevelSource source, Fault *fault);

/* Makes a game, which takes the place of any before it. Takes over the take, even on failure. */
bool runs_start(Viewer *viewer, GameDef def, Fault *fault);

/* The same for a take in the level that is loaded, which need not load again. */
void runs_carry_on(Viewer *viewer, GameDef def);

/* Call it when the game's level has been replaced, before the next picture. */
void runs_show_level(Viewer *viewer);

/* Ends any recording first, since a new run would take its place in the file. */
void runs_start_new(Viewer *viewer);
void runs_go_live(Viewer *viewer);

/* Whether the recording and the screenshot that the flags ask for would destroy nothing. Call once the level is in. */
bool runs_claim_files(const Viewer *viewer, Fault *fault);

bool runs_start_recording(Viewer *viewer, const char *path, Fault *fault);
void runs_resume_recording(Viewer *viewer); /* with a new run; the last is kept under a numbered name */
void runs_update_recording(Viewer *viewer);
void runs_end_recording(Viewer *viewer);

/* These write a file with the date in its name, in the working directory. */
void runs_save_take(Viewer *viewer);
void runs_save_picture(Viewer *viewer);

/* Loads a mod, a level or a take, whichever `path` is. A failure is logged in the console, and changes nothing. */
bool runs_open(Viewer *viewer, const char *path);

/* Logs what was found in the level's characters, and its warnings. */
void runs_report_level(Viewer *viewer);
