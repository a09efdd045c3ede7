/* A frame at time t runs every step that starts before t, and shows the last of them part done. So the subject is
 * where it is at t, with no delay, and each step reads the take at its own time, whatever the frame rate. */
#include <string.h>

#include "sim/game/game_state.h"
#include "sim/level/gravity.h"
#include "sim/skeleton/cast.h"
#include "sim/skeleton/pawn_pose.h"

/* Zero in a take that has no `up` keys. */
static vec3s sample_up(Playhead *playhead, double time)
{
    double up[3] = {0};
    track_sample(&playhead->up_track, time, up);
    return vec3_make((float)up[0], (float)up[1], (float)up[2]);
}

void game_place_player(Game *game)
{
    Playhead *playhead = &game->playhead;
    Simulation *simulation = &game->simulation;
    playhead->look[0] = game->level->spawn_yaw;
    track_sample(&playhead->look_track, 0, playhead->look);
    memcpy(playhead->spawn_look, playhead->look, sizeof playhead->look);
    const float yaw = (float)remainder(playhead->look[0], 360);
    double at[3] = {0};
    const bool carried = game->def.take->carried && track_sample(&playhead->at_track, 0, at);
    simulation->controls.follows_gravity = !carried && !take_has_up(game->def.take);
    simulation->controls.up = sample_up(playhead, 0);
    simulation->first_space = upright_along(simulation->controls.up);
    simulation_spawn(simulation, carried ? vec3_make((float)at[0], (float)at[1], (float)at[2]) : game_spawn_point(game),
                     yaw, carried);
    simulation->controls.aim_yaw = yaw;
    playhead->player = simulation->player.pawn;
}

/* Delivers the last step's events and any respawn, once the game has reached that step's end, at `time` in the take. */
static void finish_step(Game *game, double time)
{
    if (game->playhead.captured.held) {
        /* A capture has its own game's events already. */
        events_clear(&game->simulation.events);
    }
    cues_send_events(game, &game->simulation.events);
    if (game->simulation.lost) {
        cues_respawn(game, time);
    }
}

/* Where a take with `at` keys has the subject at a time. */
static void sample_carried(Playhead *playhead, double time, vec3s *position, vec3s *velocity)
{
    double at[3] = {0};
    track_sample(&playhead->at_track, time, at);
    *position = vec3_make((float)at[0], (float)at[1], (float)at[2]);
    *velocity = track_rate(&playhead->at_track);
}

/* The camera's space follows up frame by frame and the player's step by step, so on a curved way they slowly twist
 * apart. Whole degrees keep the stick true to the picture, yet leave a path the same at any frame rate until then. */
static float camera_drift(const GameCamera *camera)
{
    return camera->started ? roundf(turn_between(camera->twist, frame_twist(&camera->frame))) : 0;
}

static void aim_controls(Game *game, double time)
{
    Playhead *playhead = &game->playhead;
    Controls *controls = &game->simulation.controls;
    const GameCamera *camera = &game->cameras.items[0];
    const mcam_view *view = &camera->frame.view;
    const float drift = camera_drift(camera);
    double look[2] = {playhead->look[0], playhead->look[1]};
    track_sample(&playhead->look_track, time, look);
    controls->aim_yaw = (float)remainder(look[0] + playhead->look_offset[0] + view->steered_yaw - drift, 360);
    controls->aim_pitch = view->look_pitch;
    controls->move_yaw = view->move_yaw_held ? view->move_yaw - (camera->twist + drift) : controls->aim_yaw;
}

/* `time` is the take's at the step's start. */
static void run_step(Game *game, double time)
{
    Playhead *playhead = &game->playhead;
    Simulation *simulation = &game->simulation;
    finish_step(game, time);
    cues_play(game, time);
    aim_controls(game, time);
    if (game->def.take->carried) {
        vec3s position;
        vec3s velocity;
        sample_carried(playhead, time, &position, &velocity);
        simulation->controls.up = sample_up(playhead, time);
        simulation_carry(simulation, position, velocity);
    } else {
        /* The up at the step's end, since that is when the step is shown in full. */
        simulation->controls.up = sample_up(playhead, time + 1 / (GAME_STEPS_PER_SECOND * playhead->clock.scale));
        simulation_step(simulation);
    }
}

/* Gives the game time that it ran to. */
static double run_steps(Game *game, double time)
{
    const Playhead *playhead = &game->playhead;
    const Clock *clock = &playhead->clock;
    const double game_time = clock->game_time + (time - clock->time) * clock->scale;
    while (simulation_time(&game->simulation) < game_time - SAME_TIME) {
        const double start = clock->time + (simulation_time(&game->simulation) - clock->game_time) / clock->scale;
        run_step(game, fmax(start, playhead->time));
    }
    if (simulation_time(&game->simulation) <= game_time + SAME_TIME) {
        finish_step(game, time);
    }
    cues_play(game, time);
    return game_time;
}

/* To a camera, a hop and the way down onto a wall are part of the climb. */
static const char *camera_motion(Motion motion)
{
    return motion_name(motion == MOTION_HOP || motion == MOTION_CLIMB_DOWN ? MOTION_CLIMB : motion);
}

static mcam_frame describe_subject(const Game *game)
{
    const Pawn *player = &game->playhead.player;
    mcam_frame input = mcam_default_frame();
    input.aspect = 0;
    input.move_right = game->simulation.controls.right;
    input.move_forward = game->simulation.controls.forward;
    input.position = vec3_to_public(game->playhead.feet);
    input.velocity = vec3_to_public(upright_out(&player->space, player->velocity));
    input.rotation = upright_angles_out(&player->space, player->rotation);
    input.up = vec3_to_public(upright_up(&player->space));
    input.radius = player->radius;
    input.height = player->height;
    input.lift = player->lift;
    input.crouched = player->crouched;
    input.motion = camera_motion(player->motion);
    input.actor = game->actor;
    input.teleported = game->playhead.at_track.teleported;
    input.cut = game->playhead.cut;
    return input;
}

void game_place_bones(const Game *game, double game_time)
{
    const Crowd *crowd = &game->simulation.crowd;
    for (uint32_t i = 0; game->level->cast && i <= crowd->count; i++) {
        const Npc *npc = i < crowd->count ? &crowd->npcs[i] : NULL;
        const Skeleton *skeleton = character_skeleton(npc ? npc->def->character : game->level->character);
        if (skeleton) {
            pawn_set_bone_points(game->def.runtime, skeleton, npc ? &npc->shown : &game->playhead.player, game_time,
                                 npc ? npc->actor : game->actor);
        }
    }
}

/* A script that fails gives way to its last good version, so an error changes the scripts as a reload does. */
static bool scripts_changed(const Game *game)
{
    for (uint32_t camera = 0; camera < game->cameras.count; camera++) {
        const Frame *frame = &game->cameras.items[camera].frame;
        for (uint32_t i = 0; i < frame->event_count; i++) {
            const char *type = event_type(&frame->events[i]);
            if (strcmp(type, "reloaded") == 0 || strcmp(type, "script_error") == 0) {
                return true;
            }
        }
    }
    return false;
}

bool game_run_cameras(Game *game, mcam_frame input, Frame shared, const double look[2], Fault *fault)
{
    Playhead *playhead = &game->playhead;
    shared.subject = playhead->feet;
    shared.up = upright_up(&playhead->player.space);
    shared.motion = playhead->player.motion;
    shared.events = playhead->events.items;
    shared.event_count = playhead->events.count;
    shared.player = &playhead->player;
    const double player_look[2] = {look[0] + playhead->look_offset[0], look[1] + playhead->look_offset[1]};
    const bool updated = cameras_update(&game->cameras, input, &shared, player_look, fault);
    game->revision += updated && scripts_changed(game);
    events_clear(&playhead->events);
    memcpy(playhead->look, look, sizeof playhead->look);
    playhead->time = shared.time;
    playhead->game_time = shared.game_time;
    playhead->tilt = playhead->wheel = 0;
    playhead->cut = false;
    playhead->at_track.teleported = false;
    return updated;
}

static bool run_cameras(Game *game, double time, double game_time, float carried_yaw, Fault *fault)
{
    Playhead *playhead = &game->playhead;
    double look[2] = {playhead->look[0], playhead->look[1]};
    track_sample(&playhead->look_track, time, look);
    const BodySize size = playhead->player.size;
    if (size.height != game->actor_size.height || size.radius != game->actor_size.radius) {
        game_create_actor(game, size);
    }
    mcam_frame input = describe_subject(game);
    input.dt = game_time - playhead->game_time;
    input.real_dt = time - playhead->time;
    input.look_yaw = look[0] - playhead->look[0];
    input.look_pitch = look[1] - playhead->look[1] + playhead->tilt;
    input.wheel = (float)fmin(fmax(playhead->wheel, -TAKE_MAX_WHEEL), TAKE_MAX_WHEEL);
    input.carried_yaw = carried_yaw;
    captured_describe(&playhead->captured, game->def.take->carried, &input);
    mcam_move_actor(game->def.runtime, game->actor, input.position, input.velocity, input.rotation);
    game_place_bones(game, game_time);

    return game_run_cameras(game, input, (Frame){.time = time, .game_time = game_time}, look, fault);
}

/* Applies the last frame's time scale, hold and orders, and reads the settings again after a reload. */
static void apply_script_requests(Game *game)
{
    Playhead *playhead = &game->playhead;
    const Frame *frame = &game->cameras.items[0].frame;
    const double scale = captured_time_scale(&playhead->captured, frame->view.time_scale);
    if (scale != playhead->clock.scale) {
        playhead->clock = (Clock){playhead->time, playhead->game_time, scale};
    }
    for (uint32_t i = 0; i < frame->event_count; i++) {
        if (strcmp(event_type(&frame->events[i]), "reloaded") == 0) {
            simulation_retune(&game->simulation);
        }
    }
    for (uint32_t i = game->cameras.items[0].first_emitted; i < frame->event_count; i++) {
        cues_hear(game, &frame->events[i]);
    }
    cues_hold_player(game, frame->view.holds_move);
}

static void show_player(Game *game, double time, double game_time)
{
    Playhead *playhead = &game->playhead;
    playhead->player = simulation_show(&game->simulation, game_time);
    playhead->feet = pawn_feet(&playhead->player);
    if (game->def.take->carried) {
        vec3s velocity;
        sample_carried(playhead, time, &playhead->feet, &velocity);
        pawn_place(&playhead->player, playhead->feet, velocity, sample_up(playhead, time));
        captured_show(&playhead->captured, &playhead->player);
        level_pose(game->level, game_time, playhead->feet);
    }
}

static bool make_frame(Game *game, double time, Fault *fault)
{
    Playhead *playhead = &game->playhead;
    const double game_time = run_steps(game, time);
    const double carried_before = playhead->player.carried_yaw;
    show_player(game, time, game_time);
    /* A respawn, which is a cut, starts the count again. */
    const float carried_yaw = playhead->cut ? 0 : (float)(playhead->player.carried_yaw - carried_before);
    if (!run_cameras(game, time, game_time, carried_yaw, fault)) {
        return false;
    }
    apply_script_requests(game);
    return true;
}

/* Infinite while the game stands still. */
static double next_step_start(const Game *game)
{
    const Clock *clock = &game->playhead.clock;
    const double end = simulation_time(&game->simulation);
    const double start = end > game->playhead.game_time + SAME_TIME ? end : end + 1.0 / GAME_STEPS_PER_SECOND;
    return clock->scale > 0 ? clock->time + (start - clock->game_time) / clock->scale : INFINITY;
}

/* The sequence may run on the take's clock or on the game's, and this is by the slower. */
static double shot_end(const Game *game, const mcam_sequence_info *sequence)
{
    const mcam_shot_info *shot = sequence ? mcam_get_shot(game->def.runtime, sequence->name, sequence->shot) : NULL;
    const double left = shot ? shot->time - sequence->shot_time : 0;
    const double scale = fmin(game->playhead.clock.scale, 1);
    return left > 0 && scale > 0 ? game->playhead.time + left / scale : INFINITY;
}

/* The next time at which the cameras must run, frame or not. While they direct the game, that is at each step, each
 * line of the take and each shot's end, so that holds and orders act alike at any frame rate. A capture has its game's
 * own frames, and gets no others. */
static double next_moment(Game *game)
{
    const Playhead *playhead = &game->playhead;
    const GameCamera *camera = &game->cameras.items[0];
    if (!playhead->started || playhead->captured.held) {
        return INFINITY;
    }
    const mcam_sequence_info *sequence = mcam_get_sequence(game->def.runtime, camera->id);
    if (!sequence && !camera->frame.view.holds_move && !camera->frame.view.holds_look) {
        return cues_next_sequence(game);
    }
    const double line = playhead->has_next ? playhead->next.time : INFINITY;
    return fmax(fmin(fmin(next_step_start(game), line), shot_end(game, sequence)), playhead->time + SAME_TIME);
}

bool game_advance(Game *game, double time, Fault *fault)
{
    Playhead *playhead = &game->playhead;
    const Take *take = game->def.take;
    if (take->capture) {
        return capture_advance(game, time, fault);
    }
    time = fmax(time, playhead->time);
    double moment = next_moment(game);
    if (!playhead->started) {
        game_place_player(game);
        playhead->started = true;
    }
    game->cameras.was_unseen = false;
    while (moment < time - SAME_TIME) {
        if (!make_frame(game, moment, fault)) {
            return false;
        }
        game->cameras.was_unseen = true;
        moment = next_moment(game);
    }
    if (!make_frame(game, time, fault)) {
        return false;
    }
    const bool failed = playhead->cursor.failed || playhead->look_track.cursor.failed ||
                        playhead->at_track.cursor.failed || playhead->up_track.cursor.failed;
    return !failed || fault_at(fault, take->path, 0, "the take changed while it was being played");
}

uint64_t game_frame_count(const Take *take, double fps)
{
    return (uint64_t)floor(take->header.duration * fps + 1e-6) + 1;
}
