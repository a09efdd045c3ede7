/* The hard cases of `mooncam check`. */
#include "cli/check/scenario.h"

static const double frame_seconds = 1.0 / 60;

static mcam_vec3 offset_by(mcam_vec3 point, float x, float y, float z)
{
    return (mcam_vec3){point.x + x, point.y + y, point.z + z};
}

/* The scenario's last frame, with no input and with the subject at rest. */
static mcam_frame at_rest(const Scenario *scenario)
{
    mcam_frame frame = scenario->frame;
    frame.dt = frame_seconds;
    frame.look_yaw = frame.look_pitch = 0;
    frame.move_forward = 0;
    frame.velocity = (mcam_vec3){0, 0, 0};
    return frame;
}

static void repeat(Scenario *scenario, mcam_frame frame, int count)
{
    for (int i = 0; i < count; i++) {
        scenario_step(scenario, &frame);
    }
}

static void stand_still(Scenario *scenario)
{
    repeat(scenario, at_rest(scenario), 10);
}

static void pause_game(Scenario *scenario)
{
    mcam_frame frame = at_rest(scenario);
    frame.velocity = scenario->frame.velocity;
    frame.dt = 0;
    repeat(scenario, frame, 50);
    frame.real_dt = frame_seconds;
    repeat(scenario, frame, 50);
}

static void hitch(Scenario *scenario)
{
    mcam_frame frame = at_rest(scenario);
    frame.velocity = scenario->frame.velocity;
    frame.dt = 5;
    repeat(scenario, frame, 1);
    stand_still(scenario);
}

static void teleport(Scenario *scenario)
{
    scenario->origin = offset_by(scenario->origin, 100, 0, 0);
    scenario->frame.position = offset_by(scenario->frame.position, 100, 0, 0);
    mcam_frame frame = at_rest(scenario);
    frame.teleported = true;
    repeat(scenario, frame, 1);
    stand_still(scenario);
}

static void shift_origin(Scenario *scenario)
{
    scenario_expect(scenario, mcam_shift_origin(scenario->runtime, (mcam_vec3){0, 0, 250}));
    scenario->origin = offset_by(scenario->origin, 0, 0, 250);
    scenario->frame.position = offset_by(scenario->frame.position, 0, 0, 250);
    stand_still(scenario);
}

/* Also takes the subject back from where it was teleported to. */
static void respawn(Scenario *scenario)
{
    scenario->origin = offset_by(scenario->origin, -100, 0, 0);
    scenario->frame.position = offset_by(scenario->frame.position, -100, 0, 0);
    mcam_frame frame = at_rest(scenario);
    frame.cut = true;
    repeat(scenario, frame, 1);
    stand_still(scenario);
}

static void place_npcs(Scenario *scenario, mcam_vec3 feet)
{
    for (int i = 0; i < SCENARIO_NPCS; i++) {
        scenario_expect(scenario,
                        mcam_move_actor(scenario->runtime, scenario->npcs[i], feet, (mcam_vec3){0}, (mcam_angles){0}));
    }
}

static void visit_poles(Scenario *scenario)
{
    static const double turns[] = {10, -10, -10, 10};
    mcam_frame frame = at_rest(scenario);
    frame.look_yaw = 9;
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        frame.look_pitch = turns[i];
        repeat(scenario, frame, 10);
    }
    for (int step = -10; step <= 10; step++) {
        place_npcs(scenario, offset_by(frame.position, 0.1F * (float)step, 5, 0));
        repeat(scenario, at_rest(scenario), 1);
    }
    frame = at_rest(scenario);
    frame.velocity.y = -20;
    repeat(scenario, frame, 5);
}

static void overlap_actors(Scenario *scenario)
{
    place_npcs(scenario, scenario->frame.position);
    stand_still(scenario);
    if (scenario->view) {
        place_npcs(scenario, offset_by(scenario->view->eye, 0, -1.6F, 0));
        stand_still(scenario);
    }
}

static void lose_actors(Scenario *scenario)
{
    for (int i = 0; i < SCENARIO_NPCS; i++) {
        scenario_expect(scenario, mcam_destroy_actor(scenario->runtime, scenario->npcs[i]));
    }
    stand_still(scenario);
    for (int i = 0; i < SCENARIO_NPCS; i++) {
        scenario_add_npc(scenario, i);
    }
}

static void enter_closet(Scenario *scenario)
{
    mcam_body_def closet = mcam_default_body_def();
    closet.position = offset_by(scenario->frame.position, 0, 1, 0);
    closet.half_size = (mcam_vec3){0.4F, 1, 0.4F};
    mcam_body_id body = {0};
    scenario_expect(scenario, mcam_create_body(scenario->runtime, &closet, &body));
    mcam_frame frame = at_rest(scenario);
    frame.look_yaw = 18;
    repeat(scenario, frame, 20);
    scenario_expect(scenario, mcam_destroy_body(scenario->runtime, body));
}

static void change_aspect(Scenario *scenario)
{
    mcam_frame frame = at_rest(scenario);
    frame.aspect = 9.0F / 21;
    repeat(scenario, frame, 3);
    frame.aspect = 48.0F / 9;
    repeat(scenario, frame, 3);
}

/* Exposes any NaN or infinity that the earlier cases left in self.state. */
static void reload(Scenario *scenario)
{
    scenario_expect(scenario, mcam_reload_mod(scenario->runtime, scenario->run->mod));
    stand_still(scenario);
}

void scenario_run_hard_cases(Scenario *scenario)
{
    static const struct {
        void (*run)(Scenario *scenario);
        Situation situation;
    } cases[] = {
        {pause_game, {"in a pause (dt = 0)", "do not divide by frame.dt; frame.subject.velocity is there already"}},
        {stand_still, {"with the subject at rest", "a speed or a length may be 0; v:normalized() is safe with that"}},
        {hitch, {"after a hitch (dt = 5 s)", "smooth with cam:lag or mooncam.smooth, which hold for any dt"}},
        {teleport,
         {"after a teleport of 100 m", "move the places in self.state by the offset of the `teleport` event"}},
        {shift_origin, {"after a shift of the origin", "move the places in self.state in `on.origin_shift`"}},
        {respawn, {"after a respawn", "on frame.cut, start what is in self.state afresh"}},
        {visit_poles, {"at the poles (straight up or down)", "such a direction has no yaw; cam:look_at copes with it"}},
        {overlap_actors,
         {"with an actor at the subject or the eye", "a distance may be 0; v:normalized() is safe with that"}},
        {lose_actors, {"once the other actors were gone", "an actor is nil once it is gone, and a list may be empty"}},
        {enter_closet, {"in a closet", "a sweep may stop at once, so an arm may have no length"}},
        {change_aspect, {"on a very tall or wide screen", "take the view's shape from frame.aspect"}},
        {reload, {"at a reload after the hard cases", "keep self.state plain, and divide by no dt or length of 0"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases) && !scenario->run->is_not_finite; i++) {
        scenario->run->situation = &cases[i].situation;
        cases[i].run(scenario);
    }
}
