/* Applies a take's lines to a game. */
#include <string.h>

#include "sim/game/game_state.h"
#include "sim/game/orders.h"
#include "sim/take/json.h"
#include "sim/take/take_parse.h"

/* A refused cue, such as one for a mode whose file has just gone, is reported and does not stop the game. */
static void report(Game *game, const char *text)
{
    const mcam_value message = mcam_string("message", text);
    events_add(&game->playhead.events, "cue_error", &message, 1);
}

void cues_report_refusal(Game *game, bool accepted)
{
    if (!accepted) {
        report(game, library_error(game->def.runtime));
    }
}

void cues_hear(Game *game, const mcam_value *event)
{
    Fault fault;
    /* The game that a capture is from may have had actors that the level lacks. */
    if (!orders_hear(&game->simulation, event, &fault) && !game->playhead.captured.held) {
        report(game, fault.text);
    }
}

void cues_send_events(Game *game, Events *events)
{
    for (uint32_t i = 0; i < events->count; i++) {
        cues_report_refusal(game, cameras_send(&game->cameras, &events->items[i]));
    }
    events_move(&game->playhead.events, events);
}

static void send_game_event(Game *game, const char *type, const mcam_value *fields, uint32_t count)
{
    Events events = {0};
    events_add(&events, type, fields, count);
    cues_send_events(game, &events);
    events_free(&events);
}

void cues_set_fact(Game *game, const char *name, json_t *value)
{
    cues_report_refusal(game, cameras_set_fact(&game->cameras, name, value));
    json_object_set_new(game->simulation.choices.facts, name, value);
}

void cues_hold_player(Game *game, bool is_held)
{
    Simulation *simulation = &game->simulation;
    for (Action action = 0; is_held != simulation->is_held && action < ACTION_COUNT; action++) {
        if (simulation->controls.held[action]) {
            cues_set_fact(game, action_name(action), json_boolean(!is_held));
        }
    }
    simulation->is_held = is_held;
}

/* The take's keys go on from where they were, so the difference is kept. Each camera starts again from the sum. */
static void reset_look(Game *game, double time)
{
    Playhead *playhead = &game->playhead;
    double look[2] = {playhead->look[0], playhead->look[1]};
    track_sample(&playhead->look_track, time, look);
    for (size_t i = 0; i < COUNT_OF(look); i++) {
        playhead->look_offset[i] = playhead->spawn_look[i] - look[i];
    }
    for (uint32_t i = 0; i < game->cameras.count; i++) {
        game->cameras.items[i].started = false;
        game->cameras.items[i].frame.view.steered_yaw = 0;
    }
}

void cues_respawn(Game *game, double time)
{
    /* A capture says what its own game did with the look. */
    if (!game->playhead.captured.held) {
        reset_look(game, time);
    }
    Simulation *simulation = &game->simulation;
    const bool carried = game->def.take->carried;
    const Pawn *pawn = &simulation->player.pawn;
    const vec3s position = carried ? pawn_feet(pawn) : game_spawn_point(game);
    const float yaw = carried ? pawn->rotation.yaw : (float)remainder(game->playhead.spawn_look[0], 360);
    simulation_spawn(simulation, position, yaw, carried);
    cues_send_events(game, &simulation->events);
    cues_set_fact(game, "dead", json_false());
    send_game_event(game, "respawned", NULL, 0);
    game->playhead.cut = true;
}

static void press(Game *game, Action action)
{
    Simulation *simulation = &game->simulation;
    const bool alive = !simulation->player.pawn.dead;
    simulation->controls.pressed[action] = true;
    if (action == ACTION_RESPAWN) {
        cues_respawn(game, game->playhead.next.time);
    } else if (action == ACTION_DIE && alive) {
        simulation_kill(simulation);
        cues_set_fact(game, "dead", json_true());
        send_game_event(game, "died", NULL, 0);
    } else if (action == ACTION_FIRE && alive && !simulation->is_held) {
        const mcam_value strength = mcam_number("strength", 1);
        send_game_event(game, "fired", &strength, 1);
    }
}

static void set_actions(Game *game, const json_t *names, bool held)
{
    const char *name = NULL;
    for (size_t i = 0; (name = cue_name(names, i)); i++) {
        cameras_set_action(&game->cameras, name, held);
        const Action action = action_named(name);
        if (action == ACTION_SPRINT || action == ACTION_CROUCH || action == ACTION_AIM) {
            game->simulation.controls.held[action] = held;
            cues_set_fact(game, name, json_boolean(held && !game->simulation.is_held));
        } else if (action != ACTION_COUNT && held) {
            press(game, action);
        }
    }
}

static void set_facts(Game *game, json_t *facts)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(facts, name, value)
    {
        cues_set_fact(game, name, json_incref(value));
    }
}

static void send_event(Game *game, const json_t *object)
{
    mcam_value event = plain_from_json(NULL, object, true);
    cues_report_refusal(game, cameras_send(&game->cameras, &event));
    events_add_copy(&game->playhead.events, &event);
    cues_hear(game, &event);
    plain_release(&event);
}

static void play_cue(Game *game, const char *key, json_t *value)
{
    const char *name = json_string_value(value);
    if (strcmp(key, "press") == 0 || strcmp(key, "release") == 0) {
        set_actions(game, value, strcmp(key, "press") == 0);
    } else if (strcmp(key, "facts") == 0) {
        set_facts(game, value);
    } else if (strcmp(key, "event") == 0) {
        send_event(game, value);
    } else if (strcmp(key, "mode") == 0) {
        cues_report_refusal(game, cameras_request(&game->cameras, name));
    } else if (strcmp(key, "shake") == 0) {
        cues_report_refusal(game, cameras_shake(&game->cameras, name));
    } else if (strcmp(key, "sequence") == 0) {
        cues_report_refusal(game, cameras_play_sequence(&game->cameras, name));
    } else if (strcmp(key, "host") == 0) {
        const vec3s feet = game->def.take->capture ? game->playhead.feet : pawn_feet(&game->playhead.player);
        cues_report_refusal(game, captured_play(&game->playhead.captured, &game->cameras, value, feet));
    } else if (strcmp(key, "tilt") == 0) {
        game->playhead.tilt += json_number_value(value);
    } else if (strcmp(key, "wheel") == 0) {
        game->playhead.wheel += json_number_value(value);
    } else if (strcmp(key, "default_mode") == 0 && !game->def.keeps_mode) {
        const GameCamera *camera = &game->cameras.items[0];
        cues_report_refusal(game, mcam_set_default_mode(game->def.runtime, camera->id, name ? name : camera->mode) ==
                                      MCAM_OK);
    }
}

void cues_play_line(Game *game, const TakeLine *line)
{
    if (line->has_move) {
        const double length = fmax(hypot(line->move[0], line->move[1]), 1);
        game->simulation.controls.right = (float)(line->move[0] / length);
        game->simulation.controls.forward = (float)(line->move[1] / length);
        memcpy(game->playhead.move, line->move, sizeof line->move);
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(line->cues, key, value)
    {
        play_cue(game, key, value);
    }
}

void cues_play(Game *game, double time)
{
    Playhead *playhead = &game->playhead;
    for (;;) {
        if (!playhead->has_next) {
            const TakeLine *line = take_cursor_next(&playhead->cursor);
            if (!line) {
                return;
            }
            playhead->next = *line;
        }
        playhead->has_next = playhead->next.time > time + SAME_TIME;
        if (playhead->has_next) {
            return;
        }
        cues_play_line(game, &playhead->next);
    }
}

double cues_next_sequence(Game *game)
{
    Playhead *playhead = &game->playhead;
    while (playhead->sequence_time <= playhead->time + SAME_TIME) {
        const TakeLine *line = take_cursor_next(&playhead->sequence_cursor);
        if (!line) {
            return INFINITY;
        }
        playhead->sequence_time = json_object_get(line->cues, "sequence") ? line->time : playhead->sequence_time;
    }
    return playhead->sequence_time;
}
