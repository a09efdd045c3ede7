#include "sim/character/moves.h"

#include <cglm/struct/quat.h>

#include "sim/character/climbing.h"

/* Metres. */
#define CLEARANCE 0.05F /* over a top, on the way across it */

#define CLIMB_DOWN_MARGIN 0.15F /* below where a mantle starts, so that one does not follow at once */

#define CATCH_UP 0.05F /* the most that a blocked move regains in one step */

#define ROOT_SAMPLES 32

typedef struct MoveQuery {
    const char *move;
    const char *direction;
    float height;
} MoveQuery;

/* The distances here are for a capsule of the stock radius, and are multiplied by this. */
static float girth(const Pawn *pawn)
{
    return pawn->size.radius / PAWN_RADIUS;
}

static bool choose_montage(const Player *player, const Step *step, MoveQuery query, MontagePlayback *result)
{
    const mcam_value facts[] = {mcam_string("move", query.move), mcam_string("direction", query.direction),
                                mcam_string("from", player->on_wall ? "wall" : "ground"),
                                mcam_number("height", rounded(query.height)),
                                mcam_number("speed", rounded(glms_vec3_norm(player->pawn.velocity)))};
    *result = choices_playing(choices_ask(step->choices, "climb", facts, COUNT_OF(facts)), "montage");
    const bool is_loaded = choices_load(step->choices, result);
    choices_fit(step->choices, step->level->character, result);
    return is_loaded;
}

static void begin(Player *player, const Step *step, Motion motion, const MontagePlayback *playing, RootWarp warp)
{
    Pawn *pawn = &player->pawn;
    warp.start = pawn->position;
    warp.yaw = pawn->rotation.yaw;
    warp.top_time = playing->duration / 2;
    warp.end = choices_root(step->choices, playing, playing->duration);
    for (int i = 1; warp.peak > 0 && i < ROOT_SAMPLES; i++) {
        const float time = playing->duration * (float)i / ROOT_SAMPLES;
        const Root root = choices_root(step->choices, playing, time);
        if (root.up > warp.top.up) {
            warp.top = root;
            warp.top_time = time;
        }
    }
    player->warp = warp;
    climbing_shrink(pawn);
    pawn_set_motion(pawn, motion);
    pawn_play(pawn, SLOT_WHOLE_BODY, playing);
}

/* Takes the halved capsule up until it clears `height` above the feet, then ahead, then down to a floor no lower than
 * `lowest` above them. Gives where the feet would stand there, if there is room at least to crouch. */
static bool find_landing(const Pawn *start, const Step *step, float height, float distance, float lowest, vec3s *feet)
{
    const Mover mover = mover_within(step->level, &start->space, 0);
    Pawn pawn = *start;
    climbing_shrink(&pawn);
    mover_advance(&mover, &pawn, vec3_make(0, fmaxf(height + CLEARANCE - pawn.lift, 0), 0));
    if (mover_advance(&mover, &pawn, glms_vec3_scale(ahead_of(pawn.rotation.yaw), distance)).hit) {
        return false;
    }
    const float drop = pawn.position.y + pawn.lift - (start->position.y + lowest);
    const mcam_hit floor = mover_advance(&mover, &pawn, vec3_make(0, -fmaxf(drop, 0), 0));
    *feet = vec3_raised(pawn.position, pawn.lift);
    if (!floor.hit || (floor.tags & MCAM_TAG_PAWN) ||
        !walker_can_stand_on(step->settings, vec3_from_public(floor.normal))) {
        return false;
    }
    /* Rejects a capsule that rests on an edge with nothing under the feet. */
    const Pawn crouched = {.position = *feet, .radius = pawn.radius, .height = pawn.size.crouched_height};
    return mover_ray(&mover, vec3_raised(*feet, 0.1F), vec3_make(0, -0.25F, 0)).hit && mover_fits(&mover, &crouched);
}

/* A mantle rises only to where it ends, so nothing on the way may be much higher, as a parapet is. */
static bool is_way_level(const Pawn *pawn, const Step *step, vec3s feet, float distance)
{
    const float step_height = step->settings->step_height;
    return find_landing(pawn, step, feet.y - pawn->position.y + step_height, distance, step_height, &feet);
}

/* `gap` is from the capsule to the wall. */
static bool start_mantle(Player *player, const Step *step, float height, float gap)
{
    /* Metres ahead: well onto the top, or less on a thin wall, or more on one that leans away or is rounded. */
    static const float distances[] = {0.7F, 0.55F, 0.4F, 0.95F, 1.2F, 1.5F};
    const Pawn *pawn = &player->pawn;
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        const float distance = gap + distances[i] * girth(pawn);
        vec3s feet;
        if (find_landing(pawn, step, height, distance, step->settings->step_height, &feet) &&
            feet.y - pawn->position.y <= height && is_way_level(pawn, step, feet, distance)) {
            const RootWarp warp = {.travel = glms_vec3_sub(feet, pawn->position)};
            MontagePlayback playing;
            if (!choose_montage(player, step, (MoveQuery){"mantle", "up", warp.travel.y}, &playing)) {
                return false;
            }
            begin(player, step, MOTION_MANTLE, &playing, warp);
            return true;
        }
    }
    return false;
}

bool moves_start_mantle(Player *player, const Step *step, float height)
{
    return start_mantle(player, step, height, 0);
}

static bool lands_beyond(const Pawn *pawn, const Step *step, float height, float distance, vec3s *feet)
{
    return find_landing(pawn, step, height, distance, -step->settings->vault_drop, feet) &&
           feet->y < pawn->position.y + height - step->settings->step_height;
}

/* The landing with the longest run-out that there is room for, past a wall that is thin enough. */
static bool find_vault_landing(const Pawn *pawn, const Step *step, float height, float gap, vec3s *feet)
{
    /* Metres past the gap, of the first landing tried and between one and the next. */
    const float first = 0.65F * girth(pawn);
    static const float spacing = 0.1F;
    const CharacterSettings *settings = step->settings;
    const int places = (int)lroundf(settings->vault_depth / spacing) + 1;
    for (int place = 0; place < places; place++) {
        const float nearest = first + spacing * (float)place;
        if (!lands_beyond(pawn, step, height, gap + nearest, feet)) {
            continue;
        }
        /* A capsule that the wall has narrowed grows back on the way over. */
        const float wanted =
            fmaxf(settings->vault_distance, nearest + settings->vault_run_out + pawn->size.radius - pawn->radius);
        for (int back = 0; wanted - spacing * (float)back > nearest; back++) {
            vec3s further;
            if (lands_beyond(pawn, step, height, gap + wanted - spacing * (float)back, &further)) {
                *feet = further;
                break;
            }
        }
        return true;
    }
    return false;
}

static bool start_vault(Player *player, const Step *step, vec3s wall, float gap)
{
    const Pawn *pawn = &player->pawn;
    const Mover mover = mover_within(step->level, &pawn->space, 0);
    const float most = step->settings->vault_height + SKIN;
    const vec3s over =
        vec3_along(vec3_make(wall.x, pawn->position.y + most, wall.z), ahead_of(pawn->rotation.yaw), 0.02F);
    const mcam_hit top = mover_ray(&mover, over, vec3_make(0, step->settings->step_height - most, 0));
    const float height = top.point.y - pawn->position.y;
    vec3s feet;
    MontagePlayback playing;
    if (!top.hit || !find_vault_landing(pawn, step, height, gap, &feet) ||
        !choose_montage(player, step, (MoveQuery){"vault", "ahead", height}, &playing)) {
        return false;
    }
    /* The legs are tucked, so the feet need not clear the top: only the halved capsule must. */
    const float peak = fmaxf(height - pawn->size.height / 4 + 2 * CLEARANCE, 2 * CLEARANCE);
    begin(player, step, MOTION_VAULT, &playing,
          (RootWarp){.travel = glms_vec3_sub(feet, pawn->position), .peak = peak});
    return true;
}

static bool can_hold(const CharacterSettings *settings, const mcam_hit *hit)
{
    return hit->hit && !(hit->tags & (MCAM_TAG_NO_CLIMB | MCAM_TAG_PAWN)) &&
           hit->normal.y < cosf(glm_rad(settings->climber.least_slope));
}

/* Takes the halved capsule out past an edge, down, and back to the wall. */
static bool find_hold_below(const Pawn *start, const Step *step, float distance, RootWarp *warp)
{
    const Mover mover = mover_within(step->level, &start->space, 0);
    const vec3s out = glms_vec3_scale(ahead_of(start->rotation.yaw), distance);
    Pawn pawn = *start;
    climbing_shrink(&pawn);
    if (mover_advance(&mover, &pawn, out).hit ||
        mover_advance(&mover, &pawn, vec3_make(0, -step->settings->mantle_height - CLIMB_DOWN_MARGIN, 0)).hit) {
        return false;
    }
    const mcam_hit wall = mover_advance(&mover, &pawn, glms_vec3_negate(out));
    const mcam_hit floor = mover_ray(&mover, pawn_centre(&pawn), vec3_make(0, -pawn.size.height / 2, 0));
    warp->travel = glms_vec3_sub(pawn.position, start->position);
    warp->turn = turn_between(start->rotation.yaw, yaw_of(glms_vec3_negate(vec3_from_public(wall.normal))));
    /* The way down is straight, so the wall must not be far under an overhang. */
    mover_advance(&mover, &pawn, glms_vec3_scale(out, CLEARANCE / distance));
    const bool overhangs = mover_advance(&mover, &pawn, vec3_make(0, -warp->travel.y, 0)).hit;
    return can_hold(step->settings, &wall) && !overhangs &&
           !(floor.hit && walker_can_stand_on(step->settings, vec3_from_public(floor.normal)));
}

static bool start_climb_down(Player *player, const Step *step)
{
    static const float distances[] = {0.7F, 1.1F, 1.5F};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        RootWarp warp = {0};
        if (find_hold_below(&player->pawn, step, distances[i] * girth(&player->pawn), &warp)) {
            MontagePlayback playing;
            if (!choose_montage(player, step, (MoveQuery){"climb_down", "down", warp.travel.y}, &playing)) {
                return false;
            }
            begin(player, step, MOTION_CLIMB_DOWN, &playing, warp);
            climbing_take_hold(player, step);
            return true;
        }
    }
    return false;
}

bool moves_start_on_foot(Player *player, const Step *step)
{
    const Mover mover = mover_within(step->level, &player->pawn.space, 0);
    Pawn probe = player->pawn;
    climbing_shrink(&probe);
    if (!mover_fits(&mover, &probe)) {
        return false;
    }
    /* Low enough to meet anything that is more than a step. */
    probe.lift = fmaxf(step->settings->step_height - probe.radius / 2, SKIN);
    const float reach = step->settings->vault_reach;
    const mcam_hit wall = mover_advance(&mover, &probe, glms_vec3_scale(ahead_of(probe.rotation.yaw), reach));
    if (!wall.hit) {
        return player->pawn.motion == MOTION_WALK && start_climb_down(player, step);
    }
    const float gap = wall.fraction * reach;
    const float eyes = probe.size.height / 2 + step->settings->climber.eye_height;
    return !(wall.tags & (MCAM_TAG_NO_CLIMB | MCAM_TAG_PAWN)) &&
           !walker_can_stand_on(step->settings, vec3_from_public(wall.normal)) &&
           (start_vault(player, step, vec3_from_public(wall.point), gap) ||
            start_mantle(player, step, eyes + CLEARANCE, gap));
}

bool moves_start_hop(Player *player, const Step *step, const Controls *controls)
{
    const char *upright = controls->forward < 0 ? "down" : "up";
    const char *sideways = controls->right < 0 ? "left" : "right";
    const char *direction = fabsf(controls->right) > fabsf(controls->forward) ? sideways : upright;
    MontagePlayback playing;
    if (!choose_montage(player, step, (MoveQuery){"hop", direction, 0}, &playing)) {
        return false;
    }
    const Pawn *pawn = &player->pawn;
    const Root end = choices_root(step->choices, &playing, playing.duration);
    const Transform pose = {pawn_centre(pawn), rotation_of(pawn->rotation)};
    if (end.up > 0 && moves_start_mantle(player, step, step->settings->mantle_height + end.up * pawn->size.scale)) {
        return true;
    }
    const Mover mover = mover_within(step->level, &pawn->space, 0);
    const vec3s there = transform_to_world(pose, glms_vec3_scale(vec3_make(end.right, end.up, 0), pawn->size.scale));
    const mcam_hit wall =
        mover_ray(&mover, there, glms_quat_rotatev(pose.rotation, vec3_make(0, 0, -step->settings->hop_reach)));
    if (!can_hold(step->settings, &wall)) {
        return false;
    }
    begin(player, step, MOTION_HOP, &playing, (RootWarp){0});
    return true;
}

/* How far `now` has come from `from` to `to`. An axis that the montage does not move goes evenly with time. */
static float progress(float from, float now, float to, float by_time)
{
    return fabsf(to - from) > 0.01F ? (now - from) / (to - from) : by_time;
}

static float warped_rise(const RootWarp *warp, const MontagePlayback *playing, Root root)
{
    if (warp->peak == 0) {
        return warp->travel.y * progress(0, root.up, warp->end.up, playing->time / playing->duration);
    }
    if (playing->time < warp->top_time) {
        return warp->peak * progress(0, root.up, warp->top.up, playing->time / warp->top_time);
    }
    const float by_time = (playing->time - warp->top_time) / (playing->duration - warp->top_time);
    return glm_lerp(warp->peak, warp->travel.y, progress(warp->top.up, root.up, warp->end.up, by_time));
}

/* The path is swept, so a montage that cuts a corner slides round it and catches up. */
static void follow_warp(Player *player, const Step *step, const MontagePlayback *playing)
{
    Pawn *pawn = &player->pawn;
    RootWarp *warp = &player->warp;
    const Root root = choices_root(step->choices, playing, playing->time);
    const float by_time = playing->time / playing->duration;
    vec3s offset = glms_vec3_scale(vec3_flat(warp->travel), progress(0, root.ahead, warp->end.ahead, by_time));
    offset = vec3_along(offset, right_of(warp->yaw), (root.right - warp->end.right * by_time) * pawn->size.scale);
    offset.y = warped_rise(warp, playing, root);
    const float reach = glms_vec3_distance(offset, warp->offset) + CATCH_UP;
    warp->offset = offset;

    const vec3s start = pawn->position;
    const Mover mover = mover_within(step->level, &pawn->space, 0);
    mover_slide(&mover, pawn, glms_vec3_sub(vec3_move_toward(start, glms_vec3_add(warp->start, offset), reach), start));
    pawn->velocity = glms_vec3_scale(glms_vec3_sub(pawn->position, start), 1 / STEP_SECONDS);

    /* It turns the way that the montage does. */
    const float turn = warp->end.yaw + turn_between(warp->end.yaw, warp->turn);
    pawn->rotation.yaw = turn_between(0, warp->yaw + turn * progress(0, root.yaw, warp->end.yaw, by_time));
    pawn->rotation.pitch *= 1 - approach_fraction(step->settings->climber.face_speed, STEP_SECONDS);
}

/* A hop's root runs along the wall, whichever way that turns. False when the wall ends. */
static bool follow_wall(Player *player, const Step *step, const MontagePlayback *playing)
{
    const Root before = choices_root(step->choices, playing, fmaxf(playing->time - STEP_SECONDS, 0));
    const Root root = choices_root(step->choices, playing, playing->time);
    const float scale = player->pawn.size.scale;
    return climbing_move(player, step, (root.right - before.right) * scale, (root.up - before.up) * scale, false) ==
           MCAM_CLIMB_GOES_ON;
}

void moves_step(Player *player, const Step *step)
{
    Pawn *pawn = &player->pawn;
    const MontagePlayback *playing = &pawn->slots[SLOT_WHOLE_BODY];
    bool holds_on = pawn->motion == MOTION_HOP || pawn->motion == MOTION_CLIMB_DOWN;
    bool ends = playing->time >= playing->duration;
    if (pawn->motion != MOTION_HOP) {
        follow_warp(player, step, playing);
    } else if (!follow_wall(player, step, playing)) {
        pawn_play(pawn, SLOT_WHOLE_BODY, &(MontagePlayback){0});
        holds_on = false;
        ends = true;
    }
    if (ends && holds_on) {
        pawn_set_motion(pawn, MOTION_CLIMB);
        climbing_take_hold(player, step);
    } else if (ends) {
        climbing_stop(player, step);
    }
}
