#include "sim/game/simulation.h"

#include <string.h>

#include "sim/character/bumps.h"
#include "sim/level/gravity.h"

double simulation_time(const Simulation *simulation)
{
    return (double)simulation->steps / GAME_STEPS_PER_SECOND;
}

/* The last step. A frame may have posed the level since, so this poses it again. */
static Step last_step(Simulation *simulation)
{
    const double end = simulation_time(simulation);
    level_pose(simulation->level, end, pawn_feet(&simulation->player.pawn));
    const double start = ((double)simulation->steps - 1) / GAME_STEPS_PER_SECOND;
    return (Step){simulation->level, &simulation->character, &simulation->choices, &simulation->events, start, end};
}

void simulation_begin(Simulation *simulation, Level *level, uint64_t seed)
{
    simulation->level = level;
    simulation->character = character_settings_read(level);
    simulation->choices = choices_begin(level->runtime, seed);
    for (uint32_t i = 0; i < level->solid_count; i++) {
        level->solids[i].explosive.exploded = -1;
    }
    const Step step = last_step(simulation);
    crowd_create(&simulation->crowd, &step);
}

void simulation_end(Simulation *simulation)
{
    crowd_destroy(&simulation->crowd);
    events_free(&simulation->events);
    choices_end(&simulation->choices);
    *simulation = (Simulation){0};
}

void simulation_retune(Simulation *simulation)
{
    simulation->character = character_settings_read(simulation->level);
    player_retune(&simulation->player, &simulation->character);
}

void simulation_set_level(Simulation *simulation, Level *level)
{
    simulation->level = level;
    simulation->player.footing.body = (mcam_body_id){0};
    simulation->player.footing.platform = NULL;
    simulation->order = (Order){0};
    simulation_retune(simulation);
    const Step step = last_step(simulation);
    crowd_destroy(&simulation->crowd);
    crowd_create(&simulation->crowd, &step);
}

void simulation_spawn(Simulation *simulation, vec3s position, float yaw, bool carried)
{
    Player *player = &simulation->player;
    if (player->on_wall) {
        events_add(&simulation->events, "climb_stop", NULL, 0);
    }
    const Controls *controls = &simulation->controls;
    const vec3s up =
        controls->follows_gravity ? gravity_up_at(simulation->level, position, glms_vec3_zero()) : controls->up;
    const Upright space = upright_toward(carried ? &player->pawn.space : &simulation->first_space, up, 0);
    player->pawn = pawn_standing_in(&space, position, yaw);
    const Step step = last_step(simulation);
    player_spawn(player, &step, &space, position, yaw);
    if (carried) {
        player->pawn = pawn_standing_in(&space, position, yaw);
        pawn_set_size(&player->pawn, simulation->character.size);
    }
    simulation->before = player->pawn;
    simulation->lost = false;
    simulation->order = (Order){0};
}

void simulation_kill(Simulation *simulation)
{
    const Step step = last_step(simulation);
    crowd_place_bodies(&simulation->crowd);
    player_die(&simulation->player, &step);
    simulation->before.dead = true;
}

static void trigger_explosives(Simulation *simulation)
{
    const double time = simulation_time(simulation);
    const Pawn *player = &simulation->player.pawn;
    const vec3s centre = upright_out(&player->space, pawn_centre(player));
    for (uint32_t i = 0; !player->dead && i < simulation->level->solid_count; i++) {
        Solid *solid = &simulation->level->solids[i];
        Explosive *explosive = &solid->explosive;
        if (explosive->reach > 0 && (explosive->exploded < 0 || time - explosive->exploded >= EXPLOSIVE_REST) &&
            glms_vec3_distance(centre, solid->pose.position) < explosive->reach) {
            const mcam_value position = mcam_vector("position", vec3_to_public(solid->pose.position));
            events_add(&simulation->events, "explosion", &position, 1);
            explosive->exploded = time;
        }
    }
}

static Step begin_step(Simulation *simulation)
{
    simulation->steps++;
    simulation->choices.time = simulation_time(simulation);
    simulation->before = simulation->player.pawn;
    crowd_place_bodies(&simulation->crowd);
    return last_step(simulation);
}

static void end_step(Simulation *simulation, const Step *step)
{
    Pawn *player = &simulation->player.pawn;
    crowd_step(&simulation->crowd, step, player);
    bumps_step(&simulation->crowd, step, player, glms_vec3_norm(simulation->before.velocity));
    trigger_explosives(simulation);
    memset(simulation->controls.pressed, 0, sizeof simulation->controls.pressed);
}

static Controls allowed_controls(const Simulation *simulation)
{
    Controls controls = simulation->controls;
    if (simulation->is_held) {
        controls.right = controls.forward = 0;
        memset(controls.held, 0, sizeof controls.held);
        memset(controls.pressed, 0, sizeof controls.pressed);
    }
    return controls;
}

/* An order works the stick, until the player does. */
static void follow_order(Simulation *simulation, const Step *step, Controls *controls)
{
    Order *order = &simulation->order;
    Pawn *pawn = &simulation->player.pawn;
    if (!simulation->is_held && (order->is_done || controls->right != 0 || controls->forward != 0)) {
        *order = (Order){0};
    }
    if (order->kind == ORDER_NONE || pawn->motion != MOTION_WALK || pawn->dead) {
        return;
    }
    const vec3s goal = crowd_find_goal(&simulation->crowd, order, pawn);
    const vec3s wanted = order_follow(order, step, pawn, "subject", goal, step->settings->acceleration);
    const float speed = glms_vec3_norm(wanted);
    if (speed > 0) {
        controls->held[ACTION_SPRINT] = false;
        controls->forward = fminf(speed / step->settings->run_speed, 1);
        controls->move_yaw = yaw_of(wanted);
    }
}

void simulation_step(Simulation *simulation)
{
    const Step step = begin_step(simulation);
    Controls controls = allowed_controls(simulation);
    follow_order(simulation, &step, &controls);
    simulation->lost = !player_step(&simulation->player, &step, &controls);
    end_step(simulation, &step);
}

void simulation_carry(Simulation *simulation, vec3s position, vec3s velocity)
{
    const Step step = begin_step(simulation);
    const Controls controls = allowed_controls(simulation);
    player_carry(&simulation->player, &step, &controls, position, velocity);
    end_step(simulation, &step);
}

Pawn simulation_show(Simulation *simulation, double time)
{
    const double to_go = (simulation_time(simulation) - time) * GAME_STEPS_PER_SECOND;
    const float share = to_go < 1e-6 ? 1 : (float)(1 - to_go);
    Pawn player;
    pawn_between(&player, &simulation->before, &simulation->player.pawn, share);
    level_pose(simulation->level, time, pawn_feet(&simulation->player.pawn));
    crowd_show(&simulation->crowd, share);
    return player;
}
