/* cam:show_feet: lowers the eye as far as it takes to show the feet, which from far off or from above is not at all. */
#include "camera/stages/stage.h"

/* How far down the picture's lower half the feet are wanted. The rest allows for an arm that is getting shorter. */
#define FEET_DEPTH 0.55F

typedef struct ShowFeetInput {
    float back, fov; /* of the boom and the lens that are to follow */
    float most;      /* a share of the pivot's height */
} ShowFeetInput;

static void show_feet(Rig *rig, Memory memory, const void *input)
{
    const ShowFeetInput *given = input;
    const Basis *basis = rig_basis(rig);
    const float height = rig->unlagged_pivot.y - rig->anchor.capsule->position.y;
    const float depth = given->back * rig->zoom + height * basis->back.y;
    const float lacking = height * basis->up.y - FEET_DEPTH * tanf(given->fov / 2 * RADIANS_PER_DEGREE) * depth;
    const float wanted = glm_max(glm_min(lacking, given->most * height), 0);
    const float drop = spring_follow(memory.data, wanted, memory.fresh ? 0 : 1, memory.dt);
    rig->shoulder.y -= drop;
    rig_boom(rig, vec3_make(0, -drop, 0));
}

const Stage show_feet_stage = {
    STAGE_NAME(show_feet),
    .arguments = {{STAGE_ARGUMENT(show_feet, ShowFeetInput, back, ARGUMENT_BY_PITCH)},
                  {STAGE_ARGUMENT(show_feet, ShowFeetInput, fov, ARGUMENT_NUMBER)},
                  {STAGE_ARGUMENT(show_feet, ShowFeetInput, most, ARGUMENT_BY_PITCH)}},
    .remembers = true,
    .run = show_feet,
};
