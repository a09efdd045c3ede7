/* What a camera with MCAM_DEBUG_WHY notes during a frame, and the answer that frame/why.c makes of it. Noting never
 * raises, and a want of memory costs only the answer. */
#pragma once

#include "core/value_tree.h"
#include "math/space.h"
#include "script/run/camera_scripts.h"

#define NO_INSTANCE UINT32_MAX

/* A mode may call more stages than this in a frame, but the rest are only counted. */
enum { MOST_NOTED_STAGES = 64 };

typedef struct CodeLine {
    const Source *source; /* may be null */
    int number;           /* 0 when it is not known */
} CodeLine;

typedef struct PoseNote {
    const char *stage; /* static */
    uint32_t instance; /* whose work it was, or NO_INSTANCE */
    bool is_of_mode;   /* and so from before the blend */
    uint32_t skipped;  /* stages between the last note and this one */
    CodeLine line;
    Pose pose;
} PoseNote;

typedef struct AdjustNote {
    uint32_t index; /* among the frame's adjustments */
    uint32_t rule;
    CodeLine line;
} AdjustNote;

typedef struct Why {
    const Space *space; /* the host's */
    ARRAY(PoseNote) poses;
    ARRAY(AdjustNote) adjustments;
    bool out_of_memory;
    ValueTree answer;
} Why;

/* why.c. `own->why` must not be null, except for why_free. */

void why_free(CameraScripts *own);

/* A mode starts its view, which voids what it had made before in this frame. */
void why_note_start(CameraScripts *own, const Instance *mode, const Pose *pose);
void why_note_stage(CameraScripts *own, const Instance *mode, const char *stage, CodeLine line, const Pose *pose);

/* A step from the blend on. `instance` is a layer's or a shake's, or null. */
void why_note_step(CameraScripts *own, const Instance *instance, const char *step, const Pose *pose);

/* For the adjustment that a rule has just made. */
void why_note_adjustment(CameraScripts *own, CodeLine line);

CodeLine why_line_in_file(const CameraScripts *own, const char *path, int number);
CodeLine why_running_line(const CameraScripts *own, lua_State *lua);

/* why_state.c */

/* Adds the field `state`. It only reads the Lua state, which neither runs nor allocates. */
void why_add_state(ValueTree *tree, const Instance *instance);
