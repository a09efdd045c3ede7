/* cam:lag_turn: has the view's rotation trail behind what it would be. */
#include "camera/stages/stage.h"
#include "math/lag.h"

/* Degrees of roll within which a view counts as upright. */
#define MOST_BANK 20.0F

typedef struct LagTurnInput {
    float speed;
} LagTurnInput;

/* The short way between two level views tilts the horizon, so while a view is upright its roll lags on its own. */
typedef struct LagTurnMemory {
    versors value; /* less the roll */
    float roll_gap;
    mcam_angles target, shown;
} LagTurnMemory;
CHECK_FITS(LagTurnMemory, SlotMemory);

static versors without_roll(mcam_angles angles)
{
    return quat_from_angles((mcam_angles){angles.yaw, angles.pitch, 0});
}

static bool tumbles(mcam_angles angles)
{
    const bool is_steep = fabsf(angle_wrapf(angles.pitch)) > POLAR_PITCH;
    return angles_are_polar(angles) || fabsf(angle_wrapf(angles.roll)) > (is_steep ? 0.01F : MOST_BANK);
}

/* Aiming at the middle of each sub-step cancels the error of holding the target still through it. */
static float middle_of(int step, int steps)
{
    return ((float)step + 0.5F) / (float)steps;
}

/* Moves all that it remembers by a turn that is not to lag. */
static void skip_turn(LagTurnMemory *last, vec2s turn)
{
    last->target.yaw += turn.x;
    last->target.pitch += turn.y;
    last->shown.yaw += turn.x;
    last->shown.pitch += turn.y;
    last->value = without_roll(last->shown);
}

static void lag_turn(Rig *rig, Memory memory, const void *input)
{
    const float speed = ((const LagTurnInput *)input)->speed;
    LagTurnMemory *last = memory.data;
    const mcam_angles target = rig->pose.rotation;
    if (memory.fresh || speed <= 0) {
        *last = (LagTurnMemory){without_roll(target), 0, target, target};
        return;
    }
    if (rig->aim_turn.x != 0 || rig->aim_turn.y != 0) {
        skip_turn(last, rig->aim_turn);
    }
    const int steps = sub_step_count(memory.dt, rig->settings->camera.turn_step);
    const float closed = approach(0, 1, speed, memory.dt / (float)steps);
    mcam_angles shown;
    if (tumbles(target) || tumbles(last->target) || tumbles(last->shown)) {
        const versors from = quat_from_angles(last->target);
        const versors to = quat_from_angles(target);
        versors value = quat_from_angles(last->shown);
        for (int i = 0; i < steps; i++) {
            value = quat_slerp(value, quat_slerp(from, to, middle_of(i, steps)), closed);
        }
        shown = quat_to_angles(value, last->shown.yaw);
        last->value = without_roll(shown);
        last->roll_gap = angle_wrapf(shown.roll - target.roll);
    } else {
        const float yaw_travel = angle_wrapf(target.yaw - last->target.yaw);
        for (int i = 0; i < steps; i++) {
            const float t = middle_of(i, steps);
            const mcam_angles goal = {last->target.yaw + yaw_travel * t, glm_lerp(last->target.pitch, target.pitch, t),
                                      0};
            last->value = quat_slerp(last->value, quat_from_angles(goal), closed);
        }
        last->roll_gap = lag_gap(last->roll_gap, angle_wrapf(target.roll - last->target.roll), speed, memory.dt);
        shown = quat_to_angles(last->value, last->shown.yaw);
        shown.roll = target.roll + last->roll_gap;
    }
    rig->pose.rotation = last->shown = shown;
    last->target = target;
}

const Stage lag_turn_stage = {
    STAGE_NAME(lag_turn),
    .arguments = {{STAGE_ARGUMENT(lag_turn, LagTurnInput, speed, ARGUMENT_NUMBER)}},
    .remembers = true,
    .run = lag_turn,
};
