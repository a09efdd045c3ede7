/* A walk is a chain of legs. Each has a route over the map, a pace and a way of looking; the game's own character is
 * steered along it. */
#include "score/bot.h"

#include "score/bot_random.h"
#include "sim/game/simulation.h"

#define KEYS_PER_SECOND 20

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
    Route route;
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

typedef struct Bot {
    Explorer *explorer;
    uint64_t *random;
    Level *level;
    bool flicks;
    Simulation simulation;
    Leg leg;
    BotLook view;
} Bot;

static const FloorPoint *last_place(const Bot *bot)
{
    return &bot->explorer->map->places[bot->explorer->place];
}

static void begin_leg(Bot *bot)
{
    Leg leg = {.hugs_wall = last_place(bot)->near_wall && chance(bot->random, 0.5F)};
    leg.sprints = chance(bot->random, 0.2F);
    leg.pace = leg.sprints ? pick_between(bot->random, 0.7F, 1) : fminf(pick_between(bot->random, 0.5F, 1.3F), 1);
    leg.pause = chance(bot->random, 0.3F) ? pick_between(bot->random, 0.5F, 2.5F) : 0;
    leg.route = explorer_plan(bot->explorer, leg.hugs_wall);
    bot->leg = leg;
}

static vec3s bot_feet(const Bot *bot)
{
    return bot->simulation.player.pawn.position;
}

static bool has_floor_at(const Bot *bot, vec3s offset)
{
    const Mover mover = mover_in(bot->level, MCAM_TAG_PAWN);
    const float height = bot->simulation.player.pawn.size.height;
    const vec3s over = vec3_raised(glms_vec3_add(bot_feet(bot), offset), height / 2);
    return mover_ray(&mover, over, vec3_make(0, -height, 0)).hit;
}

static vec3s direction_to(const Bot *bot, vec3s point)
{
    return vec3_direction(vec3_flat(glms_vec3_sub(point, bot_feet(bot))), glms_vec3_zero());
}

/* It cuts corners, but not at the edge of a drop, nor when that has got it stuck. */
static void pass_places(Bot *bot, Leg *leg)
{
    while (leg->route.next < leg->route.length) {
        const vec3s gap = glms_vec3_sub(explorer_route_point(bot->explorer, &leg->route, 0), bot_feet(bot));
        const vec3s after = explorer_route_point(bot->explorer, &leg->route, 1);
        const bool cuts =
            leg->stuck < STUCK_SECONDS / 3 &&
            has_floor_at(bot, glms_vec3_scale(direction_to(bot, after), 2 * bot->simulation.player.pawn.size.radius));
        if (glms_vec3_norm(vec3_flat(gap)) > (cuts ? LOOK_AHEAD : FLOOR_CELL / 2) || fabsf(gap.y) > LOOK_AHEAD) {
            return;
        }
        explorer_advance(bot->explorer, &leg->route);
        leg->stuck = 0;
    }
}

static void steer(Bot *bot)
{
    Leg *leg = &bot->leg;
    Controls *controls = &bot->simulation.controls;
    *controls = (Controls){0};
    pass_places(bot, leg);
    if (leg->route.next == leg->route.length) {
        leg->pause -= STEP_SECONDS;
        if (leg->pause <= 0) {
            begin_leg(bot);
        }
        return;
    }
    leg->stuck += STEP_SECONDS;
    if (leg->stuck > STUCK_SECONDS) {
        explorer_relocate(bot->explorer, bot_feet(bot));
        begin_leg(bot);
        return;
    }
    const vec3s pull = leg->hugs_wall ? last_place(bot)->to_wall : glms_vec3_zero();
    controls->move_yaw =
        yaw_of(vec3_along(direction_to(bot, explorer_route_point(bot->explorer, &leg->route, 0)), pull, WALL_PULL));
    const vec3s stopping = glms_vec3_scale(vec3_flat(bot->simulation.player.pawn.velocity), BRAKING_SECONDS);
    const bool at_edge = !has_floor_at(bot, stopping);
    controls->forward = at_edge ? EDGE_PACE : leg->pace;
    controls->held[ACTION_SPRINT] = leg->sprints && !at_edge;
    bot->view.heading += turn_between(bot->view.heading, controls->move_yaw) * approach_fraction(3, STEP_SECONDS);
}

/* Mostly ahead and a little down, as players look, but also aside, behind, at the floor and at the sky. */
static void pick_look(Bot *bot, BotLook *view)
{
    const bool stands = bot->leg.route.next == bot->leg.route.length;
    const float widest = stands || chance(bot->random, 0.35F) ? 180 : 25;
    view->aside = pick_between(bot->random, -widest, widest);
    view->pitch = chance(bot->random, 0.25F) ? pick_between(bot->random, -60, 40) : pick_between(bot->random, -25, 0);
    view->hold = pick_between(bot->random, 1, 3.5F);
    if (bot->flicks && chance(bot->random, 0.5F)) {
        view->flick_turn = pick_either_way(bot->random, 90, 180);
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
    take_append(take, (TakeLine){.time = (double)take->line_count / KEYS_PER_SECOND,
                                 .has_at = true,
                                 .at = {rounded(feet.x), rounded(feet.y), rounded(feet.z)},
                                 .teleport = teleport,
                                 .has_look = true,
                                 .look = {rounded(turn_between(0, bot->view.look[0])), rounded(bot->view.look[1])}});
}

static void start_at(Bot *bot, vec3s feet)
{
    simulation_spawn(&bot->simulation, feet, bot->view.heading, false);
    begin_leg(bot);
}

/* False when it was crushed or fell off the map, and has been put back. */
static bool walk_to_next_key(Bot *bot)
{
    for (int i = 0; i < GAME_STEPS_PER_SECOND / KEYS_PER_SECOND; i++) {
        steer(bot);
        step_look(bot);
        simulation_step(&bot->simulation);
        events_clear(&bot->simulation.events);
    }
    const float fallen = last_place(bot)->position.y - bot_feet(bot).y;
    if (!bot->simulation.lost && fallen < 2 * FLOOR_MAX_DROP) {
        return true;
    }
    start_at(bot, last_place(bot)->position);
    return false;
}

void bot_walk(Explorer *explorer, Level *level, bool flicks, Walk *walk)
{
    Take *take = take_create(level->source);
    take->header.seed = explorer->seed;
    const float yaw = explorer->walks == 0 ? level->spawn_yaw : pick_between(&explorer->random, -180, 180);
    Bot bot = {.explorer = explorer,
               .random = &explorer->random,
               .level = level,
               .flicks = flicks,
               .view = {.look = {yaw, -10}, .heading = yaw}};
    simulation_begin(&bot.simulation, level, explorer->seed);
    start_at(&bot, explorer_start_walk(explorer));
    add_key(&bot, take, false);
    for (int i = 0; i < WALK_SECONDS * KEYS_PER_SECOND; i++) {
        add_key(&bot, take, !walk_to_next_key(&bot));
    }
    simulation_end(&bot.simulation);
    walk->take = take;
}
