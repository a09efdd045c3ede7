/* cam:lag_height: has the eye's height follow on a spring, so that it takes steps, jumps and landings smoothly. */
#include "camera/stages/stage.h"

/* See scripts/settings/lag_height.lua. */
typedef struct LagHeightSettings {
    float frequency, max;
} LagHeightSettings;
CHECK_FITS(LagHeightSettings, StageInput);

typedef struct LagHeightMemory {
    vec3s target; /* moves with a teleport */
    float gap, velocity;
} LagHeightMemory;
CHECK_FITS(LagHeightMemory, SlotMemory);

static void lag_height(Rig *rig, Memory memory, const void *input)
{
    const LagHeightSettings *settings = input;
    LagHeightMemory *last = memory.data;
    const vec3s target = rig->pose.eye;
    HeightLag lag = {settings->frequency, settings->max, 0, 0};
    if (!memory.fresh) {
        lag.gap = last->gap;
        lag.velocity = last->velocity;
        height_lag_step(&lag, target.y - last->target.y, memory.dt);
    }
    *last = (LagHeightMemory){target, lag.gap, lag.velocity};
    rig->height_lag = lag;
    rig_move_eye(rig, vec3_raised(target, lag.gap));
}

const Stage lag_height_stage = {
    STAGE_NAME(lag_height),
    .options = (const Option[]){NUMBER_OPTION(LagHeightSettings, frequency, 0, 1000),
                                NUMBER_OPTION(LagHeightSettings, max, 0, MAX_MAGNITUDE),
                                {0}},
    .has_settings = true,
    .remembers = true,
    .moved_places = 1,
    .run = lag_height,
};
