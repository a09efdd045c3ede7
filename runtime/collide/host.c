#include "collide/host.h"

#include <string.h>

#include "collide/convert.h"
#include "collide/query.h"

enum {
    HOST_CONTACTS = 64, /* the smallest buffer given to a host, so that the deepest contacts are likely to fit */
    MAX_SAMPLES = 256,
    BISECTIONS = 12,
    SHRINK_TRIES = 4
};

/* Metres. A sweep that starts in overlap by no more than this is replaced by the sweep of a thinner shape. */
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

uint32_t host_overlap(const HostCollision *host, const mcam_capsule *shape, const mcam_filter *filter,
                      mcam_contact *contacts, uint32_t capacity)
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

/* One sweep in progress. It may take several calls to the host. */
typedef struct HostSweep {
    const HostCollision *host;
    const mcam_filter *filter;
    mcam_capsule shape;
    vec3s move;
    float length;
    mcam_contact passed[HOST_CONTACTS]; /* faces that the shape starts in and is not moving into */
    uint32_t passed_count;
} HostSweep;

static mcam_capsule shape_at(const HostSweep *sweep, float fraction)
{
    mcam_capsule shape = sweep->shape;
    shape.centre = vec3_to_public(vec3_along(vec3_from_public(shape.centre), sweep->move, fraction));
    return shape;
}

/* Metres by which the whole move approaches a surface with this normal. */
static float closing_distance(const HostSweep *sweep, mcam_vec3 normal)
{
    return -glms_vec3_dot(sweep->move, vec3_from_public(normal));
}

/* Sweeps the rest of the move, from the fraction `from`, with the radius reduced by `shrink` metres. An invalid result
 * from the host is replaced by one that stops the shape. */
static mcam_hit call_sweep(const HostSweep *sweep, float from, float shrink)
{
    const Space *space = &sweep->host->space;
    mcam_capsule shape = shape_at(sweep, from);
    shape.radius = greaterf(shape.radius - shrink, 0);
    const mcam_capsule host_shape = convert_capsule_out(space, &shape);
    const mcam_filter host_filter = filter_out(space, sweep->filter);
    const mcam_vec3 host_move = space_vector_out(space, glms_vec3_scale(sweep->move, 1 - from));
    mcam_hit hit = {.fraction = 1};
    sweep->host->calls.sweep(sweep->host->calls.user, &host_shape, host_move, &host_filter, &hit);
    if (!hit.hit) {
        return (mcam_hit){.fraction = 1};
    }
    hit.fraction = from + lesserf(greaterf(hit.fraction, 0), 1) * (1 - from);
    hit.normal = normal_in(space, hit.normal, vec3_direction(glms_vec3_negate(sweep->move), vec3_make(0, 1, 0)));
    hit.point = convert_vector_in(space, hit.point);
    if (!is_in_range(vec3_from_public(hit.point))) {
        hit.point = shape_at(sweep, hit.fraction).centre;
    }
    return hit;
}

static bool is_at_start(const mcam_hit *hit)
{
    return hit->hit && hit->fraction == 0;
}

/* Sweeps a shape thin enough to start clear. Increases `shrink` if the host's own contact margin needs that. */
static mcam_hit sweep_shrunk_until_clear(const HostSweep *sweep, float *shrink)
{
    mcam_hit hit = call_sweep(sweep, 0, *shrink);
    for (int i = 1; i < SHRINK_TRIES && is_at_start(&hit); i++) {
        *shrink += (float)GRAZE_DEPTH;
        hit = call_sweep(sweep, 0, *shrink);
    }
    return hit;
}

/* Moves a thinner shape's hit back to where the full shape would touch the same plane. */
static mcam_hit restore_radius(const HostSweep *sweep, mcam_hit hit, float shrink)
{
    if (hit.hit && closing_distance(sweep, hit.normal) > 0) {
        const float gone = lesserf(shrink, sweep->shape.radius);
        hit.fraction = greaterf(hit.fraction - gone / closing_distance(sweep, hit.normal), 0);
    }
    return hit;
}

static mcam_hit sweep_shrunk(const HostSweep *sweep, float shrink)
{
    const mcam_hit hit = sweep_shrunk_until_clear(sweep, &shrink);
    return restore_radius(sweep, hit, shrink);
}

/* The hit of the shape's centre alone, or a miss when that starts inside a solid. */
static mcam_hit sweep_centre_ray(const HostSweep *sweep)
{
    HostSweep ray = *sweep;
    ray.shape = (mcam_capsule){.centre = sweep->shape.centre};
    const mcam_hit hit = call_sweep(&ray, 0, 0);
    return is_at_start(&hit) ? (mcam_hit){.fraction = 1} : hit;
}

static bool are_parallel(mcam_vec3 first, mcam_vec3 second)
{
    return glms_vec3_dot(vec3_from_public(first), vec3_from_public(second)) > 1 - 1e-6F;
}

/* Whether a contact belongs to a surface that the shape started in and is sliding along or leaving. Another object that
 * the shape's axis has entered does not, even if it lies behind that surface. */
static bool is_on_passed_surface(const HostSweep *sweep, const mcam_contact *contact)
{
    for (uint32_t i = 0; i < sweep->passed_count; i++) {
        const mcam_contact *face = &sweep->passed[i];
        const vec3s offset = glms_vec3_sub(vec3_from_public(contact->point), vec3_from_public(face->point));
        const bool is_behind = glms_vec3_dot(offset, vec3_from_public(face->normal)) <= GRAZE_DEPTH;
        const bool is_entered = contact->depth > sweep->shape.radius;
        if (is_behind && (!is_entered || are_parallel(contact->face_normal, face->normal))) {
            return true;
        }
    }
    return false;
}

static bool is_moving_into(const HostSweep *sweep, const mcam_contact *contact)
{
    return closing_distance(sweep, contact->normal) > ALONG_SINE * sweep->length;
}

/* If any contact blocks the move, sets `hit` from the one that opposes it most directly. */
static bool find_stop(const HostSweep *sweep, const mcam_contact *contacts, uint32_t count, float fraction,
                      mcam_hit *hit)
{
    const mcam_contact *best = NULL;
    for (const mcam_contact *contact = contacts; contact < contacts + count; contact++) {
        const float speed = closing_distance(sweep, contact->normal);
        const bool may_graze = contact->depth <= GRAZE_DEPTH && speed < GRAZE_SINE * sweep->length;
        if (is_moving_into(sweep, contact) && !may_graze && !is_on_passed_surface(sweep, contact) &&
            (!best || speed > closing_distance(sweep, best->normal))) {
            best = contact;
        }
    }
    if (best) {
        *hit = (mcam_hit){true, fraction, best->point, best->normal, best->body, best->actor, best->tags};
    }
    return best != NULL;
}

static bool is_stopped_at(const HostSweep *sweep, float fraction, uint32_t *count, mcam_hit *hit)
{
    mcam_contact contacts[HOST_CONTACTS];
    const mcam_capsule shape = shape_at(sweep, fraction);
    *count = host_overlap(sweep->host, &shape, sweep->filter, contacts, HOST_CONTACTS);
    return find_stop(sweep, contacts, *count, fraction, hit);
}

static mcam_hit bisect_stop(const HostSweep *sweep, float free, mcam_hit stop)
{
    uint32_t count = 0;
    for (int i = 0; i < BISECTIONS; i++) {
        const float middle = (free + stop.fraction) / 2;
        if (!is_stopped_at(sweep, middle, &count, &stop)) {
            free = middle;
        }
    }
    stop.fraction = free;
    return stop;
}

/* While a shape is deep in one surface, the host's sweep reports no other. So this steps along the move with overlap
 * tests, close enough together that nothing can get 0.5 mm into the shape between two of them. */
static mcam_hit sweep_by_overlaps(const HostSweep *sweep, float depth)
{
    float shrink = depth + (float)GRAZE_DEPTH;
    mcam_hit core = sweep_shrunk_until_clear(sweep, &shrink);
    if (is_at_start(&core)) {
        /* The shape's axis is itself in a surface, so no smaller radius clears it. */
        core = sweep_centre_ray(sweep);
    }
    const float end = core.fraction;
    const float step = greaterf(sqrtf(4e-3F * sweep->shape.radius) / sweep->length, end / MAX_SAMPLES);
    float free = 0;
    for (int sample = 1; sample <= MAX_SAMPLES && free < end; sample++) {
        const float fraction = lesserf((float)sample * step, end);
        uint32_t count = 0;
        mcam_hit hit;
        if (is_stopped_at(sweep, fraction, &count, &hit)) {
            return bisect_stop(sweep, free, hit);
        }
        if (count == 0 && fraction < 1) {
            hit = call_sweep(sweep, fraction, 0);
            if (!hit.hit || hit.fraction > fraction) {
                return hit;
            }
        }
        free = fraction;
    }
    return restore_radius(sweep, core, shrink);
}

static mcam_hit sweep_from_overlap(HostSweep *sweep)
{
    mcam_contact contacts[HOST_CONTACTS];
    const uint32_t count = host_overlap(sweep->host, &sweep->shape, sweep->filter, contacts, HOST_CONTACTS);
    for (const mcam_contact *contact = contacts; contact < contacts + count; contact++) {
        if (!is_moving_into(sweep, contact) && are_parallel(contact->normal, contact->face_normal)) {
            sweep->passed[sweep->passed_count++] = *contact;
        }
    }
    mcam_hit hit;
    if (find_stop(sweep, contacts, count, 0, &hit)) {
        return hit;
    }
    const float depth = count > 0 ? contacts[0].depth : 0;
    return depth > SHALLOW_DEPTH ? sweep_by_overlaps(sweep, depth) : sweep_shrunk(sweep, depth + (float)GRAZE_DEPTH);
}

/* A hit at a shallow angle counts only if a thinner shape is stopped there too. Otherwise it is a graze. */
static mcam_hit look_past_graze(const HostSweep *sweep, const mcam_hit *shallow)
{
    const mcam_hit next = sweep_shrunk(sweep, lesserf((float)GRAZE_DEPTH, sweep->shape.radius / 2));
    const float farther = (next.fraction - shallow->fraction) * closing_distance(sweep, next.normal);
    return next.hit && farther <= GRAZE_DEPTH ? *shallow : next;
}

void host_sweep(const HostCollision *host, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter,
                mcam_hit *hit)
{
    HostSweep sweep;
    sweep.host = host;
    sweep.filter = filter;
    sweep.shape = *shape;
    sweep.move = vec3_from_public(move);
    sweep.length = (float)precise_length(precise_from(move));
    sweep.passed_count = 0;

    *hit = call_sweep(&sweep, 0, 0);
    if (!hit->hit) {
        return;
    }
    if (hit->fraction == 0 && shape->radius > 0) {
        *hit = sweep_from_overlap(&sweep);
    } else if (hit->fraction == 0) {
        const float nudge = lesserf(RAY_NUDGE / sweep.length, 0.5F);
        const mcam_hit later = call_sweep(&sweep, nudge, 0);
        const bool inside_solid = later.hit && later.fraction == nudge;
        *hit = inside_solid ? sweep_from_overlap(&sweep) : later;
    } else if (shape->radius > 0 && closing_distance(&sweep, hit->normal) < GRAZE_SINE * sweep.length) {
        *hit = look_past_graze(&sweep, hit);
    }
}
