/* A walk is a chain of legs. Each has a route over the map, a pace and a way of looking; the game's own character is
 * steered along it. */
#include "score/bot.h"

#include <stdlib.h>

#include "sim/game/simulation.h"

#define MAX_ROUTE 80    /* places in a leg */
#define GOAL_SAMPLES 24 /* places among which the least visited is picked */

#define LOOK_AHEAD 0.9F    /* metres from the feet to the place that it steers for */
#define WALL_PULL 0.7F     /* how hard it leans on a wall that it follows, against 1 for the way ahead */
#define STUCK_SECONDS 1.0F /* with no progress, before it tries another way */

/* It slows to this pace when there is no floor where it will be in so long. */
#define EDGE_PACE 0.3F
#define BRAKING_SECONDS 0.25F

/* The look is a critically damped spring. Rates are degrees a second. */
#define LOOK_STIFFNESS 4.0F
#define MAX_LOOK_RATE 180.0F
#define FLICK_SECONDS 0.2F

typedef struct Leg {
    uint32_t route[MAX_ROUTE + 1];
    uint32_t length, next;
    bool hugs_wall;
    float pace; /* of the stick, 0 to 1 */
    bool sprints;
    float pause; /* seconds left to stand at its end, looking about */
    float stuck; /* seconds since it reached a place */
} Leg;

typedef struct BotLook {
    float look[2], rate[2]; /* yaw, pitch */
    float heading;          /* the yaw of its travel */
    float aside, pitch;     /* where it wants to look: the first is from the heading */
    float hold;             /* seconds until it picks those again */
    float flick_turn, flick_time;
} BotLook;

struct Bot {
    Level *level;
    const FloorMap *map;
    uint64_t seed, random;
    bool flicks;
    uint32_t walks;
    uint32_t *visits; /* to each patch */

    /* The search for a route: places in the order found, and for each place of the map where it was found from. */
    uint32_t *found, *came_from;

    Simulation simulation;
    uint32_t place; /* the last that it reached */
    Leg leg;
    BotLook view;
};

Bot *bot_create(Level *level, const FloorMap *map, uint64_t seed, bool flicks)
{
    Bot *bot = must_allocate(1, sizeof *bot);
    *bot = (Bot){.level = level, .map = map, .seed = seed, .random = seed, .flicks = flicks};
    bot->visits = must_allocate(map->patch_count, sizeof *bot->visits);
    bot->found = must_allocate(map->count, sizeof *bot->found);
    bot->came_from = must_allocate(map->count, sizeof *bot->came_from);
    for (uint32_t i = 0; i < map->count; i++) {
        bot->came_from[i] = FLOOR_NOWHERE;
    }
    return bot;
}

void bot_destroy(Bot *bot)
{
    free(bot->visits);
    free(bot->found);
    free(bot->came_from);
    free(bot);
}

/* Knuth's generator for MMIX, whose high bits are good enough here and the same everywhere. */
static uint32_t pick_below(Bot *bot, uint32_t count)
{
    bot->random = bot->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((bot->random >> 32U) * count >> 32U);
}

static float pick_between(Bot *bot, float least, float most)
{
    return least + (most - least) * (float)pick_below(bot, 1U << 24U) * 0x1p-24F;
}

static bool chance(Bot *bot, float fraction)
{
    return pick_between(bot, 0, 1) < fraction;
}

/* Lower is better. Cameras seldom have trouble in the open, so a place there costs as much as a few visits. */
static uint32_t goal_cost(const Bot *bot, uint32_t index)
{
    const FloorPoint *place = &bot->map->places[index];
    return bot->visits[place->patch] + (place->near_wall ? 0 : 3);
}

/* `places` is null for the whole map. */
static uint32_t pick_fresh_place(Bot *bot, const uint32_t *places, uint32_t count)
{
    uint32_t best = FLOOR_NOWHERE;
    for (int i = 0; i < GOAL_SAMPLES; i++) {
        const uint32_t pick = pick_below(bot, count);
        const uint32_t place = places ? places[pick] : pick;
        best = best == FLOOR_NOWHERE || goal_cost(bot, place) < goal_cost(bot, best) ? place : best;
    }
    return best;
}

/* One end of a step may be off the wall, as it must where the wall runs across the grid. */
static bool follows_wall(const FloorMap *map, uint32_t from, uint32_t to)
{
    return map->places[from].near_wall || map->places[to].near_wall;
}

/* Breadth first, so routes are shortest; the links are tried in a random order, so they are not all L-shaped. */
static uint32_t search(Bot *bot, uint32_t depth, bool hugs_wall)
{
    uint32_t count = 1;
    bot->found[0] = bot->place;
    bot->came_from[bot->place] = bot->place;
    for (uint32_t i = 0; depth > 0; depth--) {
        for (const uint32_t end = count; i < end; i++) {
            const uint32_t first = pick_below(bot, FLOOR_LINKS);
            for (uint32_t link = 0; link < FLOOR_LINKS; link++) {
                const uint32_t next = bot->map->places[bot->found[i]].links[(first + link) % FLOOR_LINKS];
                if (next != FLOOR_NOWHERE && bot->came_from[next] == FLOOR_NOWHERE &&
                    (!hugs_wall || follows_wall(bot->map, bot->found[i], next))) {
                    bot->came_from[next] = bot->found[i];
                    bot->found[count++] = next;
                }
            }
        }
    }
    return count;
}

static void plan_route(Bot *bot, Leg *leg)
{
    const uint32_t count = search(bot, MAX_ROUTE / 4 + pick_below(bot, 3 * MAX_ROUTE / 4), leg->hugs_wall);
    const uint32_t goal = pick_fresh_place(bot, bot->found + count / 3, count - count / 3);
    leg->length = 1;
    for (uint32_t place = goal; place != bot->place; place = bot->came_from[place]) {
        leg->length++;
    }
    uint32_t place = goal;
    for (uint32_t i = leg->length; i-- > 0; place = bot->came_from[place]) {
        leg->route[i] = place;
    }
    for (uint32_t i = 0; i < count; i++) {
        bot->came_from[bot->found[i]] = FLOOR_NOWHERE;
    }
}

static void begin_leg(Bot *bot)
{
    Leg leg = {.hugs_wall = bot->map->places[bot->place].near_wall && chance(bot, 0.5F)};
    leg.sprints = chance(bot, 0.2F);
    leg.pace = leg.sprints ? pick_between(bot, 0.7F, 1) : fminf(pick_between(bot, 0.5F, 1.3F), 1);
    leg.pause = chance(bot, 0.3F) ? pick_between(bot, 0.5F, 2.5F) : 0;
    plan_route(bot, &leg);
    bot->leg = leg;
}

static vec3s bot_feet(const Bot *bot)
{
    return bot->simulation.player.pawn.position;
}

/* After straying from the route, finds the nearest place. Height counts double, so that another storey is not taken for
 * this one. */
static void relocate(Bot *bot)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < bot->map->count; i++) {
        const vec3s gap = glms_vec3_sub(bot->map->places[i].position, bot_feet(bot));
        const float distance = glms_vec3_norm2(vec3_raised(gap, gap.y));
        bot->place = distance < least ? i : bot->place;
        least = fminf(least, distance);
    }
}

static bool has_floor_at(const Bot *bot, vec3s offset)
{
    const Mover mover = mover_in(bot->level, MCAM_TAG_PAWN);
    const float height = bot->simulation.player.pawn.size.height;
    const vec3s over = vec3_raised(glms_vec3_add(bot_feet(bot), offset), height / 2);
    return mover_ray(&mover, over, vec3_make(0, -height, 0)).hit;
}

static vec3s direction_to(const Bot *bot, uint32_t place)
{
    return vec3_direction(vec3_flat(glms_vec3_sub(bot->map->places[place].position, bot_feet(bot))), glms_vec3_zero());
}

/* It cuts corners, but not at the edge of a drop, nor when that has got it stuck. */
static void pass_places(Bot *bot, Leg *leg)
{
    while (leg->next < leg->length) {
        const FloorPoint *place = &bot->map->places[leg->route[leg->next]];
        const uint32_t after = leg->route[leg->next + 1 < leg->length ? leg->next + 1 : leg->next];
        const vec3s gap = glms_vec3_sub(place->position, bot_feet(bot));
        const bool cuts =
            leg->stuck < STUCK_SECONDS / 3 &&
            has_floor_at(bot, glms_vec3_scale(direction_to(bot, after), 2 * bot->simulation.player.pawn.size.radius));
        if (glms_vec3_norm(vec3_flat(gap)) > (cuts ? LOOK_AHEAD : FLOOR_CELL / 2) || fabsf(gap.y) > LOOK_AHEAD) {
            return;
        }
        bot->place = leg->route[leg->next++];
        bot->visits[place->patch]++;
        leg->stuck = 0;
    }
}

static void steer(Bot *bot)
{
    Leg *leg = &bot->leg;
    Controls *controls = &bot->simulation.controls;
    *controls = (Controls){0};
    pass_places(bot, leg);
    if (leg->next == leg->length) {
        leg->pause -= STEP_SECONDS;
        if (leg->pause <= 0) {
            begin_leg(bot);
        }
        return;
    }
    leg->stuck += STEP_SECONDS;
    if (leg->stuck > STUCK_SECONDS) {
        relocate(bot);
        begin_leg(bot);
        return;
    }
    const vec3s pull = leg->hugs_wall ? bot->map->places[bot->place].to_wall : glms_vec3_zero();
    controls->move_yaw = yaw_of(vec3_along(direction_to(bot, leg->route[leg->next]), pull, WALL_PULL));
    const vec3s stopping = glms_vec3_scale(vec3_flat(bot->simulation.player.pawn.velocity), BRAKING_SECONDS);
    const bool at_edge = !has_floor_at(bot, stopping);
    controls->forward = at_edge ? EDGE_PACE : leg->pace;
    controls->held[ACTION_SPRINT] = leg->sprints && !at_edge;
    bot->view.heading += turn_between(bot->view.heading, controls->move_yaw) * approach_fraction(3, STEP_SECONDS);
}

/* Mostly ahead and a little down, as players look, but also aside, behind, at the floor and at the sky. */
static void pick_look(Bot *bot, BotLook *view)
{
    const bool stands = bot->leg.next == bot->leg.length;
    const float widest = stands || chance(bot, 0.35F) ? 180 : 25;
    view->aside = pick_between(bot, -widest, widest);
    view->pitch = chance(bot, 0.25F) ? pick_between(bot, -60, 40) : pick_between(bot, -25, 0);
    view->hold = pick_between(bot, 1, 3.5F);
    if (bot->flicks && chance(bot, 0.5F)) {
        view->flick_turn = pick_between(bot, 90, 180);
        view->flick_turn *= chance(bot, 0.5F) ? 1 : -1;
        view->flick_time = FLICK_SECONDS;
        view->aside = view->look[0] + view->flick_turn - view->heading;
    }
}

static void step_look(Bot *bot)
{
    BotLook *view = &bot->view;
    view->hold -= STEP_SECONDS;
    if (view->hold <= 0) {
        pick_look(bot, view);
    }
    const float flicked = fminf(view->flick_time, STEP_SECONDS);
    view->look[0] += view->flick_turn * flicked / FLICK_SECONDS;
    view->flick_time -= flicked;

    const float gaps[2] = {turn_between(view->look[0], view->heading + view->aside), view->pitch - view->look[1]};
    for (size_t i = 0; i < 2; i++) {
        const float push = LOOK_STIFFNESS * (LOOK_STIFFNESS * gaps[i] - 2 * view->rate[i]);
        view->rate[i] = glm_clamp(view->rate[i] + push * STEP_SECONDS, -MAX_LOOK_RATE, MAX_LOOK_RATE);
        view->look[i] += view->rate[i] * STEP_SECONDS;
    }
}

static void add_key(const Bot *bot, Take *take, bool teleport)
{
    const vec3s feet = bot_feet(bot);
    take_append(take, (TakeLine){.time = (double)take->line_count / BOT_KEYS_PER_SECOND,
                                 .has_at = true,
                                 .at = {rounded(feet.x), rounded(feet.y), rounded(feet.z)},
                                 .teleport = teleport,
                                 .has_look = true,
                                 .look = {rounded(turn_between(0, bot->view.look[0])), rounded(bot->view.look[1])}});
}

static void start_at(Bot *bot, uint32_t place)
{
    bot->place = place;
    simulation_spawn(&bot->simulation, bot->map->places[place].position, bot->view.heading, false);
    begin_leg(bot);
}

/* False when it was crushed or fell off the map, and has been put back. */
static bool walk_to_next_key(Bot *bot)
{
    for (int i = 0; i < GAME_STEPS_PER_SECOND / BOT_KEYS_PER_SECOND; i++) {
        steer(bot);
        step_look(bot);
        simulation_step(&bot->simulation);
        events_clear(&bot->simulation.events);
    }
    const float fallen = bot->map->places[bot->place].position.y - bot_feet(bot).y;
    if (!bot->simulation.lost && fallen < 2 * FLOOR_MAX_DROP) {
        return true;
    }
    start_at(bot, bot->place);
    return false;
}

Take *bot_walk(Bot *bot)
{
    Take *take = take_create(bot->level->source);
    take->header.seed = bot->seed;
    const bool is_first = bot->walks++ == 0;
    const float yaw = is_first ? bot->level->spawn_yaw : pick_between(bot, -180, 180);
    bot->view = (BotLook){.look = {yaw, -10}, .heading = yaw};
    simulation_begin(&bot->simulation, bot->level, bot->seed);
    start_at(bot, is_first ? 0 : pick_fresh_place(bot, NULL, bot->map->count));
    add_key(bot, take, false);
    for (int i = 0; i < BOT_WALK_SECONDS * BOT_KEYS_PER_SECOND; i++) {
        add_key(bot, take, !walk_to_next_key(bot));
    }
    simulation_end(&bot->simulation);
    return take;
}

double bot_coverage(const Bot *bot)
{
    uint32_t covered = 0;
    for (uint32_t i = 0; i < bot->map->count; i++) {
        covered += bot->visits[bot->map->places[i].patch] > 0;
    }
    return (double)covered / bot->map->count;
}
