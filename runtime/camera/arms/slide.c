/* cam:slide: sweeps the eye and not the arm, so a post that passes between eye and subject moves nothing. */
#include "camera/arms/arm.h"
#include "math/lag.h"

/* See scripts/settings/slide.lua. */
typedef struct SlideSettings {
    bool pawns;
    float radius, rounds, lengthen, longest_hidden;
} SlideSettings;
CHECK_FITS(SlideSettings, StageInput);

/* How far a surface's plane is lifted, in metres. */
#define LIFT 0.0001F

typedef struct SlideMemory {
    vec3s eye; /* moves with a teleport */
    float kept;
    float hidden; /* seconds */
} SlideMemory;
CHECK_FITS(SlideMemory, SlotMemory);

typedef struct SlideArm {
    vec3s start, end;
    float radius;
} SlideArm;

/* Where the arm's line meets a surface's plane. False when the surface faces away, or the meeting is off the arm. */
static bool meet_plane(const SlideArm *arm, vec3s on_plane, vec3s normal, vec3s *meeting)
{
    const vec3s line = glms_vec3_sub(arm->end, arm->start);
    const float height = glms_vec3_dot(glms_vec3_sub(on_plane, arm->start), normal);
    const float slope = glms_vec3_dot(line, normal);
    if (height >= 0 || slope > -1e-3F * glms_vec3_norm(line) || height < slope * 1.001F) {
        return false;
    }
    *meeting = vec3_along(arm->start, line, glm_min(height / slope, 1));
    return true;
}

/* A point on the arm that the eye can slide to, or the arm's start when there is none. */
static vec3s find_goal(const Probe *probe, const SlideArm *arm, vec3s eye, int rounds)
{
    vec3s goal = arm->end;
    for (int round = 1;; round++) {
        const SphereHit stop = probe_sweep(probe, eye, goal, arm->radius);
        if (!stop.hit) {
            return goal;
        }
        eye = vec3_along(stop.centre, stop.normal, LIFT);
        if (round >= rounds || !meet_plane(arm, eye, stop.normal, &goal)) {
            return arm->start;
        }
    }
}

static bool is_hidden_too_long(const Rig *rig, Memory memory, const SlideSettings *settings)
{
    SlideMemory *last = memory.data;
    if (settings->longest_hidden <= 0) {
        return false;
    }
    const Probe sight = probe_ignoring(&rig->probe, UNSEEN_TAGS);
    last->hidden = probe_sees(&sight, last->eye, rig->anchor.chest) ? 0 : last->hidden + memory.dt;
    return last->hidden > settings->longest_hidden;
}

static void slide(Rig *rig, Memory memory, const void *input)
{
    const SlideSettings *settings = input;
    SlideMemory *last = memory.data;
    const vec3s wanted = rig->pose.eye;
    if (arm_has_no_length(rig)) {
        *last = (SlideMemory){.eye = wanted, .kept = 1};
        return;
    }
    const bool fresh = memory.fresh || rig->cut;
    const Probe probe = probe_ignoring(&rig->probe, settings->pawns ? 0 : MCAM_TAG_PAWN);
    SlideArm arm = {.radius = arm_radius(rig, settings->radius)};
    arm.start = arm_start(rig, &probe, rig->pivot, arm.radius);
    const float allowed = fresh ? 1 : approach_within(last->kept, 1, settings->lengthen, memory.dt);
    arm.end = vec3_mix(wanted, arm.start, 1 - allowed);

    vec3s goal = arm.start;
    if (fresh || is_hidden_too_long(rig, memory, settings)) {
        last->hidden = 0;
    } else {
        goal = find_goal(&probe, &arm, last->eye, (int)settings->rounds);
    }
    last->eye = arm.end;
    last->kept = allowed;
    const SphereHit stop =
        glms_vec3_eqv(goal, arm.end) ? (SphereHit){0} : probe_sweep(&probe, goal, arm.end, arm.radius);
    if (stop.hit) {
        last->eye = stop.centre;
        last->kept = glms_vec3_distance(arm.start, stop.centre) / glm_max(glms_vec3_distance(arm.start, wanted), 1e-6F);
    }
    arm_finish(rig, arm.start, wanted, last->eye, last->kept);
}

static const Option options[] = {
    OPTION(SlideSettings, pawns, OPTION_BOOLEAN),          NUMBER_OPTION(SlideSettings, radius, 0, 100),
    NUMBER_OPTION(SlideSettings, rounds, 1, 25),           NUMBER_OPTION(SlideSettings, lengthen, 0, 1000),
    NUMBER_OPTION(SlideSettings, longest_hidden, 0, 1000), {0},
};

const Stage slide_stage = {
    STAGE_NAME(slide), .options = options, .has_settings = true, .remembers = true,
    .moved_places = 1, .sweeps = true,     .run = slide,
};
