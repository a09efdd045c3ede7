/* A drive in progress, as the course and its hard cases share it. */
#pragma once

#include "cli/check_drive.h"

enum { COURSE_NPCS = 2 };

typedef struct Course {
    Drive *drive;
    mcam_runtime *runtime;
    mcam_camera_id camera;
    mcam_actor_id player, npcs[COURSE_NPCS];
    mcam_vec3 origin; /* where teleports and shifts have taken the course */
    mcam_frame frame; /* as it was last given */
    const mcam_view *view;
    double look_yaw, look_pitch; /* the player's own input, summed */
    unsigned emitted;
    uint32_t answer; /* a digest of the chooser's last */
    Fault *fault;
    bool has_failed;
} Course;

/* Notes a call's failure, after which course_step does nothing. */
void course_expect(Course *course, mcam_status status);

/* Runs one frame. */
void course_step(Course *course, const mcam_frame *frame);

/* Makes an NPC anew. */
void course_add_npc(Course *course, int index);

/* Runs every hard case from where the course now stands, and leaves it able to go on. */
void course_run_hard_cases(Course *course);

void course_ask_chooser(Course *course, int tick);

/* Reads NAME or NAME=VALUE into the fact as it stands on a tick. Its strings point into `text`, which is edited. */
mcam_value course_read_fact(char *text, int tick);
