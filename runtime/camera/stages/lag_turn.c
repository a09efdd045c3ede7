/* cam:lag_turn: has the view's rotation trail behind what it would be. */
#include "camera/stages/stage.h"
#include "math/lag.h"

typedef struct LagTurnInput {
    float speed;
} LagTurnInput;

typedef struct LagTurnMemory {
    versors value;
    mcam_angles target;
    float yaw, roll_gap;
} LagTurnMemory;
CHECK_FITS(LagTurnMemory, SlotMemory);

static void lag_turn(Rig *rig, Memory memory, const void *input)
{
    const float speed = ((const LagTurnInput *)input)->speed;
    LagTurnMemory *last = memory.data;
    const mcam_angles target = rig->pose.rotation;
    const mcam_angles level = {target.yaw, target.pitch, 0};
    if (memory.fresh || speed <= 0) {
        last->value = quat_from_angles(level);
        last->target = target;
        last->yaw = target.yaw;
        last->roll_gap = 0;
        return;
    }
    const int steps = sub_step_count(memory.dt, rig->settings->camera.turn_step);
    const float closed = approach(0, 1, speed, memory.dt / (float)steps);
    const float yaw_travel = angle_wrapf(target.yaw - last->target.yaw);
    for (int i = 0; i < steps; i++) {
        /* Aiming at the middle of each sub-step cancels the error of holding the target still through it. */
        const float t = ((float)i + 0.5F) / (float)steps;
        const mcam_angles goal = {last->target.yaw + yaw_travel * t, glm_lerp(last->target.pitch, target.pitch, t), 0};
        last->value = quat_slerp(last->value, quat_from_angles(goal), closed);
    }
    /* The short way between two level views tilts the horizon, so roll lags on its own. */
    last->roll_gap = lag_gap(last->roll_gap, angle_wrapf(target.roll - last->target.roll), speed, memory.dt);
    const Basis basis = quat_to_basis(last->value);
    rig->pose.rotation = basis_to_angles(basis, last->yaw);
    rig->pose.rotation.roll = target.roll + last->roll_gap;
    last->yaw = rig->pose.rotation.yaw;
    last->target = target;
}

const Stage lag_turn_stage = {
    STAGE_NAME(lag_turn),
    .arguments = {{STAGE_ARGUMENT(lag_turn, LagTurnInput, speed, ARGUMENT_NUMBER)}},
    .remembers = true,
    .run = lag_turn,
};
