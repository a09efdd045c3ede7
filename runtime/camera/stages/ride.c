/* cam:ride: places the view at a distance along a path, lagging along it. */
#include "camera/stages/stage.h"
#include "math/lag.h"

typedef struct RideInput {
    const Marker *path;
    float distance, speed;
} RideInput;

/* Distances along the path. */
typedef struct RideMemory {
    float target, gap;
} RideMemory;

static void ride(Rig *rig, Memory memory, const void *input)
{
    const RideInput *given = input;
    const Path *path = &given->path->path;
    RideMemory *last = memory.data;
    const float length = path_length(path);
    const float target = path->closed ? given->distance : glm_clamp(given->distance, 0, length);
    float travel = target - last->target;
    if (path->closed && length > 0) {
        travel = remainderf(travel, length);
    }
    last->gap = memory.fresh || rig->cut ? 0 : lag_gap(last->gap, travel, given->speed, memory.dt);
    last->target = target;
    rig_place(rig, own_point_in(rig->space, path_point(path, target + last->gap, NULL)));
}

const Stage ride_stage = {
    STAGE_NAME(ride),
    .arguments = {{STAGE_ARGUMENT(ride, RideInput, path, ARGUMENT_PATH)},
                  {STAGE_ARGUMENT(ride, RideInput, distance, ARGUMENT_NUMBER)}},
    .options = (const Option[]){NUMBER_OPTION(RideInput, speed, 0, MAX_MAGNITUDE), {0}},
    .remembers = true,
    .run = ride,
};
