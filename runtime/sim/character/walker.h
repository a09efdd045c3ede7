/* Walking and falling, for the player and for NPCs: steps, slopes, walls and moving platforms. */
#pragma once

#include "sim/character/mover.h"
#include "sim/character/step.h"

/* How a pawn stands. Its motion says whether it does. */
typedef struct Footing {
    float height;          /* of the point that it stands on */
    mcam_body_id body;     /* that it stands on or holds */
    const Solid *platform; /* that body's solid, if it moves */
    vec3s drift;           /* the horizontal velocity that the platform gives it, which it keeps through a jump */
    float turn_speed;      /* degrees a second at which its up is turning to gravity's */
    bool wedged;           /* falling, but held between slopes too steep to stand on */
} Footing;

/* Notes what a pawn stands on or holds. */
void walker_hold(const Level *level, Footing *footing, mcam_body_id body);

/* Carries a pawn along with its platform, and gives how far. */
vec3s walker_ride(const Step *step, Pawn *pawn, Footing *footing);

/* Stands a pawn on a floor at most `reach` below it, or else sets it falling. */
void walker_settle(const Step *step, const Mover *mover, Pawn *pawn, Footing *footing, float reach);

/* Moves a walking or falling pawn by its velocity for one step. Gives the speed at which it landed, or else -1. */
float walker_move(const Step *step, const Mover *mover, Pawn *pawn, Footing *footing);

bool walker_can_stand_on(const CharacterSettings *settings, vec3s normal);

/* True once a pawn is so far below the level that it will never land. */
bool walker_is_lost(const Level *level, const Pawn *pawn);
