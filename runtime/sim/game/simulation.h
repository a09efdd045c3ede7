/* All of the game that moves at the fixed step. It knows nothing of takes, frames or cameras. */
#pragma once

#include "sim/character/crowd.h"
#include "sim/character/player.h"

typedef struct Simulation {
    Level *level; /* the owner's */
    CharacterSettings character;
    Choices choices;
    Controls controls;   /* the owner sets these before each step */
    Upright first_space; /* the owner's too: the player spawns in this, turned to the up of that moment */
    bool is_held;        /* the owner's too: the player ignores its stick and its actions */
    Order order;         /* the player's */
    Player player;
    Pawn before; /* the player at the start of the last step */
    Crowd crowd;
    uint64_t steps;
    Events events; /* that belong to the end of the last step; the owner takes them */
    bool lost;     /* the last step ended with the player fallen out of the world or crushed */
} Simulation;

/* `simulation` starts zeroed, or as simulation_end leaves it. The player has yet to be put somewhere. */
void simulation_begin(Simulation *simulation, Level *level, uint64_t seed);
void simulation_end(Simulation *simulation);

/* The game time at the end of the last step. */
double simulation_time(const Simulation *simulation);

/* Reads the settings again. */
void simulation_retune(Simulation *simulation);

/* Goes on in another level, with its NPCs at their places. The old level may be gone already. */
void simulation_set_level(Simulation *simulation, Level *level);

/* These take effect at once, in the middle of a step. A `carried` player goes exactly where it is put, and keeps its
 * space. Places and velocities are in the world, here and below. */
void simulation_spawn(Simulation *simulation, vec3s position, float yaw, bool carried);
void simulation_kill(Simulation *simulation);

void simulation_step(Simulation *simulation);

/* A step in which the player is carried, with no physics. */
void simulation_carry(Simulation *simulation, vec3s position, vec3s velocity);

/* Poses the level and the NPCs for a game time within the last step, and gives the player then. */
Pawn simulation_show(Simulation *simulation, double time);
