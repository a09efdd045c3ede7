/* cam:foresee: predicts the subject's travel and the view's turning, and shortens the arm before walls reach it. It
 * looks ahead at a fixed rate, so that every frame rate sees the same walls. It promises no clearance, so another arm
 * follows. */
#include "camera/arms/forecast.h"

enum { MAX_TICKS_PER_FRAME = 4, FLICK_LOOKS_PER_TICK = 4, GUESS_COUNT = 6 };

/* Allows for rounding in frame times, as a fraction of the time between looks. */
#define ROUNDING 0.002F

/* A fraction of the arm. Lengths this close are the same, so that rounding does not choose between them: two looks that
 * find one wall, or a limit and an arm that has come to rest on it. */
#define SAME_LENGTH 1e-4F

/* What one look ahead found for one arm. */
typedef struct Lookahead {
    float limit;        /* the fraction of the arm that may be kept */
    float closing_time; /* seconds for which the limit goes on falling at the closing speed */
    float urgency;      /* metres a second at which the eye must come in to miss what is coming */
} Lookahead;

typedef struct ForeseeMemory {
    vec3s feet, looked_feet; /* at the last frame and the last look ahead; these move with a teleport */
    float yaw, pitch, looked_yaw, looked_pitch;
    Trend trend;
    Lookahead lookahead;
    float phase;       /* between two ticks, 0 to 1 */
    float since_look;  /* seconds */
    bool is_flick;     /* true during a fast turn, when the eye may come in faster without being noticed */
    float wariness;    /* seconds for which another flick is expected */
    float kept, speed; /* a fraction of the arm, and metres a second outward */
    float wait;        /* seconds before the arm may lengthen */
    float tuck;        /* how far the shoulder offset is drawn in, 0 to 1 */
    float tuck_rate;   /* per second */
    float tuck_goal;   /* 0 or 1 */
    float room_time;   /* seconds for which the full offset would have done as well */
} ForeseeMemory;
CHECK_FITS(ForeseeMemory, SlotMemory);

/* One arm at each sample of a forecast. */
typedef struct ArmSamples {
    vec3s reaches[MAX_FORECAST_SAMPLES + 1];
    float free[MAX_FORECAST_SAMPLES + 1]; /* fractions */
} ArmSamples;

static vec3s tucked(const ForecastArm *arm, float tuck)
{
    return vec3_make(arm->reach.x * (1 - tuck * arm->settings->tuck), arm->reach.y, arm->reach.z);
}

static bool eye_gets_past(const ForecastArm *arm, const Forecast *forecast, const ArmSamples *trial, float kept,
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
static void ignore_thin_obstacles(const ForecastArm *arm, const Forecast *forecast, ArmSamples *trial, float kept)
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

/* The player may turn at any time, so walls to each side count too, though with some slack. A flick is over before the
 * arm can answer it, so for a player who has lately flicked, walls square to the side count as well. */
static float limit_for_turns(const ForecastArm *arm, vec3s start, vec3s reach, bool expects_flick)
{
    const ForeseeSettings *settings = arm->settings;
    const float angles[] = {settings->spread / 2, settings->spread, 90};
    const float slacks[] = {settings->near_slack, settings->far_slack, settings->flick_slack};
    const uint32_t count = expects_flick ? GUESS_COUNT : GUESS_COUNT - 2;
    mcam_feeler fan[GUESS_COUNT];
    for (uint32_t i = 0; i < count; i++) {
        const vec3s turned = vec3_turned(reach, i % 2 ? angles[i / 2] : -angles[i / 2]);
        fan[i] = (mcam_feeler){vec3_to_public(turned), 0, MCAM_TAG_PAWN};
    }
    mcam_hit hits[GUESS_COUNT];
    probe_fan(arm->probe, start, fan, count, hits);
    float limit = 1;
    for (uint32_t i = 0; i < count; i++) {
        limit = hits[i].hit ? glm_min(limit, hits[i].fraction + slacks[i / 2] / arm->length) : limit;
    }
    return limit;
}

/* The share of the arm that a prediction leaves, so that the eye stays out of the subject's head and the next arm uses
 * what room there is. A fast subject can take that eye past the wrong side of a doorpost, so it is left less. */
static float least_kept(const ForecastArm *arm, const Forecast *forecast, float time)
{
    const float running = glm_clamp_zo((forecast->speed - 2) / 2);
    return glm_min(arm->settings->shortest / arm->length, 1) * glm_clamp_zo(1 - 0.45F * running + time / 0.4F);
}

/* The limit is the longest arm that can still shorten, at the closing speed, to each sample's free length in time. */
static Lookahead try_arm(const ForecastArm *arm, const Forecast *forecast, const ForeseeMemory *last, float tuck)
{
    const ForeseeSettings *settings = arm->settings;
    ArmSamples trial;
    for (int i = 0; i <= forecast->last; i++) {
        trial.reaches[i] = vec3_raised(basis_to_world(&forecast->bases[i], tucked(arm, tuck)), forecast->lifts[i]);
        const vec3s end = glms_vec3_add(forecast->starts[i], trial.reaches[i]);
        /* Characters move, and do not stop the eye, so only those that the arm is about to meet count. */
        const Probe probe = probe_ignoring(arm->probe, i > forecast->last / 3 ? MCAM_TAG_PAWN : 0);
        trial.free[i] = probe_sweep(&probe, forecast->starts[i], end, arm->radius).fraction;
    }
    ignore_thin_obstacles(arm, forecast, &trial, last->kept);
    const int soon = forecast->last / 3;
    const float beside = settings->spread > 0
                             ? limit_for_turns(arm, forecast->starts[soon], trial.reaches[soon], last->wariness > 0)
                             : 1;
    Lookahead lookahead = {.limit = glm_max(beside, least_kept(arm, forecast, INFINITY))};
    for (int i = 0; i <= forecast->last; i++) {
        /* The arm takes a moment to get up to speed. */
        const float time = glm_max(forecast->step * (float)i - 4 * settings->response, 0);
        const float free = glm_max(trial.free[i], least_kept(arm, forecast, time));
        const float limit = free + settings->closing * time / arm->length;
        if (limit < lookahead.limit) {
            lookahead.limit = limit;
            lookahead.closing_time = time;
        }
        const float excess = (last->kept - free) * arm->length;
        lookahead.urgency =
            glm_max(lookahead.urgency, excess / glm_max(time + 2 * settings->response, glm_max(forecast->step, 0.01F)));
    }
    return lookahead;
}

/* Beside a wall, giving up some of the shoulder offset can save much of the arm. */
static void weigh_shoulder(const ForecastArm *arm, const Forecast *forecast, ForeseeMemory *last, float dt)
{
    const ForeseeSettings *settings = arm->settings;
    const bool is_tucked = last->tuck_goal > 0;
    const float loss = (1 - last->lookahead.limit) * arm->length;
    const bool may_tuck = settings->tuck * fabsf(arm->reach.x) > 0.01F && arm->length > settings->tuck_length;
    if (!may_tuck || (!is_tucked && loss < settings->tuck_gain)) {
        last->tuck_goal = 0;
        return;
    }
    const Lookahead other = try_arm(arm, forecast, last, is_tucked ? 0 : 1);
    const float gain = (other.limit - last->lookahead.limit) * arm->length;
    last->room_time = is_tucked && gain > -settings->tuck_gain / 4 ? last->room_time + dt : 0;
    if (is_tucked ? last->room_time > settings->tuck_wait : gain > settings->tuck_gain) {
        last->tuck_goal = is_tucked ? 0 : 1;
    }
}

static void look_ahead(const ForecastArm *arm, const Stance *now, ForeseeMemory *last, float dt)
{
    Forecast forecast;
    forecast_make(&forecast, arm, now, &last->trend);
    const Lookahead before = last->lookahead;
    last->lookahead = try_arm(arm, &forecast, last, last->tuck);
    if (dt > 0 && before.limit < last->kept + SAME_LENGTH && before.limit < last->lookahead.limit - SAME_LENGTH) {
        /* One look that misses a wall does not call off a move that is under way. */
        const float trust = approach_within(0, 1, 1.5F * arm->settings->response, dt);
        last->lookahead = (Lookahead){glm_lerp(before.limit, last->lookahead.limit, trust),
                                      glm_lerp(before.closing_time, last->lookahead.closing_time, trust),
                                      glm_lerp(before.urgency, last->lookahead.urgency, trust)};
    }
    weigh_shoulder(arm, &forecast, last, dt);
    last->since_look = 0;
    last->looked_feet = now->feet;
    last->looked_yaw = now->yaw;
    last->looked_pitch = now->pitch;
}

/* The speed that the length heads for. It shortens at once, but lengthens only after a wait, since one wall is often
 * followed by another. */
static float wanted_speed(const ForecastArm *arm, ForeseeMemory *last, float response, float dt)
{
    const ForeseeSettings *settings = arm->settings;
    const Lookahead *ahead = &last->lookahead;
    const float room = (ahead->limit - last->kept) * arm->length;
    const float arrival = 4 * response; /* the quickest with no overshoot */
    /* Where a wall is nearly upon it, arriving in time matters more than arriving gently. */
    const float closing =
        room < 0 ? glm_min(room / arrival, glm_max(2 * room / arrival, -ahead->urgency)) : room / arrival;
    if (closing < 0) {
        const float fastest = last->is_flick ? settings->flick_speed : settings->in_speed;
        last->wait = room < -0.01F ? settings->wait : last->wait;
        return glm_max(closing, -glm_min(glm_max(ahead->urgency * settings->haste, settings->least_speed), fastest));
    }
    last->wait = room > SAME_LENGTH * arm->length ? glm_max(last->wait - dt, 0) : last->wait;
    /* Aiming a little beyond the limit makes it arrive. */
    const float easing = (room + 0.03F) / glm_max(settings->out_time, arrival);
    return last->wait > 0 ? 0 : glm_min(glm_min(easing, closing), settings->out_speed);
}

/* The length has a speed, which only ever eases, and between two looks the limit moves as it was predicted to. */
static void ease_length(const ForecastArm *arm, ForeseeMemory *last, float dt)
{
    const float response =
        glm_max(arm->settings->response / (last->is_flick ? (float)FLICK_LOOKS_PER_TICK : 1), 0.004F);
    const int count = sub_step_count(dt, 1 / 240.0F);
    const float step = glm_min(dt / (float)count, 2 * response);
    const float share = -expm1f(-step / response);
    Lookahead *ahead = &last->lookahead;
    for (int i = 0; i < count; i++) {
        last->speed += (wanted_speed(arm, last, response, step) - last->speed) * share;
        last->kept = glm_clamp_zo(last->kept + last->speed * step / arm->length);
        const float closed = glm_min(step, ahead->closing_time);
        ahead->limit -= arm->settings->closing * closed / arm->length;
        ahead->closing_time -= closed;
    }
    if (ahead->limit == 1 && last->kept > 0.99999F) {
        last->kept = 1;
        last->speed = 0;
    }
}

static void ease(const ForecastArm *arm, ForeseeMemory *last, float dt)
{
    const ForeseeSettings *settings = arm->settings;
    if (last->tuck != last->tuck_goal) {
        /* A spring of this frequency is nearly there in that time. */
        const float frequency = 0.75F / (last->tuck_goal > 0 ? settings->tuck_time : settings->untuck_time);
        float gap = last->tuck - last->tuck_goal;
        spring_gap(&gap, &last->tuck_rate, 0, frequency, 1, dt);
        last->tuck = last->tuck_goal + (fabsf(gap) + fabsf(last->tuck_rate) > 1e-4F ? gap : 0);
    }
    last->since_look += dt;
    if (last->kept < 1 || last->lookahead.limit < 1) {
        ease_length(arm, last, dt);
    }
}

static void settle(const ForecastArm *arm, const Stance *now, ForeseeMemory *last)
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
static void advance(const ForecastArm *arm, const Stance *now, ForeseeMemory *last, float dt)
{
    const float rate = glm_min(arm->settings->rate, MAX_TICKS_PER_FRAME / dt);
    const Stance before = {last->feet, last->yaw, last->pitch};
    last->is_flick = fabsf(angle_wrapf(now->yaw - before.yaw)) > arm->settings->flick_rate * dt;
    last->wariness = last->is_flick ? arm->settings->flick_memory : glm_max(last->wariness - dt, 0);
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

static ForecastArm describe_arm(Rig *rig, const Probe *probe, const ForeseeSettings *settings, vec3s line_start)
{
    const Capsule *capsule = rig->anchor.capsule;
    ForecastArm arm = {probe, settings, .radius = arm_radius(rig, settings->radius), .roll = rig->pose.rotation.roll,
                       .height_lag = rig->height_lag};
    vec3s start = arm_inner_start(rig, arm.radius);
    arm.head_radius = arm.radius;
    arm.head_height = -1;
    if (glms_vec3_distance(capsule_axis_point(capsule, start), start) < capsule->radius) {
        const vec3s head = vec3_raised(capsule->position, capsule->lift + capsule->height - capsule->radius);
        arm.head = glms_vec3_sub(head, start);
        arm.head_radius = 0.9F * capsule->radius;
        arm.head_height = capsule->height - capsule->radius - arm.head_radius;
    }
    arm.start = glms_vec3_sub(start, capsule->position);
    arm.lift = line_start.y - start.y;
    arm.reach = basis_to_local(rig_basis(rig), glms_vec3_sub(rig->wanted, line_start));
    arm.length = glm_max(glms_vec3_norm(arm.reach), 1e-3F);
    return arm;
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
    const vec3s line_start = arm_line_start(rig);
    const ForecastArm arm = describe_arm(rig, &probe, settings, line_start);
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
    /* An eye that is below the pivot stays low for as long as the whole figure fits, and then rises to the head. */
    const float sink = glm_min(arm.reach.y, 0) * (glm_smoothstep(0, 0.8F, last->kept) - last->kept);
    const vec3s end = vec3_along(wanted, rig_basis(rig)->right, tucked(&arm, last->tuck).x - arm.reach.x);
    rig->pose.eye = vec3_along(vec3_mix(end, line_start, 1 - last->kept), rig_basis(rig)->up, sink);
}

static const Option options[] = {
    OPTION(ForeseeSettings, pawns, OPTION_BOOLEAN),
    NUMBER_OPTION(ForeseeSettings, radius, 0, 100),
    NUMBER_OPTION(ForeseeSettings, rate, 1, 1000),
    NUMBER_OPTION(ForeseeSettings, horizon, 0, 10),
    NUMBER_OPTION(ForeseeSettings, samples, 1, MAX_FORECAST_SAMPLES),
    NUMBER_OPTION(ForeseeSettings, smoothing, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, eagerness, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, widest_turn, 0, 180),
    NUMBER_OPTION(ForeseeSettings, closing, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, patience, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, shortest, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, spread, 0, 180),
    NUMBER_OPTION(ForeseeSettings, near_slack, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, far_slack, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, gravity, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, response, 0, 10),
    NUMBER_OPTION(ForeseeSettings, flick_slack, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, flick_memory, 0, 1000),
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
