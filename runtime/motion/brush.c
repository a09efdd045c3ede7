#include "motion/brush.h"

#include "math/lag.h"
#include "math/upright.h"

static float sign_of(mcam_side side)
{
    return side == MCAM_SIDE_RIGHT ? 1 : -1;
}

static mcam_side_probe sweep_side(const World *world, const mcam_brush *brush, mcam_side side)
{
    const Upright space = upright_from_quat(brush->space);
    const Basis body = upright_basis_out(&space, basis_from_angles((mcam_angles){brush->yaw, 0, 0}));
    const float sign = sign_of(side);
    const float turned = glm_clamp_zo(brush->stick * sign);
    const vec3s start = vec3_make(sign * brush->start_side, 0, -brush->start_ahead);
    const vec3s end = vec3_mix(vec3_make(sign * brush->straight_side, 0, -brush->straight_ahead),
                               vec3_make(sign * brush->turned_side, 0, -brush->turned_ahead), turned);
    const vec3s from = glms_vec3_add(vec3_from_public(brush->centre), basis_to_world(&body, start));
    const vec3s move = basis_to_world(&body, glms_vec3_sub(end, start));
    const mcam_capsule sphere = {.centre = vec3_to_public(from), .radius = brush->probe_radius};
    mcam_hit hit;
    world_sweep(world, &sphere, vec3_to_public(move), brush->filter, &hit);
    const mcam_vec3 to = vec3_to_public(glms_vec3_add(from, move));
    return (mcam_side_probe){true, hit.hit, sphere.centre, to, hit.hit ? hit.point : to};
}

/* 0 at `far_distance` from the character's centre, rising to 1 at `near_distance`. */
static float closeness(const mcam_brush *brush, mcam_vec3 point)
{
    const float distance = glms_vec3_distance(vec3_from_public(point), vec3_from_public(brush->centre));
    return glm_clamp_zo((brush->far_distance - distance) / fmaxf(brush->far_distance - brush->near_distance, 1e-6F));
}

void brush_step(const World *world, mcam_brush *brush, float dt)
{
    const bool locked_out[] = {brush->probes[MCAM_SIDE_LEFT].hit, brush->probes[MCAM_SIDE_RIGHT].hit};
    brush->stick = approach(brush->stick, brush->stick_right, brush->stick_speed, dt);
    bool touching = false;
    for (mcam_side side = MCAM_SIDE_RIGHT; side <= MCAM_SIDE_LEFT; side++) {
        const bool sweeps = brush->steered && !touching && !locked_out[side];
        brush->probes[side] = sweeps ? sweep_side(world, brush, side) : (mcam_side_probe){0};
        if (brush->probes[side].hit) {
            brush->alpha = sign_of(side) * closeness(brush, brush->probes[side].point);
            touching = true;
        }
    }
    if (!touching) {
        brush->alpha = fabsf(brush->alpha) > 1e-6F ? approach(brush->alpha, 0, brush->release_speed, dt) : 0;
    }
    brush->radius = glm_lerp(brush->wide_radius, brush->narrow_radius, fabsf(brush->alpha));
}

mcam_bump bump_from_offset(vec3s offset, float npc_yaw)
{
    const Basis body = basis_from_angles((mcam_angles){npc_yaw, 0, 0});
    const vec3s local = basis_to_local(&body, offset);
    const bool same_spot = local.x == 0 && local.z == 0;
    const float exact = same_spot ? 0 : atan2f(-local.z, local.x) / RADIANS_PER_DEGREE;
    /* Rounded, so that floating-point noise does not decide the quadrant on a border. */
    const float bearing = angle_wrapf(roundf(exact * 1000) / 1000) + 0.0F;
    if (bearing >= 0) {
        return bearing <= 90 ? (mcam_bump){bearing, MCAM_RIGHT_FRONT, MCAM_SIDE_RIGHT}
                             : (mcam_bump){bearing, MCAM_LEFT_FRONT, MCAM_SIDE_LEFT};
    }
    return bearing >= -90 ? (mcam_bump){bearing, MCAM_RIGHT_BACK, MCAM_SIDE_LEFT}
                          : (mcam_bump){bearing, MCAM_LEFT_BACK, MCAM_SIDE_RIGHT};
}
