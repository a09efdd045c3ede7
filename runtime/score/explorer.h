/* Plans a bot's routes over a floor map, toward where it has been least. */
#pragma once

#include "score/floor_map.h"

enum { ROUTE_MAX_STEPS = 80 };

typedef struct Route {
    uint32_t places[ROUTE_MAX_STEPS + 1];
    uint32_t length, next;
    uint32_t choices; /* how many places it could have led to; few in a pit */
} Route;

typedef struct Explorer {
    const FloorMap *map;
    uint64_t seed, random;
    uint32_t walks;   /* that have been started */
    uint32_t place;   /* the last that the bot reached */
    uint32_t *visits; /* to each patch */

    /* The search for a route: places in the order found, and for each place of the map where it was found from. */
    uint32_t *found, *came_from;
} Explorer;

/* The map must outlive it. */
Explorer explorer_create(const FloorMap *map, uint64_t seed);
void explorer_destroy(Explorer *explorer);

/* Where the next walk starts: the first at the spawn, and later ones where the bot has been least. */
vec3s explorer_start_walk(Explorer *explorer);

/* Takes the place nearest to the feet as the last reached, and gives how far off that is. */
float explorer_relocate(Explorer *explorer, vec3s feet);

/* A route from the last place reached. */
Route explorer_plan(Explorer *explorer, bool hugs_wall);

/* The route's place that is `ahead` after its next, or its last. */
vec3s explorer_route_point(const Explorer *explorer, const Route *route, uint32_t ahead);

/* Notes that the bot has reached the route's next place. */
void explorer_advance(Explorer *explorer, Route *route);

/* How much of the map the bot has passed through, 0 to 1. */
double explorer_coverage(const Explorer *explorer);
