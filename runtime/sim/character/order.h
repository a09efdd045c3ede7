/* What an NPC or the player has been told to do: to face something, or to walk to it. */
#pragma once

#include "sim/character/pawn.h"
#include "sim/character/step.h"

typedef enum OrderKind { ORDER_NONE, ORDER_FACE, ORDER_WALK } OrderKind;

/* Targets other than an NPC. */
enum { TARGET_PLAYER = -1, TARGET_PLACE = -2 };

/* A zeroed one is no order. */
typedef struct Order {
    OrderKind kind;
    int32_t target; /* an NPC's index, or one of the above */
    vec3s place;    /* in the world */
    float distance; /* metres short of the target at which a walk ends */
    float speed;    /* m/s */

    bool is_done;  /* and reported. It goes on facing, or stays where it has come to */
    float stalled; /* seconds of a walk since it was at `passed` */
    vec3s passed;
} Order;

/* One step of an order whose target is now at `goal` in the world. Turns the pawn, reports `faced` or `arrived` under
 * its name, and gives the velocity that it wants, which it can change by `acceleration` m/s/s. */
vec3s order_follow(Order *order, const Step *step, Pawn *pawn, const char *name, vec3s goal, float acceleration);

/* One step of turning toward a horizontal direction, at an NPC's pace. */
void pawn_turn_toward(Pawn *pawn, const CharacterSettings *settings, vec3s direction);

/* The horizontal way from a pawn to a place in the world. */
vec3s pawn_way_to(const Pawn *pawn, vec3s place);
