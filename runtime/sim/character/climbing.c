#include "sim/character/climbing.h"

#include "sim/character/moves.h"

/* How far forward the stick must be to ask for a mantle. */
#define MANTLE_STICK 0.3F

/* A climber's places and directions are in the world. */
static mcam_vec3 for_climber(const Pawn *pawn, vec3s vector)
{
    return vec3_to_public(upright_out(&pawn->space, vector));
}

static vec3s from_climber(const Pawn *pawn, mcam_vec3 vector)
{
    return upright_in(&pawn->space, vec3_from_public(vector));
}

/* The climber for a pawn as it would be on a wall, with its surface found. It points to the mover's filter. */
static mcam_climber probe(Player *player, const Step *step, const Mover *mover)
{
    const Pawn *pawn = &player->pawn;
    mcam_climber climber = step->settings->climber;
    climber.centre = for_climber(pawn, vec3_raised(pawn->position, pawn->size.height / 2));
    climber.velocity = for_climber(pawn, pawn->velocity);
    climber.space = upright_to_quat(&pawn->space);
    climber.rotation = pawn->rotation;
    climber.radius = pawn->radius;
    climber.height = pawn->size.height / 2;
    climber.filter = &mover->filter;
    mcam_probe_surface(mover->runtime, &climber);

    const mcam_surface *surface = &climber.surface;
    Probes *probes = &player->probes;
    probes->climb_ran = true;
    probes->climb_centre = surface->probe.centre;
    probes->climb_half_axis = surface->probe.half_axis;
    probes->climb_radius = surface->probe.radius;
    probes->surface_point = vec3_from_public(surface->point);
    probes->surface_normal = vec3_from_public(surface->normal);
    probes->contact_count = surface->contact_count;
    for (uint32_t i = 0; i < surface->contact_count; i++) {
        probes->contacts[i] = vec3_from_public(surface->contacts[i]);
    }
    return climber;
}

void climbing_shrink(Pawn *pawn)
{
    pawn->height = pawn->size.height / 2;
    pawn->lift = pawn->size.height / 4;
    pawn->crouched = false;
    pawn->aiming = false;
}

void climbing_take_hold(Player *player, const Step *step)
{
    if (!player->on_wall) {
        events_add(step->events, "climb_start", NULL, 0);
    }
    player->on_wall = true;
    player->climbing = glms_vec3_zero();
    player->pawn.velocity = glms_vec3_zero();
}

bool climbing_start(Player *player, const Step *step)
{
    const Mover mover = mover_within(step->level, &player->pawn.space, 0);
    const mcam_climber climber = probe(player, step, &mover);
    Pawn shrunk = player->pawn;
    climbing_shrink(&shrunk);
    bool can_climb = false;
    mcam_can_climb(mover.runtime, &climber, &can_climb);
    if (!can_climb || !mover_fits(&mover, &shrunk)) {
        return false;
    }
    player->pawn = shrunk;
    pawn_set_motion(&player->pawn, MOTION_CLIMB);
    climbing_take_hold(player, step);
    return true;
}

void climbing_stop(Player *player, const Step *step)
{
    Pawn *pawn = &player->pawn;
    pawn->rotation = (mcam_angles){pawn->rotation.yaw, 0, 0};
    pawn->velocity = glms_vec3_zero();
    const Mover mover = mover_within(step->level, &player->pawn.space, 0);
    if (mover_resize(&mover, pawn, pawn->radius, pawn->size.height, 0, 2 * SKIN)) {
        pawn->crouched = false;
    } else if (mover_ray(&mover, vec3_raised(pawn->position, 0.1F), vec3_make(0, -0.2F, 0)).hit) {
        pawn->crouched = mover_resize(&mover, pawn, pawn->radius, pawn->size.crouched_height, 0, 2 * SKIN);
    }
    walker_settle(step, &mover, pawn, &player->footing, 0.05F);
    player->jumped = true;
    if (player->on_wall) {
        events_add(step->events, "climb_stop", NULL, 0);
    }
    player->on_wall = false;
}

/* The feet and the head stand out of the halved capsule. Keeps them out of floors and ceilings. */
static float limit_rise(const Step *step, const Mover *mover, const Pawn *pawn, float rise)
{
    const float reach = pawn->size.height / 2 + fabsf(rise);
    const float sign = rise > 0 ? 1.0F : -1.0F;
    const mcam_hit hit = mover_ray(mover, pawn_centre(pawn), vec3_make(0, sign * reach, 0));
    if (!hit.hit || !walker_can_stand_on(step->settings, glms_vec3_scale(vec3_from_public(hit.normal), -sign))) {
        return rise;
    }
    return sign * fmaxf(hit.fraction * reach - pawn->size.height / 2, 0);
}

mcam_climb_stop climbing_move(Player *player, const Step *step, float right, float up, bool faces)
{
    Pawn *pawn = &player->pawn;
    const Mover mover = mover_within(step->level, &player->pawn.space, 0);
    const vec3s start = pawn->position;
    mcam_climber climber = probe(player, step, &mover);
    const vec3s wanted = vec3_along(glms_vec3_scale(from_climber(pawn, climber.surface.right), right),
                                    from_climber(pawn, climber.surface.up), up);
    mover_slide(&mover, pawn, vec3_make(wanted.x, limit_rise(step, &mover, pawn, wanted.y), wanted.z));
    pawn->velocity = glms_vec3_scale(glms_vec3_sub(pawn->position, start), 1 / STEP_SECONDS);
    pawn->walked += glms_vec3_distance(pawn->position, start);

    /* The stop test uses the intended velocity, since a floor under its feet keeps it from moving down at all. */
    climber.centre = for_climber(pawn, pawn_centre(pawn));
    climber.velocity = for_climber(pawn, glms_vec3_scale(wanted, 1 / STEP_SECONDS));
    mcam_climb_stop stop = MCAM_CLIMB_GOES_ON;
    mcam_test_climb_stop(mover.runtime, &climber, &stop);
    if (stop != MCAM_CLIMB_GOES_ON) {
        return stop;
    }
    if (faces) {
        mcam_face_surface(mover.runtime, &climber, STEP_SECONDS);
        pawn->rotation = climber.rotation;
    }
    const vec3s centre = from_climber(pawn, climber.centre);
    mcam_snap_to_surface(mover.runtime, &climber, STEP_SECONDS);
    vec3s snap = glms_vec3_sub(from_climber(pawn, climber.centre), centre);
    /* The floor is looked for from the character's back, since the foot of a leaning wall hides it from the centre. */
    Pawn back = *pawn;
    back.position = vec3_along(pawn->position, ahead_of(pawn->rotation.yaw), -pawn->radius);
    snap.y = limit_rise(step, &mover, &back, snap.y);
    pawn->position = glms_vec3_add(pawn->position, snap);
    if (step->level->moves) {
        const vec3s to_wall =
            glms_vec3_scale(glms_vec3_sub(from_climber(pawn, climber.surface.contacts[0]), centre), 1.1F);
        walker_hold(step->level, &player->footing, mover_ray(&mover, centre, to_wall).body);
    }
    return stop;
}

void climbing_step(Player *player, const Step *step, const Controls *controls)
{
    if (controls->pressed[ACTION_JUMP] && moves_start_hop(player, step, controls)) {
        return;
    }
    if (controls->forward > MANTLE_STICK && moves_start_mantle(player, step, step->settings->mantle_height)) {
        return;
    }
    const CharacterSettings *settings = step->settings;
    const vec3s wanted = glms_vec3_scale(vec3_make(controls->right, controls->forward, 0), settings->climb_speed);
    const bool brakes = controls->right == 0 && controls->forward == 0;
    const float acceleration = brakes ? settings->climb_braking : settings->climb_acceleration;
    player->climbing = vec3_move_toward(player->climbing, wanted, acceleration * STEP_SECONDS);
    const vec3s move = glms_vec3_scale(player->climbing, STEP_SECONDS);
    if (climbing_move(player, step, move.x, move.y, true) != MCAM_CLIMB_GOES_ON) {
        climbing_stop(player, step);
    }
}
