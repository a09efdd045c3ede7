/* cam:zoom: sets the factor that later booms are scaled by, in place of the player's. */
#include "camera/stages/stage.h"

typedef struct ZoomInput {
    float factor;
} ZoomInput;

static void zoom(Rig *rig, Memory memory, const void *input)
{
    (void)memory;
    rig->zoom = glm_clamp(((const ZoomInput *)input)->factor, 0, MAX_ZOOM);
}

const Stage zoom_stage = {
    STAGE_NAME(zoom),
    .arguments = {{STAGE_ARGUMENT(zoom, ZoomInput, factor, ARGUMENT_NUMBER)}},
    .run = zoom,
};
