#include "score/score.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "score/picture.h"
#include "score/smoothness.h"
#include "sim/take/track.h"

/* Seconds after a change of mode in which a pop is put down to the blend, and not to the arm. */
#define MODE_CHANGE_SECONDS 0.6

/* After a blend's last frame come the step that ends it, and then the push of stopping. */
#define FRAMES_AFTER_BLEND 2

/* In this mode the subject is meant to be at the edge of the picture. */
#define AIM_MODE "aim"

/* Metres from feet to feet within which an NPC is near a player of the stock height, and in proportion for another. */
#define NEAR_DISTANCE 10.0

/* What is carried from one frame of a take to the next. It is zeroed before the first. */
typedef struct TakeProgress {
    bool has_frame;
    double time;
    Point eye, control_eye, subject;
    Point origin; /* the frame's, which `eye` and `subject` go by */
    Smoothness smoothness;
    char mode[MCAM_MAX_NAME + 1];
    double settles_at;     /* the time until which the mode has just changed; 0 before any change */
    unsigned blend_frames; /* still to count as part of a blend */
} TakeProgress;

typedef struct FrameCounts {
    uint64_t all, clipped, tunnels, hidden, offscreen, stutter, lost, tilted, feet;
} FrameCounts;

/* Each NPC counts once in each frame. */
typedef struct NpcCounts {
    uint64_t all, on_screen;
} NpcCounts;

struct Score {
    MomentLog log;
    FrameCounts frames;
    NpcCounts tagged, tagged_near;
    uint64_t sweeps, arm_pops, pushes;
    double seconds;
    double travel, travel_seconds; /* of the eye in the control frame, cuts left out */
    double distance_sum, acceleration_sum;

    TakeProgress last;
    MovingSolids movers; /* in the last frame */
};

/* The eye's movement since the last frame. Only `dt` is set in a cut, and nothing in a take's first frame. */
typedef struct EyeStep {
    double dt;
    bool is_continuous;
    double travel, speed; /* in the control frame */
    bool tunnels;
    Push push;
} EyeStep;

const MetricInfo *score_metric_info(ScoreMetric metric)
{
    static const MetricInfo infos[METRIC_COUNT_WITH_TAG] = {
        [METRIC_CLIPPED] = {"clipped", 0, "frames with a surface between the eye and the near plane"},
        [METRIC_TUNNELS] = {"tunnels", 0, "steps through a surface that end out of the subject's sight"},
        [METRIC_POPS_PER_MIN] = {"pops_per_min", 2, "times a minute that the eye moves faster than 12 m/s"},
        [METRIC_WORST_POP] = {"worst_pop_m", 2, "the longest distance travelled in one pop"},
        [METRIC_LURCHES_PER_MIN] = {"lurches_per_min", 2, "times a minute that the eye moves faster than 6 m/s"},
        [METRIC_HIDDEN_PCT] = {"hidden_pct", 2, "frames with no clear line to head, chest or hips"},
        [METRIC_LONGEST_HIDDEN] = {"longest_hidden_s", 2, "the longest unbroken time hidden"},
        [METRIC_OFFSCREEN_PCT] = {"offscreen_pct", 2, "frames with none of the three in the view"},
        [METRIC_PUMPING] = {"pumping", 2, "the eye's mean speed in the control frame, m/s"},
        [METRIC_MEAN_DISTANCE] = {"mean_distance", 2, "from eye to pivot, m"},
        [METRIC_SWEEPS_PER_FRAME] = {"sweeps_per_frame", 1, "collision queries that the camera makes"},
        [METRIC_ARM_POPS_PER_MIN] = {"arm_pops_per_min", 2, "pops a minute, outside the 0.6 s after a change of mode"},
        [METRIC_ROUGHNESS] = {"roughness", 1, "the eye's mean acceleration, apart from turning with the look, m/s/s"},
        [METRIC_JOLTS_PER_MIN] = {"jolts_per_min", 2, "times a minute that the eye's vertical speed jumps by 2 m/s"},
        [METRIC_STUTTER_PCT] = {"stutter_pct", 2, "frames in which the eye is pushed quickly to and fro"},
        [METRIC_LOST_PCT] = {"lost_pct", 2, "frames with the eye in the head or, outside aim, the subject off screen"},
        [METRIC_TILTED_PCT] = {"tilted_pct", 2, "frames with the view over 20 degrees from the look"},
        [METRIC_FEET_PCT] = {"feet_pct", 1, "frames with the feet on screen"},
        [METRIC_TAGGED_PCT] = {"tagged_pct", 1, "how often NPCs with the tag are on screen"},
        [METRIC_TAGGED_NEAR_PCT] = {"tagged_near_pct", 1, "the same, while they are within 10 m of the subject"},
    };
    return &infos[metric];
}

Score *score_create(void)
{
    return must_allocate(1, sizeof(Score));
}

void score_destroy(Score *score)
{
    if (score) {
        moment_log_free(&score->log);
        ARRAY_FREE(&must_allocator, &score->movers);
        free(score);
    }
}

static EyeStep follow_eye(Score *score, const Scenery *scenery, const Frame *frame, const Picture *picture)
{
    TakeProgress *last = &score->last;
    const Point origin = {frame->origin[0], frame->origin[1], frame->origin[2]};
    last->eye = point_along(last->eye, point_sub(origin, last->origin), 1);
    last->subject = point_along(last->subject, point_sub(origin, last->origin), 1);
    last->origin = origin;
    const Point subject = point_from(frame->subject);
    const Point arm = point_unturned(picture->space, point_sub(picture->eye, picture->pivot));
    const Point control_eye = axes_to_local(&picture->control, arm);
    EyeStep step = {.dt = last->has_frame ? frame->time - last->time : 0};
    step.is_continuous = step.dt > 0 && !frame->view.cut;
    EyeVelocity velocity = {0};
    if (step.is_continuous) {
        velocity.control = point_scaled(point_sub(control_eye, last->control_eye), 1 / step.dt);
        velocity.own = point_along(axes_to_world(&picture->control, velocity.control),
                                   point_unturned(picture->space, point_sub(subject, last->subject)), 1 / step.dt);
        step.travel = point_distance(control_eye, last->control_eye);
        step.speed = step.travel / step.dt;
        step.tunnels = scenery_blocks_step(scenery, last->eye, picture->eye, &score->movers) &&
                       scenery_blocks_line(scenery, picture->eye, picture->chest);
    }
    step.push = smoothness_add(&last->smoothness, frame->time, step.is_continuous ? &velocity : NULL);
    last->has_frame = true;
    last->time = frame->time;
    last->eye = picture->eye;
    last->control_eye = control_eye;
    last->subject = subject;
    scenery_note_movers(scenery, &score->movers);
    return step;
}

/* Whether the mode has just changed. Call it before follow_eye. */
static bool follow_mode(TakeProgress *last, const Frame *frame)
{
    if (strcmp(last->mode, frame->view.mode) != 0) {
        snprintf(last->mode, sizeof last->mode, "%s", frame->view.mode);
        last->settles_at = last->has_frame ? frame->time + MODE_CHANGE_SECONDS + SAME_TIME : 0;
    }
    last->blend_frames = frame->is_blending ? 1 + FRAMES_AFTER_BLEND : last->blend_frames - (last->blend_frames > 0);
    return frame->time < last->settles_at;
}

static bool is_lost(const Picture *picture, bool aims)
{
    return picture->is_in_head || (picture->is_offscreen && !aims);
}

static void add_to_totals(Score *score, const Picture *picture, const EyeStep *step, bool aims)
{
    FrameCounts *frames = &score->frames;
    frames->all++;
    frames->clipped += picture->is_clipped;
    frames->tunnels += step->tunnels;
    frames->hidden += picture->is_hidden;
    frames->offscreen += picture->is_offscreen;
    frames->stutter += step->push.stutters;
    frames->lost += is_lost(picture, aims);
    frames->tilted += picture->is_tilted;
    frames->feet += picture->shows_feet;
    score->seconds += step->dt;
    score->distance_sum += point_distance(picture->eye, picture->pivot);
    if (step->is_continuous) {
        score->travel += step->travel;
        score->travel_seconds += step->dt;
    }
    if (step->push.is_known) {
        score->pushes++;
        score->acceleration_sum += step->push.size / step->dt;
    }
}

/* An aim view that shows the head is as it should be, and so is the way into one or out of it. */
static FrameTroubles find_troubles(Picture picture, const EyeStep *step, bool aims, bool is_in_blend)
{
    picture.is_offscreen = picture.is_offscreen && !(picture.shows_head && (aims || is_in_blend));
    return (FrameTroubles){.has = {[TROUBLE_TUNNEL] = step->tunnels,
                                   [TROUBLE_CLIPPED] = picture.is_clipped,
                                   [TROUBLE_POP] = step->speed > SCORE_POP_SPEED,
                                   [TROUBLE_HIDDEN] = picture.is_hidden,
                                   [TROUBLE_OFFSCREEN] = picture.is_offscreen,
                                   [TROUBLE_LURCH] = step->speed > SCORE_LURCH_SPEED,
                                   [TROUBLE_LOST] = is_lost(&picture, aims),
                                   [TROUBLE_JOLT] = step->push.jolts,
                                   [TROUBLE_STUTTER] = step->push.stutters},
                           .dt = step->dt,
                           .travel = step->travel,
                           .vertical_push = step->push.vertical,
                           .is_in_blend = is_in_blend};
}

ScoreSample score_add_frame(Score *score, Scenery *scenery, const Frame *frame)
{
    scenery_follow(scenery, frame);
    const bool aims = strcmp(frame->view.mode, AIM_MODE) == 0;
    const bool mode_is_new = follow_mode(&score->last, frame);
    const Picture picture = picture_judge(scenery, frame);
    const EyeStep step = follow_eye(score, scenery, frame, &picture);
    const FrameTroubles troubles = find_troubles(picture, &step, aims, mode_is_new || score->last.blend_frames > 0);

    add_to_totals(score, &picture, &step, aims);
    score->sweeps += frame->view.sweeps;
    score->arm_pops += troubles.has[TROUBLE_POP] && !score->log.tallies[TROUBLE_POP].is_open && !mode_is_new;
    moment_log_add(&score->log, frame, &troubles);

    ScoreSample sample = {.distance = point_distance(picture.eye, picture.pivot), .speed = step.speed};
    for (Trouble trouble = 0; trouble < TROUBLE_COUNT; trouble++) {
        sample.has_trouble = sample.has_trouble || troubles.has[trouble];
    }
    return sample;
}

void score_add_tagged(Score *score, const Frame *frame, const Pawn *npc)
{
    const bool is_on_screen = picture_holds(&frame->view, npc);
    score->tagged.all++;
    score->tagged.on_screen += is_on_screen;
    if (point_distance(point_from(npc->position), point_from(frame->subject)) <=
        NEAR_DISTANCE * frame->player->size.scale) {
        score->tagged_near.all++;
        score->tagged_near.on_screen += is_on_screen;
    }
}

void score_end_take(Score *score)
{
    moment_log_end_take(&score->log);
    score->last = (TakeProgress){0};
}

static double ratio(double amount, double whole)
{
    return whole > 0 ? amount / whole : 0;
}

static double per_minute(const Score *score, uint64_t count)
{
    return ratio(60 * (double)count, score->seconds);
}

static double percent(const Score *score, uint64_t frames)
{
    return ratio(100 * (double)frames, (double)score->frames.all);
}

double score_metric(const Score *score, ScoreMetric metric)
{
    const Tally *tallies = score->log.tallies;
    const FrameCounts *frames = &score->frames;
    const double values[METRIC_COUNT_WITH_TAG] = {
        [METRIC_CLIPPED] = (double)frames->clipped,
        [METRIC_TUNNELS] = (double)frames->tunnels,
        [METRIC_POPS_PER_MIN] = per_minute(score, tallies[TROUBLE_POP].runs),
        [METRIC_WORST_POP] = tallies[TROUBLE_POP].largest,
        [METRIC_LURCHES_PER_MIN] = per_minute(score, tallies[TROUBLE_LURCH].runs),
        [METRIC_HIDDEN_PCT] = percent(score, frames->hidden),
        [METRIC_LONGEST_HIDDEN] = tallies[TROUBLE_HIDDEN].largest,
        [METRIC_OFFSCREEN_PCT] = percent(score, frames->offscreen),
        [METRIC_PUMPING] = ratio(score->travel, score->travel_seconds),
        [METRIC_MEAN_DISTANCE] = ratio(score->distance_sum, (double)frames->all),
        [METRIC_SWEEPS_PER_FRAME] = ratio((double)score->sweeps, (double)frames->all),
        [METRIC_ARM_POPS_PER_MIN] = per_minute(score, score->arm_pops),
        [METRIC_ROUGHNESS] = ratio(score->acceleration_sum, (double)score->pushes),
        [METRIC_JOLTS_PER_MIN] = per_minute(score, tallies[TROUBLE_JOLT].runs),
        [METRIC_STUTTER_PCT] = percent(score, frames->stutter),
        [METRIC_LOST_PCT] = percent(score, frames->lost),
        [METRIC_TILTED_PCT] = percent(score, frames->tilted),
        [METRIC_FEET_PCT] = percent(score, frames->feet),
        [METRIC_TAGGED_PCT] = ratio(100 * (double)score->tagged.on_screen, (double)score->tagged.all),
        [METRIC_TAGGED_NEAR_PCT] = ratio(100 * (double)score->tagged_near.on_screen, (double)score->tagged_near.all),
    };
    return values[metric];
}

double score_seconds(const Score *score)
{
    return score->seconds;
}

Moment *score_moments(const Score *score, size_t *count)
{
    return moment_log_rank(&score->log, count);
}
