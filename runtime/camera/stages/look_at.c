/* cam:look_at: turns the view toward a point. */
#include "camera/stages/stage.h"

/* Within this many degrees of straight up or down, the yaw swings no faster than `pole_rate`. */
#define POLE_CONE 25.0F

typedef struct LookAtInput {
    vec3s point;
} LookAtInput;

static void look_at(Rig *rig, Memory memory, const void *input)
{
    const vec3s point = ((const LookAtInput *)input)->point;
    mcam_angles *last = memory.data;
    const bool settled = memory.fresh || rig->cut;
    const vec3s direction = glms_vec3_sub(point, rig->pose.eye);
    mcam_angles angles = angles_toward(direction, settled ? rig->pose.rotation : *last);
    const float nearness = settled ? 0 : 1 - (90 - glm_max(fabsf(angles.pitch), fabsf(last->pitch))) / POLE_CONE;
    if (nearness > 0) {
        /* A target that passes overhead would flip the yaw in one frame. */
        const float most = rig->settings->camera.pole_rate * memory.dt / nearness;
        angles.yaw = last->yaw + glm_clamp(angle_wrapf(angles.yaw - last->yaw), -most, most);
    }
    angles.roll = rig->pose.rotation.roll;
    rig->pose.rotation = *last = angles;
    last->yaw = angle_wrapf(last->yaw);
}

const Stage look_at_stage = {
    STAGE_NAME(look_at),
    .arguments = {{STAGE_ARGUMENT(look_at, LookAtInput, point, ARGUMENT_POINT)}},
    .remembers = true,
    .run = look_at,
};
