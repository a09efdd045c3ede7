#include "score/explorer.h"

#include <stdlib.h>

#include "score/bot_random.h"

#define GOAL_SAMPLES 24 /* places among which the least visited is picked */

Explorer explorer_create(const FloorMap *map, uint64_t seed)
{
    const Explorer explorer = {.map = map,
                               .seed = seed,
                               .random = seed,
                               .visits = must_allocate(map->patch_count, sizeof(uint32_t)),
                               .found = must_allocate(map->count, sizeof(uint32_t)),
                               .came_from = must_allocate(map->count, sizeof(uint32_t))};
    for (uint32_t i = 0; i < map->count; i++) {
        explorer.came_from[i] = FLOOR_NOWHERE;
    }
    return explorer;
}

void explorer_destroy(Explorer *explorer)
{
    free(explorer->visits);
    free(explorer->found);
    free(explorer->came_from);
}

/* Lower is better. Cameras seldom have trouble in the open, so a place there costs as much as a few visits. */
static uint32_t goal_cost(const Explorer *explorer, uint32_t index)
{
    const FloorPoint *place = &explorer->map->places[index];
    return explorer->visits[place->patch] + (place->near_wall ? 0 : 3);
}

/* `places` is null for the whole map. */
static uint32_t pick_fresh_place(Explorer *explorer, const uint32_t *places, uint32_t count)
{
    uint32_t best = FLOOR_NOWHERE;
    for (int i = 0; i < GOAL_SAMPLES; i++) {
        const uint32_t pick = pick_below(&explorer->random, count);
        const uint32_t place = places ? places[pick] : pick;
        best = best == FLOOR_NOWHERE || goal_cost(explorer, place) < goal_cost(explorer, best) ? place : best;
    }
    return best;
}

vec3s explorer_start_walk(Explorer *explorer)
{
    explorer->place = explorer->walks++ == 0 ? 0 : pick_fresh_place(explorer, NULL, explorer->map->count);
    return explorer->map->places[explorer->place].position;
}

/* Height counts double, so that another storey is not taken for this one. */
float explorer_relocate(Explorer *explorer, vec3s feet)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < explorer->map->count; i++) {
        const vec3s gap = glms_vec3_sub(explorer->map->places[i].position, feet);
        const float distance = glms_vec3_norm2(vec3_raised(gap, gap.y));
        explorer->place = distance < least ? i : explorer->place;
        least = fminf(least, distance);
    }
    return sqrtf(least);
}

/* One end of a step may be off the wall, as it must where the wall runs across the grid. */
static bool follows_wall(const FloorMap *map, uint32_t from, uint32_t to)
{
    return map->places[from].near_wall || map->places[to].near_wall;
}

/* Breadth first, so routes are shortest; the links are tried in a random order, so they are not all L-shaped. */
static uint32_t search(Explorer *explorer, uint32_t depth, bool hugs_wall)
{
    uint32_t count = 1;
    explorer->found[0] = explorer->place;
    explorer->came_from[explorer->place] = explorer->place;
    for (uint32_t i = 0; depth > 0; depth--) {
        for (const uint32_t end = count; i < end; i++) {
            const uint32_t from = explorer->found[i];
            const uint32_t first = pick_below(&explorer->random, FLOOR_LINKS);
            for (uint32_t link = 0; link < FLOOR_LINKS; link++) {
                const uint32_t next = explorer->map->places[from].links[(first + link) % FLOOR_LINKS];
                if (next != FLOOR_NOWHERE && explorer->came_from[next] == FLOOR_NOWHERE &&
                    (!hugs_wall || follows_wall(explorer->map, from, next))) {
                    explorer->came_from[next] = from;
                    explorer->found[count++] = next;
                }
            }
        }
    }
    return count;
}

Route explorer_plan(Explorer *explorer, bool hugs_wall)
{
    const uint32_t depth = ROUTE_MAX_STEPS / 4 + pick_below(&explorer->random, 3 * ROUTE_MAX_STEPS / 4);
    const uint32_t count = search(explorer, depth, hugs_wall);
    const uint32_t goal = pick_fresh_place(explorer, explorer->found + count / 3, count - count / 3);
    Route route = {.length = 1, .choices = count};
    for (uint32_t place = goal; place != explorer->place; place = explorer->came_from[place]) {
        route.length++;
    }
    uint32_t place = goal;
    for (uint32_t i = route.length; i-- > 0; place = explorer->came_from[place]) {
        route.places[i] = place;
    }
    for (uint32_t i = 0; i < count; i++) {
        explorer->came_from[explorer->found[i]] = FLOOR_NOWHERE;
    }
    return route;
}

vec3s explorer_route_point(const Explorer *explorer, const Route *route, uint32_t ahead)
{
    const uint32_t index = route->next + ahead < route->length ? route->next + ahead : route->length - 1;
    return explorer->map->places[route->places[index]].position;
}

void explorer_advance(Explorer *explorer, Route *route)
{
    explorer->place = route->places[route->next++];
    explorer->visits[explorer->map->places[explorer->place].patch]++;
}

double explorer_coverage(const Explorer *explorer)
{
    uint32_t covered = 0;
    for (uint32_t i = 0; i < explorer->map->count; i++) {
        covered += explorer->visits[explorer->map->places[i].patch] > 0;
    }
    return (double)covered / explorer->map->count;
}
