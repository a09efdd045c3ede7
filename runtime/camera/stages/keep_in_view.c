/* cam:keep_in_view: turns the view a little toward a subject that a short arm has left at the picture's edge. */
#include "camera/stages/stage.h"

/* The share of the way to the picture's side at which the turn begins. */
#define EDGE 0.7F

/* The share of the arm below which it counts as short, and the frequency of the turn's spring. */
#define SHORT_ARM 0.5F
#define FREQUENCY 5.0F

typedef struct KeepInViewInput {
    float most; /* degrees */
} KeepInViewInput;

static float wanted_turn(const Rig *rig, float most)
{
    const vec3s to = vec3_turned(glms_vec3_sub(rig->anchor.chest, rig->pose.eye), -rig->pose.rotation.yaw);
    const float edge = EDGE * atanf(rig->aspect * lens_slope(&rig->pose.lens));
    const float over = glm_max(glm_min((atan2f(fabsf(to.x), -to.z) - edge) / RADIANS_PER_DEGREE, most), 0);
    /* With the eye inside it, the subject has faded, and there is nothing to turn to. */
    const float radii = glms_vec3_norm(vec3_flat(to)) / glm_max(rig->anchor.capsule->radius, 1e-6F);
    return (to.x > 0 ? -over : over) * glm_clamp_zo((SHORT_ARM - rig->kept) / 0.1F) * glm_clamp_zo((radii - 1) / 0.5F);
}

static void keep_in_view(Rig *rig, Memory memory, const void *input)
{
    const float wanted = rig->kept < SHORT_ARM ? wanted_turn(rig, ((const KeepInViewInput *)input)->most) : 0;
    rig->pose.rotation.yaw += spring_follow(memory.data, wanted, memory.fresh || rig->cut ? 0 : FREQUENCY, memory.dt);
}

const Stage keep_in_view_stage = {
    STAGE_NAME(keep_in_view),
    .arguments = {{STAGE_ARGUMENT(keep_in_view, KeepInViewInput, most, ARGUMENT_NUMBER)}},
    .remembers = true,
    .run = keep_in_view,
};
