/* Rough play is a chain of stunts, each a few seconds of held keys, while the mouse moves in bursts with rests between.
 * The bot is a live player of a real game, so its take replays as any recording does. */
#include "score/bot.h"
#include "score/bot_random.h"
#include "sim/character/mover.h"

/* Degrees. */
#define START_PITCH (-10.0)
#define STEEP_PITCH 45.0F

/* It makes for the farthest of so many places of its route that it can see. */
#define PLACES_AHEAD 6U

/* Metres from its route. */
#define ON_ROUTE 1.2F
#define OFF_ROUTE 3.0F

/* Slower than this, in m/s, it is blocked. After a while it takes the key that points along its route. */
#define BLOCKED_SPEED 0.8F
#define BLOCKED_SECONDS 0.3F

/* It respawns when it has been this long off the map, or in a pit with fewer places than this. */
#define TRAPPED_SECONDS 12.0F
#define PIT_PLACES 40U

/* Metres within which it looks for a wall or a ledge, in so many directions. */
#define SEARCH_REACH 4.0F
#define SEARCH_DIRECTIONS 12

typedef enum Stunt {
    STUNT_RUN,
    STUNT_SPRINT,
    STUNT_JUMP,
    STUNT_CROUCH,
    STUNT_FLICK,
    STUNT_AIM,
    STUNT_STRAFE,
    STUNT_DRIFT, /* along a diagonal */
    STUNT_BACK,  /* into the nearest corner or wall */
    STUNT_STAND,
    STUNT_GAZE, /* at the sky or the floor */
    STUNT_CLIMB,
    STUNT_DROP, /* off the nearest ledge */
    STUNT_COUNT
} Stunt;

typedef struct StuntDef {
    float weight;            /* about how many times a minute, where it can be done */
    float shortest, longest; /* seconds */
    float hands_off;         /* the chance that the mouse is left alone throughout */
    bool follows_route;
    const char *holds; /* an action, or null */
} StuntDef;

static const StuntDef stunts[STUNT_COUNT] = {
    [STUNT_RUN] = {4.6F, 2.0F, 4.4F, .follows_route = true},
    [STUNT_SPRINT] = {2.4F, 1.8F, 3.6F, .follows_route = true, .holds = "sprint"},
    [STUNT_JUMP] = {2.7F, 2.2F, 3.6F, .follows_route = true},
    [STUNT_CROUCH] = {1.1F, 1.5F, 2.4F, .follows_route = true, .holds = "crouch"},
    [STUNT_FLICK] = {2.4F, 0.9F, 1.8F, .hands_off = 0},
    [STUNT_AIM] = {0.9F, 1.6F, 2.5F, .holds = "aim"},
    [STUNT_STRAFE] = {3.0F, 1.2F, 2.8F, .hands_off = 0.2F},
    [STUNT_DRIFT] = {3.3F, 0.8F, 3.6F, .hands_off = 0.5F},
    [STUNT_BACK] = {1.4F, 1.5F, 3.8F, .hands_off = 0},
    [STUNT_STAND] = {1.4F, 1.3F, 2.9F, .hands_off = 0.6F},
    [STUNT_GAZE] = {1.0F, 1.3F, 2.6F, .hands_off = 0},
    [STUNT_CLIMB] = {0.7F, 3.0F, 5.0F, .hands_off = 0},
    [STUNT_DROP] = {5.0F, 1.8F, 2.8F, .hands_off = 0},
};

/* One movement of the mouse, and the rest after it. */
typedef struct MouseBurst {
    float turn[2]; /* degrees left and up */
    float time, duration, rest;
} MouseBurst;

typedef struct RoughBot {
    Explorer *explorer;
    uint64_t *random;
    Game *game;
    Take *take;

    Stunt stunt;
    float time_left;
    bool is_hands_off;
    float keys[2];     /* right, forward */
    float heading;     /* the yaw to hold, in a stunt that makes for a wall or a ledge */
    float until_press; /* seconds to the next jump or try at a climb */
    MouseBurst burst;

    Route route;
    float blocked, trapped; /* seconds */
    bool is_off_map;
} RoughBot;

static const Pawn *pawn_of(const RoughBot *bot)
{
    return game_player(bot->game);
}

static const mcam_view *view_of(const RoughBot *bot)
{
    return &game_frame(bot->game, 0)->view;
}

static mcam_hit ray(const RoughBot *bot, vec3s from, vec3s move)
{
    const Mover mover = mover_in(game_level(bot->game), MCAM_TAG_PAWN);
    return mover_ray(&mover, from, move);
}

/* Metres to a wall at waist height, up to SEARCH_REACH. */
static float wall_distance(const RoughBot *bot, float yaw)
{
    const mcam_hit hit = ray(bot, pawn_centre(pawn_of(bot)), glms_vec3_scale(ahead_of(yaw), SEARCH_REACH));
    return hit.hit ? hit.fraction * SEARCH_REACH : SEARCH_REACH;
}

/* The same to the farther of the walls on either hand, which is least when the yaw points into a corner. */
static float corner_distance(const RoughBot *bot, float yaw)
{
    return fmaxf(wall_distance(bot, yaw - 45), wall_distance(bot, yaw + 45));
}

/* Metres to a drop that has a floor under it, up to SEARCH_REACH. */
static float ledge_distance(const RoughBot *bot, float yaw)
{
    const float height = pawn_of(bot)->size.height;
    const float depth = 3 * FLOOR_MAX_DROP;
    for (int metres = 1, wall = (int)ceilf(wall_distance(bot, yaw)); metres < wall; metres++) {
        const vec3s over = vec3_along(pawn_centre(pawn_of(bot)), ahead_of(yaw), (float)metres);
        const mcam_hit hit = ray(bot, over, vec3_make(0, -depth, 0));
        if (hit.hit && hit.fraction * depth > height) {
            return (float)metres;
        }
    }
    return SEARCH_REACH;
}

/* Sets the heading to where `distance` is least. False, with the heading that of the look, when nothing is in reach. */
static bool head_for_nearest(RoughBot *bot, float (*distance)(const RoughBot *, float))
{
    float least = SEARCH_REACH;
    bot->heading = view_of(bot)->look_yaw;
    for (int i = 0; i < SEARCH_DIRECTIONS; i++) {
        const float yaw = view_of(bot)->look_yaw + 360.0F * (float)i / SEARCH_DIRECTIONS;
        const float found = distance(bot, yaw);
        bot->heading = found < least ? yaw : bot->heading;
        least = fminf(least, found);
    }
    return least < SEARCH_REACH;
}

static void plan_route(RoughBot *bot)
{
    const float gap = explorer_relocate(bot->explorer, pawn_of(bot)->position);
    bot->route = explorer_plan(bot->explorer, false);
    const bool is_in_pit = bot->route.choices < PIT_PLACES && bot->route.choices < bot->explorer->map->count / 2;
    bot->is_off_map = gap > ON_ROUTE || is_in_pit;
}

static float route_gap(const RoughBot *bot, uint32_t ahead)
{
    return glms_vec3_distance(explorer_route_point(bot->explorer, &bot->route, ahead), pawn_of(bot)->position);
}

/* The mouse steers coarsely, so a place is passed once a later one is nearer. */
static void follow_route(RoughBot *bot)
{
    Route *route = &bot->route;
    while (route->next < route->length && route_gap(bot, 0) < OFF_ROUTE &&
           (route_gap(bot, 0) < ON_ROUTE / 2 || route_gap(bot, 2) < route_gap(bot, 0))) {
        explorer_advance(bot->explorer, route);
    }
    const bool has_strayed = !bot->is_off_map && route_gap(bot, 0) > OFF_ROUTE;
    if ((route->next == route->length && route->length > 1) || has_strayed) {
        plan_route(bot);
    }
}

static float route_yaw(const RoughBot *bot)
{
    const Pawn *pawn = pawn_of(bot);
    for (uint32_t ahead = PLACES_AHEAD;; ahead--) {
        const vec3s gap = glms_vec3_sub(explorer_route_point(bot->explorer, &bot->route, ahead), pawn->position);
        if (ahead == 0 || !ray(bot, pawn_centre(pawn), gap).hit) {
            return yaw_of(gap);
        }
    }
}

static void start_burst(RoughBot *bot, float turn, float pitch, float duration)
{
    bot->burst = (MouseBurst){.turn = {turn, pitch - view_of(bot)->look_pitch},
                              .duration = duration,
                              .rest = pick_between(bot->random, 0.15F, 0.7F)};
}

static float pick_usual_pitch(RoughBot *bot)
{
    return pick_between(bot->random, -21, -2);
}

static float pick_turn(RoughBot *bot)
{
    const float look = view_of(bot)->look_yaw;
    if (stunts[bot->stunt].follows_route) {
        return turn_between(look, route_yaw(bot) + pick_between(bot->random, -10, 10));
    }
    if (bot->stunt == STUNT_CLIMB || bot->stunt == STUNT_DROP || bot->stunt == STUNT_BACK) {
        return turn_between(look, bot->heading + pick_between(bot->random, -8, 8));
    }
    return pick_either_way(bot->random, 0, bot->stunt == STUNT_STRAFE ? 45 : 25);
}

/* A hand makes a wide turn in more than one burst, and takes longer over each. */
static void start_usual_burst(RoughBot *bot)
{
    const float widest = pick_between(bot->random, 80, 130);
    const float turn = pick_turn(bot);
    const float pitch = pick_usual_pitch(bot);
    const float duration = pick_between(bot->random, 0.22F, 0.55F) + (fabsf(turn) > 50 ? 0.22F : 0);
    start_burst(bot, glm_clamp(turn, -widest, widest), pitch, duration);
}

static void start_flick(RoughBot *bot)
{
    const float turn = pick_either_way(bot->random, 90, 180);
    const float pitch = pick_usual_pitch(bot);
    start_burst(bot, turn, pitch, pick_between(bot->random, 0.16F, 0.3F));
}

static void start_gaze(RoughBot *bot)
{
    const float turn = pick_between(bot->random, -50, 50);
    const float pitch = pick_either_way(bot->random, STEEP_PITCH, 80);
    start_burst(bot, turn, pitch, pick_between(bot->random, 0.4F, 0.7F));
    bot->burst.rest = pick_between(bot->random, 0.6F, 1.4F);
}

/* The path of least jerk from 0 to 1, which a reaching hand follows closely. */
static float burst_progress(const MouseBurst *burst)
{
    const float t = glm_clamp_zo(burst->time / burst->duration);
    return t * t * t * (10 + t * (6 * t - 15));
}

static void move_mouse(RoughBot *bot, Sticks *sticks)
{
    MouseBurst *burst = &bot->burst;
    if (burst->time >= burst->duration + burst->rest && !bot->is_hands_off) {
        start_usual_burst(bot);
    }
    const float before = burst_progress(burst);
    burst->time += STEP_SECONDS;
    const float share = burst_progress(burst) - before;
    sticks->turn_left = burst->turn[0] * share;
    sticks->turn_up = burst->turn[1] * share;
}

static Stunt pick_stunt(RoughBot *bot)
{
    float total = 0;
    for (Stunt stunt = 0; stunt < STUNT_COUNT; stunt++) {
        total += stunts[stunt].weight;
    }
    float pick = pick_between(bot->random, 0, total);
    Stunt stunt = 0;
    while (stunt + 1 < STUNT_COUNT && pick >= stunts[stunt].weight) {
        pick -= stunts[stunt++].weight;
    }
    return stunt;
}

/* False when there is no wall or ledge in reach for a stunt that needs one. */
static bool find_goal(RoughBot *bot)
{
    if (bot->stunt == STUNT_CLIMB) {
        return head_for_nearest(bot, wall_distance);
    }
    return bot->stunt != STUNT_DROP || head_for_nearest(bot, ledge_distance);
}

static void set_keys(RoughBot *bot, float right, float forward)
{
    bot->keys[0] = right;
    bot->keys[1] = forward;
}

static void begin_stunt(RoughBot *bot)
{
    do {
        bot->stunt = pick_stunt(bot);
    } while (!find_goal(bot));
    const StuntDef *def = &stunts[bot->stunt];
    bot->time_left = pick_between(bot->random, def->shortest, def->longest);
    bot->is_hands_off = chance(bot->random, def->hands_off) && fabsf(view_of(bot)->look_pitch) < STEEP_PITCH;
    bot->until_press = pick_between(bot->random, 0.4F, 0.8F);
    if (def->holds) {
        take_cue_action(bot->take, def->holds, true);
    }
    const float side = chance(bot->random, 0.5F) ? 1 : -1;
    set_keys(bot, 0, 1);
    switch (bot->stunt) {
    case STUNT_FLICK:
        start_flick(bot);
        break;
    case STUNT_AIM:
    case STUNT_STRAFE:
        set_keys(bot, side, 0);
        break;
    case STUNT_DRIFT:
        set_keys(bot, side, chance(bot->random, 0.55F) ? 1 : -1);
        break;
    case STUNT_BACK:
        if (head_for_nearest(bot, corner_distance)) {
            bot->heading += 180;
        }
        set_keys(bot, 0, -1);
        break;
    case STUNT_GAZE:
        start_gaze(bot);
        set_keys(bot, 0, 0);
        break;
    case STUNT_STAND:
        set_keys(bot, 0, 0);
        break;
    default:
        if (bot->is_off_map || bot->route.length <= 1) {
            plan_route(bot);
        }
        break;
    }
}

static void end_stunt(RoughBot *bot)
{
    if (stunts[bot->stunt].holds) {
        take_cue_action(bot->take, stunts[bot->stunt].holds, false);
    }
    if (pawn_of(bot)->motion == MOTION_CLIMB) {
        take_cue_action(bot->take, "climb", true);
    }
    if (bot->trapped > TRAPPED_SECONDS) {
        take_cue_action(bot->take, "respawn", true);
        bot->trapped = 0;
    }
}

static void press_buttons(RoughBot *bot)
{
    bot->until_press -= STEP_SECONDS;
    if (bot->until_press > 0) {
        return;
    }
    const Pawn *pawn = pawn_of(bot);
    const bool climbs = bot->stunt == STUNT_CLIMB && pawn->motion == MOTION_WALK &&
                        wall_distance(bot, pawn->rotation.yaw) < pawn->size.height / 2;
    if (climbs || bot->stunt == STUNT_JUMP) {
        take_cue_action(bot->take, climbs ? "climb" : "jump", true);
        bot->until_press = pick_between(bot->random, 0.45F, 1.05F);
    }
}

/* When it is blocked, of the eight ways that the keys give it takes the nearest to its route, until the mouse agrees.
 */
static void steer_by_keys(RoughBot *bot)
{
    const bool is_slow = glms_vec3_norm(vec3_flat(pawn_of(bot)->velocity)) < BLOCKED_SPEED;
    bot->blocked = is_slow ? bot->blocked + STEP_SECONDS : 0;
    if (bot->blocked > BLOCKED_SECONDS || bot->keys[0] != 0 || bot->keys[1] != 1) {
        const vec3s way = ahead_of(45 * roundf(turn_between(view_of(bot)->look_yaw, route_yaw(bot)) / 45));
        set_keys(bot, roundf(way.x), roundf(-way.z));
    }
}

static Sticks play_step(RoughBot *bot)
{
    bot->time_left -= STEP_SECONDS;
    if (bot->time_left <= 0 && bot->burst.time >= bot->burst.duration) {
        end_stunt(bot);
        begin_stunt(bot);
    }
    if (stunts[bot->stunt].follows_route) {
        follow_route(bot);
        steer_by_keys(bot);
    }
    bot->trapped = bot->is_off_map ? bot->trapped + STEP_SECONDS : 0;
    press_buttons(bot);
    /* Adding zero keeps a negative zero out of the take. */
    Sticks sticks = {.right = bot->keys[0] + 0.0, .forward = bot->keys[1] + 0.0};
    move_mouse(bot, &sticks);
    return sticks;
}

static Take *begin_take(Explorer *explorer, const Level *level)
{
    Take *take = take_create(level->source);
    const float yaw = explorer->walks == 0 ? level->spawn_yaw : pick_between(&explorer->random, -180, 180);
    const vec3s feet = explorer_start_walk(explorer);
    take->header.seed = explorer->seed;
    take->header.has_spawn = true;
    take->header.spawn = vec3_make((float)rounded(feet.x), (float)rounded(feet.y), (float)rounded(feet.z));
    take_append(take, (TakeLine){.has_look = true, .look = {rounded(yaw), START_PITCH}});
    return take;
}

bool rough_bot_play(Explorer *explorer, Game *game, Walk *walk, Fault *fault)
{
    walk->take = begin_take(explorer, game_level(game));
    game_set_take(game, walk->take);
    RoughBot bot = {.explorer = explorer,
                    .random = &explorer->random,
                    .game = game,
                    .take = walk->take,
                    .burst = {.time = 1, .duration = 1}};
    for (int step = 0; step <= WALK_SECONDS * GAME_STEPS_PER_SECOND; step++) {
        const Sticks sticks = step > 0 ? play_step(&bot) : (Sticks){0};
        mcam_update_runtime(game_runtime(game));
        if (!game_play(game, (double)step / GAME_STEPS_PER_SECOND, sticks, fault)) {
            return false;
        }
        if (step % GAME_STEPS_PER_SECOND == 0) {
            walk->states[step / GAME_STEPS_PER_SECOND] =
                (WalkState){pawn_of(&bot)->position, {view_of(&bot)->look_yaw, view_of(&bot)->look_pitch}};
        }
    }
    return true;
}
