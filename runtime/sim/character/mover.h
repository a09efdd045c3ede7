/* Moving a pawn's capsule through the level. */
#pragma once

#include "sim/character/pawn.h"
#include "sim/level/level.h"

/* Metres. Queries use a capsule this much thinner than the pawn's and keep it this far from surfaces, so the pawn
 * rests exactly on them while no query starts in contact. */
#define SKIN 0.003F

/* What it is given and what it gives are in its space, which must be that of any pawn that it moves. */
typedef struct Mover {
    mcam_runtime *runtime;
    mcam_filter filter;
    Upright space;
} Mover;

/* It ignores the level's passable solids, and anything with one of these tags. */
Mover mover_within(const Level *level, const Upright *space, mcam_tags ignored);

/* The same in the world's own space. */
Mover mover_in(const Level *level, mcam_tags ignored);

mcam_hit mover_ray(const Mover *mover, vec3s from, vec3s move);
bool mover_fits(const Mover *mover, const Pawn *pawn);

/* What the pawn would overlap if it were `drop` lower, deepest first. Gives how many. */
uint32_t mover_overlap(const Mover *mover, const Pawn *pawn, float drop, mcam_contact *contacts, uint32_t capacity);

/* Moves the pawn until it meets something. The hit's fraction is how much of the move was made. */
mcam_hit mover_advance(const Mover *mover, Pawn *pawn, vec3s move);

/* Moves the pawn, sliding along what it meets. */
void mover_slide(const Mover *mover, Pawn *pawn, vec3s move);

/* Pushes the pawn out of what it overlaps, or as far out as can be. False when it is not clear afterwards. */
bool mover_free(const Mover *mover, Pawn *pawn);

/* Gives the capsule another size, if it fits there or at most `push` metres away, where the pawn then goes. */
bool mover_resize(const Mover *mover, Pawn *pawn, float radius, float height, float lift, float push);

/* The planes that one slide has met. */
#define MAX_PLANES 4

typedef struct SlidePlanes {
    vec3s normals[MAX_PLANES];
    int count;
} SlidePlanes;

/* What is left of `v` along the newest plane, or along its crease with another; nothing in a corner. */
vec3s planes_clip(const SlidePlanes *planes, vec3s v);
