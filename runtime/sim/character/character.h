/* The settings that the player and the NPCs move by. scripts/settings/character.lua gives their meanings and units. */
#pragma once

#include "mooncam/motion.h"

/* Metres. The mannequin, the montages and the settings that scale are made for a body of this size. */
#define PAWN_RADIUS 0.30F
#define PAWN_HEIGHT 1.80F
#define PAWN_CROUCHED_HEIGHT 1.30F

#define PAWN_MIN_HEIGHT 0.3F
#define PAWN_MAX_HEIGHT 6.0F

/* What a character's own legs and clips cover, as on a body of PAWN_HEIGHT. Where one is 0 the mannequin's applies. */
typedef struct Strides {
    float legs;                    /* their length over the mannequin's */
    float walk, run, sneak, climb; /* metres a loop */
    float walk_speed;              /* m/s from which its walk shows in full */
    float jog_speed, run_speed;    /* m/s between which its run fades in */
} Strides;

/* A body at its full size, in metres. Its capsule is smaller while it crouches, climbs or squeezes by. */
typedef struct BodySize {
    float radius, height, crouched_height;
    float scale; /* its height over PAWN_HEIGHT */
    float bulk;  /* its skeleton's, before that scale */
    Strides strides;
} BodySize;

struct Character;
struct Level;

/* With the stock proportions. `character` may be null, and a height that it gives wins. */
BodySize body_size_for(const struct Character *character, float height);

typedef struct CharacterSettings {
    BodySize size; /* the player's */
    float run_speed, sprint_speed, crouch_speed, acceleration, air_acceleration, turn_speed, jump_height, coyote_time,
        gravity, righting_time, max_fall_speed, step_height, walkable_slope;
    float climb_speed, climb_acceleration, climb_braking;
    float mantle_height, vault_height, vault_depth, vault_reach, vault_drop, vault_distance, vault_run_out, hop_reach;
    float lean_speed;
    float npc_acceleration, npc_turn_speed, npc_push_speed, patrol_radius, heavy_speed, react_after, follow_distance,
        follow_speed, follow_gain, follow_slack;
    float walk_stride, run_stride, sprint_stride, sneak_stride, climb_stride, shimmy_stride;
    mcam_climber climber; /* only the settings in these two are used */
    mcam_brush brush;
} CharacterSettings;

/* The present values of the settings script `character`, fitted to the height of the level's player. */
CharacterSettings character_settings_read(const struct Level *level);
