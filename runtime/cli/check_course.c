#include "cli/check_course.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PI 3.14159265358979323846
#define PLACED_CAMERA "check"

/* The subject runs round a circle, and comes to a stop once in each stride. Metres, seconds, metres a second. */
static const double circle_radius = 8;
static const double stride_seconds = 4;
static const double mean_speed = 2.5;

static const Ordeal plain_course = {"in ordinary play",
                                    "on that line, look for a value that may be nil or 0, or a loop with no end"};
static const Ordeal after_reload = {"after a reload", "keep what must last in self.state, as plain and finite data"};
static const Ordeal strange_event = {"on an event with only position, speed and strength",
                                     "if your game always sends more, all is well"};
static const Ordeal strange_question = {"on a question with no facts", "give those that your game does with --fact"};

/* From one tick until another. */
typedef struct Spell {
    int from, until;
    const char *name;
} Spell;

static const Spell facts[] = {{30, 75, "sprint"}, {75, 105, "crouch"}, {105, 150, "aim"}, {240, 270, "dead"}};
static const Spell motions[] = {{150, 165, "fall"}, {195, 215, "climb"}, {215, 230, "mantle"}};
static const Spell events[] = {{120, 0, "fired"}, {165, 0, "landed"},      {180, 0, "explosion"},
                               {186, 0, "bump"},  {195, 0, "climb_start"}, {215, 0, "climb_stop"},
                               {240, 0, "died"},  {270, 0, "respawned"}};
static const Spell presses[] = {{15, 90, NULL}, {280, 282, NULL}};
static const Spell given_facts = {10, 235, NULL};
static const Spell mode_withdrawn = {272, 287, NULL};
static const int shake_ticks[] = {18, 120};

/* Each comes soon after something that a script may have had to remember. */
static const int reload_ticks[] = {21, 66, 100, 123, 168, 250};
static const int hard_ticks[] = {20, 125, 200};

static bool is_among(int tick, const int *ticks, size_t count)
{
    while (count > 0 && ticks[count - 1] != tick) {
        count--;
    }
    return count > 0;
}

static bool is_during(int tick, const Spell *spell)
{
    return tick >= spell->from && tick < spell->until;
}

bool course_advice_fits(const Ordeal *ordeal, const char *message)
{
    static const char *const signs[] = {"nil", "assertion failed", "finite", "zero", "endless loop"};
    bool fits = ordeal != &plain_course;
    const char *after_path = strstr(message, ": ");
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        fits = fits || strstr(after_path ? after_path : message, signs[i]);
    }
    return fits && ordeal->advice;
}

bool course_knows_event(const char *type)
{
    static const char *const sent_by_library[] = {"teleport", "origin_shift", "reloaded", "script_error"};
    bool is_known = false;
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        is_known = is_known || strcmp(type, events[i].name) == 0;
    }
    for (size_t i = 0; i < COUNT_OF(sent_by_library); i++) {
        is_known = is_known || strcmp(type, sent_by_library[i]) == 0;
    }
    return is_known;
}

/* A flag comes and goes; any other value is one that the game always gives. */
mcam_value course_read_fact(char *text, int tick)
{
    const bool is_given = is_during(tick, &given_facts);
    char *equals = strchr(text, '=');
    if (!equals) {
        return mcam_boolean(text, is_given);
    }
    *equals = '\0';
    const char *value = equals + 1;
    if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0) {
        return mcam_boolean(text, is_given && value[0] == 't');
    }
    char *rest = NULL;
    const double number = strtod(value, &rest);
    return rest != value && *rest == '\0' && isfinite(number) ? mcam_number(text, number) : mcam_string(text, value);
}

void course_expect(Course *course, mcam_status status)
{
    if (status != MCAM_OK && !course->has_failed) {
        course->has_failed = !fault_set(course->fault, "%s", mcam_last_error(course->runtime));
    }
}

static mcam_vec3 on_course(const Course *course, double x, double y, double z)
{
    return (mcam_vec3){course->origin.x + (float)x, course->origin.y + (float)y, course->origin.z + (float)z};
}

static mcam_tags tag(Course *course, const char *name)
{
    mcam_tags bit = 0;
    course_expect(course, mcam_tag(course->runtime, name, &bit));
    return bit;
}

static mcam_actor_id add_actor(Course *course, const char *name, mcam_tags tags)
{
    mcam_actor_def def = mcam_default_actor_def();
    def.name = name;
    def.tags = MCAM_TAG_PAWN | tags;
    def.position = course->origin;
    mcam_actor_id actor = {0};
    course_expect(course, mcam_create_actor(course->runtime, &def, &actor));
    course_expect(course, mcam_set_actor_point(course->runtime, actor, "head", (mcam_vec3){0, 1.6F, 0}));
    return actor;
}

void course_add_npc(Course *course, int index)
{
    course->npcs[index] = add_actor(course, index == 0 ? "guard" : "walker",
                                    index == 0 ? tag(course, "armed") | tag(course, "enemy") : 0);
}

static void add_marker(Course *course, mcam_marker_def def, const char *name)
{
    def.name = name;
    def.tags = def.kind == MCAM_MARKER_POSE ? 0 : tag(course, name);
    course_expect(course, mcam_create_marker(course->runtime, &def, NULL));
}

static void add_markers(Course *course)
{
    const mcam_value lens[] = {mcam_number("fov", 50), mcam_boolean("track", true)};
    const mcam_value lens_data = mcam_table(NULL, lens, COUNT_OF(lens));
    mcam_marker_def pose = mcam_default_marker_def();
    pose.position = (mcam_vec3){-6, 5, 6};
    pose.rotation = (mcam_angles){-20, -20, 0};
    pose.data = &lens_data;
    add_marker(course, pose, PLACED_CAMERA);

    const mcam_vec3 points[] = {{4, 3, 6}, {4, 4, -8}, {-6, 3, -14}, {-20, 3, -10}};
    mcam_marker_def rail = mcam_default_marker_def();
    rail.kind = MCAM_MARKER_PATH;
    rail.points = points;
    rail.point_count = COUNT_OF(points);
    add_marker(course, rail, "rail");

    mcam_marker_def volume = mcam_default_marker_def();
    volume.kind = MCAM_MARKER_VOLUME;
    volume.half_size = (mcam_vec3){40, 20, 40};
    add_marker(course, volume, "confine");

    const mcam_value trigger[] = {mcam_string("camera", PLACED_CAMERA), mcam_number("time", 0.5)};
    const mcam_value trigger_data = mcam_table(NULL, trigger, COUNT_OF(trigger));
    volume.position = (mcam_vec3){-(float)circle_radius, 1, -(float)circle_radius};
    volume.half_size = (mcam_vec3){3, 3, 3};
    volume.data = &trigger_data;
    add_marker(course, volume, "camera_trigger");
}

static void build_scene(Course *course)
{
    mcam_body_def floor = mcam_default_body_def();
    floor.position.y = -0.5F;
    floor.half_size = (mcam_vec3){500, 0.5F, 500};
    course_expect(course, mcam_create_body(course->runtime, &floor, NULL));
    course->player = add_actor(course, "player", 0);
    for (int i = 0; i < COURSE_NPCS; i++) {
        course_add_npc(course, i);
    }
    add_markers(course);
    course_expect(course, mcam_create_camera(course->runtime, NULL, &course->camera));
}

static bool is_finite_view(const mcam_view *view)
{
    return isfinite(view->eye.x + view->eye.y + view->eye.z + view->rotation.yaw + view->rotation.pitch +
                    view->rotation.roll + view->fov + view->near_plane + view->orthographic + view->look_yaw +
                    view->look_pitch + view->move_yaw + view->fade + view->time_scale);
}

static void note_view(Course *course)
{
    Drive *drive = course->drive;
    const mcam_value *event = NULL;
    for (uint32_t i = 0; (event = mcam_get_event(course->runtime, course->camera, i)) != NULL; i++) {
        const char *type = mcam_field(event, "type")->as.string;
        course->emitted += strcmp(type, "reloaded") != 0 && strcmp(type, "script_error") != 0;
    }
    add_line(&drive->modes_seen, course->view->mode);
    drive->is_not_finite = !is_finite_view(course->view);
    drive->frames++;
}

void course_step(Course *course, const mcam_frame *frame)
{
    if (course->has_failed || course->drive->is_not_finite) {
        return;
    }
    course_expect(course,
                  mcam_move_actor(course->runtime, course->player, frame->position, frame->velocity, frame->rotation));
    course_expect(course, mcam_update_runtime(course->runtime));
    course_expect(course, mcam_update_camera(course->runtime, course->camera, frame, &course->view));
    if (!course->has_failed) {
        note_view(course);
    }
}

/* The look stays level enough that no stock arm meets the floor, since a contact may be seen a frame late. */
static void move_subject(Course *course, double time, int tick)
{
    const double rate = 2 * PI / stride_seconds;
    const double speed = mean_speed * (1 - cos(rate * time));
    const double heading = mean_speed * (time - sin(rate * time) / rate) / circle_radius;
    const double look_yaw = heading * 180 / PI + 40 * sin(0.8 * time);
    const double look_pitch = -10 * (1 - cos(1.1 * time));

    mcam_frame *frame = &course->frame;
    frame->position = on_course(course, circle_radius * (cos(heading) - 1), 0, -circle_radius * sin(heading));
    frame->velocity = (mcam_vec3){(float)(-speed * sin(heading)), 0, (float)(-speed * cos(heading))};
    frame->rotation.yaw = (float)(heading * 180 / PI);
    frame->move_forward = (float)(speed / (2 * mean_speed));
    frame->look_yaw = look_yaw - course->look_yaw;
    frame->look_pitch = look_pitch - course->look_pitch;
    frame->crouched = is_during(tick, &facts[1]);
    frame->motion = "walk";
    for (size_t i = 0; i < COUNT_OF(motions); i++) {
        frame->motion = is_during(tick, &motions[i]) ? motions[i].name : frame->motion;
    }
    course->look_yaw = look_yaw;
    course->look_pitch = look_pitch;
}

static void move_npcs(Course *course, double time)
{
    const mcam_vec3 places[COURSE_NPCS] = {on_course(course, -3, 0, -12), on_course(course, 6 - time, 0, -16)};
    const mcam_vec3 velocities[COURSE_NPCS] = {{0, 0, 0}, {-1, 0, 0}};
    for (int i = 0; i < COURSE_NPCS; i++) {
        const mcam_angles facing = {i == 0 ? 180 : 90, 0, 0};
        course_expect(course, mcam_move_actor(course->runtime, course->npcs[i], places[i], velocities[i], facing));
    }
}

static void send_event(Course *course, const char *type)
{
    const mcam_value fields[] = {mcam_vector("position", course->frame.position),
                                 mcam_number("speed", 12),
                                 mcam_number("strength", 1),
                                 mcam_string("npc", "guard"),
                                 mcam_string("quadrant", "right_front"),
                                 mcam_boolean("heavy", true)};
    const uint32_t count = strcmp(type, "bump") == 0 ? COUNT_OF(fields) : 3;
    course_expect(course, mcam_send_event(course->runtime, course->camera, type, fields, count));
}

static void give_input(Course *course, int tick)
{
    mcam_runtime *runtime = course->runtime;
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        const mcam_value fact = mcam_boolean(facts[i].name, is_during(tick, &facts[i]));
        course_expect(course, mcam_set_fact(runtime, course->camera, fact));
    }
    for (int i = 0; arguments_nth(course->drive->arguments, "--fact", i); i++) {
        char *text = must_copy(arguments_nth(course->drive->arguments, "--fact", i));
        course_expect(course, mcam_set_fact(runtime, course->camera, course_read_fact(text, tick)));
        free(text);
    }
    const mcam_action_info *action = NULL;
    for (uint32_t i = 0; (action = mcam_get_action(runtime, i)) != NULL; i++) {
        char *name = must_copy(action->name);
        const bool is_held = is_during(tick, &presses[0]) || is_during(tick, &presses[1]);
        course_expect(course, mcam_set_action(runtime, course->camera, name, is_held));
        free(name);
    }
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        if (tick == events[i].from) {
            send_event(course, events[i].name);
        }
    }
}

static void start_script(Course *course, int tick)
{
    const Drive *drive = course->drive;
    if (drive->mode && (tick == 0 || tick == mode_withdrawn.until)) {
        const mcam_value camera = mcam_string("camera", PLACED_CAMERA);
        const mcam_value args = mcam_table(NULL, &camera, 1);
        mcam_request request = mcam_default_request();
        request.mode = drive->mode;
        request.args = &args;
        course_expect(course, mcam_request_mode(course->runtime, course->camera, &request));
    } else if (drive->mode && tick == mode_withdrawn.from) {
        course_expect(course, mcam_request_mode(course->runtime, course->camera, NULL));
    }
    if (drive->chooser) {
        course_ask_chooser(course, tick);
    }
    if (drive->shake && is_among(tick, shake_ticks, COUNT_OF(shake_ticks))) {
        mcam_shake_def shake = mcam_default_shake_def();
        shake.name = drive->shake;
        course_expect(course, mcam_start_shake(course->runtime, course->camera, &shake, NULL));
    }
}

static void apply_twist(Course *course, int tick)
{
    Drive *drive = course->drive;
    if (drive->twist == TWIST_HARD_CASES && is_among(tick, hard_ticks, COUNT_OF(hard_ticks))) {
        course_run_hard_cases(course);
        drive->ordeal = drive->is_not_finite ? drive->ordeal : &plain_course;
    } else if (drive->twist == TWIST_RELOADS && is_among(tick, reload_ticks, COUNT_OF(reload_ticks))) {
        drive->ordeal = &after_reload;
        course_expect(course, mcam_reload_mod(course->runtime, drive->mod));
    } else if (drive->twist == TWIST_GUESSES && drive->events && tick == COURSE_TICKS_PER_SECOND) {
        drive->ordeal = &strange_event;
        for (uint32_t i = 0; i < drive->events->as.table.count; i++) {
            if (!course_knows_event(drive->events->as.table.entries[i].as.string)) {
                send_event(course, drive->events->as.table.entries[i].as.string);
            }
        }
    }
}

static CheckSample take_sample(const Course *course)
{
    const mcam_view *view = course->view;
    const mcam_vec3 feet = course->frame.position;
    const double x = view->eye.x - feet.x;
    const double z = view->eye.z - feet.z;
    const double yaw = course->look_yaw * PI / 180;
    CheckSample sample = {{x, view->eye.y - feet.y, z, x * cos(yaw) - z * sin(yaw), x * sin(yaw) + z * cos(yaw),
                           view->rotation.yaw - course->look_yaw, view->rotation.pitch - course->look_pitch,
                           view->rotation.roll, view->fov, view->time_scale, 0, course->emitted, course->answer}};
    const mcam_value *channel = NULL;
    for (uint32_t i = 0; (channel = mcam_get_channel(course->runtime, course->camera, i)) != NULL; i++) {
        sample.values[MEASURE_CHANNELS] += channel->as.number;
    }
    return sample;
}

bool drive_course(Drive *drive, Fault *fault)
{
    const int frames_per_tick = drive->fps / COURSE_TICKS_PER_SECOND;
    const int count = COURSE_TICKS * frames_per_tick + 1;
    drive->samples = must_allocate((size_t)count, sizeof(CheckSample));
    drive->modes_seen = must_copy("");
    drive->ordeal = drive->chooser && drive->twist == TWIST_GUESSES ? &strange_question : &plain_course;
    Course course = {drive, drive->runtime, .frame = mcam_default_frame(), .fault = fault};
    build_scene(&course);
    course.frame.actor = course.player;

    for (int i = 0; i < count && !course.has_failed && !drive->is_not_finite; i++) {
        const int tick = i / frames_per_tick;
        const bool is_on_tick = i % frames_per_tick == 0;
        if (is_on_tick) {
            apply_twist(&course, tick);
        }
        move_subject(&course, (double)i / drive->fps, tick);
        move_npcs(&course, (double)i / drive->fps);
        if (is_on_tick) {
            give_input(&course, tick);
            start_script(&course, tick);
        }
        course.frame.dt = i > 0 ? 1.0 / drive->fps : 0;
        course_step(&course, &course.frame);
        if (!course.has_failed) {
            drive->samples[i] = take_sample(&course);
        }
    }
    return !course.has_failed;
}
