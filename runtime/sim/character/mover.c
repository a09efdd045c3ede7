#include "sim/character/mover.h"

/* The fraction of a slide that leads away from its plane, so that rounding does not lead it back in. */
#define SLIDE_BIAS 1e-4F

/* In a turned space, rounding tilts level floors and plumb walls by about this many radians. The walker treats those
 * apart from slopes, so their normals are set straight again. */
#define NORMAL_NOISE 1e-4F

Mover mover_within(const Level *level, const Upright *space, mcam_tags ignored)
{
    Mover mover = {level->runtime, mcam_default_filter(), *space};
    mover.filter.ignored_tags = level->passable | ignored;
    return mover;
}

Mover mover_in(const Level *level, mcam_tags ignored)
{
    return mover_within(level, &(Upright){0}, ignored);
}

static mcam_vec3 to_world(const Mover *mover, vec3s vector)
{
    return vec3_to_public(upright_out(&mover->space, vector));
}

static mcam_vec3 point_from_world(const Mover *mover, mcam_vec3 point)
{
    return vec3_to_public(upright_in(&mover->space, vec3_from_public(point)));
}

static mcam_vec3 normal_from_world(const Mover *mover, mcam_vec3 normal)
{
    if (!mover->space.is_turned) {
        return normal;
    }
    const vec3s own = upright_in(&mover->space, vec3_from_public(normal));
    if (hypotf(own.x, own.z) < NORMAL_NOISE) {
        return (mcam_vec3){0, roundf(own.y), 0};
    }
    return vec3_to_public(fabsf(own.y) < NORMAL_NOISE ? vec3_flat(own) : own);
}

/* In the world. */
static mcam_capsule capsule_of(const Mover *mover, const Pawn *pawn, float drop)
{
    return (mcam_capsule){to_world(mover, vec3_raised(pawn_centre(pawn), -drop)),
                          to_world(mover, vec3_make(0, pawn->height / 2 - pawn->radius, 0)), pawn->radius - SKIN};
}

static mcam_hit sweep(const Mover *mover, const mcam_capsule *shape, vec3s move)
{
    mcam_hit hit = {.fraction = 1};
    mcam_sweep(mover->runtime, shape, to_world(mover, move), &mover->filter, &hit);
    hit.point = point_from_world(mover, hit.point);
    hit.normal = normal_from_world(mover, hit.normal);
    return hit;
}

mcam_hit mover_ray(const Mover *mover, vec3s from, vec3s move)
{
    return sweep(mover, &(mcam_capsule){.centre = to_world(mover, from)}, move);
}

uint32_t mover_overlap(const Mover *mover, const Pawn *pawn, float drop, mcam_contact *contacts, uint32_t capacity)
{
    const mcam_capsule capsule = capsule_of(mover, pawn, drop);
    uint32_t count = 0;
    mcam_overlap(mover->runtime, &capsule, &mover->filter, contacts, capacity, &count);
    for (uint32_t i = 0; i < count; i++) {
        contacts[i].point = point_from_world(mover, contacts[i].point);
        contacts[i].normal = normal_from_world(mover, contacts[i].normal);
        contacts[i].face_normal = normal_from_world(mover, contacts[i].face_normal);
    }
    return count;
}

bool mover_fits(const Mover *mover, const Pawn *pawn)
{
    mcam_contact contact;
    return mover_overlap(mover, pawn, 0, &contact, 1) == 0;
}

mcam_hit mover_advance(const Mover *mover, Pawn *pawn, vec3s move)
{
    const mcam_capsule capsule = capsule_of(mover, pawn, 0);
    mcam_hit hit = sweep(mover, &capsule, move);
    if (hit.hit) {
        /* It may back up a little, to regain a gap that a grazing move has used up. */
        const float closing = fmaxf(-glms_vec3_dot(move, vec3_from_public(hit.normal)), 1e-9F);
        const float length = glms_vec3_norm(move);
        const float least = closing > 0.5F * length ? -SKIN / closing : 0;
        hit.fraction = fmaxf(hit.fraction - SKIN / closing, least);
    }
    pawn->position = vec3_along(pawn->position, move, hit.fraction);
    return hit;
}

static bool leads_into(vec3s v, vec3s normal)
{
    return glms_vec3_dot(v, normal) < -SLIDE_BIAS * glms_vec3_norm(v);
}

vec3s planes_clip(const SlidePlanes *planes, vec3s v)
{
    const vec3s newest = planes->normals[planes->count - 1];
    if (glms_vec3_dot(v, newest) >= 0) {
        return v;
    }
    vec3s left = vec3_on_plane(v, newest);
    vec3s away = newest;
    for (int i = 0; i < planes->count - 1; i++) {
        if (leads_into(left, planes->normals[i])) {
            const vec3s crease = vec3_direction(glms_vec3_cross(newest, planes->normals[i]), glms_vec3_zero());
            left = glms_vec3_scale(crease, glms_vec3_dot(v, crease));
            away = glms_vec3_add(newest, planes->normals[i]);
            break;
        }
    }
    for (int i = 0; i < planes->count - 1; i++) {
        if (leads_into(left, planes->normals[i])) {
            return glms_vec3_zero();
        }
    }
    return vec3_along(left, away, SLIDE_BIAS * glms_vec3_norm(left));
}

void mover_slide(const Mover *mover, Pawn *pawn, vec3s move)
{
    SlidePlanes planes = {0};
    while (planes.count < MAX_PLANES && glms_vec3_norm(move) > 1e-6F) {
        const mcam_hit hit = mover_advance(mover, pawn, move);
        if (!hit.hit) {
            return;
        }
        planes.normals[planes.count++] = vec3_from_public(hit.normal);
        move = planes_clip(&planes, glms_vec3_scale(move, 1 - hit.fraction));
    }
}

bool mover_free(const Mover *mover, Pawn *pawn)
{
    const mcam_capsule capsule = capsule_of(mover, pawn, 0);
    mcam_vec3 move = {0};
    bool clear = true;
    mcam_depenetrate(mover->runtime, &capsule, &mover->filter, &move, &clear);
    pawn->position = glms_vec3_add(pawn->position, upright_in(&mover->space, vec3_from_public(move)));
    return clear;
}

bool mover_resize(const Mover *mover, Pawn *pawn, float radius, float height, float lift, float push)
{
    Pawn resized = {.position = pawn->position, .radius = radius, .height = height, .lift = lift};
    const bool fits = push > 0 ? mover_free(mover, &resized) : mover_fits(mover, &resized);
    if (!fits || glms_vec3_distance(resized.position, pawn->position) > push) {
        return false;
    }
    pawn->position = resized.position;
    pawn->radius = radius;
    pawn->height = height;
    pawn->lift = lift;
    return true;
}
