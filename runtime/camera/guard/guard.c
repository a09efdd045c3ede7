/* The pyramid from the eye to the near plane lies in a sphere about the eye, so keeping that sphere clear needs only
 * the sweeps and overlaps that a host's own collision has too, and does not depend on where the eye looks. */
#include "camera/guard/guard.h"

/* Metres. The margin is under the arms' own, so that an eye which an arm left against a wall is not moved again. */
#define MARGIN 0.0004F
#define LEASH 1.0F
#define BLEND_LEASH 0.5F

/* Metres from the eye to a near corner. This much always fits round the chest, so no lens is narrowed to less. */
#define SAFE_REACH 0.15F

/* A lens that reaches further than this is made smaller, and the eye is not moved by metres to make room for it. */
#define LARGE_REACH 1.0F

/* Metres, level and upright. An arm that starts further than this from the chest does not start on the subject. */
#define BODY_RADIUS 0.3F
#define BODY_REACH 1.0F
/* Each try scales the lens by this. */
#define SHRINKAGE 0.6F

enum { SHELL_COUNT = 7 };

typedef struct GuardSearch {
    const Probe *probe;
    const GuardFrame *frame;
    uint64_t since; /* the world's last move before the last frame */
    vec3s last, wanted;
    float radius;
    bool needs_sight; /* this is a cut, and the eye must start in sight of the subject */
} GuardSearch;

static bool make_clear(const GuardSearch *search, vec3s *eye)
{
    if (probe_is_clear(search->probe, *eye, *eye, search->radius)) {
        return true;
    }
    probe_push_out(search->probe, eye, search->radius + MARGIN);
    return probe_is_clear(search->probe, *eye, *eye, search->radius);
}

static bool has_step(const GuardSearch *search)
{
    return search->frame->level == GUARD_FULL && !search->frame->cut;
}

static bool crosses_mover(const GuardSearch *search, vec3s eye)
{
    vec3s carried;
    return find_crossed_mover(search->probe, search->since, search->last, eye, &carried);
}

/* An arm starts on the subject, so an eye that looks over a low wall at that point is not shut away. */
static bool sees_subject(const GuardSearch *search, vec3s eye)
{
    const GuardFrame *frame = search->frame;
    const vec3s offset = glms_vec3_sub(frame->arm_start, frame->chest);
    const bool is_on_subject = hypotf(offset.x, offset.z) < BODY_RADIUS && fabsf(offset.y) < BODY_REACH;
    return probe_sees(search->probe, eye, frame->chest) ||
           (is_on_subject && probe_sees(search->probe, eye, frame->arm_start) &&
            probe_sees(search->probe, frame->arm_start, frame->chest));
}

static bool steps_clear(const GuardSearch *search, vec3s eye)
{
    return probe_sees(search->probe, search->last, eye) && !crosses_mover(search, eye);
}

static bool may_step_to(const GuardSearch *search, vec3s eye)
{
    if (search->needs_sight) {
        return sees_subject(search, eye);
    }
    return !has_step(search) || steps_clear(search, eye) || probe_sees(search->probe, eye, search->frame->chest);
}

/* The wanted eye, pushed out of what it touches. */
static bool find_near_wanted(const GuardSearch *search, vec3s *eye)
{
    *eye = search->wanted;
    return make_clear(search, eye) && may_step_to(search, *eye);
}

/* As far as the last eye can slide toward the wanted one, after moving solids have pushed it. */
static bool find_by_sliding(const GuardSearch *search, vec3s *eye)
{
    if (!has_step(search)) {
        return false;
    }
    vec3s from = search->last;
    find_crossed_mover(search->probe, search->since, search->last, search->last, &from);
    if (!make_clear(search, &from)) {
        return false;
    }
    *eye = probe_slide(search->probe, from, search->wanted, search->radius + MARGIN);
    if (make_clear(search, eye) && may_step_to(search, *eye)) {
        return true;
    }
    /* The slide went round a corner that a straight step would cut. */
    *eye = probe_sweep(search->probe, from, search->wanted, search->radius + MARGIN).centre;
    return make_clear(search, eye) && may_step_to(search, *eye);
}

/* As far as a sphere gets from the chest toward the wanted eye. */
static bool find_from_chest(const GuardSearch *search, vec3s *eye)
{
    vec3s from = search->frame->chest;
    make_clear(search, &from);
    if (search->needs_sight) {
        /* The next frame will slide along the wall, so a cut starts where that ends. */
        *eye = probe_slide(search->probe, from, search->wanted, search->radius + MARGIN);
        if (make_clear(search, eye) && may_step_to(search, *eye)) {
            return true;
        }
    }
    *eye = probe_sweep(search->probe, from, search->wanted, search->radius + MARGIN).centre;
    if (make_clear(search, eye) && may_step_to(search, *eye)) {
        return true;
    }
    *eye = from;
    return make_clear(search, eye) && may_step_to(search, *eye);
}

/* The last resort, when the chest is buried and the eye crushed: the nearest of some places on wider and wider shells.
 */
static bool find_anywhere(const GuardSearch *search, bool by_step, vec3s *eye)
{
    const vec3s middle = has_step(search) ? search->last : search->wanted;
    for (int shell = 0; shell < SHELL_COUNT; shell++) {
        for (int i = 0; i < 27; i++) {
            const int offsets[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
            const vec3s direction = vec3_make((float)offsets[0], (float)offsets[1], (float)offsets[2]);
            *eye = vec3_along(middle, direction, ldexpf(search->radius, shell));
            if (probe_is_clear(search->probe, *eye, *eye, search->radius) && (!by_step || may_step_to(search, *eye))) {
                return true;
            }
        }
    }
    return false;
}

/* Where no place is clear the eye stays put, which at least passes through no wall. */
static GuardResult escape(const GuardSearch *search, vec3s *eye)
{
    *eye = has_step(search) ? search->last : search->wanted;
    vec3s other = *eye;
    if ((make_clear(search, &other) && may_step_to(search, other)) || find_anywhere(search, true, &other)) {
        *eye = other;
    } else if (find_anywhere(search, false, &other)) {
        *eye = other;
        return GUARD_JUMPED;
    }
    return GUARD_PASSED;
}

/* An eye that is stuck far from where it is wanted jumps to the chest's side of the wall. */
static void pull_round_if_stuck(const GuardSearch *search, vec3s *eye)
{
    const float error = glms_vec3_distance(*eye, search->wanted);
    vec3s other;
    if (error > LEASH && find_from_chest(search, &other) &&
        (glms_vec3_distance(other, search->wanted) < error - LEASH ||
         !probe_sees(search->probe, *eye, search->frame->chest))) {
        *eye = other;
    }
}

typedef enum Found { FOUND_NOTHING, FOUND_NEAR, FOUND_HELD } Found;

static Found find_at_size(const GuardSearch *search, bool from_chest, vec3s *eye)
{
    if (search->radius > LARGE_REACH) {
        *eye = search->wanted;
        const bool fits = !from_chest && probe_is_clear(search->probe, *eye, *eye, search->radius);
        return fits && may_step_to(search, *eye) ? FOUND_NEAR : FOUND_NOTHING;
    }
    if (from_chest) {
        return find_from_chest(search, eye) ? FOUND_HELD : FOUND_NOTHING;
    }
    if (find_near_wanted(search, eye)) {
        return FOUND_NEAR;
    }
    return find_by_sliding(search, eye) ? FOUND_HELD : FOUND_NOTHING;
}

/* The near plane goes first, since that does not show. False when the lens is as small as it may be. */
static bool shrink_lens(Lens *lens, const GuardFrame *frame)
{
    if (lens->near_plane > frame->least_near_plane) {
        lens->near_plane = glm_max(lens->near_plane * SHRINKAGE, frame->least_near_plane);
        return true;
    }
    if (lens_reach(lens, frame->aspect) <= glm_max(SAFE_REACH, 2 * lens->near_plane)) {
        return false;
    }
    lens->fov = 2 * atanf(lens_slope(lens) * SHRINKAGE) / RADIANS_PER_DEGREE;
    return true;
}

/* Tries the whole lens and then smaller ones, and leaves the search at the size that fitted. */
static Found find_eye(GuardSearch *search, Lens *lens, vec3s *eye)
{
    const Lens whole = *lens;
    for (int from_chest = 0; from_chest < 2; from_chest++) {
        *lens = whole;
        do {
            search->radius = lens_reach(lens, search->frame->aspect) + MARGIN;
            const Found found = find_at_size(search, from_chest, eye);
            if (found != FOUND_NOTHING) {
                return found;
            }
        } while (shrink_lens(lens, search->frame));
    }
    return FOUND_NOTHING;
}

static GuardResult correct(GuardSearch *search, Pose *pose)
{
    const GuardFrame *frame = search->frame;
    Lens lens = pose->lens;
    vec3s eye = search->wanted;
    Found found = find_eye(search, &lens, &eye);
    if (found == FOUND_NOTHING && search->needs_sight) {
        /* The chest is buried, so that no place sees it. */
        search->needs_sight = false;
        lens = pose->lens;
        found = find_eye(search, &lens, &eye);
    }
    if (found == FOUND_NOTHING) {
        pose->lens = lens;
        return escape(search, &pose->eye);
    }
    if (found == FOUND_HELD && has_step(search)) {
        if (frame->may_cut && glms_vec3_distance(eye, search->wanted) > BLEND_LEASH) {
            return GUARD_NO_WAY;
        }
        pull_round_if_stuck(search, &eye);
    }
    pose->eye = eye;
    pose->lens = lens;
    const bool follows_another = !glms_vec3_eqv(frame->chest, frame->subject_chest);
    const bool unseen_jump = has_step(search) && follows_another && !steps_clear(search, eye) &&
                             !probe_sees(search->probe, eye, frame->subject_chest);
    return unseen_jump ? GUARD_JUMPED : GUARD_PASSED;
}

/* The usual case, which costs one query. */
static bool is_path_clear(const GuardSearch *search)
{
    if (has_step(search)) {
        return probe_is_clear(search->probe, search->last, search->wanted, search->radius) &&
               !crosses_mover(search, search->wanted);
    }
    return probe_is_clear(search->probe, search->wanted, search->wanted, search->radius) &&
           may_step_to(search, search->wanted);
}

GuardResult guard_apply(Guard *guard, const Probe *probe, const GuardFrame *frame, Pose *pose)
{
    Probe quiet = probe_ignoring(probe, UNSEEN_TAGS);
    quiet.debug = NULL;
    GuardSearch search = {
        .probe = &quiet,
        .frame = frame,
        .since = guard->last_move,
        .last = guard->last_eye,
        .wanted = pose->eye,
        .radius = lens_reach(&pose->lens, frame->aspect) + MARGIN,
        .needs_sight = frame->level == GUARD_FULL && frame->cut,
    };
    GuardResult result = GUARD_PASSED;
    if (frame->level != GUARD_OFF && !is_path_clear(&search)) {
        result = correct(&search, pose);
    }
    if (result == GUARD_NO_WAY) {
        return result;
    }
    /* The last step of a blend out of a guarded mode is still that mode's. */
    const bool relaxed = guard->last_level == GUARD_FULL && frame->level != GUARD_FULL && !frame->cut;
    if (relaxed && !probe_sees(&quiet, search.last, pose->eye)) {
        result = GUARD_JUMPED;
    }
    if (probe->debug && frame->level != GUARD_OFF) {
        const bool moved = !glms_vec3_eqv(pose->eye, search.wanted);
        debug_sphere(probe->debug, pose->eye, search.radius, moved ? COLOUR_BLOCKED : COLOUR_CLEAR);
        debug_line(probe->debug, search.wanted, pose->eye, COLOUR_BLOCKED);
    }
    guard->last_eye = pose->eye;
    guard->last_level = frame->level;
    guard->last_move = frame->last_move;
    return result;
}
