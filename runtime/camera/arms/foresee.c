/* cam:foresee: predicts the subject's travel and the view's turning, and shortens the arm before walls reach it. It
 * looks ahead at a fixed rate, so that every frame rate sees the same walls. It promises no clearance, so another arm
 * follows. */
#include "camera/arms/trend.h"
#include "math/lag.h"

enum { MAX_TICKS_PER_FRAME = 4, FLICK_LOOKS_PER_TICK = 4, GUESS_COUNT = 4 };

/* Allows for rounding in frame times, as a fraction of the time between looks. */
#define ROUNDING 0.002F

/* What one look ahead found for one arm. */
typedef struct Lookahead {
    float limit;   /* the fraction of the arm that may be kept */
    float urgency; /* metres a second at which the eye must come in to miss what is coming */
} Lookahead;

typedef struct ForeseeMemory {
    vec3s feet, looked_feet; /* at the last frame and the last look ahead; these move with a teleport */
    float yaw, pitch, looked_yaw, looked_pitch;
    Trend trend;
    Lookahead lookahead;
    float phase;      /* between two ticks, 0 to 1 */
    float since_look; /* seconds */
    bool is_flick;    /* true during a fast turn, when the eye may come in faster without being noticed */
    float kept;
    float wait;      /* seconds before the arm may lengthen */
    float tuck;      /* how far the shoulder offset is drawn in, 0 to 1 */
    float tuck_goal; /* 0 or 1 */
    float room_time; /* seconds for which the full offset would have done as well */
} ForeseeMemory;
CHECK_FITS(ForeseeMemory, SlotMemory);

/* The arm relative to the subject and the view, so that it can be tried at other times. */
typedef struct ForeseeArm {
    const Probe *probe;
    const ForeseeSettings *settings;
    vec3s start; /* from the feet */
    vec3s reach; /* from its start to its end, in the view's own axes */
    float length, radius, roll;
    vec3s capsule_top; /* from its start to the centre of the capsule's top, which is what walls stop */
    float capsule_radius;
} ForeseeArm;

/* Where the arm will start and how it will be turned, now and at each sample ahead. */
typedef struct Forecast {
    int last;   /* sample */
    float step; /* seconds between samples */
    vec3s starts[MAX_FORESIGHT_SAMPLES + 1];
    Basis bases[MAX_FORESIGHT_SAMPLES + 1];
} Forecast;

/* One arm at each sample of a forecast. */
typedef struct ArmSamples {
    vec3s reaches[MAX_FORESIGHT_SAMPLES + 1];
    float free[MAX_FORESIGHT_SAMPLES + 1]; /* fractions */
} ArmSamples;

static vec3s tucked(const ForeseeArm *arm, float tuck)
{
    return vec3_make(arm->reach.x * (1 - tuck * arm->settings->tuck), arm->reach.y, arm->reach.z);
}

static void make_forecast(const ForeseeArm *arm, const Stance *now, const Trend *trend, Forecast *forecast)
{
    forecast->last = (int)arm->settings->samples;
    forecast->step = arm->settings->horizon / (float)forecast->last;
    for (int i = 0; i <= forecast->last; i++) {
        mcam_angles rotation = trend_rotation(trend, now, forecast->step * (float)i, arm->settings);
        rotation.roll = arm->roll;
        forecast->bases[i] = basis_from_angles(rotation);
    }
    /* The subject's path bends slowly, so it is slid along the walls two samples at a time. */
    vec3s *starts = forecast->starts;
    starts[0] = glms_vec3_add(now->feet, arm->start);
    for (int from = 0; from < forecast->last; from += 2) {
        const int to = from + 2 < forecast->last ? from + 2 : forecast->last;
        const vec3s travel = trend_travel(trend, forecast->step * (float)from, forecast->step * (float)to);
        const vec3s capsule_top = glms_vec3_add(starts[from], arm->capsule_top);
        starts[to] =
            glms_vec3_sub(probe_slide(arm->probe, capsule_top, glms_vec3_add(capsule_top, travel), arm->capsule_radius),
                          arm->capsule_top);
        starts[from + 1] = vec3_mix(starts[from], starts[to], 1 / (float)(to - from));
    }
}

static bool eye_gets_past(const ForeseeArm *arm, const Forecast *forecast, const ArmSamples *trial, float kept,
                          int from, int to)
{
    for (int i = from; i < to; i++) {
        const vec3s eye = vec3_along(forecast->starts[i], trial->reaches[i], kept);
        if (!probe_is_clear(arm->probe, eye, vec3_along(forecast->starts[i + 1], trial->reaches[i + 1], kept),
                            arm->radius)) {
            return false;
        }
    }
    return true;
}

/* A post or a passer-by that crosses the arm for a moment, and misses the eye, is not worth moving for. */
static void ignore_thin_obstacles(const ForeseeArm *arm, const Forecast *forecast, ArmSamples *trial, float kept)
{
    for (int first = 0; first <= forecast->last; first++) {
        int after = first;
        while (after <= forecast->last && trial->free[after] < kept) {
            after++;
        }
        const int before = first > 0 ? first - 1 : 0;
        const bool is_brief =
            after <= forecast->last && (float)(after - first) * forecast->step <= arm->settings->patience;
        if (after > first && is_brief && eye_gets_past(arm, forecast, trial, kept, before, after)) {
            const float beside = glm_min(trial->free[after], first > 0 ? trial->free[before] : 1);
            for (int i = first; i < after; i++) {
                trial->free[i] = beside;
            }
        }
        first = after;
    }
}

/* The player may turn at any time, so walls to each side count too, though with some slack. */
static float limit_for_turns(const ForeseeArm *arm, vec3s start, vec3s reach)
{
    static const float parts[GUESS_COUNT] = {-0.5F, 0.5F, -1, 1};
    const ForeseeSettings *settings = arm->settings;
    mcam_feeler fan[GUESS_COUNT];
    for (int i = 0; i < GUESS_COUNT; i++) {
        fan[i] = (mcam_feeler){vec3_to_public(vec3_turned(reach, settings->spread * parts[i])), 0, MCAM_TAG_PAWN};
    }
    mcam_hit hits[GUESS_COUNT];
    probe_fan(arm->probe, start, fan, GUESS_COUNT, hits);
    float limit = 1;
    for (int i = 0; i < GUESS_COUNT; i++) {
        const float slack = fabsf(parts[i]) < 1 ? settings->near_slack : settings->far_slack;
        limit = hits[i].hit ? glm_min(limit, hits[i].fraction + slack / arm->length) : limit;
    }
    return limit;
}

/* The limit is the longest arm that can still shorten, at the closing speed, to each sample's free length in time. */
static Lookahead try_arm(const ForeseeArm *arm, const Forecast *forecast, vec3s reach, float kept)
{
    ArmSamples trial;
    for (int i = 0; i <= forecast->last; i++) {
        trial.reaches[i] = basis_to_world(&forecast->bases[i], reach);
        const vec3s end = glms_vec3_add(forecast->starts[i], trial.reaches[i]);
        trial.free[i] = probe_sweep(arm->probe, forecast->starts[i], end, arm->radius).fraction;
    }
    ignore_thin_obstacles(arm, forecast, &trial, kept);
    const int soon = forecast->last / 3;
    Lookahead lookahead = {
        arm->settings->spread > 0 ? limit_for_turns(arm, forecast->starts[soon], trial.reaches[soon]) : 1, 0};
    for (int i = 0; i <= forecast->last; i++) {
        const float time = forecast->step * (float)i;
        const float excess = (kept - trial.free[i]) * arm->length;
        lookahead.limit = glm_min(lookahead.limit, trial.free[i] + arm->settings->closing * time / arm->length);
        lookahead.urgency = glm_max(lookahead.urgency, excess / glm_max(time, glm_max(forecast->step, 0.01F)));
    }
    /* A prediction may be wrong, so it never shortens the arm into the subject's head. */
    const float least = arm->settings->shortest / arm->length;
    lookahead.limit = glm_max(lookahead.limit, glm_min(glm_min(least, 1), glm_max(trial.free[0], least / 2)));
    return lookahead;
}

/* Beside a wall, giving up some of the shoulder offset can save much of the arm. */
static void weigh_shoulder(const ForeseeArm *arm, const Forecast *forecast, ForeseeMemory *last, float dt)
{
    const ForeseeSettings *settings = arm->settings;
    const bool is_tucked = last->tuck_goal > 0;
    const float loss = (1 - last->lookahead.limit) * arm->length;
    const bool may_tuck = settings->tuck * fabsf(arm->reach.x) > 0.01F && arm->length > settings->tuck_length;
    if (!may_tuck || (!is_tucked && loss < settings->tuck_gain)) {
        last->tuck_goal = 0;
        return;
    }
    const Lookahead other = try_arm(arm, forecast, tucked(arm, is_tucked ? 0 : 1), last->kept);
    const float gain = (other.limit - last->lookahead.limit) * arm->length;
    last->room_time = is_tucked && gain > -settings->tuck_gain / 4 ? last->room_time + dt : 0;
    if (is_tucked ? last->room_time > settings->tuck_wait : gain > settings->tuck_gain) {
        last->tuck_goal = is_tucked ? 0 : 1;
    }
}

static void look_ahead(const ForeseeArm *arm, const Stance *now, ForeseeMemory *last, float dt)
{
    Forecast forecast;
    make_forecast(arm, now, &last->trend, &forecast);
    last->lookahead = try_arm(arm, &forecast, tucked(arm, last->tuck), last->kept);
    weigh_shoulder(arm, &forecast, last, dt);
    last->since_look = 0;
    last->looked_feet = now->feet;
    last->looked_yaw = now->yaw;
    last->looked_pitch = now->pitch;
}

/* It shortens at once, but lengthens only after a wait, since one wall is often followed by another. */
static void ease_length(const ForeseeArm *arm, ForeseeMemory *last, float dt)
{
    const ForeseeSettings *settings = arm->settings;
    const float limit = last->lookahead.limit;
    if (limit < last->kept - 1e-4F) {
        const float fastest = last->is_flick ? settings->flick_speed : settings->in_speed;
        const float speed = glm_min(glm_max(last->lookahead.urgency * settings->haste, settings->least_speed), fastest);
        last->kept = glm_max(last->kept - speed * dt / arm->length, limit);
        last->wait = settings->wait;
        return;
    }
    const float time = glm_max(dt - last->wait, 0);
    last->wait = glm_max(last->wait - dt, 0);
    /* Aiming a little beyond the limit makes it arrive. */
    const float eased = approach_within(last->kept, limit + 0.01F, settings->out_time, time);
    const float longest = glm_min(last->kept + settings->out_speed * time / arm->length, glm_max(limit, last->kept));
    last->kept = time > 0 ? glm_min(eased, longest) : last->kept;
}

static void ease(const ForeseeArm *arm, ForeseeMemory *last, float dt)
{
    const ForeseeSettings *settings = arm->settings;
    last->tuck += glm_clamp(last->tuck_goal - last->tuck, -dt / settings->untuck_time, dt / settings->tuck_time);
    last->since_look += dt;
    ease_length(arm, last, dt);
}

static void settle(const ForeseeArm *arm, const Stance *now, ForeseeMemory *last)
{
    *last = (ForeseeMemory){0};
    look_ahead(arm, now, last, 0);
    if (last->tuck_goal > 0) {
        last->tuck = 1;
        look_ahead(arm, now, last, 0);
    }
    last->kept = last->lookahead.limit;
}

/* Looks ahead on each tick of a fixed clock, and during a flick between the ticks too. */
static void advance(const ForeseeArm *arm, const Stance *now, ForeseeMemory *last, float dt)
{
    const float rate = glm_min(arm->settings->rate, MAX_TICKS_PER_FRAME / dt);
    const Stance before = {last->feet, last->yaw, last->pitch};
    last->is_flick = fabsf(angle_wrapf(now->yaw - before.yaw)) > arm->settings->flick_rate * dt;
    const float looks = last->is_flick ? FLICK_LOOKS_PER_TICK : 1;
    float elapsed = 0;
    for (;;) {
        const float next = (floorf(last->phase * looks + ROUNDING) + 1) / looks;
        if (last->phase + (dt - elapsed) * rate < next - ROUNDING / looks) {
            break;
        }
        const float until_look = glm_min((next - last->phase) / rate, dt - elapsed);
        ease(arm, last, until_look);
        elapsed += until_look;
        last->phase = next < 1 ? next : 0;
        const Stance then = stance_between(&before, now, elapsed / dt);
        const Stance looked = {last->looked_feet, last->looked_yaw, last->looked_pitch};
        const float since = glm_max(last->since_look, 1e-5F);
        trend_note(&last->trend, &looked, &then, since, arm->settings);
        look_ahead(arm, &then, last, since);
    }
    ease(arm, last, dt - elapsed);
    last->phase += (dt - elapsed) * rate;
}

static void foresee(Rig *rig, Memory memory, const void *input)
{
    const ForeseeSettings *settings = input;
    ForeseeMemory *last = memory.data;
    const vec3s wanted = rig->pose.eye;
    const Stance now = {rig->anchor.capsule->position, rig->pose.rotation.yaw, rig->pose.rotation.pitch};
    rig->foreseen = true;
    rig->wanted = wanted;
    rig->is_fast_turn = false;
    if (arm_has_no_length(rig)) {
        *last = (ForeseeMemory){now.feet, now.feet, now.yaw, now.pitch, now.yaw, now.pitch, .lookahead.limit = 1,
                                .kept = 1};
        return;
    }
    const Probe probe = probe_ignoring(&rig->probe, settings->pawns ? 0 : MCAM_TAG_PAWN);
    ForeseeArm arm = {&probe, settings, .radius = arm_radius(rig, settings->radius), .roll = rig->pose.rotation.roll};
    const vec3s start = arm_inner_start(rig, arm.radius);
    const Capsule *capsule = rig->anchor.capsule;
    const vec3s capsule_top = glms_vec3_sub(capsule_axis_point(capsule, start), start);
    const bool is_inside = glms_vec3_norm(capsule_top) < capsule->radius;
    arm.capsule_top = is_inside ? capsule_top : glms_vec3_zero();
    arm.capsule_radius = is_inside ? 0.9F * capsule->radius : arm.radius;
    arm.start = glms_vec3_sub(start, now.feet);
    arm.reach = basis_to_local(rig_basis(rig), glms_vec3_sub(wanted, start));
    arm.length = glm_max(glms_vec3_norm(arm.reach), 1e-3F);
    if (memory.fresh || rig->cut) {
        settle(&arm, &now, last);
    } else if (memory.dt > 0) {
        advance(&arm, &now, last, memory.dt);
    }
    last->feet = now.feet;
    last->yaw = now.yaw;
    last->pitch = now.pitch;
    rig->kept = last->kept;
    rig->is_fast_turn = last->is_flick;
    const vec3s end = vec3_along(wanted, rig_basis(rig)->right, tucked(&arm, last->tuck).x - arm.reach.x);
    rig->pose.eye = vec3_mix(end, start, 1 - last->kept);
}

static const Option options[] = {
    OPTION(ForeseeSettings, pawns, OPTION_BOOLEAN),
    NUMBER_OPTION(ForeseeSettings, radius, 0, 100),
    NUMBER_OPTION(ForeseeSettings, rate, 1, 1000),
    NUMBER_OPTION(ForeseeSettings, horizon, 0, 10),
    NUMBER_OPTION(ForeseeSettings, samples, 1, MAX_FORESIGHT_SAMPLES),
    NUMBER_OPTION(ForeseeSettings, smoothing, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, eagerness, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, widest_turn, 0, 180),
    NUMBER_OPTION(ForeseeSettings, closing, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, patience, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, shortest, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, spread, 0, 180),
    NUMBER_OPTION(ForeseeSettings, near_slack, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, far_slack, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, haste, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, least_speed, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, in_speed, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, flick_rate, 0, 100000),
    NUMBER_OPTION(ForeseeSettings, flick_speed, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, wait, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, out_time, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, out_speed, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, tuck, 0, 2),
    NUMBER_OPTION(ForeseeSettings, tuck_length, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, tuck_gain, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, tuck_time, 0.001F, 1000),
    NUMBER_OPTION(ForeseeSettings, tuck_wait, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, untuck_time, 0.001F, 1000),
    {0},
};

const Stage foresee_stage = {
    STAGE_NAME(foresee), .options = options, .has_settings = true, .remembers = true,
    .moved_places = 2,   .sweeps = true,     .run = foresee,
};
