/* cam:lag: has the eye trail behind where it would be. */
#include "math/lag.h"
#include "camera/stages/stage.h"

typedef struct LagInput {
    vec3s speed; /* along each of the world's axes */
    float max;   /* metres behind, or 0 for any */
} LagInput;
CHECK_FITS(LagInput, StageInput);

typedef struct LagMemory {
    vec3s target; /* moves with a teleport */
    vec3s gap;
} LagMemory;
CHECK_FITS(LagMemory, SlotMemory);

static void lag(Rig *rig, Memory memory, const void *input)
{
    const LagInput *given = input;
    LagMemory *last = memory.data;
    const vec3s target = rig->pose.eye;
    const vec3s travel = glms_vec3_sub(target, last->target);
    const vec3s gap = memory.fresh ? glms_vec3_zero() : lag_gap3(last->gap, travel, given->speed, memory.dt);
    last->gap = given->max > 0 ? vec3_limited(gap, given->max) : gap;
    last->target = target;
    rig_move_eye(rig, glms_vec3_add(target, last->gap));
}

const Stage lag_stage = {
    STAGE_NAME(lag),
    .arguments = {{STAGE_ARGUMENT(lag, LagInput, speed, ARGUMENT_AXES)}},
    .options = (const Option[]){NUMBER_OPTION(LagInput, max, 0, MAX_MAGNITUDE), {0}},
    .remembers = true,
    .moved_places = 1,
    .run = lag,
};
