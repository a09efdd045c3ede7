/* cam:turn: sets the view's angles. One that is not given, and so is NaN here, stays. */
#include "camera/stages/stage.h"

static void turn(Rig *rig, Memory memory, const void *input)
{
    (void)memory;
    const mcam_angles *given = input;
    mcam_angles *rotation = &rig->pose.rotation;
    rotation->yaw = isnan(given->yaw) ? rotation->yaw : given->yaw;
    rotation->pitch = isnan(given->pitch) ? rotation->pitch : given->pitch;
    rotation->roll = isnan(given->roll) ? rotation->roll : given->roll;
}

const Stage turn_stage = {
    STAGE_NAME(turn),
    .arguments = {{STAGE_ARGUMENT(turn, mcam_angles, yaw, ARGUMENT_ANGLE), .is_optional = true},
                  {STAGE_ARGUMENT(turn, mcam_angles, pitch, ARGUMENT_ANGLE), .is_optional = true},
                  {STAGE_ARGUMENT(turn, mcam_angles, roll, ARGUMENT_ANGLE), .is_optional = true}},
    STAGE_DEFAULTS(mcam_angles, NAN, NAN, NAN),
    .run = turn,
};
