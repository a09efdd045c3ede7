/* Gives the cameras each of a capture's frames as its game gave it. */
#include <string.h>

#include "sim/game/game_state.h"

/* Seconds. A hitch moves the subject's legs no further than this would. */
#define LONGEST_STRIDE 0.1

void capture_begin(Game *game)
{
    const Take *take = game->def.take;
    if (!game->scene.meshes) {
        things_begin(&game->scene, game->def.runtime, take->capture);
    }
    things_clear(&game->scene);
    params_apply(game);
    stand_in_place(game);
    game->frame_text.take = take;
    game->playhead.captured.held = take->capture ? json_object() : NULL;
}

/* From a place as a take has it, with the shifts taken out. */
static vec3s in_runtime(const Game *game, const double place[3])
{
    const double *origin = game->scene.origin;
    return vec3_make((float)(place[0] + origin[0]), (float)(place[1] + origin[1]), (float)(place[2] + origin[2]));
}

static void add_origin_to_position(const Game *game, json_t *object)
{
    const json_t *list = json_object_get(object, "position");
    for (size_t axis = 0; json_array_size(list) == 3 && axis < 3; axis++) {
        json_real_set(json_array_get(list, axis), number_at(list, axis) + game->scene.origin[axis]);
    }
}

static void set_ignored(const Game *game, bool is_ignored)
{
    const Captured *captured = &game->playhead.captured;
    for (uint32_t camera = 0; camera < game->cameras.count; camera++) {
        for (uint32_t i = 0; i < captured->ignored_count; i++) {
            mcam_ignore_actor(game->def.runtime, game->cameras.items[camera].id, captured->ignored[i], is_ignored);
        }
    }
}

static void play_ignored(Game *game, const json_t *ids)
{
    Captured *captured = &game->playhead.captured;
    set_ignored(game, false);
    captured->ignored_count = (uint32_t)json_array_size(ids);
    for (uint32_t i = 0; i < captured->ignored_count; i++) {
        captured->ignored[i] = ID_FROM_JSON(mcam_actor_id, json_array_get(ids, i));
    }
}

static void play_scene(Game *game, const json_t *change)
{
    cues_report_refusal(game, things_play(&game->scene, change));
    if (json_object_get(change, "shift")) {
        memcpy(game->level->origin, game->scene.origin, sizeof game->level->origin);
        if (game->scene.rewinds) {
            stand_in_place(game);
        }
    }
}

static void play_line(Game *game, const CaptureLine *line)
{
    Playhead *playhead = &game->playhead;
    const TakeLine *keys = &line->keys;
    const json_t *change = json_object_get(keys->cues, "scene");
    const json_t *host = json_object_get(keys->cues, "host");
    if (change) {
        play_scene(game, change);
    }
    cues_report_refusal(game, things_play_rows(&game->scene, &line->rows));
    if (keys->has_at) {
        memcpy(playhead->captured.at, keys->at, sizeof keys->at);
        playhead->at_track.teleported = playhead->at_track.teleported || keys->teleport;
    }
    if (keys->has_up) {
        const bool is_unit = fabs(hypot(hypot(keys->up[0], keys->up[1]), keys->up[2]) - 1) < 1e-6;
        playhead->captured.up =
            is_unit ? vec3_make((float)keys->up[0], (float)keys->up[1], (float)keys->up[2]) : track_unit_up(keys->up);
    }
    if (json_object_get(host, "params")) {
        params_play(game, json_object_get(host, "params"));
    }
    if (json_object_get(host, "ignored_actors")) {
        play_ignored(game, json_object_get(host, "ignored_actors"));
    }
    add_origin_to_position(game, json_object_get(keys->cues, "event"));
    add_origin_to_position(game, json_object_get(host, "start_shake"));
    playhead->feet = in_runtime(game, playhead->captured.at);
    cues_play_line(game, keys);
}

/* Leaves the last, which ends the frame, in the game's `line`. */
static bool read_lines(Game *game, bool plays, Fault *fault)
{
    const Take *take = game->def.take;
    bool is_good = frame_text_open(&game->frame_text, game->playhead.captured.frame);
    const char *text = NULL;
    for (size_t length = 0; is_good && (text = frame_text_next(&game->frame_text, &length));) {
        is_good = capture_line_parse(&game->line, take->capture, text, length, fault) &&
                  capture_line_has_vertices(&game->line, take->capture);
        if (is_good && plays) {
            play_line(game, &game->line);
        }
    }
    return (is_good && line_ends_frame(&game->line.keys)) ||
           fault_at(fault, take->path, 0, "the take changed while it was being played");
}

static void show_subject(Game *game, double dt)
{
    Playhead *playhead = &game->playhead;
    Pawn *player = &playhead->player;
    pawn_place(player, playhead->feet, glms_vec3_zero(), playhead->captured.up);
    captured_show(&playhead->captured, player);
    const float stride = (float)fmin(dt, LONGEST_STRIDE);
    if (stride > 0) {
        player->walked += glms_vec3_norm(vec3_flat(player->velocity)) * stride;
        pawn_tick(player, &game->simulation.character, stride);
    }
}

static mcam_frame describe_frame(Game *game, double time, const double look[2])
{
    Playhead *playhead = &game->playhead;
    Captured *captured = &playhead->captured;
    mcam_frame input = mcam_default_frame();
    input.real_dt = time - playhead->time;
    input.dt = input.real_dt * captured_time_scale(captured, 1);
    input.dt = fmin(input.dt, CAPTURE_LONGEST_FRAME);
    show_subject(game, input.dt);
    input.look_yaw = remainder(look[0] - playhead->look[0], 360);
    input.look_pitch = look[1] - playhead->look[1] + playhead->tilt;
    input.wheel = (float)fmin(fmax(playhead->wheel, -TAKE_MAX_WHEEL), TAKE_MAX_WHEEL);
    input.move_right = (float)playhead->move[0];
    input.move_forward = (float)playhead->move[1];
    input.aspect = take_drops(game->def.take, "aspect") ? 0 : key_float(captured->held, "aspect", 0);
    input.position = vec3_to_public(playhead->feet);
    input.up = vec3_to_public(captured->up);
    input.radius = playhead->player.radius;
    input.height = playhead->player.height;
    input.lift = playhead->player.lift;
    input.crouched = playhead->player.crouched;
    input.teleported = playhead->at_track.teleported;
    input.cut = playhead->cut;
    input.actor = ID_FROM_JSON(mcam_actor_id, json_object_get(captured->held, "actor"));
    input.safe_actor = ID_FROM_JSON(mcam_actor_id, json_object_get(captured->held, "safe_actor"));
    captured_describe(captured, true, &input);
    return input;
}

static bool run_cameras(Game *game, double time, const double look[2], Fault *fault)
{
    Playhead *playhead = &game->playhead;
    const Captured *captured = &playhead->captured;
    const mcam_frame input = describe_frame(game, time, look);
    const json_t *eye = json_object_get(captured->held, "eye");
    Frame shared = {.time = time,
                    .game_time = playhead->game_time + (playhead->started ? input.dt : 0),
                    .scene = &game->scene,
                    .actor = input.actor,
                    .safe_actor = input.safe_actor,
                    .ignored_actors = captured->ignored,
                    .ignored_actor_count = captured->ignored_count,
                    .has_real_eye = json_is_array(eye),
                    .real_eye = in_runtime(game, (double[]){number_at(eye, 0), number_at(eye, 1), number_at(eye, 2)})};
    memcpy(shared.origin, game->scene.origin, sizeof shared.origin);
    level_pose(game->level, shared.game_time, frame_unshifted(&shared, playhead->feet));
    set_ignored(game, true);
    playhead->started = true;
    return game_run_cameras(game, input, shared, look, fault);
}

/* The first frame's own line says where the subject stands, which the lines before it may need. */
static bool place_subject(Game *game, Fault *fault)
{
    if (!read_lines(game, false, fault)) {
        return false;
    }
    const TakeLine *keys = &game->line.keys;
    const Upright space = upright_along(keys->has_up ? track_unit_up(keys->up) : glms_vec3_zero());
    memcpy(game->playhead.captured.at, keys->at, sizeof keys->at);
    game->playhead.player = pawn_standing_in(&space, glms_vec3_zero(), 0);
    pawn_set_size(&game->playhead.player, game->simulation.character.size);
    return true;
}

bool capture_play_frame(Game *game, Fault *fault)
{
    Captured *captured = &game->playhead.captured;
    stand_in_update(game);
    if ((captured->frame == 0 && !place_subject(game, fault)) || !read_lines(game, true, fault)) {
        return false;
    }
    const double *keyed = game->line.keys.look;
    const double look[2] = {keyed[0], fmin(fmax(keyed[1], -TAKE_MAX_PITCH), TAKE_MAX_PITCH)};
    return run_cameras(game, game->def.take->capture->frames.items[captured->frame++].time, look, fault);
}

bool capture_advance(Game *game, double time, Fault *fault)
{
    const CaptureLog *log = game->def.take->capture;
    const uint32_t *next = &game->playhead.captured.frame;
    for (uint32_t i = 0; i < game->cameras.count; i++) {
        game->cameras.items[i].frame.event_count = 0;
    }
    game->cameras.was_unseen = false;
    bool is_good = true;
    while (is_good && *next < log->frames.count && (*next == 0 || log->frames.items[*next].time <= time + SAME_TIME)) {
        is_good = capture_play_frame(game, fault);
        game->cameras.was_unseen = true;
    }
    game->cameras.was_unseen = false;
    return is_good;
}

bool capture_repeat_frame(Game *game, Fault *fault)
{
    const Playhead *playhead = &game->playhead;
    const double look[2] = {playhead->look[0], playhead->look[1]};
    return !playhead->started || run_cameras(game, playhead->time, look, fault);
}

void capture_add_frame(Game *game, double time)
{
    const Playhead *playhead = &game->playhead;
    json_t *at_rest = json_pack("{s:{s:n,s:[iii],s:i}}", "host", "eye", "velocity", 0, 0, 0, "time_scale", 1);
    TakeLine line = {.time = time, .has_at = true, .has_look = true, .cues = at_rest};
    memcpy(line.at, playhead->captured.at, sizeof line.at);
    memcpy(line.look, playhead->look, sizeof line.look);
    take_append(game->def.take, line);
}
