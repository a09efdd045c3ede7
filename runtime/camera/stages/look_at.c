/* cam:look_at: turns the view toward a point. */
#include "camera/stages/stage.h"

/* Within this many degrees of straight up or down, the yaw swings no faster than `pole_rate`. */
#define POLE_CONE 25.0F

typedef struct LookAtInput {
    vec3s point;
    float max_rate; /* degrees a second, or 0 for any */
} LookAtInput;

typedef struct LookAtMemory {
    mcam_angles angles;
    vec3s forward, up; /* the view's direction and the subject's up, in the world */
} LookAtMemory;

/* The pitch goes first, since that is what keeps a target on screen as it passes under the eye. */
static mcam_angles limit_turn(mcam_angles last, mcam_angles wanted, float most)
{
    const float rise = glm_clamp(wanted.pitch - last.pitch, -most, most);
    const float left = sqrtf(glm_max(most * most - rise * rise, 0));
    return (mcam_angles){last.yaw + glm_clamp(angle_wrapf(wanted.yaw - last.yaw), -left, left), last.pitch + rise, 0};
}

static void look_at(Rig *rig, Memory memory, const void *input)
{
    const LookAtInput *given = input;
    LookAtMemory *kept = memory.data;
    mcam_angles *last = &kept->angles;
    const bool settled = memory.fresh || rig->cut;
    if (!settled && rig->is_mounted && !glms_vec3_eqv(kept->up, rig->space->up)) {
        /* A mounted view stays as it was in the world, so a change of up is no turn. */
        *last = angles_toward(own_vector_in(rig->space, kept->forward), *last);
    }
    const vec3s direction = glms_vec3_sub(given->point, rig->pose.eye);
    mcam_angles angles = angles_toward(direction, settled ? rig->pose.rotation : *last);
    const float nearness = settled ? 0 : 1 - (90 - glm_max(fabsf(angles.pitch), fabsf(last->pitch))) / POLE_CONE;
    if (nearness > 0) {
        /* A target that passes overhead would flip the yaw in one frame. */
        const float most = rig->settings->camera.pole_rate * memory.dt / nearness;
        angles.yaw = last->yaw + glm_clamp(angle_wrapf(angles.yaw - last->yaw), -most, most);
    }
    if (given->max_rate > 0 && !settled) {
        angles = limit_turn(*last, angles, given->max_rate * memory.dt);
    }
    angles.roll = rig->pose.rotation.roll;
    rig->pose.rotation = *last = angles;
    last->yaw = angle_wrapf(last->yaw);
    kept->forward = own_vector_out(rig->space, glms_vec3_negate(rig_basis(rig)->back));
    kept->up = rig->space->up;
}

const Stage look_at_stage = {
    STAGE_NAME(look_at),
    .arguments = {{STAGE_ARGUMENT(look_at, LookAtInput, point, ARGUMENT_POINT)}},
    .options = (const Option[]){NUMBER_OPTION(LookAtInput, max_rate, 0, MAX_MAGNITUDE), {0}},
    .remembers = true,
    .run = look_at,
};
