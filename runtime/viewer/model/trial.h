/* Facts and actions that the user sets by hand. Live play records them in its take. A replay leaves its take alone, and
 * lays them over the whole run until they are let go. */
#pragma once

#include "viewer/model/playtest.h"

/* Reads the fields of a Lua table, with or without its braces, as an object that a take could hold. Null on failure. */
json_t *trial_parse(mcam_runtime *runtime, const char *text, Fault *fault);

/* `facts` is an object, in which null removes one, and is taken over. */
void trial_set_facts(Playtest *playtest, json_t *facts);

/* Fails in live play for an action that no mod has, since its take could not be opened again. */
bool trial_set_action(Playtest *playtest, const char *name, bool held, Fault *fault);

/* `tried` is the `now` of the playtest's facts or actions. */
void trial_let_go(Playtest *playtest, json_t *tried, const char *name);

/* A GameDef's camera_due, whose user is a Playtest. */
void trial_apply(void *user, uint32_t index, mcam_camera_id camera);

/* Call after each frame. Once the player has taken a replay over, what was being tried goes into the take. */
void trial_note_frame(Playtest *playtest);
