#include "sim/character/player.h"

#include "sim/character/climbing.h"
#include "sim/character/moves.h"
#include "sim/character/righting.h"

#define MIN_FALL_SECONDS 0.1F /* a shorter fall sends no `landed` */
#define MIN_TRAVEL_SPEED 0.05F

/* Metres a step by which each end of the capsule grows back where it cannot do so at once. */
#define REGROWTH 0.05F

/* Metres a step by which the radius grows back. It pushes the pawn off a wall, so it is gentle. */
#define WIDENING 0.005F

/* Metres of overlap with a moving solid at which a trapped player is crushed. */
#define CRUSH_DEPTH 0.15F

void player_spawn(Player *player, const Step *step, const Upright *space, vec3s position, float yaw)
{
    *player = (Player){.pawn = pawn_standing_in(space, position, yaw), .brush = step->settings->brush};
    Pawn *pawn = &player->pawn;
    pawn_set_size(pawn, step->settings->size);
    const Mover mover = mover_within(step->level, space, MCAM_TAG_PAWN);
    if (!mover_fits(&mover, pawn)) {
        pawn->crouched = mover_resize(&mover, pawn, pawn->radius, pawn->size.crouched_height, 0, 0);
        mover_free(&mover, pawn);
    }
    walker_settle(step, &mover, pawn, &player->footing, 0.05F);
}

void player_retune(Player *player, const CharacterSettings *settings)
{
    pawn_set_size(&player->pawn, settings->size);
    const mcam_brush old = player->brush;
    player->brush = settings->brush;
    player->brush.stick = old.stick;
    player->brush.alpha = old.alpha;
    player->brush.probes[MCAM_SIDE_RIGHT] = old.probes[MCAM_SIDE_RIGHT];
    player->brush.probes[MCAM_SIDE_LEFT] = old.probes[MCAM_SIDE_LEFT];
}

void player_die(Player *player, const Step *step)
{
    player->pawn.dead = true;
    player->pawn.aiming = false;
    if (player->pawn.motion >= MOTION_CLIMB) {
        pawn_play(&player->pawn, SLOT_WHOLE_BODY, &(MontagePlayback){0});
        climbing_stop(player, step);
    }
}

/* After a climb the capsule grows back as room allows, moving the feet gently if it must, so the view has no jolt. */
static void regrow(const Mover *mover, Pawn *pawn, float wanted)
{
    const float lift = fmaxf(pawn->lift - REGROWTH, 0);
    const float height = fminf(pawn->height + 2 * REGROWTH, wanted);
    const float push = 4 * REGROWTH;
    if (!mover_resize(mover, pawn, pawn->radius, height, lift, push)) {
        mover_resize(mover, pawn, pawn->radius, fminf(pawn->height, pawn->size.crouched_height), lift, push);
        pawn->crouched = pawn->lift == 0 && pawn->motion == MOTION_WALK;
    }
}

static void fit_height(const Mover *mover, Pawn *pawn, bool crouches)
{
    const float wanted = crouches ? pawn->size.crouched_height : pawn->size.height;
    if (pawn->lift == 0 && pawn->height >= wanted) {
        pawn->height = wanted;
        pawn->crouched = crouches;
    } else if (mover_resize(mover, pawn, pawn->radius, wanted, 0, 0)) {
        pawn->crouched = crouches;
    } else if (!pawn->crouched || pawn->height < pawn->size.crouched_height) {
        regrow(mover, pawn, pawn->crouched ? pawn->size.crouched_height : wanted);
    }
}

static void probe_sides(Player *player, const Step *step, const Mover *mover, const Controls *controls)
{
    Pawn *pawn = &player->pawn;
    mcam_brush *brush = &player->brush;
    brush->centre = vec3_to_public(upright_out(&pawn->space, pawn_centre(pawn)));
    brush->space = upright_to_quat(&pawn->space);
    brush->yaw = pawn->rotation.yaw;
    brush->stick_right = controls->right;
    brush->steered = pawn->motion == MOTION_WALK && (controls->right != 0 || controls->forward != 0);
    brush->filter = &mover->filter;
    mcam_probe_sides(mover->runtime, brush, STEP_SECONDS);
    brush->filter = NULL;

    if (brush->radius <= pawn->radius) {
        pawn->radius = brush->radius;
    } else {
        mover_resize(mover, pawn, fminf(brush->radius, pawn->radius + WIDENING), pawn->height, pawn->lift,
                     3 * WIDENING);
    }
    const float lean = glm_lerp(pawn->lean, brush->alpha, approach_fraction(step->settings->lean_speed, STEP_SECONDS));
    pawn->lean = fabsf(lean) > 1e-6F ? lean : 0;
    for (size_t side = 0; side < 2; side++) {
        const mcam_side_probe *probe = &brush->probes[side];
        player->probes.sides[side] = (SideProbe){probe->swept,
                                                 probe->hit,
                                                 vec3_from_public(probe->from),
                                                 vec3_from_public(probe->to),
                                                 vec3_from_public(probe->point),
                                                 brush->probe_radius};
    }
}

static void face(Pawn *pawn, const CharacterSettings *settings, const Controls *controls, vec3s travel)
{
    pawn->aiming = controls->held[ACTION_AIM] && !pawn->dead;
    pawn->aim_pitch = controls->aim_pitch;
    if (pawn->aiming || glms_vec3_norm(vec3_flat(travel)) > MIN_TRAVEL_SPEED) {
        const float turn = turn_between(pawn->rotation.yaw, pawn->aiming ? controls->aim_yaw : yaw_of(travel));
        const float fraction = approach_fraction(settings->turn_speed, STEP_SECONDS);
        pawn->rotation.yaw = turn_between(0, pawn->rotation.yaw + turn * fraction);
    }
}

static void steer(Pawn *pawn, const CharacterSettings *settings, const Controls *controls)
{
    const float upright_speed = controls->held[ACTION_SPRINT] ? settings->sprint_speed : settings->run_speed;
    const vec3s wanted =
        glms_vec3_scale(controls_direction(controls), pawn->crouched ? settings->crouch_speed : upright_speed);
    const float acceleration = pawn->motion == MOTION_WALK ? settings->acceleration : settings->air_acceleration;
    pawn->velocity =
        vec3_move_toward(pawn->velocity, vec3_raised(wanted, pawn->velocity.y), acceleration * STEP_SECONDS);
    face(pawn, settings, controls, wanted);
}

static void try_jump(Player *player, const Step *step)
{
    Pawn *pawn = &player->pawn;
    const bool just_left = !player->jumped && pawn->motion_time <= step->settings->coyote_time;
    if (pawn->motion == MOTION_WALK || just_left || player->footing.wedged) {
        pawn->velocity.y = sqrtf(2 * step->settings->gravity * step->settings->jump_height);
        pawn_set_motion(pawn, MOTION_FALL);
        walker_hold(step->level, &player->footing, (mcam_body_id){0});
        player->jumped = true;
    }
}

static void step_on_foot(Player *player, const Step *step, const Mover *mover, const Controls *controls)
{
    Pawn *pawn = &player->pawn;
    steer(pawn, step->settings, controls);
    if (controls->pressed[ACTION_JUMP]) {
        try_jump(player, step);
    }
    const float air_time = pawn->motion_time;
    const float landing_speed = walker_move(step, mover, pawn, &player->footing);
    player->jumped = player->jumped && pawn->motion == MOTION_FALL;
    if (landing_speed >= 0 && air_time >= MIN_FALL_SECONDS) {
        const mcam_value fields[] = {mcam_vector("position", vec3_to_public(pawn_feet(pawn))),
                                     mcam_number("speed", rounded(landing_speed))};
        events_add(step->events, "landed", fields, COUNT_OF(fields));
    }
}

/* Gets out of what has moved into the pawn, ducking if need be. False when there is no way out. */
static bool make_room(const Level *level, Pawn *pawn)
{
    const Mover mover = mover_within(level, &pawn->space, MCAM_TAG_PAWN);
    if (mover_free(&mover, pawn)) {
        return true;
    }
    if (pawn->lift == 0 && mover_resize(&mover, pawn, pawn->radius, pawn->size.crouched_height, 0, pawn->size.radius)) {
        pawn->crouched = true;
        return true;
    }
    mcam_contact contacts[8];
    const uint32_t count = mover_overlap(&mover, pawn, 0, contacts, COUNT_OF(contacts));
    for (uint32_t i = 0; i < count && contacts[0].depth > CRUSH_DEPTH; i++) {
        const Solid *solid = level_find_solid(level, contacts[i].body);
        if (solid && solid->moves) {
            return false;
        }
    }
    return true;
}

bool player_step(Player *player, const Step *step, const Controls *controls)
{
    Pawn *pawn = &player->pawn;
    const vec3s shift = controls->follows_gravity ? righting_step(step, pawn, &player->footing)
                                                  : righting_turn(step, pawn, &player->footing, controls->up);
    player->warp.start = glms_vec3_add(player->warp.start, shift);
    const Controls none = {0};
    controls = pawn->dead ? &none : controls;
    const Mover mover = mover_within(step->level, &pawn->space, 0);
    pawn_tick(pawn, step->settings, STEP_SECONDS);
    player->probes.climb_ran = false;
    player->warp.start = glms_vec3_add(player->warp.start, walker_ride(step, pawn, &player->footing));
    if (!make_room(step->level, pawn)) {
        return false;
    }
    if (controls->pressed[ACTION_CLIMB]) {
        if (pawn->motion == MOTION_CLIMB) {
            climbing_stop(player, step);
        } else if (pawn->motion < MOTION_CLIMB && !climbing_start(player, step)) {
            moves_start_on_foot(player, step);
        }
    }
    probe_sides(player, step, &mover, controls);
    if (pawn->motion == MOTION_CLIMB) {
        climbing_step(player, step, controls);
    } else if (pawn->motion > MOTION_CLIMB) {
        moves_step(player, step);
    } else {
        step_on_foot(player, step, &mover, controls);
    }
    if (pawn->motion < MOTION_CLIMB) {
        fit_height(&mover, pawn, controls->held[ACTION_CROUCH]);
    }
    return !walker_is_lost(step->level, pawn);
}

void player_carry(Player *player, const Step *step, const Controls *controls, vec3s position, vec3s velocity)
{
    Pawn *pawn = &player->pawn;
    pawn_tick(pawn, step->settings, STEP_SECONDS);
    pawn_place(pawn, position, velocity, controls->up);
    pawn->walked += glms_vec3_norm(vec3_flat(pawn->velocity)) * STEP_SECONDS;
    pawn->crouched = controls->held[ACTION_CROUCH];
    pawn->height = pawn->crouched ? pawn->size.crouched_height : pawn->size.height;
    face(pawn, step->settings, controls, pawn->velocity);
}
