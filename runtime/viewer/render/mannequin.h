/* The procedural body that stands for the player and the NPCs. */
#pragma once

#include "mooncam/base.h"
#include "sim/character/pawn.h"
#include "viewer/render/shapes.h"

typedef struct Mannequin {
    mcam_runtime *runtime; /* which holds its montages */
    const Pawn *pawn;
    Colour colour;
    double time; /* game seconds */
} Mannequin;

/* It remembers nothing between frames, so that a take looks the same however it is scrubbed. `distance` is in metres
 * from the nearest eye, and sets how many faces it gets. */
void mannequin_draw(Shapes *shapes, const Mannequin *mannequin, float distance);
