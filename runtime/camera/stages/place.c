/* cam:place: starts the view from a point. An actor becomes the one that is followed, and a marker turns the view. */
#include "camera/stages/stage.h"

typedef struct PlaceInput {
    StageTarget point;
} PlaceInput;
CHECK_FITS(PlaceInput, StageInput);

static void place(Rig *rig, Memory memory, const void *input)
{
    (void)memory;
    const StageTarget *target = &((const PlaceInput *)input)->point;
    rig_place(rig, target->point);
    if (!ID_IS_NONE(target->actor)) {
        rig->other_capsule = *target->anchor.capsule;
        rig->anchor = (Anchor){&rig->other_capsule, target->anchor.chest};
        rig_ignore(rig, target->actor);
    } else if (target->marker) {
        rig->pose.rotation = own_angles_in(rig->space, target->marker->rotation);
        rig->is_mounted = true;
    }
}

const Stage place_stage = {
    STAGE_NAME(place),
    .arguments = {{STAGE_ARGUMENT(place, PlaceInput, point, ARGUMENT_TARGET)}},
    .run = place,
};
