#include "sim/character/crowd.h"

#include <stdlib.h>

#include "sim/character/righting.h"
#include "sim/level/gravity.h"

#define HEAD_HEIGHT 1.6F
#define MIN_PUSH 1e-4F /* metres of overlap below which two are only touching */

float pawns_gap(const Pawn *a, const Pawn *b)
{
    const vec3s offset = glms_vec3_sub(pawn_centre(a), pawn_place_from(a, b, pawn_centre(b)));
    const float axes_apart = fabsf(offset.y) - (a->height / 2 - a->radius) - (b->height / 2 - b->radius);
    const float reach = a->radius + b->radius;
    if (axes_apart >= reach) {
        return INFINITY;
    }
    const float horizontal_reach = axes_apart > 0 ? sqrtf(reach * reach - axes_apart * axes_apart) : reach;
    return glms_vec3_norm(vec3_flat(offset)) - horizontal_reach;
}

mcam_actor_id pawn_create_actor(mcam_runtime *runtime, const Pawn *pawn, const char *name, mcam_tags tags)
{
    mcam_actor_def def = mcam_default_actor_def();
    def.name = name;
    def.tags = tags;
    def.position = vec3_to_public(pawn_feet(pawn));
    def.rotation = upright_angles_out(&pawn->space, pawn->rotation);
    def.radius = pawn->size.radius;
    def.height = pawn->size.height;
    mcam_actor_id actor = {0};
    mcam_create_actor(runtime, &def, &actor);
    mcam_set_actor_point(runtime, actor, "head", (mcam_vec3){0, HEAD_HEIGHT * pawn->size.scale, 0});
    return actor;
}

void pawn_move_actor(mcam_runtime *runtime, const Pawn *pawn, mcam_actor_id actor)
{
    mcam_move_actor(runtime, actor, vec3_to_public(pawn_feet(pawn)),
                    vec3_to_public(upright_out(&pawn->space, pawn->velocity)),
                    upright_angles_out(&pawn->space, pawn->rotation));
}

/* NPCs push each other apart, and so pass through pawns. */
static Mover mover_of(const Step *step, const Pawn *pawn)
{
    return mover_within(step->level, &pawn->space, MCAM_TAG_PAWN);
}

static void spawn(Npc *npc, const Step *step)
{
    const vec3s up = gravity_up_at(step->level, npc->def->position, glms_vec3_zero());
    const Upright space = upright_toward(&step->level->upright, up, npc->def->yaw);
    npc->pawn = pawn_standing_in(&space, npc->def->position, npc->def->yaw);
    const Mover mover = mover_of(step, &npc->pawn);
    pawn_set_size(&npc->pawn, body_size_for(npc->def->character, PAWN_HEIGHT));
    /* So that a crowd does not march or breathe in step. */
    npc->pawn.gait.strides = 0.37 * npc->pawn.position.x + 0.61 * npc->pawn.position.z;
    npc->pawn.gait.clock_lead = (float)fmod(fabs(npc->pawn.gait.strides) * 7, 10);
    npc->footing = (Footing){0};
    npc->goal = 0;
    npc->follows = false;
    mover_free(&mover, &npc->pawn);
    walker_settle(step, &mover, &npc->pawn, &npc->footing, 0.05F);
    npc->before = npc->pawn;
}

void crowd_create(Crowd *crowd, const Step *step)
{
    const Level *level = step->level;
    *crowd = (Crowd){level->runtime,
                     must_allocate(level->npc_count, sizeof(Npc)),
                     must_allocate(level->npc_count, sizeof(Npc *)),
                     level->npc_count,
                     0,
                     0};
    for (uint32_t i = 0; i < crowd->count; i++) {
        Npc *npc = &crowd->npcs[i];
        crowd->order[i] = npc;
        npc->def = &level->npcs[i];
        spawn(npc, step);
        npc->shown = npc->pawn;
        npc->actor = pawn_create_actor(crowd->runtime, &npc->pawn, npc->def->name, npc->def->tags);

        mcam_body_def body = mcam_default_body_def();
        body.shape = MCAM_SHAPE_CAPSULE;
        body.position = vec3_to_public(upright_out(&npc->pawn.space, pawn_centre(&npc->pawn)));
        body.rotation = upright_to_quat(&npc->pawn.space);
        body.radius = npc->pawn.radius;
        crowd->widest = fmaxf(crowd->widest, body.radius);
        crowd->tallest = fmaxf(crowd->tallest, npc->pawn.height);
        body.half_height = npc->pawn.height / 2;
        body.tags = npc->def->tags;
        body.actor = npc->actor;
        mcam_create_body(crowd->runtime, &body, &npc->body);
        npc->body_at = pawn_feet(&npc->pawn);
        npc->body_up = upright_up(&npc->pawn.space);
    }
}

void crowd_destroy(Crowd *crowd)
{
    /* Last first, so that the next crowd gets the same places in the runtime and scripts list it in the same order. */
    for (uint32_t i = crowd->count; i-- > 0;) {
        mcam_destroy_body(crowd->runtime, crowd->npcs[i].body);
        mcam_destroy_actor(crowd->runtime, crowd->npcs[i].actor);
    }
    free(crowd->npcs);
    free((void *)crowd->order);
    *crowd = (Crowd){0};
}

static void place_body(const Crowd *crowd, Npc *npc, const Pawn *pawn)
{
    const Upright *space = &pawn->space;
    if (!glms_vec3_eqv(npc->body_at, pawn_feet(pawn)) || !glms_vec3_eqv(npc->body_up, upright_up(space))) {
        npc->body_at = pawn_feet(pawn);
        npc->body_up = upright_up(space);
        mcam_move_body(crowd->runtime, npc->body, vec3_to_public(upright_out(space, pawn_centre(pawn))),
                       upright_to_quat(space));
    }
}

void crowd_place_bodies(Crowd *crowd)
{
    for (uint32_t i = 0; i < crowd->count; i++) {
        place_body(crowd, &crowd->npcs[i], &crowd->npcs[i].pawn);
    }
}

void crowd_show(Crowd *crowd, float fraction)
{
    for (uint32_t i = 0; i < crowd->count; i++) {
        Npc *npc = &crowd->npcs[i];
        const Pawn *shown = &npc->shown;
        pawn_between(&npc->shown, &npc->before, &npc->pawn, fraction);
        place_body(crowd, npc, shown);
        pawn_move_actor(crowd->runtime, shown, npc->actor);
    }
}

static vec3s follow(Npc *npc, const CharacterSettings *settings, const Pawn *player)
{
    const vec3s to_player = pawn_way_to(&npc->pawn, pawn_feet(player));
    const float beyond = glms_vec3_norm(to_player) - settings->follow_distance;
    pawn_turn_toward(&npc->pawn, settings, to_player);
    const float speed =
        beyond > settings->follow_slack ? fminf(settings->follow_gain * beyond, settings->follow_speed) : 0;
    return glms_vec3_scale(vec3_direction(to_player, glms_vec3_zero()), speed);
}

static vec3s patrol(Npc *npc, const CharacterSettings *settings)
{
    const NpcDef *def = npc->def;
    if (def->patrol_count == 0) {
        return glms_vec3_zero();
    }
    const vec3s goal = npc->goal < def->patrol_count ? def->patrol[npc->goal] : def->position;
    const vec3s to_goal = pawn_way_to(&npc->pawn, goal);
    if (glms_vec3_norm(to_goal) < settings->patrol_radius) {
        npc->goal = (npc->goal + 1) % (def->patrol_count + 1);
    }
    pawn_turn_toward(&npc->pawn, settings, to_goal);
    return glms_vec3_scale(vec3_direction(to_goal, glms_vec3_zero()), def->speed);
}

static vec3s stagger(const Npc *npc, const Step *step)
{
    const MontagePlayback *playing = &npc->pawn.slots[SLOT_WHOLE_BODY];
    const Root before = choices_root(step->choices, playing, npc->before.slots[SLOT_WHOLE_BODY].time);
    const Root root = choices_root(step->choices, playing, playing->time);
    const vec3s move = vec3_along(glms_vec3_scale(right_of(npc->stagger_yaw), root.right - before.right),
                                  ahead_of(npc->stagger_yaw), root.ahead - before.ahead);
    return glms_vec3_scale(move, npc->pawn.size.scale / STEP_SECONDS);
}

/* An NPC does not steer itself off a drop of more than half its height. On steep stairs its feet are well above the
 * tread under them, so the drop counts from that. */
static bool has_floor_ahead(const Step *step, const Pawn *pawn, vec3s velocity)
{
    const Mover mover = mover_of(step, pawn);
    const vec3s ahead = vec3_along(pawn_centre(pawn), vec3_direction(velocity, glms_vec3_zero()), pawn->radius);
    const vec3s down = vec3_make(0, -pawn->height, 0);
    if (mover_ray(&mover, ahead, down).hit) {
        return true;
    }
    const mcam_hit under = mover_ray(&mover, pawn_centre(pawn), down);
    return under.hit && mover_ray(&mover, vec3_make(ahead.x, under.point.y + pawn->height / 2, ahead.z), down).hit;
}

vec3s crowd_find_goal(const Crowd *crowd, const Order *order, const Pawn *player)
{
    if (order->target == TARGET_PLACE) {
        return order->place;
    }
    return pawn_feet(order->target == TARGET_PLAYER ? player : &crowd->npcs[order->target].pawn);
}

static vec3s choose_velocity(const Crowd *crowd, Npc *npc, const Step *step, const Pawn *player)
{
    if (npc->order.kind != ORDER_NONE) {
        return order_follow(&npc->order, step, &npc->pawn, npc->def->name, crowd_find_goal(crowd, &npc->order, player),
                            step->settings->npc_acceleration);
    }
    return npc->follows ? follow(npc, step->settings, player) : patrol(npc, step->settings);
}

static void steer(const Crowd *crowd, Npc *npc, const Step *step, const Pawn *player)
{
    Pawn *pawn = &npc->pawn;
    if (pawn->motion != MOTION_WALK) {
        return;
    }
    if (pawn->slots[SLOT_WHOLE_BODY].montage[0] != '\0') {
        pawn->velocity = stagger(npc, step);
        return;
    }
    const vec3s wanted = choose_velocity(crowd, npc, step, player);
    pawn->velocity = vec3_move_toward(pawn->velocity, wanted, step->settings->npc_acceleration * STEP_SECONDS);
    if (glms_vec3_norm2(pawn->velocity) > 0 && !has_floor_ahead(step, pawn, pawn->velocity)) {
        pawn->velocity = glms_vec3_zero();
    }
}

/* Pushes an NPC out of another pawn. Walking into it, the NPC also sidesteps, so that two who meet head on pass. */
static void push_out(Npc *npc, const Pawn *other, float depth, float tie_yaw)
{
    const vec3s place = pawn_place_from(&npc->pawn, other, other->position);
    const vec3s away = vec3_direction(vec3_flat(glms_vec3_sub(npc->pawn.position, place)), ahead_of(tie_yaw));
    const vec3s aside = vec3_make(away.z, 0, -away.x);
    const float side = glms_vec3_dot(npc->pawn.velocity, aside) < -0.1F ? -1.0F : 1.0F;
    const bool walks_in = glms_vec3_dot(npc->pawn.velocity, away) < 0 && !npc->follows;
    npc->push = vec3_along(vec3_along(npc->push, away, depth), aside, walks_in ? side * depth : 0);
}

/* An insertion sort, since the order changes little from step to step. */
static void sort_along_x(Crowd *crowd)
{
    for (uint32_t i = 1; i < crowd->count; i++) {
        Npc *npc = crowd->order[i];
        uint32_t place = i;
        for (; place > 0 && pawn_feet(&crowd->order[place - 1]->pawn).x > pawn_feet(&npc->pawn).x; place--) {
            crowd->order[place] = crowd->order[place - 1];
        }
        crowd->order[place] = npc;
    }
}

static void find_pushes(Crowd *crowd, const Pawn *player)
{
    sort_along_x(crowd);
    for (uint32_t i = 0; i < crowd->count; i++) {
        Npc *npc = crowd->order[i];
        const vec3s at = pawn_feet(&npc->pawn);
        /* Where up is not +Y, the feet of two that touch may be apart in x and z by their height as well. */
        const float reach = 2 * crowd->widest + (npc->pawn.space.is_turned ? crowd->tallest : 0);
        for (uint32_t j = i + 1; j < crowd->count && pawn_feet(&crowd->order[j]->pawn).x - at.x < reach; j++) {
            Npc *other = crowd->order[j];
            const bool is_near = fabsf(pawn_feet(&other->pawn).z - at.z) < reach;
            const float depth = is_near ? -pawns_gap(&npc->pawn, &other->pawn) : 0;
            if (depth > MIN_PUSH) {
                /* NPCs on the same spot separate along multiples of the golden angle, which never repeat. */
                const float tie_yaw = 137.5F * (float)(i + j);
                push_out(npc, &other->pawn, depth / 2, tie_yaw);
                push_out(other, &npc->pawn, depth / 2, tie_yaw + 180);
            }
        }
        const float depth = -pawns_gap(&npc->pawn, player);
        if (depth > SKIN) {
            push_out(npc, player, depth, npc->pawn.rotation.yaw);
        }
    }
}

static void move(Npc *npc, const Step *step, const Mover *mover)
{
    Pawn *pawn = &npc->pawn;
    if (pawn->motion != MOTION_WALK || glms_vec3_norm2(pawn->velocity) > 0 || npc->footing.turn_speed > 0) {
        walker_move(step, mover, pawn, &npc->footing);
    }
    if (walker_is_lost(step->level, pawn)) {
        spawn(npc, step);
    }
}

/* A push is walked like any other move, so it never takes an NPC through a wall. */
static void apply_push(Npc *npc, const Step *step)
{
    Pawn *pawn = &npc->pawn;
    const Mover mover = mover_of(step, pawn);
    const vec3s push = vec3_limited(npc->push, step->settings->npc_push_speed / GAME_STEPS_PER_SECOND);
    npc->push = glms_vec3_zero();
    if (pawn->motion != MOTION_WALK) {
        mover_slide(&mover, pawn, push);
        return;
    }
    const vec3s velocity = pawn->velocity;
    const double walked = pawn->walked;
    pawn->velocity = glms_vec3_scale(push, 1 / STEP_SECONDS);
    walker_move(step, &mover, pawn, &npc->footing);
    pawn->velocity = velocity;
    pawn->walked = walked;
}

void crowd_step(Crowd *crowd, const Step *step, const Pawn *player)
{
    for (uint32_t i = 0; i < crowd->count; i++) {
        Npc *npc = &crowd->npcs[i];
        npc->before = npc->pawn;
        righting_step(step, &npc->pawn, &npc->footing);
        const Mover mover = mover_of(step, &npc->pawn);
        pawn_tick(&npc->pawn, step->settings, STEP_SECONDS);
        if (step->level->moves) {
            walker_ride(step, &npc->pawn, &npc->footing);
            mover_free(&mover, &npc->pawn);
        }
        steer(crowd, npc, step, player);
        move(npc, step, &mover);
    }
    find_pushes(crowd, player);
    for (uint32_t i = 0; i < crowd->count; i++) {
        if (glms_vec3_norm2(crowd->npcs[i].push) > 0) {
            apply_push(&crowd->npcs[i], step);
        }
    }
}
