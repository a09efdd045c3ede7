#include "motion/climb.h"

#include "math/lag.h"
#include "math/upright.h"

/* Beyond this many, the shallowest contacts are dropped. */
enum { MAX_CONTACTS = 256 };

#define UNCLIMBABLE_TAGS (MCAM_TAG_NO_CLIMB | MCAM_TAG_PAWN | MCAM_TAG_CAMERA_ONLY)

/* Metres. The visibility ray for a face ends this far in front of it, and this far past its nearest point. */
#define SIGHT_OFFSET 0.02F
#define SIGHT_OVERSHOOT 0.03F

/* Metres that the snap leaves between the capsule and what stops it. */
#define SNAP_GAP 0.002F

/* The sine of the greatest lean of a wall for which the eye-height ray is lengthened. */
#define MAX_LEAN 0.7F

/* These two are in the world. */
static Basis body_of(const mcam_climber *climber)
{
    const Upright space = upright_from_quat(climber->space);
    return upright_basis_out(&space, basis_from_angles(climber->rotation));
}

static vec3s rise_of(const mcam_climber *climber, float height)
{
    const Upright space = upright_from_quat(climber->space);
    return upright_out(&space, vec3_make(0, height, 0));
}

/* A direction in the climber's own space. */
static vec3s own_direction(const mcam_climber *climber, vec3s direction)
{
    const Upright space = upright_from_quat(climber->space);
    return upright_in(&space, direction);
}

static mcam_angles angles_into(const mcam_climber *climber, vec3s normal)
{
    return angles_toward(glms_vec3_negate(own_direction(climber, normal)), climber->rotation);
}

static bool is_within_slope(const mcam_climber *climber, mcam_vec3 normal, float degrees)
{
    return own_direction(climber, vec3_from_public(normal)).y >= cosf(degrees * RADIANS_PER_DEGREE) - 1e-5F;
}

static mcam_hit cast_ray(const World *world, const mcam_climber *climber, vec3s from, vec3s move)
{
    mcam_hit hit;
    world_sweep(world, &(mcam_capsule){.centre = vec3_to_public(from)}, vec3_to_public(move), climber->filter, &hit);
    return hit;
}

/* The face normal, flipped toward the character. The probe's axis is inside the wall, so it cannot tell the sides
 * apart. */
static vec3s normal_toward(const mcam_contact *contact, vec3s centre)
{
    const vec3s normal = vec3_from_public(contact->face_normal);
    const bool faces_away = glms_vec3_dot(normal, glms_vec3_sub(centre, vec3_from_public(contact->point))) < 0;
    return faces_away ? glms_vec3_negate(normal) : normal;
}

/* Whether the character has a line of sight to a contact. The probe also overlaps a solid's back, top and far corners,
 * and their normals would turn the character the wrong way. */
static bool is_in_sight(const World *world, const mcam_climber *climber, vec3s point, vec3s normal)
{
    const vec3s centre = vec3_from_public(climber->centre);
    const vec3s sight = glms_vec3_sub(point, centre);
    /* A floor's or a side wall's nearest point may be in the crease with this wall, so first look straight at it. */
    const float distance = -glms_vec3_dot(sight, normal);
    const mcam_hit straight = cast_ray(world, climber, centre, glms_vec3_scale(normal, -distance - SIGHT_OFFSET));
    if (straight.hit && straight.fraction * (distance + SIGHT_OFFSET) > distance - SIGHT_OFFSET) {
        return true;
    }
    /* A hidden face's nearest point may be on an edge that is in sight, so look a little past it. */
    const vec3s onward = vec3_on_plane(vec3_direction(sight, normal), normal);
    return !cast_ray(world, climber, centre,
                     vec3_along(vec3_along(sight, normal, SIGHT_OFFSET), onward, SIGHT_OVERSHOOT))
                .hit;
}

static mcam_capsule probe_capsule(const mcam_climber *climber)
{
    const Basis basis = body_of(climber);
    const float half_axis = fmaxf(climber->probe_half_height - climber->probe_radius, 0);
    return (mcam_capsule){
        vec3_to_public(vec3_along(vec3_from_public(climber->centre), basis.back, -climber->probe_ahead)),
        vec3_to_public(glms_vec3_scale(basis.up, half_axis)), climber->probe_radius};
}

/* Collects the contacts that the character can see, each with its `normal` toward the character. */
static uint32_t gather_visible_contacts(const World *world, const mcam_climber *climber, const mcam_capsule *probe,
                                        mcam_tags ignored_tags, mcam_contact contacts[MAX_CONTACTS])
{
    const uint32_t count = world_overlap(world, probe, climber->filter, contacts, MAX_CONTACTS);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const vec3s normal = normal_toward(&contacts[i], vec3_from_public(climber->centre));
        if (!(contacts[i].tags & ignored_tags) &&
            is_in_sight(world, climber, vec3_from_public(contacts[i].point), normal)) {
            contacts[kept] = contacts[i];
            contacts[kept++].normal = vec3_to_public(normal);
        }
    }
    return kept;
}

/* Keeps only the contacts that are too steep to walk on, unless there are none. */
static uint32_t prefer_steep(const mcam_climber *climber, mcam_contact *contacts, uint32_t count)
{
    uint32_t steep = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_within_slope(climber, contacts[i].normal, climber->walkable_slope)) {
            contacts[steep++] = contacts[i];
        }
    }
    return steep > 0 ? steep : count;
}

mcam_surface climb_probe(const World *world, const mcam_climber *climber)
{
    mcam_surface surface = {.probe = probe_capsule(climber)};
    mcam_contact contacts[MAX_CONTACTS];
    const uint32_t found = gather_visible_contacts(world, climber, &surface.probe, UNCLIMBABLE_TAGS, contacts);
    const uint32_t count = prefer_steep(climber, contacts, found);
    if (count == 0) {
        return surface;
    }
    /* Points are summed relative to the centre, to keep their precision far from the origin. */
    const vec3s centre = vec3_from_public(climber->centre);
    vec3s offsets = glms_vec3_zero();
    vec3s normals = glms_vec3_zero();
    for (uint32_t i = 0; i < count; i++) {
        offsets = glms_vec3_add(offsets, glms_vec3_sub(vec3_from_public(contacts[i].point), centre));
        normals = glms_vec3_add(normals, vec3_from_public(contacts[i].normal));
        if (i < MCAM_MAX_SURFACE_CONTACTS) {
            surface.contacts[surface.contact_count++] = contacts[i].point;
        }
    }
    /* Opposed normals that cancel leave the character facing as it is. */
    const Basis body = body_of(climber);
    const vec3s normal = glms_vec3_norm(normals) > 1e-3F * (float)count ? glms_vec3_normalize(normals) : body.back;
    const Upright space = upright_from_quat(climber->space);
    const Basis along = upright_basis_out(&space, basis_from_angles(angles_into(climber, normal)));
    surface.point = vec3_to_public(vec3_along(centre, offsets, 1 / (float)count));
    surface.normal = vec3_to_public(normal);
    surface.up = vec3_to_public(along.up);
    surface.right = vec3_to_public(along.right);
    return surface;
}

bool climb_can_start(const World *world, const mcam_climber *climber)
{
    if (climber->surface.contact_count == 0 ||
        is_within_slope(climber, climber->surface.normal, climber->least_slope)) {
        return false;
    }
    const Basis body = body_of(climber);
    const vec3s eyes = vec3_along(vec3_from_public(climber->centre), body.up, climber->eye_height);
    /* The reach is measured perpendicular to the face. Otherwise the gentlest climbable slope would be out of reach. */
    const float lean = glm_clamp(own_direction(climber, vec3_from_public(climber->surface.normal)).y, 0, MAX_LEAN);
    const float reach = climber->eye_reach / sqrtf(1 - lean * lean);
    const mcam_hit hit = cast_ray(world, climber, eyes, glms_vec3_scale(body.back, -reach));
    return hit.hit && !(hit.tags & UNCLIMBABLE_TAGS);
}

static bool is_floor_below(const World *world, const mcam_climber *climber)
{
    /* A ledge in the wall that is too narrow to be under the character is no place to let go. */
    const float depth = climber->probe_half_height + climber->floor_reach + climber->probe_radius;
    if (!cast_ray(world, climber, vec3_from_public(climber->centre), rise_of(climber, -depth)).hit) {
        return false;
    }
    mcam_capsule probe = probe_capsule(climber);
    probe.centre =
        vec3_to_public(glms_vec3_sub(vec3_from_public(probe.centre), rise_of(climber, climber->floor_reach)));
    mcam_contact contacts[MAX_CONTACTS];
    const uint32_t count =
        gather_visible_contacts(world, climber, &probe, MCAM_TAG_PAWN | MCAM_TAG_CAMERA_ONLY, contacts);
    for (uint32_t i = 0; i < count; i++) {
        if (is_within_slope(climber, contacts[i].normal, climber->walkable_slope)) {
            return true;
        }
    }
    return false;
}

mcam_climb_stop climb_test_stop(const World *world, const mcam_climber *climber)
{
    if (climber->surface.contact_count == 0) {
        return MCAM_CLIMB_NO_SURFACE;
    }
    if (is_within_slope(climber, climber->surface.normal, climber->least_slope)) {
        return MCAM_CLIMB_TOO_FLAT;
    }
    const float rising = glms_vec3_dot(vec3_from_public(climber->velocity), body_of(climber).up);
    return rising < -climber->floor_speed && is_floor_below(world, climber) ? MCAM_CLIMB_AT_FLOOR : MCAM_CLIMB_GOES_ON;
}

mcam_angles climb_face(const mcam_climber *climber, float dt)
{
    const mcam_angles now = climber->rotation;
    if (climber->surface.contact_count == 0) {
        return now;
    }
    const mcam_angles wanted = angles_into(climber, vec3_from_public(climber->surface.normal));
    return (mcam_angles){angle_wrapf(approach(now.yaw, angle_near(wanted.yaw, now.yaw), climber->face_speed, dt)),
                         approach(now.pitch, wanted.pitch, climber->face_speed, dt),
                         approach(now.roll, 0, climber->face_speed, dt)};
}

vec3s climb_snap(const World *world, const mcam_climber *climber, float dt)
{
    if (climber->surface.contact_count == 0) {
        return glms_vec3_zero();
    }
    const vec3s to_surface = glms_vec3_sub(vec3_from_public(climber->surface.point), vec3_from_public(climber->centre));
    const float gap = -glms_vec3_dot(to_surface, body_of(climber).back) - climber->radius;
    const float distance = approach(0, gap, climber->snap_speed, dt);
    const vec3s move = glms_vec3_scale(vec3_from_public(climber->surface.normal), -distance);

    /* The swept capsule is thinner by the gap, so one that only rests on a side wall is not held by it. */
    const float half_axis = fmaxf(climber->height / 2 - climber->radius, 0);
    const mcam_capsule capsule = {climber->centre, vec3_to_public(rise_of(climber, half_axis)),
                                  fmaxf(climber->radius - SNAP_GAP, 0)};
    mcam_hit hit;
    world_sweep(world, &capsule, vec3_to_public(move), climber->filter, &hit);
    if (!hit.hit) {
        return move;
    }
    const float closing = fmaxf(-glms_vec3_dot(move, vec3_from_public(hit.normal)), 1e-9F);
    return glms_vec3_scale(move, fmaxf(hit.fraction - SNAP_GAP / closing, 0));
}
