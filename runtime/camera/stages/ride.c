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
    const float target = path->spline.closed ? given->distance : path_wrap(path, given->distance);
    const float travel = path_travel(path, last->target, target);
    last->gap = memory.fresh || rig->cut ? 0 : lag_gap(last->gap, travel, given->speed, memory.dt);
    last->target = target;
    rig_place(rig, own_point_in(rig->space, path_point(path, target + last->gap, NULL)));
    rig->is_mounted = true;
}

static float distance_ridden(const void *memory)
{
    const RideMemory *last = memory;
    return last->target + last->gap;
}

const Stage ride_stage = {
    STAGE_NAME(ride),
    .arguments = {{STAGE_ARGUMENT(ride, RideInput, path, ARGUMENT_PATH)},
                  {STAGE_ARGUMENT(ride, RideInput, distance, ARGUMENT_NUMBER)}},
    .options = (const Option[]){NUMBER_OPTION(RideInput, speed, 0, MAX_MAGNITUDE), {0}},
    .remembers = true,
    .run = ride,
    .result = distance_ridden,
};
