#include "sim/character/order.h"

#define NO_WAY 0.01F         /* metres, too short to have a direction */
#define FACED_WITHIN 5.0F    /* degrees */
#define ARRIVED_WITHIN 0.02F /* metres */

/* A walk is blocked when a second of it covers less than this share of the way that it should. */
#define STALL_SECONDS 1.0F
#define STALL_SHARE 0.1F

void pawn_turn_toward(Pawn *pawn, const CharacterSettings *settings, vec3s direction)
{
    if (glms_vec3_norm(direction) > NO_WAY) {
        const float turn = turn_between(pawn->rotation.yaw, yaw_of(direction));
        pawn->rotation.yaw =
            turn_between(0, pawn->rotation.yaw + turn * approach_fraction(settings->npc_turn_speed, STEP_SECONDS));
    }
}

vec3s pawn_way_to(const Pawn *pawn, vec3s place)
{
    return vec3_flat(glms_vec3_sub(upright_in(&pawn->space, place), pawn->position));
}

static void face(Order *order, const Step *step, Pawn *pawn, const char *name, vec3s way)
{
    pawn_turn_toward(pawn, step->settings, way);
    const bool is_facing =
        glms_vec3_norm(way) <= NO_WAY || fabsf(turn_between(pawn->rotation.yaw, yaw_of(way))) < FACED_WITHIN;
    if (is_facing && !order->is_done) {
        const mcam_value actor = mcam_string("actor", name);
        events_add(step->events, "faced", &actor, 1);
        order->is_done = true;
    }
}

static bool is_blocked(Order *order, const Pawn *pawn)
{
    if (order->stalled == 0 || glms_vec3_norm(pawn_way_to(pawn, order->passed)) > STALL_SHARE * order->speed) {
        order->passed = pawn_feet(pawn);
        order->stalled = 0;
    }
    order->stalled += STEP_SECONDS;
    return order->stalled > STALL_SECONDS;
}

vec3s order_follow(Order *order, const Step *step, Pawn *pawn, const char *name, vec3s goal, float acceleration)
{
    const vec3s way = pawn_way_to(pawn, goal);
    if (order->kind == ORDER_FACE) {
        face(order, step, pawn, name, way);
        return glms_vec3_zero();
    }
    /* One that has walked up to someone goes on looking at them. */
    if (!order->is_done || order->target != TARGET_PLACE) {
        pawn_turn_toward(pawn, step->settings, way);
    }
    const float to_go = glms_vec3_norm(way) - order->distance;
    if (!order->is_done && (to_go < ARRIVED_WITHIN || is_blocked(order, pawn))) {
        const mcam_value fields[] = {mcam_string("actor", name), mcam_boolean("blocked", to_go >= ARRIVED_WITHIN)};
        events_add(step->events, "arrived", fields, COUNT_OF(fields));
        order->is_done = true;
    }
    if (order->is_done) {
        return glms_vec3_zero();
    }
    /* It brakes at half of what it can, and so never overshoots. */
    const float speed = fminf(order->speed, fminf(sqrtf(acceleration * to_go), to_go / STEP_SECONDS));
    return glms_vec3_scale(vec3_direction(way, glms_vec3_zero()), speed);
}
