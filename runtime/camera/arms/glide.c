/* cam:glide: the eye is a body. It is carried along with its place on the arm, slides along what it meets, and comes
 * back to that place on a spring. */
#include "camera/arms/arm.h"
#include "camera/arms/forecast.h"
#include "math/lag.h"

/* See scripts/settings/glide.lua. */
typedef struct GlideSettings {
    float radius, step, speed, patience;
    float hurry, hurry_astray, hurry_hidden;
    float leash, longest_hidden, snap;
    float frequency, head_room;
} GlideSettings;
CHECK_FITS(GlideSettings, StageInput);

enum { MAX_STEPS = 4 };

/* After a cut, an eye that is not at rest takes this many steps of so many seconds, unseen. */
enum { SETTLING_STEPS = 24 };
#define SETTLING_STEP (1.0F / 30)

/* Metres. A sphere this much smaller is clear of a surface that the eye rests on. */
#define CLEARANCE 0.004F

/* The furthest that the eye steps aside, over its distance behind the subject: 52 degrees. Further round, a small turn
 * of the view no longer keeps the subject on screen. */
#define WIDEST_SIDESTEP 1.28F

/* Metres. An eye this near to straight behind the subject steps to the right, so that rounding does not pick a side. */
#define CENTRED 0.001F

/* Seconds in which a retreat toward the subject sets in and is given up. */
#define RETREAT_ONSET 0.05F
#define RETREAT_RELEASE 0.15F

/* Offsets are from the pivot, in the view's own axes, where a camera in open space stands still. */
typedef struct GlideMemory {
    vec3s eye, pivot; /* these move with a teleport */
    float yaw, pitch;
    vec3s eye_offset, place_offset, wanted_offset;
    vec3s drift;    /* the velocity of the eye from its place */
    float hidden;   /* seconds */
    bool is_caught; /* on a surface that has the subject behind it, such as the far side of a doorpost */
    float retreat;  /* from its place toward the clear part of the arm, 0 to 1 */
    float off_arm;  /* metres from the arm's line */
} GlideMemory;
CHECK_FITS(GlideMemory, SlotMemory);

/* One step of the eye, with the arm as it is at the step's end. */
typedef struct GlideStep {
    const Probe *probe;
    const GlideSettings *settings;
    float radius, dt;
    bool is_fast_turn;
    float spent;   /* metres that the mode itself has moved the eye in the view */
    float swept;   /* and that a change of up has moved the level past it, which it may go on top of its speed */
    float longest; /* the arm's whole length */
    Basis basis;
    vec3s pivot, start, chest, head;
    float head_room; /* no more than the mode itself leaves */
    vec3s place;     /* where the eye is wanted, after foresight */
    vec3s carried;   /* where it would be if it stood still in the view */
    SphereHit plain; /* how far a sphere gets from the start toward the place */
} GlideStep;

static float distance_off_arm(const GlideStep *step, vec3s eye)
{
    const vec3s along = vec3_direction(glms_vec3_sub(step->place, step->start), glms_vec3_zero());
    return glms_vec3_norm(vec3_on_plane(glms_vec3_sub(eye, step->start), along));
}

static vec3s toward(const GlideStep *step, vec3s goal, float budget)
{
    return glms_vec3_add(step->carried, vec3_limited(glms_vec3_sub(goal, step->carried), budget));
}

/* The step may move the eye by `budget`. The wall's push uses some of that, and the rest goes along the wall. */
static vec3s slide_within(const GlideStep *step, vec3s from, vec3s goal, float budget, const SphereHit *wall)
{
    const float depth = glms_vec3_dot(glms_vec3_sub(wall->centre, step->carried), wall->normal);
    const float spare = sqrtf(glm_max(budget * budget - depth * depth, 0));
    const vec3s along = vec3_limited(vec3_on_plane(glms_vec3_sub(goal, step->carried), wall->normal), spare);
    const vec3s on_wall = vec3_along(step->carried, wall->normal, depth + 0.001F);
    const vec3s eye = probe_slide(step->probe, from, glms_vec3_add(on_wall, along), step->radius);
    const float moved = glms_vec3_distance(eye, step->carried);
    if (moved <= budget * 1.005F) {
        return eye;
    }
    /* The wall was not flat, so the eye moved too far. Bring it back toward where it would have moved least. */
    const vec3s held = probe_slide(step->probe, eye, step->carried, step->radius);
    const float least = glms_vec3_distance(held, step->carried);
    if (least >= budget) {
        return least < moved ? held : eye;
    }
    return probe_slide(step->probe, eye, vec3_mix(held, eye, (budget - least) / (moved - least)), step->radius);
}

static vec3s move_eye(const GlideStep *step, GlideMemory *last, vec3s goal)
{
    const GlideSettings *settings = step->settings;
    const bool is_in_trouble =
        last->retreat > 0 || last->off_arm > settings->hurry_astray || last->hidden > settings->hurry_hidden;
    const float whole_budget = (is_in_trouble || step->is_fast_turn ? settings->hurry : settings->speed) * step->dt;
    const float budget = glm_max(whole_budget - step->spent, whole_budget / 2) + 2 * step->swept;
    vec3s from = last->eye;
    if (!probe_is_clear(step->probe, from, from, step->radius - CLEARANCE)) {
        probe_push_out(step->probe, &from, step->radius);
    }
    const vec3s free = toward(step, goal, budget);
    const SphereHit stop = probe_sweep(step->probe, from, free, step->radius);
    /* A fast turn carries the eye right past a post between two frames, and nobody sees it go through. */
    const bool is_past = stop.hit && step->is_fast_turn && probe_is_clear(step->probe, free, free, step->radius) &&
                         probe_sees(step->probe, free, step->chest);
    last->is_caught =
        stop.hit && !is_past && glms_vec3_dot(stop.normal, glms_vec3_sub(step->start, stop.centre)) < -step->radius / 8;
    return stop.hit && !is_past ? slide_within(step, from, goal, budget, &stop) : free;
}

static bool sees_subject(const GlideStep *step, vec3s eye)
{
    if (!step->plain.hit && glms_vec3_distance2(eye, step->place) < 1e-6F) {
        return true;
    }
    const Probe sight = probe_ignoring(step->probe, UNSEEN_TAGS);
    return probe_sees(&sight, eye, step->start) || probe_sees(&sight, eye, step->chest);
}

/* The nearer of two points that see the subject: on the arm, or just this side of what hides the eye. */
static vec3s jump_clear(const GlideStep *step, vec3s eye, bool is_hidden)
{
    const vec3s along = vec3_direction(glms_vec3_sub(step->place, step->start), glms_vec3_zero());
    const float length = glm_min(glms_vec3_distance(step->start, step->carried), step->longest);
    const vec3s on_arm =
        probe_sweep(step->probe, step->start, vec3_along(step->start, along, length), step->radius).centre;
    const vec3s in_front = is_hidden ? probe_sweep(step->probe, step->start, eye, step->radius).centre : on_arm;
    const bool is_nearer = glms_vec3_distance2(in_front, step->carried) < glms_vec3_distance2(on_arm, step->carried);
    return is_nearer && distance_off_arm(step, in_front) < 0.8F * step->settings->leash ? in_front : on_arm;
}

/* How far to the right of its place the eye should rest. With a wall behind the subject it goes round the body, on
 * the side where it is or where the wall leaves room, and not into it. */
static float sidestep(const GlideStep *step)
{
    const vec3s body = vec3_raised(step->head, glm_clamp(step->carried.y - step->head.y, -step->head_room, 0));
    const vec3s eye = basis_to_local(&step->basis, glms_vec3_sub(step->carried, body));
    const float lacking = step->head_room * step->head_room - eye.y * eye.y - eye.z * eye.z;
    if (lacking <= 0 || eye.z <= 0) {
        return 0;
    }
    const float wanted = glm_min(sqrtf(lacking), eye.z * WIDEST_SIDESTEP);
    const float place = glms_vec3_dot(glms_vec3_sub(step->place, step->head), step->basis.right);
    const float opening = glms_vec3_dot(step->plain.normal, step->basis.right);
    return eye.x + opening * step->head_room / 2 + place >= -CENTRED ? glm_max(wanted - place, 0)
                                                                     : glm_min(-wanted - place, 0);
}

/* Close to the subject it rests only where it could slide to from there, so that the end of a thin wall does not come
 * between them. */
static vec3s resting_offset(const GlideStep *step)
{
    const vec3s aside = vec3_make(sidestep(step), 0, 0);
    const bool is_close = glms_vec3_distance(step->place, step->start) < 2 * step->settings->head_room;
    if (!is_close || (!step->plain.hit && aside.x == 0)) {
        return aside;
    }
    const vec3s wanted = vec3_along(step->place, step->basis.right, aside.x);
    const vec3s reached = probe_slide(step->probe, step->start, wanted, step->radius);
    return basis_to_local(&step->basis, glms_vec3_sub(reached, step->place));
}

/* Where the spring takes the eye if no wall stops it. `gap` is from its place, before the step. */
static vec3s spring_back(const GlideStep *step, GlideMemory *last, vec3s gap)
{
    const GlideSettings *settings = step->settings;
    const bool seeks_sight = last->is_caught || last->hidden > settings->patience;
    last->retreat = glm_clamp_zo(last->retreat + step->dt / (seeks_sight ? RETREAT_ONSET : -RETREAT_RELEASE));
    const vec3s clear = basis_to_local(&step->basis, glms_vec3_sub(step->plain.centre, step->place));
    const vec3s rest = vec3_mix(resting_offset(step), clear, last->retreat);
    gap = glms_vec3_sub(gap, rest);
    for (int axis = 0; axis < 3 && glms_vec3_norm2(gap) + glms_vec3_norm2(last->drift) > 1e-10F; axis++) {
        spring_gap(&gap.raw[axis], &last->drift.raw[axis], 0, settings->frequency * (1 + last->retreat / 3), 1,
                   step->dt);
    }
    return glms_vec3_add(step->place, basis_to_world(&step->basis, glms_vec3_add(rest, gap)));
}

static void take_step(GlideStep *step, GlideMemory *last, vec3s gap)
{
    const GlideSettings *settings = step->settings;
    step->plain = probe_sweep(step->probe, step->start, step->place, step->radius);
    /* A floor that a change of up swings at the eye comes too fast for the spring. */
    const bool flees =
        step->swept > settings->speed * step->dt && step->plain.hit &&
        glms_vec3_distance2(step->start, step->plain.centre) < glms_vec3_distance2(step->start, step->carried);
    const vec3s goal = flees ? step->plain.centre : spring_back(step, last, gap);
    vec3s eye = move_eye(step, last, goal);
    /* Behind a fence the subject comes and goes, so a glimpse only takes back as much time as it lasts. */
    const float spent = last->is_caught || !sees_subject(step, eye) ? step->dt : -step->dt;
    last->hidden = glm_max(last->hidden + spent, 0);
    const bool is_flung = glms_vec3_distance(eye, step->carried) > settings->snap * step->dt + 2 * step->swept + 0.01F;
    if (is_flung || distance_off_arm(step, eye) > settings->leash || last->hidden > settings->longest_hidden) {
        eye = jump_clear(step, eye, last->hidden > 0);
        last->hidden = 0;
        last->drift = glms_vec3_zero();
    } else if (flees) {
        last->drift = glms_vec3_zero();
    } else if (step->dt > 0) {
        /* The speed that a wall gave it goes on when the wall ends. */
        const vec3s push = basis_to_local(&step->basis, glms_vec3_sub(eye, goal));
        last->drift = vec3_limited(vec3_along(last->drift, push, 1 / step->dt), settings->speed);
    }
    last->off_arm = distance_off_arm(step, eye);
    last->eye = eye;
    last->eye_offset = basis_to_local(&step->basis, glms_vec3_sub(eye, step->pivot));
}

/* A long frame is taken in steps, along the straight way from the last frame's view to this one's. */
static void advance(Rig *rig, Memory memory, const GlideStep *whole, vec3s place_offset, vec3s wanted_offset)
{
    GlideMemory *last = memory.data;
    const int count = (int)glm_min((float)sub_step_count(memory.dt, whole->settings->step), MAX_STEPS);
    const Stance before = {last->pivot, last->yaw, last->pitch};
    const Stance now = {rig->pivot, rig->pose.rotation.yaw, rig->pose.rotation.pitch};
    /* When the mode itself moves the arm's end, the eye goes with it at once. */
    const vec3s moved = glms_vec3_scale(glms_vec3_sub(wanted_offset, last->wanted_offset), rig->kept / (float)count);
    vec3s earlier_place = last->place_offset;
    for (int i = 1; i <= count; i++) {
        GlideStep step = *whole;
        const float amount = (float)i / (float)count;
        const vec3s place = vec3_mix(last->place_offset, place_offset, amount);
        if (i < count) {
            const Stance then = stance_between(&before, &now, amount);
            const vec3s back = glms_vec3_sub(then.feet, rig->pivot);
            step.basis = basis_from_angles((mcam_angles){then.yaw, then.pitch, rig->pose.rotation.roll});
            step.pivot = then.feet;
            step.start = glms_vec3_add(whole->start, back);
            step.chest = glms_vec3_add(whole->chest, back);
            step.head = glms_vec3_add(whole->head, back);
            step.place = glms_vec3_add(step.pivot, basis_to_world(&step.basis, place));
        }
        step.dt = memory.dt / (float)count;
        step.spent = glms_vec3_norm(moved);
        step.swept = rig->tilt * whole->longest / (float)count;
        step.carried = glms_vec3_add(step.pivot, basis_to_world(&step.basis, glms_vec3_add(last->eye_offset, moved)));
        take_step(&step, last, glms_vec3_sub(last->eye_offset, earlier_place));
        earlier_place = place;
    }
}

/* Starts on the clear part of the arm, and goes to where it would come to rest from there. */
static void settle(GlideStep *step, GlideMemory *last, vec3s place_offset)
{
    step->plain = probe_sweep(step->probe, step->start, step->place, step->radius);
    step->carried = step->plain.centre;
    step->dt = SETTLING_STEP;
    *last = (GlideMemory){step->carried,
                          .eye_offset = basis_to_local(&step->basis, glms_vec3_sub(step->carried, step->pivot))};
    const int count = step->plain.hit || sidestep(step) != 0 ? SETTLING_STEPS : 0;
    for (int i = 0; i < count; i++) {
        GlideMemory next = *last;
        take_step(step, &next, glms_vec3_sub(last->eye_offset, place_offset));
        if (next.hidden > 0) {
            return;
        }
        *last = next;
        step->carried = last->eye;
    }
}

static void glide(Rig *rig, Memory memory, const void *input)
{
    const GlideSettings *settings = input;
    GlideMemory *last = memory.data;
    const Probe probe = probe_ignoring(&rig->probe, MCAM_TAG_PAWN);
    const Capsule *capsule = rig->anchor.capsule;
    GlideStep step = {&probe,
                      settings,
                      arm_radius(rig, settings->radius),
                      .is_fast_turn = rig->is_fast_turn,
                      .basis = *rig_basis(rig),
                      .pivot = rig->pivot,
                      .chest = rig->anchor.chest,
                      .head = vec3_raised(capsule->position, capsule->lift + capsule->height - capsule->radius / 2),
                      .place = rig->pose.eye};
    step.start = arm_inner_start(rig, step.radius);
    step.longest = glms_vec3_distance(step.start, rig->wanted);
    step.head_room = glm_min(settings->head_room, glms_vec3_distance(step.head, rig->wanted));
    const vec3s place_offset = basis_to_local(rig_basis(rig), glms_vec3_sub(step.place, rig->pivot));
    const vec3s wanted_offset = basis_to_local(rig_basis(rig), glms_vec3_sub(rig->wanted, rig->pivot));
    if (arm_has_no_length(rig)) {
        *last = (GlideMemory){step.place, .eye_offset = place_offset};
    } else if (memory.fresh || rig->cut) {
        settle(&step, last, place_offset);
    } else {
        advance(rig, memory, &step, place_offset, wanted_offset);
    }
    last->pivot = rig->pivot;
    last->yaw = rig->pose.rotation.yaw;
    last->pitch = rig->pose.rotation.pitch;
    last->place_offset = place_offset;
    last->wanted_offset = wanted_offset;

    const float kept = glm_min(glms_vec3_distance(step.start, last->eye) / glm_max(step.longest, 1e-6F), 1);
    arm_finish(rig, step.start, rig->wanted, last->eye, kept);
}

static const Stage *foresee_first(const Rig *rig)
{
    return rig->foreseen ? NULL : &foresee_stage;
}

static const Option options[] = {
    NUMBER_OPTION(GlideSettings, radius, 0, 100),
    NUMBER_OPTION(GlideSettings, step, 0.001F, 1000),
    NUMBER_OPTION(GlideSettings, speed, 0, 1000),
    NUMBER_OPTION(GlideSettings, patience, 0, 1000),
    NUMBER_OPTION(GlideSettings, hurry, 0, 1000),
    NUMBER_OPTION(GlideSettings, hurry_astray, 0, 1000),
    NUMBER_OPTION(GlideSettings, hurry_hidden, 0, 1000),
    NUMBER_OPTION(GlideSettings, leash, 0, 1000),
    NUMBER_OPTION(GlideSettings, longest_hidden, 0, 1000),
    NUMBER_OPTION(GlideSettings, snap, 0, 1000),
    NUMBER_OPTION(GlideSettings, frequency, 0, 1000),
    NUMBER_OPTION(GlideSettings, head_room, 0, 1000),
    {0},
};

const Stage glide_stage = {
    STAGE_NAME(glide), .options = options,     .has_settings = true, .remembers = true,
    .moved_places = 2, .needs = foresee_first, .sweeps = true,       .run = glide,
};
