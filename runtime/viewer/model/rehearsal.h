/* The end of a run that the viewer plays by itself, to show a sequence whole. The player stands still, and a shot that
 * waits gets its event. It is played anew at each rerun, so that it fits the sequence as last saved. */
#pragma once

#include "viewer/model/cutscenes.h"

typedef struct Rehearsal {
    bool is_on;
    bool loops_to_end; /* the loop ends where the run does, however that moves */
    double from;       /* seconds into the take: the last frame that is not the rehearsal's */
    NameText sequence; /* that it starts; empty when it carries on with the one that was playing */
} Rehearsal;

/* Gives the take its cues for the frame after the last in `so_far`. False once the rehearsal is over. */
bool rehearsal_cue(const Rehearsal *rehearsal, const Cutscenes *so_far, Take *take);

/* Stops whatever is playing, and then starts a sequence from its beginning, unless the name is null. */
void take_cue_sequence(Take *take, const char *name);
