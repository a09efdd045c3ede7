#include "score/score.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "score/smoothness.h"

/* Metres above the feet of a body of the stock height, and in proportion on another. They do not follow a crouch or the
 * camera's settings, so that every camera is held to the same points. */
#define PIVOT_HEIGHT 1.7
#define HEAD_HEIGHT 1.6
#define CHEST_HEIGHT 1.2
#define HIPS_HEIGHT 0.9

typedef struct Tally {
    bool open;  /* the last frame had this trouble */
    Moment run; /* the one that is open */
    uint64_t frames, runs;
    double largest; /* size of a run */
} Tally;

struct Score {
    Tally tallies[TROUBLE_COUNT];
    bool lurch_popped; /* the open lurch holds a pop */
    Moment *moments;   /* that have ended */
    size_t moment_count, moment_capacity;

    uint64_t frames, sweeps;
    double seconds;
    double travel, travel_seconds; /* of the eye in the control frame, cuts left out */
    double distance_sum;
    uint64_t pushes, jolts, stutters, lost, tilted, feet;
    double roughness_sum;

    uint32_t take;
    bool has_last; /* the fields below are those of this take's last frame */
    double time;
    Point eye, control_eye, subject;
    Smoothness smoothness;
    Transform *poses;
};

typedef struct Axes {
    Point right, up, forward;
} Axes;

const MetricInfo *score_metric_info(ScoreMetric metric)
{
    static const MetricInfo infos[METRIC_COUNT] = {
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
        [METRIC_ROUGHNESS] = {"roughness", 1, "the eye's mean acceleration that the look does not explain, m/s2"},
        [METRIC_JOLTS_PER_MIN] = {"jolts_per_min", 2, "times a minute that its vertical speed jumps by 2 m/s"},
        [METRIC_STUTTER_PCT] = {"stutter_pct", 2, "frames in which it is pushed quickly to and fro"},
        [METRIC_LOST_PCT] = {"lost_pct", 2, "frames with the eye in the head, or the subject off screen"},
        [METRIC_TILTED_PCT] = {"tilted_pct", 2, "frames with the view over 20 degrees from the look"},
        [METRIC_FEET_PCT] = {"feet_pct", 1, "frames with the feet on screen"},
    };
    return &infos[metric];
}

const char *trouble_name(Trouble trouble)
{
    static const char *const names[TROUBLE_COUNT] = {"tunnel", "clipped", "pop", "hidden", "offscreen", "lurch"};
    return names[trouble];
}

const char *moment_describe(const Moment *moment, char text[MOMENT_TEXT_SIZE])
{
    const char *name = trouble_name(moment->trouble);
    if (moment->trouble == TROUBLE_TUNNEL || moment->trouble == TROUBLE_CLIPPED) {
        snprintf(text, MOMENT_TEXT_SIZE, "%s for %.0f frame%s", name, moment->size, moment->size > 1 ? "s" : "");
    } else if (moment->trouble == TROUBLE_POP || moment->trouble == TROUBLE_LURCH) {
        snprintf(text, MOMENT_TEXT_SIZE, "%s of %.2f m", name, moment->size);
    } else {
        snprintf(text, MOMENT_TEXT_SIZE, "%s for %.2f s", name, moment->size);
    }
    return text;
}

Score *score_create(void)
{
    return must_allocate(1, sizeof(Score));
}

void score_destroy(Score *score)
{
    if (score) {
        free(score->moments);
        free(score->poses);
        free(score);
    }
}

static double radians(double degrees)
{
    return degrees * GLM_PI / 180;
}

static Axes axes_of(double yaw, double pitch, double roll)
{
    const Point level_right = {cos(radians(yaw)), 0, -sin(radians(yaw))};
    const Point ahead = {-sin(radians(yaw)), 0, -cos(radians(yaw))};
    const Point forward = point_along((Point){0, sin(radians(pitch)), 0}, ahead, cos(radians(pitch)));
    const Point level_up = point_cross(level_right, forward);
    const Point right =
        point_along(point_along((Point){0}, level_right, cos(radians(roll))), level_up, sin(radians(roll)));
    return (Axes){right, point_cross(right, forward), forward};
}

/* As right, up and ahead. */
static Point in_axes(const Axes *axes, Point offset)
{
    return (Point){point_dot(offset, axes->right), point_dot(offset, axes->up), point_dot(offset, axes->forward)};
}

static double half_height_at(const mcam_view *view, double depth)
{
    return view->orthographic > 0 ? view->orthographic / 2.0 : depth * tan(radians(view->fov) / 2);
}

static Pyramid near_pyramid(const mcam_view *view, const Axes *axes, Point eye)
{
    static const double signs[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const double half_height = half_height_at(view, view->near_plane);
    const Point centre = point_along(eye, axes->forward, view->near_plane);
    Pyramid pyramid = {.apex = eye};
    for (size_t i = 0; i < 4; i++) {
        const Point side = point_along(centre, axes->right, signs[i][0] * half_height * view->aspect);
        pyramid.base[i] = point_along(side, axes->up, signs[i][1] * half_height);
    }
    return pyramid;
}

static bool in_view(const mcam_view *view, const Axes *axes, Point offset)
{
    const Point seen = in_axes(axes, offset);
    const double half_height = half_height_at(view, seen.z);
    return seen.z >= view->near_plane && fabs(seen.y) <= half_height && fabs(seen.x) <= half_height * view->aspect;
}

static Point above_feet(const Frame *frame, double height)
{
    return point_along(point_from(frame->subject), (Point){0, 1, 0}, height * frame->player->size.scale);
}

/* The troubles that need no earlier frame. */
static void judge_picture(const Scenery *scenery, const Frame *frame, Point eye, bool troubles[TROUBLE_COUNT])
{
    static const double heights[] = {HEAD_HEIGHT, CHEST_HEIGHT, HIPS_HEIGHT};
    const mcam_view *view = &frame->view;
    const Axes axes = axes_of(view->rotation.yaw, view->rotation.pitch, view->rotation.roll);
    const Pyramid pyramid = near_pyramid(view, &axes, eye);
    bool hidden = true;
    bool offscreen = true;
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        const Point point = above_feet(frame, heights[i]);
        hidden = hidden && scenery_blocks_line(scenery, eye, point);
        offscreen = offscreen && !in_view(view, &axes, point_sub(point, eye));
    }
    troubles[TROUBLE_CLIPPED] = scenery_touches_pyramid(scenery, &pyramid);
    troubles[TROUBLE_HIDDEN] = hidden;
    troubles[TROUBLE_OFFSCREEN] = offscreen;
}

static bool run_is_listed(const Score *score, Trouble trouble)
{
    return score->tallies[trouble].open && !(trouble == TROUBLE_LURCH && score->lurch_popped);
}

static void end_run(Score *score, Trouble trouble)
{
    if (run_is_listed(score, trouble)) {
        if (score->moment_count == score->moment_capacity) {
            score->moment_capacity = 2 * score->moment_capacity + 16;
            score->moments = must_resize(score->moments, score->moment_capacity, sizeof *score->moments);
        }
        score->moments[score->moment_count++] = score->tallies[trouble].run;
    }
    score->tallies[trouble].open = false;
}

static void extend_run(Score *score, Trouble trouble, const Frame *frame, double amount)
{
    Tally *tally = &score->tallies[trouble];
    if (!tally->open) {
        tally->open = true;
        tally->runs++;
        tally->run = (Moment){.trouble = trouble,
                              .take = score->take,
                              .time = frame->time,
                              .subject = frame->subject,
                              .eye = vec3_from_public(frame->view.eye)};
    }
    tally->frames++;
    tally->run.end = frame->time;
    tally->run.size += amount;
    tally->largest = fmax(tally->largest, tally->run.size);
}

static void tally_troubles(Score *score, const Frame *frame, const bool troubles[TROUBLE_COUNT], double dt,
                           double travel)
{
    const double amounts[TROUBLE_COUNT] = {
        [TROUBLE_TUNNEL] = 1,  [TROUBLE_CLIPPED] = 1,    [TROUBLE_POP] = travel,
        [TROUBLE_HIDDEN] = dt, [TROUBLE_OFFSCREEN] = dt, [TROUBLE_LURCH] = travel,
    };
    for (Trouble trouble = 0; trouble < TROUBLE_COUNT; trouble++) {
        if (troubles[trouble]) {
            extend_run(score, trouble, frame, amounts[trouble]);
        } else {
            end_run(score, trouble);
        }
    }
    score->lurch_popped = troubles[TROUBLE_POP] || (troubles[TROUBLE_LURCH] && score->lurch_popped);
}

ScoreSample score_add_frame(Score *score, const Scenery *scenery, const Frame *frame)
{
    const Point eye = point_from(vec3_from_public(frame->view.eye));
    const Point pivot = above_feet(frame, PIVOT_HEIGHT);
    const Axes control = axes_of(frame->view.look_yaw, frame->view.look_pitch, 0);
    const Point control_eye = in_axes(&control, point_sub(eye, pivot));
    const double dt = score->has_last ? frame->time - score->time : 0;

    ScoreSample sample = {.distance = point_distance(eye, pivot)};
    judge_picture(scenery, frame, eye, sample.troubles);
    double travel = 0;
    EyeVelocity velocity;
    if (dt > 0 && !frame->view.cut) {
        velocity.control = point_along((Point){0}, point_sub(control_eye, score->control_eye), 1 / dt);
        velocity.own = point_along((Point){0}, point_sub(point_from(frame->subject), score->subject), 1 / dt);
        velocity.own = point_along(velocity.own, control.right, velocity.control.x);
        velocity.own = point_along(velocity.own, control.up, velocity.control.y);
        velocity.own = point_along(velocity.own, control.forward, velocity.control.z);
        travel = point_distance(control_eye, score->control_eye);
        sample.speed = travel / dt;
        sample.troubles[TROUBLE_POP] = sample.speed > SCORE_POP_SPEED;
        sample.troubles[TROUBLE_LURCH] = sample.speed > SCORE_LURCH_SPEED;
        sample.troubles[TROUBLE_TUNNEL] = scenery_blocks_step(scenery, score->eye, eye, score->poses) &&
                                          scenery_blocks_line(scenery, eye, above_feet(frame, CHEST_HEIGHT));
        score->travel += travel;
        score->travel_seconds += dt;
    }
    tally_troubles(score, frame, sample.troubles, dt, travel);
    const Push push = smoothness_add(&score->smoothness, frame->time, dt > 0 && !frame->view.cut ? &velocity : NULL);
    score->pushes += push.is_known;
    score->roughness_sum += push.is_known ? push.size / dt : 0;
    score->jolts += push.starts_jolt;
    score->stutters += push.stutters;
    const Axes axes = axes_of(frame->view.rotation.yaw, frame->view.rotation.pitch, frame->view.rotation.roll);
    const bool in_head = point_distance(eye, above_feet(frame, frame->player->height - 0.15)) < 0.5;
    score->lost += in_head || (sample.troubles[TROUBLE_OFFSCREEN] && strcmp(frame->view.mode, "aim") != 0);
    score->tilted += point_dot(axes.forward, control.forward) < cos(radians(20));
    score->feet += in_view(&frame->view, &axes, point_sub(point_from(frame->subject), eye));
    score->subject = point_from(frame->subject);

    score->frames++;
    score->sweeps += frame->view.sweeps;
    score->seconds += dt;
    score->distance_sum += sample.distance;
    score->has_last = true;
    score->time = frame->time;
    score->eye = eye;
    score->control_eye = control_eye;
    score->poses = scenery_note_poses(scenery, score->poses);
    return sample;
}

void score_end_take(Score *score)
{
    for (Trouble trouble = 0; trouble < TROUBLE_COUNT; trouble++) {
        end_run(score, trouble);
    }
    score->has_last = false;
    score->smoothness = (Smoothness){0};
    score->take++;
}

static double ratio(double amount, double whole)
{
    return whole > 0 ? amount / whole : 0;
}

double score_metric(const Score *score, ScoreMetric metric)
{
    const Tally *tallies = score->tallies;
    const double frames = (double)score->frames;
    const double values[METRIC_COUNT] = {
        [METRIC_CLIPPED] = (double)tallies[TROUBLE_CLIPPED].frames,
        [METRIC_TUNNELS] = (double)tallies[TROUBLE_TUNNEL].frames,
        [METRIC_POPS_PER_MIN] = ratio(60 * (double)tallies[TROUBLE_POP].runs, score->seconds),
        [METRIC_WORST_POP] = tallies[TROUBLE_POP].largest,
        [METRIC_LURCHES_PER_MIN] = ratio(60 * (double)tallies[TROUBLE_LURCH].runs, score->seconds),
        [METRIC_HIDDEN_PCT] = ratio(100 * (double)tallies[TROUBLE_HIDDEN].frames, frames),
        [METRIC_LONGEST_HIDDEN] = tallies[TROUBLE_HIDDEN].largest,
        [METRIC_OFFSCREEN_PCT] = ratio(100 * (double)tallies[TROUBLE_OFFSCREEN].frames, frames),
        [METRIC_PUMPING] = ratio(score->travel, score->travel_seconds),
        [METRIC_MEAN_DISTANCE] = ratio(score->distance_sum, frames),
        [METRIC_SWEEPS_PER_FRAME] = ratio((double)score->sweeps, frames),
        [METRIC_ROUGHNESS] = ratio(score->roughness_sum, (double)score->pushes),
        [METRIC_JOLTS_PER_MIN] = ratio(60 * (double)score->jolts, score->seconds),
        [METRIC_STUTTER_PCT] = ratio(100 * (double)score->stutters, frames),
        [METRIC_LOST_PCT] = ratio(100 * (double)score->lost, frames),
        [METRIC_TILTED_PCT] = ratio(100 * (double)score->tilted, frames),
        [METRIC_FEET_PCT] = ratio(100 * (double)score->feet, frames),
    };
    return values[metric];
}

double score_seconds(const Score *score)
{
    return score->seconds;
}

/* A wall on screen is worse than anything else. Then a pop of 1 m is taken to be as bad as a lurch of 2 m, or as half
 * a second with the subject lost. */
static double severity(const Moment *moment)
{
    static const double weights[TROUBLE_COUNT] = {
        [TROUBLE_TUNNEL] = 1e9, [TROUBLE_CLIPPED] = 1e5, [TROUBLE_POP] = 1,
        [TROUBLE_HIDDEN] = 2,   [TROUBLE_OFFSCREEN] = 2, [TROUBLE_LURCH] = 0.5,
    };
    return weights[moment->trouble] * moment->size;
}

static int compare_moments(const void *left, const void *right)
{
    const Moment *a = left;
    const Moment *b = right;
    const double differences[] = {severity(b) - severity(a), (double)a->take - b->take, a->time - b->time,
                                  (double)a->trouble - (double)b->trouble};
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i] < 0 ? -1 : 1;
        }
    }
    return 0;
}

Moment *score_moments(const Score *score, size_t *count)
{
    Moment *moments = must_allocate(score->moment_count + TROUBLE_COUNT, sizeof *moments);
    for (*count = 0; *count < score->moment_count; ++*count) {
        moments[*count] = score->moments[*count];
    }
    for (Trouble trouble = 0; trouble < TROUBLE_COUNT; trouble++) {
        if (run_is_listed(score, trouble)) {
            moments[(*count)++] = score->tallies[trouble].run;
        }
    }
    qsort(moments, *count, sizeof *moments, compare_moments);
    return moments;
}
