/* A game whose take is a capture that holds its scene. It runs no steps of its own: the capture's frames say all. */
#pragma once

#include "sim/game/game.h"

/* frames.c */

/* Call when the game is at the start of its take, be that a capture or not. */
void capture_begin(Game *game);

/* Plays the next frame, which must be there. */
bool capture_play_frame(Game *game, Fault *fault);

/* Plays the frames up to a time. With none, the last stands, less its events. */
bool capture_advance(Game *game, double time, Fault *fault);

/* Runs the cameras again with no time gone by, to show a change. That is no part of the capture. */
bool capture_repeat_frame(Game *game, Fault *fault);

/* Adds a frame to the take, with the subject where it was. */
void capture_add_frame(Game *game, double time);

/* stand_in.c */

/* What a level is wanted for, beside a take. */
LevelUse stand_in_use(const Take *take, const char *level_path);

/* Puts the level's solids and markers where the scene's shifts have taken them, less the markers that the capture has
 * too. Call it also when the level has changed. */
void stand_in_place(Game *game);

/* Does that if the take has grown in a way that calls for it. */
void stand_in_update(Game *game);

/* params.c */

/* Notes that the params which are set now are the user's own. */
void params_keep_those_set(Game *game);

/* Acts on a line's `params`. */
void params_play(Game *game, json_t *changes);

/* Makes those that are set in the runtime the playhead's. */
void params_apply(Game *game);
