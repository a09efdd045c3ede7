/* A run in progress, as the scenario and its hard cases share it. */
#pragma once

#include "cli/check/run.h"

enum { SCENARIO_NPCS = 2 };

typedef struct Scenario {
    CheckRun *run;
    mcam_runtime *runtime;
    mcam_camera_id camera;
    mcam_actor_id player, npcs[SCENARIO_NPCS];
    mcam_vec3 origin; /* where teleports and shifts have taken the scenario */
    mcam_frame frame; /* as it was last given */
    const mcam_view *view;
    double look_yaw, look_pitch; /* the player's own input, summed */
    unsigned emitted;
    uint32_t answer; /* a digest of the chooser's last answer */
    Fault *fault;
    bool has_failed;
} Scenario;

/* Notes a call's failure, after which scenario_step does nothing. */
void scenario_expect(Scenario *scenario, mcam_status status);

/* Runs one frame. */
void scenario_step(Scenario *scenario, const mcam_frame *frame);

/* Makes an NPC anew. */
void scenario_add_npc(Scenario *scenario, int index);

/* Runs every hard case from where the scenario now stands, and leaves it able to go on. */
void scenario_run_hard_cases(Scenario *scenario);

void scenario_ask_chooser(Scenario *scenario, int tick);

/* Reads NAME or NAME=VALUE into the fact as it stands on a tick. Its strings point into `text`, which is edited. */
mcam_value scenario_read_fact(char *text, int tick);
