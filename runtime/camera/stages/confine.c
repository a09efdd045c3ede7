/* cam:confine: holds the eye inside a volume. */
#include "camera/stages/stage.h"

typedef struct ConfineInput {
    const Marker *volume; /* null does nothing */
    vec3s margin;
} ConfineInput;

static void confine(Rig *rig, Memory memory, const void *input)
{
    (void)memory;
    const ConfineInput *given = input;
    if (given->volume) {
        const vec3s eye = own_point_out(rig->space, rig->pose.eye);
        rig_move_eye(rig, own_point_in(rig->space, volume_clamp(given->volume, eye, given->margin)));
    }
}

const Stage confine_stage = {
    STAGE_NAME(confine),
    .arguments = {{STAGE_ARGUMENT(confine, ConfineInput, volume, ARGUMENT_VOLUME), .is_optional = true},
                  {STAGE_ARGUMENT(confine, ConfineInput, margin, ARGUMENT_AXES), .is_optional = true}},
    .run = confine,
};
