/* The figures that the player and the NPCs move by. scripts/settings/character.lua gives each its meaning. */
#pragma once

#include "mooncam/motion.h"

typedef struct Character {
    float run_speed, sprint_speed, crouch_speed;
    float acceleration, air_acceleration, turn_speed;
    float jump_height, gravity;
    float step_height, walkable_slope;
    float climb_speed, climb_acceleration, climb_braking;
    float mantle_height, vault_height;
    float lean_speed;
    float heavy_speed, react_after;
    float follow_distance, follow_speed;
    mcam_climber climber; /* for their figures alone */
    mcam_brush brush;
} Character;

/* As the settings script `character` has them now. One that it lacks keeps its stock value. */
Character character_read(mcam_runtime *runtime);
