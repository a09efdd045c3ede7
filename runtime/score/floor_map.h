/* The floor that can be reached on foot from a level's spawn, as a graph. */
#pragma once

#include "sim/character/character.h"
#include "sim/level/level.h"

#define FLOOR_CELL 0.5F     /* metres between places */
#define FLOOR_MAX_DROP 3.0F /* metres that a link may drop */
#define FLOOR_MAX_PLACES 250000U
#define FLOOR_NOWHERE UINT32_MAX

enum { FLOOR_LINKS = 4 };

typedef struct FloorPoint {
    vec3s position;              /* of the feet */
    uint32_t links[FLOOR_LINKS]; /* the places that a step leads to, or FLOOR_NOWHERE; a drop leads one way only */
    vec3s to_wall;               /* a horizontal unit vector, or zero with no wall beside it */
    bool near_wall;              /* even where two walls cancel in `to_wall` */
    uint32_t patch;              /* which room-sized piece of floor it is on, from 0 */
} FloorPoint;

typedef struct FloorMap {
    FloorPoint *places; /* the spawn first, then outward from it */
    uint32_t count;
    uint32_t patch_count;
} FloorMap;

/* Walks the character's own capsule over the level, with doors and other moving solids out of the way. It stops at
 * FLOOR_MAX_PLACES. Free the places. */
FloorMap floor_map_create(Level *level, const CharacterSettings *settings);
