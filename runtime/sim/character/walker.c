#include "sim/character/walker.h"

#include <cglm/struct/quat.h>

#define LOST_DEPTH 20.0F /* metres below the lowest solid */

/* So that a slope or a step of exactly the limit is within it. */
#define SLOPE_MARGIN 0.1F /* degrees */
#define STEP_MARGIN 0.005F

/* Metres. How far past a step's edge its top is probed, and how far below the feet a floor is. */
#define EDGE_REACH 0.02F
#define FLOOR_REACH 0.02F
#define MAX_FLOOR_CONTACTS 16

bool walker_can_stand_on(const CharacterSettings *settings, vec3s normal)
{
    return normal.y >= cosf(glm_rad(settings->walkable_slope + SLOPE_MARGIN));
}

bool walker_is_lost(const Level *level, const Pawn *pawn)
{
    return pawn->position.y < level_lowest(level, upright_up(&pawn->space)) - LOST_DEPTH;
}

static bool is_floor(const CharacterSettings *settings, const mcam_hit *hit)
{
    return hit->hit && !(hit->tags & MCAM_TAG_PAWN) && walker_can_stand_on(settings, vec3_from_public(hit->normal));
}

/* Whether the ground goes down from an edge to under the pawn by steps. The capsule is wider than a short tread, so the
 * pawn may be over the second tread down, with the first halfway between. */
static bool steps_down_from(const CharacterSettings *settings, const Mover *mover, const Pawn *pawn, vec3s edge)
{
    const vec3s one_step = vec3_make(0, -settings->step_height - STEP_MARGIN, 0);
    const vec3s over = vec3_make(pawn->position.x, edge.y, pawn->position.z);
    if (mover_ray(mover, over, one_step).hit) {
        return true;
    }
    const mcam_hit tread = mover_ray(mover, vec3_mix(edge, over, 0.5F), one_step);
    return is_floor(settings, &tread) && mover_ray(mover, vec3_make(over.x, tread.point.y, over.z), one_step).hit;
}

/* The capsule's round end meets a step's edge at a steep angle. That supports the pawn when the step has a top to stand
 * on and is not the brink of a drop, so it rolls smoothly up and down stairs. */
static bool supports(const CharacterSettings *settings, const Mover *mover, const Pawn *pawn, const mcam_hit *hit)
{
    if (is_floor(settings, hit)) {
        return true;
    }
    if (!hit->hit || hit->normal.y <= 0 || (hit->tags & MCAM_TAG_PAWN)) {
        return false;
    }
    const vec3s edge = vec3_from_public(hit->point);
    const vec3s inward = vec3_direction(vec3_flat(vec3_from_public(hit->normal)), glms_vec3_zero());
    const mcam_hit top =
        mover_ray(mover, vec3_raised(vec3_along(edge, inward, -EDGE_REACH), 0.1F), vec3_make(0, -0.15F, 0));
    return is_floor(settings, &top) && steps_down_from(settings, mover, pawn, edge);
}

void walker_hold(const Level *level, Footing *footing, mcam_body_id body)
{
    if (!same_body(body, footing->body)) {
        const Solid *solid = level->moves ? level_find_solid(level, body) : NULL;
        footing->platform = solid && solid->moves ? solid : NULL;
        footing->body = body;
    }
}

vec3s walker_ride(const Step *step, Pawn *pawn, Footing *footing)
{
    if (!footing->platform) {
        footing->drift = pawn->motion == MOTION_FALL ? footing->drift : glms_vec3_zero();
        return glms_vec3_zero();
    }
    Transform before = solid_pose_at(footing->platform, step->start);
    Transform after = footing->platform->pose;
    const vec3s start = pawn->position;
    const vec3s feet = pawn_feet(pawn);
    const vec3s move = glms_vec3_sub(transform_to_world(after, transform_to_local(before, feet)), feet);
    const Upright *space = &pawn->space;
    Mover mover = mover_within(step->level, space, MCAM_TAG_PAWN);
    mover.filter.ignored_body = footing->body;
    mover_slide(&mover, pawn, upright_in(space, move));

    const versors turn = glms_quat_mul(after.rotation, glms_quat_conjugate(before.rotation));
    const vec3s ahead = upright_out(space, ahead_of(pawn->rotation.yaw));
    pawn->rotation.yaw = yaw_of(upright_in(space, glms_quat_rotatev(turn, ahead)));
    if (!glm_vec4_eqv(before.rotation.raw, after.rotation.raw)) {
        pawn->carried_yaw +=
            turn_between(0, glm_deg(2 * atan2f(upright_height(space, vec3_make(turn.x, turn.y, turn.z)), turn.w)));
    }
    const vec3s carried = glms_vec3_sub(pawn->position, start);
    footing->height += carried.y;
    footing->drift = glms_vec3_scale(vec3_flat(carried), 1 / STEP_SECONDS);
    return carried;
}

static void stand(const Level *level, Pawn *pawn, Footing *footing, mcam_vec3 point, mcam_body_id body)
{
    pawn_set_motion(pawn, MOTION_WALK);
    pawn->velocity.y = 0;
    footing->height = point.y;
    footing->wedged = false;
    walker_hold(level, footing, body);
}

/* At the foot of a steep slope a downward sweep meets the slope first, though the floor is right there. */
static bool stand_on_near_floor(const Step *step, const Mover *mover, Pawn *pawn, Footing *footing)
{
    mcam_contact contacts[MAX_FLOOR_CONTACTS];
    const uint32_t count = mover_overlap(mover, pawn, FLOOR_REACH, contacts, MAX_FLOOR_CONTACTS);
    for (uint32_t i = 0; i < count; i++) {
        if (!(contacts[i].tags & MCAM_TAG_PAWN) &&
            walker_can_stand_on(step->settings, vec3_from_public(contacts[i].normal))) {
            stand(step->level, pawn, footing, contacts[i].point, contacts[i].body);
            return true;
        }
    }
    return false;
}

void walker_settle(const Step *step, const Mover *mover, Pawn *pawn, Footing *footing, float reach)
{
    const vec3s start = pawn->position;
    const mcam_hit hit = mover_advance(mover, pawn, vec3_make(0, -reach - STEP_MARGIN, 0));
    if (supports(step->settings, mover, pawn, &hit)) {
        /* On a level floor the feet take its height, without the rounding of the sweep. */
        pawn->position.y = hit.normal.y >= 1 ? hit.point.y - pawn->lift : pawn->position.y;
        stand(step->level, pawn, footing, hit.point, hit.body);
    } else if (!hit.hit || !stand_on_near_floor(step, mover, pawn, footing)) {
        pawn->position = start;
        pawn_set_motion(pawn, MOTION_FALL);
        walker_hold(step->level, footing, (mcam_body_id){0});
    }
}

/* Goes up slopes at the same horizontal speed, and along walls. True when it met a wall. */
static bool slide_horizontally(const CharacterSettings *settings, const Mover *mover, Pawn *pawn, vec3s move)
{
    SlidePlanes walls = {0};
    for (int round = 0; round < MAX_PLANES && glms_vec3_norm(move) > 1e-6F; round++) {
        const mcam_hit hit = mover_advance(mover, pawn, move);
        if (!hit.hit) {
            break;
        }
        const vec3s normal = vec3_from_public(hit.normal);
        move = vec3_flat(glms_vec3_scale(move, 1 - hit.fraction));
        if (is_floor(settings, &hit)) {
            move.y = -glms_vec3_dot(move, normal) / normal.y + 1e-5F;
        } else {
            walls.normals[walls.count++] =
                vec3_direction(vec3_flat(normal), glms_vec3_negate(glms_vec3_normalize(move)));
            move = planes_clip(&walls, move);
            pawn->velocity = planes_clip(&walls, pawn->velocity);
        }
    }
    return walls.count > 0;
}

/* Up, along and down again. False when that does not end on a step. */
static bool step_up(const CharacterSettings *settings, const Mover *mover, Pawn *pawn, const Footing *footing,
                    vec3s move)
{
    const float rise = settings->step_height + STEP_MARGIN;
    const float risen = rise * mover_advance(mover, pawn, vec3_make(0, rise, 0)).fraction;
    slide_horizontally(settings, mover, pawn, move);
    const mcam_hit hit = mover_advance(mover, pawn, vec3_make(0, -risen - STEP_MARGIN, 0));
    return supports(settings, mover, pawn, &hit) && hit.point.y <= footing->height + rise;
}

static void walk(const Step *step, const Mover *mover, Pawn *pawn, Footing *footing, vec3s move)
{
    const vec3s start = pawn->position;
    const vec3s velocity = pawn->velocity;
    if (slide_horizontally(step->settings, mover, pawn, move)) {
        Pawn stepper = *pawn;
        stepper.position = start;
        stepper.velocity = velocity;
        if (step_up(step->settings, mover, &stepper, footing, move) &&
            glms_vec3_dot(glms_vec3_sub(stepper.position, pawn->position), move) > 1e-3F * glms_vec3_norm2(move)) {
            *pawn = stepper;
        }
    }
    pawn->walked += glms_vec3_norm(vec3_flat(glms_vec3_sub(pawn->position, start)));
    walker_settle(step, mover, pawn, footing, step->settings->step_height);
}

/* A steep slope may turn a fall aside, but must not turn a run into a rise. */
static vec3s slide_in_air(const SlidePlanes *planes, vec3s v)
{
    const vec3s normal = planes->normals[planes->count - 1];
    const vec3s wall = vec3_direction(vec3_flat(normal), glms_vec3_zero());
    if (normal.y > 0 && glms_vec3_dot(v, wall) < 0 && planes_clip(planes, v).y > fmaxf(v.y, 0)) {
        v = vec3_on_plane(v, wall);
    }
    return planes_clip(planes, v);
}

static float fall(const Step *step, const Mover *mover, Pawn *pawn, Footing *footing)
{
    const float start_height = pawn->position.y;
    const float rising = pawn->velocity.y;
    pawn->velocity.y = fmaxf(rising - step->settings->gravity * STEP_SECONDS, -step->settings->max_fall_speed);
    vec3s move = glms_vec3_scale(glms_vec3_add(pawn->velocity, footing->drift), STEP_SECONDS);
    move.y = (rising + pawn->velocity.y) / 2 * STEP_SECONDS;
    const bool descends = move.y <= 0;

    SlidePlanes planes = {0};
    while (planes.count < MAX_PLANES && glms_vec3_norm(move) > 1e-6F) {
        const mcam_hit hit = mover_advance(mover, pawn, move);
        if (!hit.hit) {
            break;
        }
        const float speed = fmaxf(-pawn->velocity.y, 0);
        move = glms_vec3_scale(move, 1 - hit.fraction);
        if (descends && supports(step->settings, mover, pawn, &hit)) {
            stand(step->level, pawn, footing, hit.point, hit.body);
            walk(step, mover, pawn, footing, vec3_flat(move));
            return speed;
        }
        planes.normals[planes.count++] = vec3_from_public(hit.normal);
        move = slide_in_air(&planes, move);
        pawn->velocity = slide_in_air(&planes, pawn->velocity);
    }
    footing->wedged = descends && planes.count > 0 && start_height - pawn->position.y < 1e-4F;
    return -1;
}

float walker_move(const Step *step, const Mover *mover, Pawn *pawn, Footing *footing)
{
    if (pawn->motion == MOTION_FALL) {
        return fall(step, mover, pawn, footing);
    }
    walk(step, mover, pawn, footing, glms_vec3_scale(vec3_flat(pawn->velocity), STEP_SECONDS));
    return -1;
}
