/* cam:boom: moves the eye off the pivot, along the view's own axes. */
#include "camera/stages/stage.h"

typedef struct BoomInput {
    vec3s offset;
} BoomInput;

static void boom(Rig *rig, Memory memory, const void *input)
{
    (void)memory;
    rig_boom(rig, ((const BoomInput *)input)->offset);
}

const Stage boom_stage = {
    STAGE_NAME(boom),
    .arguments = {{STAGE_ARGUMENT(boom, BoomInput, offset, ARGUMENT_OFFSET)}},
    .run = boom,
};
