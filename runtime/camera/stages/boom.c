/* cam:boom: moves the eye off the pivot, along the view's own axes, and applies the zoom. */
#include "camera/stages/stage.h"

typedef struct BoomInput {
    vec3s offset;
} BoomInput;

static void boom(Rig *rig, Memory memory, const void *input)
{
    (void)memory;
    const vec3s offset = ((const BoomInput *)input)->offset;
    /* Zooming in keeps the subject's place on screen. Zooming out only draws back, since a larger offset to the side or
     * down would put the eye in walls and floors. A boom that does not go back is no distance to zoom. */
    const float back = offset.z > 0 ? rig->zoom : 1;
    const float across = glm_min(back, 1);
    rig->shoulder.x += offset.x * across;
    rig->shoulder.y += offset.y * across;
    rig_boom(rig, glms_vec3_mul(offset, vec3_make(across, across, back)));
}

const Stage boom_stage = {
    STAGE_NAME(boom),
    .arguments = {{STAGE_ARGUMENT(boom, BoomInput, offset, ARGUMENT_OFFSET)}},
    .run = boom,
};
