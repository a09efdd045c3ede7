/* cam:retract: the plain arm, which stops at the first thing in its way. */
#include "camera/arms/arm.h"

/* See scripts/settings/retract.lua. */
typedef struct RetractSettings {
    bool pawns;
    float radius;
} RetractSettings;
CHECK_FITS(RetractSettings, StageInput);

static void retract(Rig *rig, Memory memory, const void *input)
{
    (void)memory;
    const RetractSettings *settings = input;
    if (arm_has_no_length(rig)) {
        return;
    }
    const Probe probe = probe_ignoring(&rig->probe, settings->pawns ? 0 : MCAM_TAG_PAWN);
    const float radius = arm_radius(rig, settings->radius);
    const vec3s start = arm_start(rig, &probe, rig->unlagged_pivot, radius);
    const SphereHit stop = probe_sweep(&probe, start, rig->pose.eye, radius);
    arm_finish(rig, start, rig->pose.eye, stop.centre, stop.fraction);
}

static const Option options[] = {
    OPTION(RetractSettings, pawns, OPTION_BOOLEAN),
    NUMBER_OPTION(RetractSettings, radius, 0, 100),
    {0},
};

const Stage retract_stage = {
    STAGE_NAME(retract), .options = options, .has_settings = true, .sweeps = true, .run = retract,
};
