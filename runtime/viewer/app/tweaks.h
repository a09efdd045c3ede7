/* What the viewer asks of the game's cameras. It outlasts their being made anew at each restart. */
#pragma once

#include "viewer/app/state.h"

/* A CameraMade whose user is the Viewer. */
void tweaks_prepare(void *viewer, uint32_t index, mcam_camera_id camera);

/* Call when the camera would now do otherwise, so that a replay shows it. */
void tweaks_note_change(Viewer *viewer);

/* Call when what is shown, or the aspect, changes. */
void tweaks_refresh(Viewer *viewer);

/* The mode for when no rule asks for another: from now on in live play, else for the whole run. */
void tweaks_set_mode(Viewer *viewer, const char *mode);
void tweaks_cycle_mode(Viewer *viewer, int step);

/* Leaves a take with one default mode throughout. */
void tweaks_drop_mode_changes(Take *take);

/* Applies viewer->solo. */
void tweaks_solo(Viewer *viewer);

/* Applies viewer->comparison. */
void tweaks_compare(Viewer *viewer);
void tweaks_pin(Viewer *viewer, Pinning pinning);

/* In live play these go into the take; in a replay they happen once. `fields` is taken over. */
void tweaks_shake(Viewer *viewer, const char *name);
void tweaks_send_event(Viewer *viewer, const char *type, json_t *fields);
