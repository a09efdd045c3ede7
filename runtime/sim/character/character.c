#include "sim/character/character.h"

#include <math.h>
#include <string.h>

#include "core/memory.h"
#include "mooncam/inspect.h"

/* A mod's own script may declare any range, so each value is clamped to what the game can work with. */
#define MAX_VALUE 1000.0

typedef struct CharacterParam {
    const char *name;
    size_t offset;
    float fallback; /* for when the script does not load, or gives no number */
} CharacterParam;

static const CharacterParam params[] = {
    {"run_speed", offsetof(Character, run_speed), 3.6F},
    {"sprint_speed", offsetof(Character, sprint_speed), 6.5F},
    {"crouch_speed", offsetof(Character, crouch_speed), 1.8F},
    {"acceleration", offsetof(Character, acceleration), 24},
    {"air_acceleration", offsetof(Character, air_acceleration), 6},
    {"turn_speed", offsetof(Character, turn_speed), 12},
    {"jump_height", offsetof(Character, jump_height), 1},
    {"coyote_time", offsetof(Character, coyote_time), 0.1F},
    {"gravity", offsetof(Character, gravity), 16},
    {"max_fall_speed", offsetof(Character, max_fall_speed), 55},
    {"step_height", offsetof(Character, step_height), 0.35F},
    {"walkable_slope", offsetof(Character, walkable_slope), 45},
    {"climb_speed", offsetof(Character, climb_speed), 1},
    {"climb_acceleration", offsetof(Character, climb_acceleration), 3},
    {"climb_braking", offsetof(Character, climb_braking), 4},
    {"climb_probe_radius", offsetof(Character, climber.probe_radius), 0.5F},
    {"climb_probe_half_height", offsetof(Character, climber.probe_half_height), 0.72F},
    {"climb_probe_ahead", offsetof(Character, climber.probe_ahead), 0.3F},
    {"climb_eye_reach", offsetof(Character, climber.eye_reach), 1},
    {"climb_least_slope", offsetof(Character, climber.least_slope), 60},
    {"climb_face_speed", offsetof(Character, climber.face_speed), 5},
    {"climb_snap_speed", offsetof(Character, climber.snap_speed), 20},
    {"climb_floor_reach", offsetof(Character, climber.floor_reach), 0.5F},
    {"climb_floor_speed", offsetof(Character, climber.floor_speed), 0.1F},
    {"mantle_height", offsetof(Character, mantle_height), 1.5F},
    {"vault_height", offsetof(Character, vault_height), 1.3F},
    {"vault_depth", offsetof(Character, vault_depth), 1.2F},
    {"vault_reach", offsetof(Character, vault_reach), 0.8F},
    {"vault_drop", offsetof(Character, vault_drop), 1},
    {"vault_distance", offsetof(Character, vault_distance), 1.4F},
    {"vault_run_out", offsetof(Character, vault_run_out), 0.5F},
    {"hop_reach", offsetof(Character, hop_reach), 1},
    {"side_probe_radius", offsetof(Character, brush.probe_radius), 0.25F},
    {"side_start_ahead", offsetof(Character, brush.start_ahead), 0.01F},
    {"side_start_side", offsetof(Character, brush.start_side), 0.2F},
    {"side_straight_ahead", offsetof(Character, brush.straight_ahead), 0.56F},
    {"side_straight_side", offsetof(Character, brush.straight_side), 0.5F},
    {"side_turned_ahead", offsetof(Character, brush.turned_ahead), 0.01F},
    {"side_turned_side", offsetof(Character, brush.turned_side), 1.2F},
    {"side_far_distance", offsetof(Character, brush.far_distance), 1.2F},
    {"side_near_distance", offsetof(Character, brush.near_distance), 0.4F},
    {"side_stick_speed", offsetof(Character, brush.stick_speed), 5},
    {"side_release_speed", offsetof(Character, brush.release_speed), 3},
    {"narrow_radius", offsetof(Character, brush.narrow_radius), 0.2F},
    {"lean_speed", offsetof(Character, lean_speed), 10},
    {"npc_acceleration", offsetof(Character, npc_acceleration), 8},
    {"npc_turn_speed", offsetof(Character, npc_turn_speed), 6},
    {"npc_push_speed", offsetof(Character, npc_push_speed), 6},
    {"patrol_radius", offsetof(Character, patrol_radius), 0.4F},
    {"heavy_speed", offsetof(Character, heavy_speed), 2},
    {"react_after", offsetof(Character, react_after), 0.7F},
    {"follow_distance", offsetof(Character, follow_distance), 2},
    {"follow_speed", offsetof(Character, follow_speed), 2.4F},
    {"follow_gain", offsetof(Character, follow_gain), 1.5F},
    {"follow_slack", offsetof(Character, follow_slack), 0.2F},
    {"walk_stride", offsetof(Character, walk_stride), 1.4F},
    {"run_stride", offsetof(Character, run_stride), 2.4F},
    {"sprint_stride", offsetof(Character, sprint_stride), 3.6F},
    {"sneak_stride", offsetof(Character, sneak_stride), 1.15F},
    {"climb_stride", offsetof(Character, climb_stride), 1},
    {"shimmy_stride", offsetof(Character, shimmy_stride), 0.68F},
};

static void store(Character *settings, const CharacterParam *param, float value)
{
    memcpy((char *)settings + param->offset, &value, sizeof value);
}

Character character_read(mcam_runtime *runtime)
{
    Character settings = {.climber = mcam_default_climber(), .brush = mcam_default_brush()};
    for (size_t i = 0; i < COUNT_OF(params); i++) {
        store(&settings, &params[i], params[i].fallback);
    }
    const mcam_param_info *info = NULL;
    for (uint32_t i = 0; (info = mcam_get_param(runtime, (mcam_camera_id){0}, "character", i)); i++) {
        size_t index = 0;
        while (index < COUNT_OF(params) && strcmp(params[index].name, info->name) != 0) {
            index++;
        }
        if (index < COUNT_OF(params) && info->value->type == MCAM_NUMBER) {
            store(&settings, &params[index], (float)fmin(fmax(info->value->as.number, 0), MAX_VALUE));
        }
    }
    settings.walkable_slope = fminf(settings.walkable_slope, 80);
    settings.climber.walkable_slope = settings.walkable_slope;
    settings.brush.narrow_radius = fminf(fmaxf(settings.brush.narrow_radius, 0.05F), settings.brush.wide_radius);
    return settings;
}
