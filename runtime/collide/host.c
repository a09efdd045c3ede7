#include "collide/host.h"

#include <string.h>

#include "collide/convert.h"
#include "collide/query.h"

enum {
    HOST_CONTACTS = 64, /* the least room that a host is given, so that the deepest contacts are among its answers */
    MAX_STATIONS = 256,
    BISECTIONS = 12,
    THINNING_TRIES = 4
};

/* Metres. Up to this depth, a sweep of a thinner shape is a good enough stand-in for one that starts in overlap. */
#define SHALLOW_DEPTH 3e-4F

/* Metres by which a ray that starts on a surface is moved off it. */
#define RAY_NUDGE 1e-4F

static mcam_filter filter_out(const Space *space, const mcam_filter *filter)
{
    mcam_filter out = *filter;
    out.size = sizeof out;
    out.plane_point = convert_vector_out(space, filter->plane_point);
    out.plane_normal = convert_direction_out(space, filter->plane_normal);
    return out;
}

static mcam_vec3 normal_in(const Space *space, mcam_vec3 normal, vec3s fallback)
{
    const vec3s turned = space_direction_in(space, normal);
    return vec3_to_public(is_in_range(turned) ? vec3_direction(turned, fallback) : fallback);
}

/* False for a contact that cannot be used. */
static bool contact_in(const Space *space, mcam_contact *contact)
{
    contact->point = convert_vector_in(space, contact->point);
    contact->depth = space_length_in(space, contact->depth);
    contact->normal = normal_in(space, contact->normal, vec3_make(0, 1, 0));
    contact->face_normal = normal_in(space, contact->face_normal, vec3_from_public(contact->normal));
    return contact->depth > 0 && contact->depth <= MAX_COORDINATE && is_in_range(vec3_from_public(contact->point));
}

uint32_t host_overlap(const Host *host, const mcam_capsule *shape, const mcam_filter *filter, mcam_contact *contacts,
                      uint32_t capacity)
{
    mcam_contact spare[HOST_CONTACTS];
    mcam_contact *given = capacity > HOST_CONTACTS ? contacts : spare;
    const uint32_t room = capacity > HOST_CONTACTS ? capacity : HOST_CONTACTS;
    memset(given, 0, room * sizeof *given);
    const mcam_capsule host_shape = convert_capsule_out(&host->space, shape);
    const mcam_filter host_filter = filter_out(&host->space, filter);
    const uint32_t count = host->calls.overlap(host->calls.user, &host_shape, &host_filter, given, room);

    Overlap sorted = {.contacts = contacts, .capacity = capacity};
    for (uint32_t i = 0; i < count && i < room; i++) {
        mcam_contact contact = given[i];
        if (contact_in(&host->space, &contact)) {
            overlap_add(&sorted, &contact);
        }
    }
    return sorted.count;
}

/* One sweep, which may take several of the host's. */
typedef struct Passage {
    const Host *host;
    const mcam_filter *filter;
    mcam_capsule shape;
    vec3s move;
    float length;
    mcam_contact passed[HOST_CONTACTS]; /* faces that the shape starts in and is not moving into */
    uint32_t passed_count;
} Passage;

static mcam_capsule shape_at(const Passage *passage, float fraction)
{
    mcam_capsule shape = passage->shape;
    shape.centre = vec3_to_public(vec3_along(vec3_from_public(shape.centre), passage->move, fraction));
    return shape;
}

static float closing(const Passage *passage, mcam_vec3 normal)
{
    return -glms_vec3_dot(passage->move, vec3_from_public(normal));
}

/* The host's answer for the rest of the move from a fraction on, with the radius cut by `thinning`. Numbers that make
 * no sense are mended so that the shape stops. */
static mcam_hit ask(const Passage *passage, float from, float thinning)
{
    const Space *space = &passage->host->space;
    mcam_capsule shape = shape_at(passage, from);
    shape.radius = greaterf(shape.radius - thinning, 0);
    const mcam_capsule host_shape = convert_capsule_out(space, &shape);
    const mcam_filter host_filter = filter_out(space, passage->filter);
    const mcam_vec3 host_move = space_vector_out(space, glms_vec3_scale(passage->move, 1 - from));
    mcam_hit hit = {.fraction = 1};
    passage->host->calls.sweep(passage->host->calls.user, &host_shape, host_move, &host_filter, &hit);
    if (!hit.hit) {
        return (mcam_hit){.fraction = 1};
    }
    hit.fraction = from + lesserf(greaterf(hit.fraction, 0), 1) * (1 - from);
    hit.normal = normal_in(space, hit.normal, vec3_direction(glms_vec3_negate(passage->move), vec3_make(0, 1, 0)));
    hit.point = convert_vector_in(space, hit.point);
    if (!is_in_range(vec3_from_public(hit.point))) {
        hit.point = shape_at(passage, hit.fraction).centre;
    }
    return hit;
}

static bool is_at_start(const mcam_hit *hit)
{
    return hit->hit && hit->fraction == 0;
}

/* Sweeps a shape that is thin enough to start clear. `thinning` grows where the host's own margin needs it to. */
static mcam_hit ask_thin_enough(const Passage *passage, float *thinning)
{
    mcam_hit hit = ask(passage, 0, *thinning);
    for (int i = 1; i < THINNING_TRIES && is_at_start(&hit); i++) {
        *thinning += (float)GRAZE_DEPTH;
        hit = ask(passage, 0, *thinning);
    }
    return hit;
}

/* Takes the hit of a thinner shape back to where the whole shape would touch a plane there. */
static mcam_hit thicken(const Passage *passage, mcam_hit hit, float thinning)
{
    if (hit.hit && closing(passage, hit.normal) > 0) {
        const float gone = lesserf(thinning, passage->shape.radius);
        hit.fraction = greaterf(hit.fraction - gone / closing(passage, hit.normal), 0);
    }
    return hit;
}

static mcam_hit ask_thinner(const Passage *passage, float thinning)
{
    const mcam_hit hit = ask_thin_enough(passage, &thinning);
    return thicken(passage, hit, thinning);
}

/* The hit of the shape's centre alone, or a miss when that starts inside a solid. */
static mcam_hit ask_centre(const Passage *passage)
{
    Passage ray = *passage;
    ray.shape = (mcam_capsule){.centre = passage->shape.centre};
    const mcam_hit hit = ask(&ray, 0, 0);
    return is_at_start(&hit) ? (mcam_hit){.fraction = 1} : hit;
}

static bool are_parallel(mcam_vec3 first, mcam_vec3 second)
{
    return glms_vec3_dot(vec3_from_public(first), vec3_from_public(second)) > 1 - 1e-6F;
}

/* Whether a contact is with the rest of a surface that is being passed. Something else that the axis has entered is
 * not, though it lies behind that surface. */
static bool is_excused(const Passage *passage, const mcam_contact *contact)
{
    for (uint32_t i = 0; i < passage->passed_count; i++) {
        const mcam_contact *face = &passage->passed[i];
        const vec3s offset = glms_vec3_sub(vec3_from_public(contact->point), vec3_from_public(face->point));
        const bool is_behind = glms_vec3_dot(offset, vec3_from_public(face->normal)) <= GRAZE_DEPTH;
        const bool is_entered = contact->depth > passage->shape.radius;
        if (is_behind && (!is_entered || are_parallel(contact->face_normal, face->normal))) {
            return true;
        }
    }
    return false;
}

static bool is_moving_into(const Passage *passage, const mcam_contact *contact)
{
    return closing(passage, contact->normal) > ALONG_SINE * passage->length;
}

/* Gives the contact that faces the move most squarely as a hit, if any stops the shape. */
static bool find_stop(const Passage *passage, const mcam_contact *contacts, uint32_t count, float fraction,
                      mcam_hit *hit)
{
    const mcam_contact *best = NULL;
    for (const mcam_contact *contact = contacts; contact < contacts + count; contact++) {
        const float speed = closing(passage, contact->normal);
        const bool may_graze = contact->depth <= GRAZE_DEPTH && speed < GRAZE_SINE * passage->length;
        if (is_moving_into(passage, contact) && !may_graze && !is_excused(passage, contact) &&
            (!best || speed > closing(passage, best->normal))) {
            best = contact;
        }
    }
    if (best) {
        *hit = (mcam_hit){true, fraction, best->point, best->normal, best->body, best->actor, best->tags};
    }
    return best != NULL;
}

static bool is_stopped_at(const Passage *passage, float fraction, uint32_t *count, mcam_hit *hit)
{
    mcam_contact contacts[HOST_CONTACTS];
    const mcam_capsule shape = shape_at(passage, fraction);
    *count = host_overlap(passage->host, &shape, passage->filter, contacts, HOST_CONTACTS);
    return find_stop(passage, contacts, *count, fraction, hit);
}

static mcam_hit narrow_down(const Passage *passage, float free, mcam_hit stop)
{
    uint32_t count = 0;
    for (int i = 0; i < BISECTIONS; i++) {
        const float middle = (free + stop.fraction) / 2;
        if (!is_stopped_at(passage, middle, &count, &stop)) {
            free = middle;
        }
    }
    stop.fraction = free;
    return stop;
}

/* While a shape is deep in one surface the host's sweep is blind to the others, so they are sought by overlaps, at
 * stations so close that nothing can reach half a millimetre into the shape between two. */
static mcam_hit march(const Passage *passage, float depth)
{
    float thinning = depth + (float)GRAZE_DEPTH;
    mcam_hit core = ask_thin_enough(passage, &thinning);
    if (is_at_start(&core)) {
        /* The axis itself is in a surface, so no thinning clears it. */
        core = ask_centre(passage);
    }
    const float end = core.fraction;
    const float step = greaterf(sqrtf(4e-3F * passage->shape.radius) / passage->length, end / MAX_STATIONS);
    float free = 0;
    for (int station = 1; station <= MAX_STATIONS && free < end; station++) {
        const float fraction = lesserf((float)station * step, end);
        uint32_t count = 0;
        mcam_hit hit;
        if (is_stopped_at(passage, fraction, &count, &hit)) {
            return narrow_down(passage, free, hit);
        }
        if (count == 0 && fraction < 1) {
            hit = ask(passage, fraction, 0);
            if (!hit.hit || hit.fraction > fraction) {
                return hit;
            }
        }
        free = fraction;
    }
    return thicken(passage, core, thinning);
}

static mcam_hit sweep_from_overlap(Passage *passage)
{
    mcam_contact contacts[HOST_CONTACTS];
    const uint32_t count = host_overlap(passage->host, &passage->shape, passage->filter, contacts, HOST_CONTACTS);
    for (const mcam_contact *contact = contacts; contact < contacts + count; contact++) {
        if (!is_moving_into(passage, contact) && are_parallel(contact->normal, contact->face_normal)) {
            passage->passed[passage->passed_count++] = *contact;
        }
    }
    mcam_hit hit;
    if (find_stop(passage, contacts, count, 0, &hit)) {
        return hit;
    }
    const float depth = count > 0 ? contacts[0].depth : 0;
    return depth > SHALLOW_DEPTH ? march(passage, depth) : ask_thinner(passage, depth + (float)GRAZE_DEPTH);
}

/* A shallow hit stands if a thinner shape is stopped there too. If not, it was a graze. */
static mcam_hit look_past_graze(const Passage *passage, const mcam_hit *shallow)
{
    const mcam_hit next = ask_thinner(passage, lesserf((float)GRAZE_DEPTH, passage->shape.radius / 2));
    const float farther = (next.fraction - shallow->fraction) * closing(passage, next.normal);
    return next.hit && farther <= GRAZE_DEPTH ? *shallow : next;
}

void host_sweep(const Host *host, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter, mcam_hit *hit)
{
    Passage passage;
    passage.host = host;
    passage.filter = filter;
    passage.shape = *shape;
    passage.move = vec3_from_public(move);
    passage.length = (float)precise_length(precise_from(move));
    passage.passed_count = 0;

    *hit = ask(&passage, 0, 0);
    if (!hit->hit) {
        return;
    }
    if (hit->fraction == 0 && shape->radius > 0) {
        *hit = sweep_from_overlap(&passage);
    } else if (hit->fraction == 0) {
        const float nudge = lesserf(RAY_NUDGE / passage.length, 0.5F);
        const mcam_hit later = ask(&passage, nudge, 0);
        const bool inside_solid = later.hit && later.fraction == nudge;
        *hit = inside_solid ? sweep_from_overlap(&passage) : later;
    } else if (shape->radius > 0 && closing(&passage, hit->normal) < GRAZE_SINE * passage.length) {
        *hit = look_past_graze(&passage, hit);
    }
}
