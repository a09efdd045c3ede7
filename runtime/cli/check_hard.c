/* The hard cases of `mooncam check`. */
#include "cli/check_course.h"

static const double frame_seconds = 1.0 / 60;

static mcam_vec3 vec3_along(mcam_vec3 point, float x, float y, float z)
{
    return (mcam_vec3){point.x + x, point.y + y, point.z + z};
}

/* The course's last frame, with no input and with the subject at rest. */
static mcam_frame at_rest(const Course *course)
{
    mcam_frame frame = course->frame;
    frame.dt = frame_seconds;
    frame.look_yaw = frame.look_pitch = 0;
    frame.move_forward = 0;
    frame.velocity = (mcam_vec3){0, 0, 0};
    return frame;
}

static void repeat(Course *course, mcam_frame frame, int count)
{
    for (int i = 0; i < count; i++) {
        course_step(course, &frame);
    }
}

static void stand_still(Course *course)
{
    repeat(course, at_rest(course), 10);
}

static void pause_game(Course *course)
{
    mcam_frame frame = at_rest(course);
    frame.velocity = course->frame.velocity;
    frame.dt = 0;
    repeat(course, frame, 50);
    frame.real_dt = frame_seconds;
    repeat(course, frame, 50);
}

static void hitch(Course *course)
{
    mcam_frame frame = at_rest(course);
    frame.velocity = course->frame.velocity;
    frame.dt = 5;
    repeat(course, frame, 1);
    stand_still(course);
}

static void teleport(Course *course)
{
    course->origin = vec3_along(course->origin, 100, 0, 0);
    course->frame.position = vec3_along(course->frame.position, 100, 0, 0);
    mcam_frame frame = at_rest(course);
    frame.teleported = true;
    repeat(course, frame, 1);
    stand_still(course);
}

static void shift_origin(Course *course)
{
    course_expect(course, mcam_shift_origin(course->runtime, (mcam_vec3){0, 0, 250}));
    course->origin = vec3_along(course->origin, 0, 0, 250);
    course->frame.position = vec3_along(course->frame.position, 0, 0, 250);
    stand_still(course);
}

/* Also takes the subject back from where it was teleported to. */
static void respawn(Course *course)
{
    course->origin = vec3_along(course->origin, -100, 0, 0);
    course->frame.position = vec3_along(course->frame.position, -100, 0, 0);
    mcam_frame frame = at_rest(course);
    frame.cut = true;
    repeat(course, frame, 1);
    stand_still(course);
}

static void place_npcs(Course *course, mcam_vec3 feet)
{
    for (int i = 0; i < COURSE_NPCS; i++) {
        course_expect(course,
                      mcam_move_actor(course->runtime, course->npcs[i], feet, (mcam_vec3){0}, (mcam_angles){0}));
    }
}

static void visit_poles(Course *course)
{
    static const double turns[] = {10, -10, -10, 10};
    mcam_frame frame = at_rest(course);
    frame.look_yaw = 9;
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        frame.look_pitch = turns[i];
        repeat(course, frame, 10);
    }
    for (int step = -10; step <= 10; step++) {
        place_npcs(course, vec3_along(frame.position, 0.1F * (float)step, 5, 0));
        repeat(course, at_rest(course), 1);
    }
    frame = at_rest(course);
    frame.velocity.y = -20;
    repeat(course, frame, 5);
}

static void crowd(Course *course)
{
    place_npcs(course, course->frame.position);
    stand_still(course);
    if (course->view) {
        place_npcs(course, vec3_along(course->view->eye, 0, -1.6F, 0));
        stand_still(course);
    }
}

static void lose_actors(Course *course)
{
    for (int i = 0; i < COURSE_NPCS; i++) {
        course_expect(course, mcam_destroy_actor(course->runtime, course->npcs[i]));
    }
    stand_still(course);
    for (int i = 0; i < COURSE_NPCS; i++) {
        course_add_npc(course, i);
    }
}

static void shut_in(Course *course)
{
    mcam_body_def closet = mcam_default_body_def();
    closet.position = vec3_along(course->frame.position, 0, 1, 0);
    closet.half_size = (mcam_vec3){0.4F, 1, 0.4F};
    mcam_body_id body = {0};
    course_expect(course, mcam_create_body(course->runtime, &closet, &body));
    mcam_frame frame = at_rest(course);
    frame.look_yaw = 18;
    repeat(course, frame, 20);
    course_expect(course, mcam_destroy_body(course->runtime, body));
}

static void change_shape(Course *course)
{
    mcam_frame frame = at_rest(course);
    frame.aspect = 9.0F / 21;
    repeat(course, frame, 3);
    frame.aspect = 48.0F / 9;
    repeat(course, frame, 3);
}

/* Shows up whatever the cases before it left in self.state that is not finite. */
static void reload(Course *course)
{
    course_expect(course, mcam_reload_mod(course->runtime, course->drive->mod));
    stand_still(course);
}

void course_run_hard_cases(Course *course)
{
    static const struct {
        void (*run)(Course *course);
        Ordeal ordeal;
    } cases[] = {
        {pause_game, {"in a pause (dt = 0)", "do not divide by frame.dt; frame.subject.velocity is there already"}},
        {stand_still, {"with the subject at rest", "a speed or a length may be 0; v:normalized() is safe with that"}},
        {hitch, {"after a hitch (dt = 5 s)", "smooth with cam:lag or mooncam.smooth, which hold for any dt"}},
        {teleport,
         {"after a teleport of 100 m", "move the places in self.state by the offset of the `teleport` event"}},
        {shift_origin, {"after a shift of the origin", "move the places in self.state in `on.origin_shift`"}},
        {respawn, {"after a respawn", "on frame.cut, start what is in self.state afresh"}},
        {visit_poles, {"at the poles (straight up or down)", "such a direction has no yaw; cam:look_at copes with it"}},
        {crowd, {"with an actor at the subject or the eye", "a distance may be 0; v:normalized() is safe with that"}},
        {lose_actors, {"once the other actors were gone", "an actor is nil once it is gone, and a list may be empty"}},
        {shut_in, {"in a closet", "a sweep may stop at once, so an arm may have no length"}},
        {change_shape, {"on a very tall or wide screen", "take the view's shape from frame.aspect"}},
        {reload, {"at a reload after the hard cases", "keep self.state plain, and divide by no dt or length of 0"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases) && !course->drive->is_not_finite; i++) {
        course->drive->ordeal = &cases[i].ordeal;
        cases[i].run(course);
    }
}
