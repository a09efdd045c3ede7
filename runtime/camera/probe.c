#include "camera/probe.h"

/* Metres. */
#define SIGHT_RADIUS 0.002F
#define SLIDE_SKIN 0.0005F

static mcam_vec3 place_out(const Probe *probe, vec3s place)
{
    return vec3_to_public(own_point_out(probe->space, place));
}

static mcam_vec3 move_out(const Probe *probe, vec3s move)
{
    return vec3_to_public(own_vector_out(probe->space, move));
}

static void take_hit(const Probe *probe, mcam_hit *hit)
{
    if (own_is_turned(probe->space) && hit->hit) {
        hit->point = vec3_to_public(own_point_in(probe->space, vec3_from_public(hit->point)));
        hit->normal = vec3_to_public(own_vector_in(probe->space, vec3_from_public(hit->normal)));
    }
}

void probe_hit(const Probe *probe, vec3s from, vec3s to, float radius, mcam_hit *hit)
{
    const mcam_capsule sphere = {.centre = place_out(probe, from), .radius = radius};
    world_sweep(probe->world, &sphere, move_out(probe, glms_vec3_sub(to, from)), &probe->filter, hit);
    take_hit(probe, hit);
    *probe->sweeps += 1;
    if (probe->debug) {
        debug_sweep(probe->debug, from, to, radius, hit);
    }
}

SphereHit probe_sweep(const Probe *probe, vec3s from, vec3s to, float radius)
{
    mcam_hit hit;
    probe_hit(probe, from, to, radius, &hit);
    if (!hit.hit) {
        return (SphereHit){.fraction = 1, .centre = to};
    }
    return (SphereHit){true, hit.fraction, vec3_mix(from, to, hit.fraction), vec3_from_public(hit.normal)};
}

static void sweep_turned_fan(const Probe *probe, vec3s origin, const mcam_feeler *feelers, uint32_t count,
                             mcam_hit *hits)
{
    mcam_feeler turned[MCAM_MAX_FAN];
    for (uint32_t i = 0; i < count; i++) {
        turned[i] = feelers[i];
        turned[i].move = move_out(probe, vec3_from_public(feelers[i].move));
    }
    world_sweep_fan(probe->world, place_out(probe, origin), turned, count, &probe->filter, hits);
    for (uint32_t i = 0; i < count; i++) {
        take_hit(probe, &hits[i]);
    }
}

void probe_fan(const Probe *probe, vec3s origin, const mcam_feeler *feelers, uint32_t count, mcam_hit *hits)
{
    if (own_is_turned(probe->space)) {
        sweep_turned_fan(probe, origin, feelers, count, hits);
    } else {
        world_sweep_fan(probe->world, vec3_to_public(origin), feelers, count, &probe->filter, hits);
    }
    *probe->sweeps += count;
    for (uint32_t i = 0; probe->debug && i < count; i++) {
        const vec3s end = glms_vec3_add(origin, vec3_from_public(feelers[i].move));
        debug_sweep(probe->debug, origin, end, feelers[i].radius, &hits[i]);
    }
}

bool probe_sees(const Probe *probe, vec3s from, vec3s to)
{
    return !probe_sweep(probe, from, to, SIGHT_RADIUS).hit;
}

bool probe_is_clear(const Probe *probe, vec3s from, vec3s to, float radius)
{
    const vec3s half_axis = glms_vec3_scale(glms_vec3_sub(to, from), 0.5F);
    const mcam_capsule shape = {place_out(probe, glms_vec3_add(from, half_axis)), move_out(probe, half_axis), radius};
    mcam_contact contact;
    *probe->sweeps += 1;
    return world_overlap(probe->world, &shape, &probe->filter, &contact, 1) == 0;
}

bool probe_push_out(const Probe *probe, vec3s *centre, float radius)
{
    const mcam_capsule sphere = {.centre = place_out(probe, *centre), .radius = radius};
    mcam_vec3 move = {0};
    const bool clear = world_depenetrate(probe->world, &sphere, &probe->filter, &move);
    *probe->sweeps += 1;
    *centre = glms_vec3_add(*centre, own_vector_in(probe->space, vec3_from_public(move)));
    return clear;
}

vec3s probe_slide(const Probe *probe, vec3s from, vec3s goal, float radius)
{
    vec3s last_normal = glms_vec3_zero();
    vec3s move = glms_vec3_sub(goal, from);
    for (int round = 0; round < 4 && glms_vec3_norm2(move) > 1e-10F; round++) {
        const SphereHit stop = probe_sweep(probe, from, glms_vec3_add(from, move), radius);
        if (!stop.hit) {
            return stop.centre;
        }
        from = vec3_along(stop.centre, stop.normal, SLIDE_SKIN);
        const vec3s left = glms_vec3_sub(goal, from);
        move = vec3_on_plane(left, stop.normal);
        if (glms_vec3_dot(move, last_normal) < 0) {
            /* Sliding on this surface leads back into the last, so follow the crease between them. */
            const vec3s crease = vec3_direction(glms_vec3_cross(stop.normal, last_normal), glms_vec3_zero());
            move = glms_vec3_scale(crease, glms_vec3_dot(left, crease));
        }
        last_normal = stop.normal;
    }
    return from;
}
