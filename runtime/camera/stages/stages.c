#include "camera/stages/stage.h"

extern const Stage feel_stage, foresee_stage, glide_stage, retract_stage, slide_stage, lag_height_stage, place_stage,
    lag_stage, turn_stage, lag_turn_stage, look_at_stage, boom_stage, lens_stage, compose_stage, confine_stage,
    ride_stage, zoom_stage, show_feet_stage, keep_in_view_stage;

/* Those with settings come first, which keeps what a frame reads together. */
const Stage *const stages[MAX_STAGES + 1] = {
    &feel_stage,       &foresee_stage, &glide_stage,     &retract_stage,      &slide_stage,
    &lag_height_stage, &place_stage,   &lag_stage,       &turn_stage,         &lag_turn_stage,
    &look_at_stage,    &boom_stage,    &lens_stage,      &compose_stage,      &confine_stage,
    &ride_stage,       &zoom_stage,    &show_feet_stage, &keep_in_view_stage,
};
