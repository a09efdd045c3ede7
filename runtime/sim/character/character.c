#include "sim/character/character.h"

#include <math.h>
#include <string.h>

#include "mooncam/inspect.h"
#include "sim/fault.h"

/* A mod's own script may declare any range, so the game holds each figure to what it can work with. */
#define LARGEST_FIGURE 1000.0

typedef struct Setting {
    const char *name;
    size_t offset;
} Setting;

static const Setting settings[] = {
    {"run_speed", offsetof(Character, run_speed)},
    {"sprint_speed", offsetof(Character, sprint_speed)},
    {"crouch_speed", offsetof(Character, crouch_speed)},
    {"acceleration", offsetof(Character, acceleration)},
    {"air_acceleration", offsetof(Character, air_acceleration)},
    {"turn_speed", offsetof(Character, turn_speed)},
    {"jump_height", offsetof(Character, jump_height)},
    {"gravity", offsetof(Character, gravity)},
    {"step_height", offsetof(Character, step_height)},
    {"walkable_slope", offsetof(Character, walkable_slope)},
    {"climb_speed", offsetof(Character, climb_speed)},
    {"climb_acceleration", offsetof(Character, climb_acceleration)},
    {"climb_braking", offsetof(Character, climb_braking)},
    {"climb_probe_radius", offsetof(Character, climber.probe_radius)},
    {"climb_probe_half_height", offsetof(Character, climber.probe_half_height)},
    {"climb_probe_ahead", offsetof(Character, climber.probe_ahead)},
    {"climb_eye_reach", offsetof(Character, climber.eye_reach)},
    {"climb_least_slope", offsetof(Character, climber.least_slope)},
    {"climb_face_speed", offsetof(Character, climber.face_speed)},
    {"climb_snap_speed", offsetof(Character, climber.snap_speed)},
    {"climb_floor_reach", offsetof(Character, climber.floor_reach)},
    {"climb_floor_speed", offsetof(Character, climber.floor_speed)},
    {"mantle_height", offsetof(Character, mantle_height)},
    {"vault_height", offsetof(Character, vault_height)},
    {"side_probe_radius", offsetof(Character, brush.probe_radius)},
    {"side_start_ahead", offsetof(Character, brush.start_ahead)},
    {"side_start_side", offsetof(Character, brush.start_side)},
    {"side_straight_ahead", offsetof(Character, brush.straight_ahead)},
    {"side_straight_side", offsetof(Character, brush.straight_side)},
    {"side_turned_ahead", offsetof(Character, brush.turned_ahead)},
    {"side_turned_side", offsetof(Character, brush.turned_side)},
    {"side_far_distance", offsetof(Character, brush.far_distance)},
    {"side_near_distance", offsetof(Character, brush.near_distance)},
    {"side_stick_speed", offsetof(Character, brush.stick_speed)},
    {"side_release_speed", offsetof(Character, brush.release_speed)},
    {"narrow_radius", offsetof(Character, brush.narrow_radius)},
    {"lean_speed", offsetof(Character, lean_speed)},
    {"heavy_speed", offsetof(Character, heavy_speed)},
    {"react_after", offsetof(Character, react_after)},
    {"follow_distance", offsetof(Character, follow_distance)},
    {"follow_speed", offsetof(Character, follow_speed)},
};

static Character stock_character(void)
{
    return (Character){.run_speed = 3.6F,
                       .sprint_speed = 6.5F,
                       .crouch_speed = 1.8F,
                       .acceleration = 24,
                       .air_acceleration = 6,
                       .turn_speed = 12,
                       .jump_height = 1,
                       .gravity = 16,
                       .step_height = 0.35F,
                       .walkable_slope = 45,
                       .climb_speed = 1,
                       .climb_acceleration = 3,
                       .climb_braking = 4,
                       .mantle_height = 1.5F,
                       .vault_height = 1.3F,
                       .lean_speed = 10,
                       .heavy_speed = 2,
                       .react_after = 0.7F,
                       .follow_distance = 2,
                       .follow_speed = 2.4F,
                       .climber = mcam_default_climber(),
                       .brush = mcam_default_brush()};
}

Character character_read(mcam_runtime *runtime)
{
    Character character = stock_character();
    const mcam_param_info *param = NULL;
    for (uint32_t i = 0; (param = mcam_get_param(runtime, (mcam_camera_id){0}, "character", i)); i++) {
        size_t index = 0;
        while (index < COUNT_OF(settings) && strcmp(settings[index].name, param->name) != 0) {
            index++;
        }
        if (index < COUNT_OF(settings) && param->value->type == MCAM_NUMBER) {
            const float figure = (float)fmin(fmax(param->value->as.number, 0), LARGEST_FIGURE);
            memcpy((char *)&character + settings[index].offset, &figure, sizeof figure);
        }
    }
    character.walkable_slope = fminf(character.walkable_slope, 80);
    character.climber.walkable_slope = character.walkable_slope;
    character.brush.narrow_radius = fminf(fmaxf(character.brush.narrow_radius, 0.05F), character.brush.wide_radius);
    return character;
}
