/* The player: a pawn, and what controlling it needs besides. */
#pragma once

#include "sim/character/controls.h"
#include "sim/character/walker.h"

/* A montage's root motion, stretched to end at the real ledge (motion warping). */
typedef struct RootWarp {
    vec3s start;     /* of the feet */
    vec3s travel;    /* from there to the end */
    float yaw, turn; /* at the start, and from there to the end */
    float peak;      /* how far the feet rise on the way over something; 0 when they only rise or sink */
    Root end, top;   /* the montage's own root at its end, and where it is highest */
    float top_time;
    vec3s offset; /* from the start to where the root was in the last step */
} RootWarp;

typedef struct Player {
    Pawn pawn;
    Footing footing;
    bool jumped;    /* since it last stood */
    bool on_wall;   /* between `climb_start` and `climb_stop` */
    vec3s climbing; /* m/s along the surface: x to the right and y up */
    RootWarp warp;  /* of the montage that moves it */
    mcam_brush brush;
    Probes probes;
} Player;

/* Puts a fresh player at a place in the world, clear of the level and standing if there is a floor. */
void player_spawn(Player *player, const Step *step, const Upright *space, vec3s position, float yaw);

/* Applies new settings to its size and its side probes, which keep their state. */
void player_retune(Player *player, const CharacterSettings *settings);

void player_die(Player *player, const Step *step);

/* False when it has fallen out of the world or been crushed, and must respawn. */
bool player_step(Player *player, const Step *step, const Controls *controls);

/* A step with no physics, for a take that says where the feet are in the world. */
void player_carry(Player *player, const Step *step, const Controls *controls, vec3s position, vec3s velocity);
