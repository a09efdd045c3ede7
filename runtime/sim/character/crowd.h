/* The NPCs. They stand, patrol, keep out of each other, stagger when bumped, follow, and take orders. */
#pragma once

#include "sim/character/order.h"
#include "sim/character/walker.h"

typedef struct Npc {
    Pawn before, pawn; /* at the start and the end of the last step */
    Pawn shown;        /* in the last frame */
    Footing footing;
    const NpcDef *def;
    uint32_t goal; /* the place in its patrol that it is heading for; past the last is its own */
    Order order;   /* which comes before its patrol and its following */
    bool follows;
    bool touching;     /* the player */
    float stagger_yaw; /* the frame in which its montage's root moves it */
    vec3s push;        /* out of others, in this step */

    mcam_actor_id actor;
    mcam_body_id body;
    vec3s body_at, body_up; /* where the runtime has its feet, and which way it stands there */
} Npc;

typedef struct Crowd {
    mcam_runtime *runtime;
    Npc *npcs;
    Npc **order; /* along the world's x, to find near pairs */
    uint32_t count;
    float widest, tallest; /* of their radii and heights */
} Crowd;

/* Puts the level's NPCs at their places, and into the runtime as actors with bodies. */
void crowd_create(Crowd *crowd, const Step *step);
void crowd_destroy(Crowd *crowd);

/* Puts their bodies where the last step left them, for the player to meet. */
void crowd_place_bodies(Crowd *crowd);

/* Comes after the player's step. */
void crowd_step(Crowd *crowd, const Step *step, const Pawn *player);

/* Where an order's target is now, in the world. */
vec3s crowd_find_goal(const Crowd *crowd, const Order *order, const Pawn *player);

/* Interpolates `shown` over the last step, and moves the actors and bodies there. */
void crowd_show(Crowd *crowd, float fraction);

/* The horizontal distance between two pawns' capsules, taking the first one's up for both. It is negative in overlap,
 * and infinite when one is above the other. */
float pawns_gap(const Pawn *a, const Pawn *b);

/* An actor for a pawn, with a `head` point. */
mcam_actor_id pawn_create_actor(mcam_runtime *runtime, const Pawn *pawn, const char *name, mcam_tags tags);
void pawn_move_actor(mcam_runtime *runtime, const Pawn *pawn, mcam_actor_id actor);
