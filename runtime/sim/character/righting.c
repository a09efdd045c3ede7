#include "sim/character/righting.h"

#include "sim/level/gravity.h"

/* The head swings through the level unswept, so a turn goes in pieces that move it by at most this much of the radius,
 * and the pawn is pushed clear after each. */
#define MAX_SWING 0.5F

/* Degrees. Less than this is rounding, and following it would make a pawn creep. */
#define LEAST_TURN 1e-3F

/* The centre of the capsule's lower end, in the world. A turn about it keeps the pawn on its floor, and in its field.
 */
static vec3s pivot_of(const Pawn *pawn)
{
    return upright_out(&pawn->space, vec3_raised(pawn->position, pawn->lift + pawn->radius));
}

/* To turn upside down, a pawn rolls over sideways and keeps its heading. */
static versors swing_to(const Pawn *pawn, vec3s up)
{
    return quat_between(upright_up(&pawn->space), up, upright_out(&pawn->space, ahead_of(pawn->rotation.yaw)));
}

/* False, with nothing changed, when there is no room. On a surface the velocity turns too, and in the air it does not.
 */
static bool turn_a_little(const Level *level, Pawn *pawn, vec3s up, vec3s *shift)
{
    Pawn turned = *pawn;
    turned.space = upright_toward(&pawn->space, up, pawn->rotation.yaw);
    turned.position = vec3_raised(upright_in(&turned.space, pivot_of(pawn)), -pawn->lift - pawn->radius);
    if (pawn->motion == MOTION_FALL) {
        turned.velocity = pawn_place_from(&turned, pawn, pawn->velocity);
    }
    const vec3s moved = glms_vec3_sub(turned.position, pawn->position);
    const Mover after = mover_within(level, &turned.space, MCAM_TAG_PAWN);
    const Mover before = mover_within(level, &pawn->space, MCAM_TAG_PAWN);
    if (!mover_free(&after, &turned) && mover_fits(&before, pawn)) {
        return false;
    }
    *pawn = turned;
    *shift = glms_vec3_add(*shift, moved);
    return true;
}

static vec3s turn_toward(const Level *level, Pawn *pawn, Footing *footing, vec3s up, float most_degrees)
{
    const vec3s start = upright_up(&pawn->space);
    const versors swing = swing_to(pawn, up);
    const float whole = quat_angle(swing);
    const float degrees = fminf(whole, most_degrees);
    const int pieces = (int)ceilf(glm_rad(degrees) * pawn->height / (MAX_SWING * pawn->radius));
    vec3s shift = glms_vec3_zero();
    for (int piece = 1; piece <= pieces; piece++) {
        const bool arrives = piece == pieces && degrees == whole;
        const vec3s next = arrives ? up : turned_partly(swing, degrees / whole * (float)piece / (float)pieces, start);
        if (!turn_a_little(level, pawn, next, &shift)) {
            footing->turn_speed = 0;
            break;
        }
    }
    footing->height += shift.y;
    return shift;
}

vec3s righting_turn(const Step *step, Pawn *pawn, Footing *footing, vec3s up)
{
    const bool stays = glms_vec3_norm2(up) == 0 || glms_vec3_eqv(up, upright_up(&pawn->space));
    return stays ? glms_vec3_zero() : turn_toward(step->level, pawn, footing, up, INFINITY);
}

vec3s righting_step(const Step *step, Pawn *pawn, Footing *footing)
{
    const vec3s own = upright_up(&pawn->space);
    const vec3s up = gravity_up_at(step->level, pivot_of(pawn), own);
    const float gap = glms_vec3_eqv(up, own) ? 0 : quat_angle(swing_to(pawn, up));
    if (gap < LEAST_TURN) {
        footing->turn_speed = 0;
        return glms_vec3_zero();
    }
    /* Degrees a second squared: half of a quarter turn speeds up, and half slows down. */
    const float seconds = fmaxf(step->settings->righting_time, STEP_SECONDS);
    const float acceleration = 360 / (seconds * seconds);
    footing->turn_speed = fminf(footing->turn_speed + acceleration * STEP_SECONDS, sqrtf(2 * acceleration * gap));
    return turn_toward(step->level, pawn, footing, up, footing->turn_speed * STEP_SECONDS);
}
