#include "sim/character/character.h"

#include <math.h>
#include <string.h>

#include "core/memory.h"
#include "mooncam/inspect.h"
#include "sim/skeleton/cast.h"

/* A mod's own script may declare any range, so each value is clamped to what the game can work with. */
#define MAX_VALUE 1000.0

typedef struct CharacterParam {
    const char *name;
    size_t offset;
    float fallback; /* for when the script does not load, or gives no number */
} CharacterParam;

static const CharacterParam params[] = {
    {"height", offsetof(CharacterSettings, size.height), PAWN_HEIGHT},
    {"radius", offsetof(CharacterSettings, size.radius), 0},
    {"crouched_height", offsetof(CharacterSettings, size.crouched_height), 0},
    {"run_speed", offsetof(CharacterSettings, run_speed), 3.6F},
    {"sprint_speed", offsetof(CharacterSettings, sprint_speed), 6.5F},
    {"crouch_speed", offsetof(CharacterSettings, crouch_speed), 1.8F},
    {"acceleration", offsetof(CharacterSettings, acceleration), 24},
    {"air_acceleration", offsetof(CharacterSettings, air_acceleration), 6},
    {"turn_speed", offsetof(CharacterSettings, turn_speed), 12},
    {"jump_height", offsetof(CharacterSettings, jump_height), 1},
    {"coyote_time", offsetof(CharacterSettings, coyote_time), 0.1F},
    {"gravity", offsetof(CharacterSettings, gravity), 16},
    {"righting_time", offsetof(CharacterSettings, righting_time), 0.6F},
    {"max_fall_speed", offsetof(CharacterSettings, max_fall_speed), 55},
    {"step_height", offsetof(CharacterSettings, step_height), 0.35F},
    {"walkable_slope", offsetof(CharacterSettings, walkable_slope), 45},
    {"climb_speed", offsetof(CharacterSettings, climb_speed), 1},
    {"climb_acceleration", offsetof(CharacterSettings, climb_acceleration), 3},
    {"climb_braking", offsetof(CharacterSettings, climb_braking), 4},
    {"climb_probe_radius", offsetof(CharacterSettings, climber.probe_radius), 0.5F},
    {"climb_probe_half_height", offsetof(CharacterSettings, climber.probe_half_height), 0.72F},
    {"climb_probe_ahead", offsetof(CharacterSettings, climber.probe_ahead), 0.3F},
    {"climb_eye_reach", offsetof(CharacterSettings, climber.eye_reach), 1},
    {"climb_least_slope", offsetof(CharacterSettings, climber.least_slope), 60},
    {"climb_face_speed", offsetof(CharacterSettings, climber.face_speed), 5},
    {"climb_snap_speed", offsetof(CharacterSettings, climber.snap_speed), 20},
    {"climb_floor_reach", offsetof(CharacterSettings, climber.floor_reach), 0.5F},
    {"climb_floor_speed", offsetof(CharacterSettings, climber.floor_speed), 0.1F},
    {"mantle_height", offsetof(CharacterSettings, mantle_height), 1.5F},
    {"vault_height", offsetof(CharacterSettings, vault_height), 1.3F},
    {"vault_depth", offsetof(CharacterSettings, vault_depth), 1.2F},
    {"vault_reach", offsetof(CharacterSettings, vault_reach), 0.8F},
    {"vault_drop", offsetof(CharacterSettings, vault_drop), 1},
    {"vault_distance", offsetof(CharacterSettings, vault_distance), 1.4F},
    {"vault_run_out", offsetof(CharacterSettings, vault_run_out), 0.5F},
    {"hop_reach", offsetof(CharacterSettings, hop_reach), 1},
    {"side_probe_radius", offsetof(CharacterSettings, brush.probe_radius), 0.25F},
    {"side_start_ahead", offsetof(CharacterSettings, brush.start_ahead), 0.01F},
    {"side_start_side", offsetof(CharacterSettings, brush.start_side), 0.2F},
    {"side_straight_ahead", offsetof(CharacterSettings, brush.straight_ahead), 0.56F},
    {"side_straight_side", offsetof(CharacterSettings, brush.straight_side), 0.5F},
    {"side_turned_ahead", offsetof(CharacterSettings, brush.turned_ahead), 0.01F},
    {"side_turned_side", offsetof(CharacterSettings, brush.turned_side), 1.2F},
    {"side_far_distance", offsetof(CharacterSettings, brush.far_distance), 1.2F},
    {"side_near_distance", offsetof(CharacterSettings, brush.near_distance), 0.4F},
    {"side_stick_speed", offsetof(CharacterSettings, brush.stick_speed), 5},
    {"side_release_speed", offsetof(CharacterSettings, brush.release_speed), 3},
    {"narrow_radius", offsetof(CharacterSettings, brush.narrow_radius), 0.2F},
    {"lean_speed", offsetof(CharacterSettings, lean_speed), 10},
    {"npc_acceleration", offsetof(CharacterSettings, npc_acceleration), 8},
    {"npc_turn_speed", offsetof(CharacterSettings, npc_turn_speed), 6},
    {"npc_push_speed", offsetof(CharacterSettings, npc_push_speed), 6},
    {"patrol_radius", offsetof(CharacterSettings, patrol_radius), 0.4F},
    {"heavy_speed", offsetof(CharacterSettings, heavy_speed), 2},
    {"react_after", offsetof(CharacterSettings, react_after), 0.7F},
    {"follow_distance", offsetof(CharacterSettings, follow_distance), 2},
    {"follow_speed", offsetof(CharacterSettings, follow_speed), 2.4F},
    {"follow_gain", offsetof(CharacterSettings, follow_gain), 1.5F},
    {"follow_slack", offsetof(CharacterSettings, follow_slack), 0.2F},
    {"walk_stride", offsetof(CharacterSettings, walk_stride), 1.4F},
    {"run_stride", offsetof(CharacterSettings, run_stride), 2.4F},
    {"sprint_stride", offsetof(CharacterSettings, sprint_stride), 3.6F},
    {"sneak_stride", offsetof(CharacterSettings, sneak_stride), 1.15F},
    {"climb_stride", offsetof(CharacterSettings, climb_stride), 1},
    {"shimmy_stride", offsetof(CharacterSettings, shimmy_stride), 0.68F},
};

static void store(CharacterSettings *settings, const CharacterParam *param, float value)
{
    memcpy((char *)settings + param->offset, &value, sizeof value);
}

BodySize body_size_for(const Character *character, float height)
{
    const Strides strides = character ? character->skeleton.strides : (Strides){0};
    height = character && character->height > 0 ? character->height : height;
    const float scale = height / PAWN_HEIGHT;
    const float bulk = character ? character->skeleton.bulk : 0;
    return (BodySize){PAWN_RADIUS * scale, height, PAWN_CROUCHED_HEIGHT * scale, scale, bulk, strides};
}

/* A climber's capsule is half as tall and must still hold its two caps, which limits the radius. */
static BodySize complete_size(const Character *character, BodySize given)
{
    BodySize size = body_size_for(character, glm_clamp(given.height, PAWN_MIN_HEIGHT, PAWN_MAX_HEIGHT));
    if (given.radius > 0) {
        size.radius = glm_clamp(given.radius, 0.05F, size.height / 4);
    }
    if (given.crouched_height > 0) {
        size.crouched_height = glm_clamp(given.crouched_height, size.height / 2, size.height);
    }
    return size;
}

/* Arms and legs reach further on a taller body, and shoulders stand out further on a wider one. */
static void scale_reaches(CharacterSettings *settings)
{
    mcam_climber *climber = &settings->climber;
    mcam_brush *brush = &settings->brush;
    float *const by_height[] = {&climber->probe_half_height, &climber->eye_height,     &climber->eye_reach,
                                &climber->floor_reach,       &settings->mantle_height, &settings->vault_height,
                                &settings->vault_depth,      &settings->vault_reach,   &settings->vault_drop,
                                &settings->vault_distance,   &settings->vault_run_out, &settings->hop_reach};
    float *const by_radius[] = {&climber->probe_radius, &climber->probe_ahead, &brush->probe_radius,
                                &brush->start_ahead,    &brush->start_side,    &brush->straight_ahead,
                                &brush->straight_side,  &brush->turned_ahead,  &brush->turned_side,
                                &brush->far_distance,   &brush->near_distance, &brush->narrow_radius};
    for (size_t i = 0; i < COUNT_OF(by_height); i++) {
        *by_height[i] *= settings->size.scale;
    }
    for (size_t i = 0; i < COUNT_OF(by_radius); i++) {
        *by_radius[i] *= settings->size.radius / PAWN_RADIUS;
    }
    brush->wide_radius = settings->size.radius;
}

CharacterSettings character_settings_read(const Level *level)
{
    mcam_runtime *runtime = level->runtime;
    CharacterSettings settings = {.climber = mcam_default_climber(), .brush = mcam_default_brush()};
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
    settings.size = complete_size(level->character, settings.size);
    scale_reaches(&settings);
    settings.walkable_slope = fminf(settings.walkable_slope, 80);
    settings.climber.walkable_slope = settings.walkable_slope;
    settings.brush.narrow_radius = fminf(fmaxf(settings.brush.narrow_radius, 0.05F), settings.brush.wide_radius);
    return settings;
}
