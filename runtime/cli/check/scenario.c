#include "cli/check/scenario.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/check/stand_ins.h"
#include "math/vector.h"

#define PLACED_CAMERA "check"

/* The subject runs round a circle, and comes to a stop once in each period. Metres, seconds, metres a second. */
static const double circle_radius = 8;
static const double stop_period = 4;
static const double mean_speed = 2.5;

static const Situation ordinary_play = {"in ordinary play",
                                        "on that line, look for a value that may be nil or 0, or a loop with no end"};
static const Situation after_reload = {"after a reload", "keep what must last in self.state, as plain and finite data"};
static const Situation unknown_event = {"on an event with only position, speed and strength",
                                        "if your game always sends more, all is well"};
static const Situation unknown_query = {"on a question with no facts", "give those that your game does with --fact"};

/* From one tick until another. */
typedef struct TickRange {
    int from, until;
    const char *name;
} TickRange;

static const TickRange facts[] = {{30, 75, "sprint"}, {75, 105, "crouch"}, {105, 150, "aim"}, {240, 270, "dead"}};
static const TickRange motions[] = {{150, 165, "fall"}, {195, 215, "climb"}, {215, 230, "mantle"}};
static const TickRange events[] = {{120, 0, "fired"}, {165, 0, "landed"},      {180, 0, "explosion"},
                                   {186, 0, "bump"},  {195, 0, "climb_start"}, {215, 0, "climb_stop"},
                                   {240, 0, "died"},  {270, 0, "respawned"},   {285, 0, "sequence_ended"}};
static const TickRange presses[] = {{15, 90, NULL}, {280, 282, NULL}};
static const TickRange given_facts = {10, 235, NULL};
static const TickRange mode_withdrawn = {272, 287, NULL};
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

static bool is_during(int tick, const TickRange *range)
{
    return tick >= range->from && tick < range->until;
}

bool scenario_advice_fits(const Situation *situation, const char *message)
{
    static const char *const signs[] = {"nil", "assertion failed", "finite", "zero", "endless loop"};
    bool fits = situation != &ordinary_play;
    const char *after_path = strstr(message, ": ");
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        fits = fits || strstr(after_path ? after_path : message, signs[i]);
    }
    return fits && situation->advice;
}

bool scenario_knows_event(const char *type)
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

/* A boolean is true for part of the scenario; any other value is given throughout. */
mcam_value scenario_read_fact(char *text, int tick)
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

void scenario_expect(Scenario *scenario, mcam_status status)
{
    if (status != MCAM_OK && !scenario->has_failed) {
        scenario->has_failed = !fault_set(scenario->fault, "%s", mcam_last_error(scenario->runtime));
    }
}

static mcam_vec3 from_origin(const Scenario *scenario, double x, double y, double z)
{
    return (mcam_vec3){scenario->origin.x + (float)x, scenario->origin.y + (float)y, scenario->origin.z + (float)z};
}

static mcam_tags tag(Scenario *scenario, const char *name)
{
    mcam_tags bit = 0;
    scenario_expect(scenario, mcam_tag(scenario->runtime, name, &bit));
    return bit;
}

static mcam_actor_id add_actor(Scenario *scenario, const char *name, mcam_tags tags)
{
    mcam_actor_def def = mcam_default_actor_def();
    def.name = name;
    def.tags = MCAM_TAG_PAWN | tags;
    def.position = scenario->origin;
    mcam_actor_id actor = {0};
    scenario_expect(scenario, mcam_create_actor(scenario->runtime, &def, &actor));
    scenario_expect(scenario, mcam_set_actor_point(scenario->runtime, actor, "head", (mcam_vec3){0, 1.6F, 0}));
    return actor;
}

void scenario_add_npc(Scenario *scenario, int index)
{
    scenario->npcs[index] = add_actor(scenario, index == 0 ? "guard" : "walker",
                                      index == 0 ? tag(scenario, "armed") | tag(scenario, "enemy") : 0);
}

static void add_marker(Scenario *scenario, mcam_marker_def def, const char *name)
{
    def.name = name;
    def.tags = def.kind == MCAM_MARKER_POSE ? 0 : tag(scenario, name);
    scenario_expect(scenario, mcam_create_marker(scenario->runtime, &def, NULL));
}

static void add_markers(Scenario *scenario)
{
    const mcam_value lens[] = {mcam_number("fov", 50), mcam_boolean("track", true)};
    const mcam_value lens_data = mcam_table(NULL, lens, COUNT_OF(lens));
    mcam_marker_def pose = mcam_default_marker_def();
    pose.position = (mcam_vec3){-6, 5, 6};
    pose.rotation = (mcam_angles){-20, -20, 0};
    pose.data = &lens_data;
    add_marker(scenario, pose, PLACED_CAMERA);

    const mcam_vec3 points[] = {{4, 3, 6}, {4, 4, -8}, {-6, 3, -14}, {-20, 3, -10}};
    mcam_marker_def rail = mcam_default_marker_def();
    rail.kind = MCAM_MARKER_PATH;
    rail.points = points;
    rail.point_count = COUNT_OF(points);
    add_marker(scenario, rail, "rail");

    mcam_marker_def volume = mcam_default_marker_def();
    volume.kind = MCAM_MARKER_VOLUME;
    volume.half_size = (mcam_vec3){40, 20, 40};
    add_marker(scenario, volume, "confine");

    const mcam_value trigger[] = {mcam_string("camera", PLACED_CAMERA), mcam_number("time", 0.5)};
    const mcam_value trigger_data = mcam_table(NULL, trigger, COUNT_OF(trigger));
    volume.position = (mcam_vec3){-(float)circle_radius, 1, -(float)circle_radius};
    volume.half_size = (mcam_vec3){3, 3, 3};
    volume.data = &trigger_data;
    add_marker(scenario, volume, "camera_trigger");
}

static void build_scene(Scenario *scenario)
{
    mcam_body_def floor = mcam_default_body_def();
    floor.position.y = -0.5F;
    floor.half_size = (mcam_vec3){500, 0.5F, 500};
    scenario_expect(scenario, mcam_create_body(scenario->runtime, &floor, NULL));
    scenario->player = add_actor(scenario, "player", 0);
    for (int i = 0; i < SCENARIO_NPCS; i++) {
        scenario_add_npc(scenario, i);
    }
    add_markers(scenario);
    const char *names[] = {"subject", "player", "guard", "walker", PLACED_CAMERA, "rail", "confine", "camera_trigger"};
    stand_ins_add(scenario->runtime, &(NameList){.items = names, .count = COUNT_OF(names)}, NULL);
    scenario_expect(scenario, mcam_create_camera(scenario->runtime, NULL, &scenario->camera));
}

static bool is_finite_view(const mcam_view *view)
{
    return isfinite(view->eye.x + view->eye.y + view->eye.z + view->rotation.yaw + view->rotation.pitch +
                    view->rotation.roll + view->fov + view->near_plane + view->orthographic + view->look_yaw +
                    view->look_pitch + view->move_yaw + view->fade + view->time_scale);
}

static void note_view(Scenario *scenario)
{
    CheckRun *run = scenario->run;
    const mcam_value *event = NULL;
    for (uint32_t i = 0; (event = mcam_get_event(scenario->runtime, scenario->camera, i)) != NULL; i++) {
        const char *type = mcam_field(event, "type")->as.string;
        scenario->emitted += strcmp(type, "reloaded") != 0 && strcmp(type, "script_error") != 0;
    }
    add_line(&run->modes_seen, scenario->view->mode);
    run->is_not_finite = !is_finite_view(scenario->view);
    run->frames++;
}

void scenario_step(Scenario *scenario, const mcam_frame *frame)
{
    if (scenario->has_failed || scenario->run->is_not_finite) {
        return;
    }
    scenario_expect(scenario, mcam_move_actor(scenario->runtime, scenario->player, frame->position, frame->velocity,
                                              frame->rotation));
    scenario_expect(scenario, mcam_update_runtime(scenario->runtime));
    scenario_expect(scenario, mcam_update_camera(scenario->runtime, scenario->camera, frame, &scenario->view));
    if (!scenario->has_failed) {
        note_view(scenario);
    }
}

/* The look stays level enough that no stock arm meets the floor, since a contact may be seen a frame late. */
static void move_subject(Scenario *scenario, double time, int tick)
{
    const double rate = 2 * GLM_PI / stop_period;
    const double speed = mean_speed * (1 - cos(rate * time));
    const double heading = mean_speed * (time - sin(rate * time) / rate) / circle_radius;
    const double look_yaw = heading * 180 / GLM_PI + 40 * sin(0.8 * time);
    const double look_pitch = -10 * (1 - cos(1.1 * time));

    mcam_frame *frame = &scenario->frame;
    frame->position = from_origin(scenario, circle_radius * (cos(heading) - 1), 0, -circle_radius * sin(heading));
    frame->velocity = (mcam_vec3){(float)(-speed * sin(heading)), 0, (float)(-speed * cos(heading))};
    frame->rotation.yaw = (float)(heading * 180 / GLM_PI);
    frame->move_forward = (float)(speed / (2 * mean_speed));
    frame->look_yaw = look_yaw - scenario->look_yaw;
    frame->look_pitch = look_pitch - scenario->look_pitch;
    frame->crouched = is_during(tick, &facts[1]);
    frame->motion = "walk";
    for (size_t i = 0; i < COUNT_OF(motions); i++) {
        frame->motion = is_during(tick, &motions[i]) ? motions[i].name : frame->motion;
    }
    scenario->look_yaw = look_yaw;
    scenario->look_pitch = look_pitch;
}

static void move_npcs(Scenario *scenario, double time)
{
    const mcam_vec3 places[SCENARIO_NPCS] = {from_origin(scenario, -3, 0, -12),
                                             from_origin(scenario, 6 - time, 0, -16)};
    const mcam_vec3 velocities[SCENARIO_NPCS] = {{0, 0, 0}, {-1, 0, 0}};
    for (int i = 0; i < SCENARIO_NPCS; i++) {
        const mcam_angles facing = {i == 0 ? 180 : 90, 0, 0};
        scenario_expect(scenario,
                        mcam_move_actor(scenario->runtime, scenario->npcs[i], places[i], velocities[i], facing));
    }
}

static void send_event(Scenario *scenario, const char *type)
{
    if (strcmp(type, "sequence_ended") == 0) {
        const mcam_value ending[] = {mcam_string("name", "check"), mcam_string("reason", "finished")};
        scenario_expect(scenario, mcam_send_event(scenario->runtime, scenario->camera, type, ending, COUNT_OF(ending)));
        return;
    }
    const mcam_value fields[] = {mcam_vector("position", scenario->frame.position),
                                 mcam_number("speed", 12),
                                 mcam_number("strength", 1),
                                 mcam_string("npc", "guard"),
                                 mcam_string("quadrant", "right_front"),
                                 mcam_boolean("heavy", true)};
    const uint32_t count = strcmp(type, "bump") == 0 ? COUNT_OF(fields) : 3;
    scenario_expect(scenario, mcam_send_event(scenario->runtime, scenario->camera, type, fields, count));
}

static void give_input(Scenario *scenario, int tick)
{
    mcam_runtime *runtime = scenario->runtime;
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        const mcam_value fact = mcam_boolean(facts[i].name, is_during(tick, &facts[i]));
        scenario_expect(scenario, mcam_set_fact(runtime, scenario->camera, fact));
    }
    for (int i = 0; arguments_nth(scenario->run->arguments, "--fact", i); i++) {
        char *text = must_copy(arguments_nth(scenario->run->arguments, "--fact", i));
        scenario_expect(scenario, mcam_set_fact(runtime, scenario->camera, scenario_read_fact(text, tick)));
        free(text);
    }
    const mcam_action_info *action = NULL;
    for (uint32_t i = 0; (action = mcam_get_action(runtime, i)) != NULL; i++) {
        char *name = must_copy(action->name);
        const bool is_held = is_during(tick, &presses[0]) || is_during(tick, &presses[1]);
        scenario_expect(scenario, mcam_set_action(runtime, scenario->camera, name, is_held));
        free(name);
    }
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        if (tick == events[i].from) {
            send_event(scenario, events[i].name);
        }
    }
}

static void start_script(Scenario *scenario, int tick)
{
    const CheckRun *run = scenario->run;
    if (run->mode && (tick == 0 || tick == mode_withdrawn.until)) {
        const mcam_value camera = mcam_string("camera", PLACED_CAMERA);
        const mcam_value args = mcam_table(NULL, &camera, 1);
        mcam_request request = mcam_default_request();
        request.mode = run->mode;
        request.args = &args;
        scenario_expect(scenario, mcam_request_mode(scenario->runtime, scenario->camera, &request));
    } else if (run->mode && tick == mode_withdrawn.from) {
        scenario_expect(scenario, mcam_request_mode(scenario->runtime, scenario->camera, NULL));
    }
    if (run->chooser) {
        scenario_ask_chooser(scenario, tick);
    }
    if (run->shake && is_among(tick, shake_ticks, COUNT_OF(shake_ticks))) {
        mcam_shake_def shake = mcam_default_shake_def();
        shake.name = run->shake;
        scenario_expect(scenario, mcam_start_shake(scenario->runtime, scenario->camera, &shake, NULL));
    }
}

static void apply_variant(Scenario *scenario, int tick)
{
    CheckRun *run = scenario->run;
    if (run->variant == VARIANT_HARD_CASES && is_among(tick, hard_ticks, COUNT_OF(hard_ticks))) {
        scenario_run_hard_cases(scenario);
        run->situation = run->is_not_finite ? run->situation : &ordinary_play;
    } else if (run->variant == VARIANT_RELOADS && is_among(tick, reload_ticks, COUNT_OF(reload_ticks))) {
        run->situation = &after_reload;
        scenario_expect(scenario, mcam_reload_mod(scenario->runtime, run->mod));
    } else if (run->variant == VARIANT_GUESSES && run->events && tick == SCENARIO_TICKS_PER_SECOND) {
        run->situation = &unknown_event;
        for (uint32_t i = 0; i < run->events->as.table.count; i++) {
            if (!scenario_knows_event(run->events->as.table.entries[i].as.string)) {
                send_event(scenario, run->events->as.table.entries[i].as.string);
            }
        }
    }
}

static CheckSample take_sample(const Scenario *scenario)
{
    const mcam_view *view = scenario->view;
    const mcam_vec3 feet = scenario->frame.position;
    const double x = view->eye.x - feet.x;
    const double z = view->eye.z - feet.z;
    const double yaw = scenario->look_yaw * GLM_PI / 180;
    CheckSample sample = {{x, view->eye.y - feet.y, z, x * cos(yaw) - z * sin(yaw), x * sin(yaw) + z * cos(yaw),
                           view->rotation.yaw - scenario->look_yaw, view->rotation.pitch - scenario->look_pitch,
                           view->rotation.roll, view->fov, view->time_scale, 0, scenario->emitted, scenario->answer}};
    const mcam_value *channel = NULL;
    for (uint32_t i = 0; (channel = mcam_get_channel(scenario->runtime, scenario->camera, i)) != NULL; i++) {
        sample.values[MEASURE_CHANNELS] += channel->as.number;
    }
    return sample;
}

bool scenario_run(CheckRun *run, Fault *fault)
{
    const int frames_per_tick = run->fps / SCENARIO_TICKS_PER_SECOND;
    const int count = SCENARIO_TICKS * frames_per_tick + 1;
    run->samples = must_allocate((size_t)count, sizeof(CheckSample));
    run->modes_seen = must_copy("");
    run->sequence_start = INFINITY;
    run->situation = run->chooser && run->variant == VARIANT_GUESSES ? &unknown_query : &ordinary_play;
    Scenario scenario = {run, run->runtime, .frame = mcam_default_frame(), .fault = fault};
    build_scene(&scenario);
    scenario.frame.actor = scenario.player;

    for (int i = 0; i < count && !scenario.has_failed && !run->is_not_finite; i++) {
        const int tick = i / frames_per_tick;
        const bool is_on_tick = i % frames_per_tick == 0;
        if (is_on_tick) {
            apply_variant(&scenario, tick);
        }
        move_subject(&scenario, (double)i / run->fps, tick);
        move_npcs(&scenario, (double)i / run->fps);
        if (is_on_tick) {
            give_input(&scenario, tick);
            start_script(&scenario, tick);
        }
        scenario.frame.dt = i > 0 ? 1.0 / run->fps : 0;
        scenario_step(&scenario, &scenario.frame);
        if (!scenario.has_failed) {
            run->samples[i] = take_sample(&scenario);
        }
        if (isinf(run->sequence_start) && mcam_get_sequence(run->runtime, scenario.camera)) {
            run->sequence_start = (double)i / run->fps;
        }
    }
    return !scenario.has_failed;
}
