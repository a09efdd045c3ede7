/* Making and restarting a game, its cameras, and what it tells of itself. */
#include <stdlib.h>

#include "sim/game/game_state.h"
#include "sim/level/survey.h"

vec3s game_spawn_point(const Game *game)
{
    const TakeHeader *header = &game->def.take->header;
    return header->has_spawn ? header->spawn : game->level->spawn;
}

static bool check_floor(const Game *game, Level *level, Fault *fault)
{
    const Take *take = game->def.take;
    if (take->header.has_spawn && !take->carried && level->source.path &&
        !survey_has_floor_under(level, take->header.spawn)) {
        level_warn(level, level->source.path, 0, "there is no floor under the take's spawn");
    }
    if (take_has_own_collision(take) && !level->source.path) {
        level_warn(level, take->path, 0,
                   "the game has its own collision, which a capture cannot hold, so this is an endless floor; give "
                   "its walls with --level");
    }
    if (level->has_spawn || take->capture || take->header.has_spawn || take->carried) {
        return true;
    }
    fault_at(fault, level->source.path, 0, "the level has no floor with room to stand on");
    return level_explain(level, fault);
}

static void end_playhead(Game *game)
{
    Playhead *playhead = &game->playhead;
    take_cursor_close(&playhead->cursor);
    take_cursor_close(&playhead->sequence_cursor);
    track_close(&playhead->look_track);
    track_close(&playhead->at_track);
    track_close(&playhead->up_track);
    events_free(&playhead->events);
    captured_free(&playhead->captured);
    simulation_end(&game->simulation);
}

static void begin_playhead(Game *game)
{
    Playhead *playhead = &game->playhead;
    const Take *take = game->def.take;
    *playhead = (Playhead){.clock.scale = 1};
    take_cursor_open(&playhead->cursor, take, NULL);
    take_cursor_open(&playhead->sequence_cursor, take, "sequence");
    track_open(&playhead->look_track, take, TRACK_LOOK);
    track_open(&playhead->at_track, take, TRACK_AT);
    track_open(&playhead->up_track, take, TRACK_UP);
    capture_begin(game);
    if (take->capture || game->actor_size.height == 0) {
        game_create_actor(game, character_settings_read(game->level).size);
    }
    simulation_begin(&game->simulation, game->level, take->header.seed);
    game_place_player(game);
    static const char *const facts[] = {"aim", "sprint", "crouch", "dead"};
    for (size_t i = 0; !take->capture && i < COUNT_OF(facts); i++) {
        cues_set_fact(game, facts[i], json_false());
    }
    for (uint32_t i = 0; i < game->cameras.count; i++) {
        game->cameras.items[i].frame = (Frame){.player = &playhead->player,
                                               .up = upright_up(&playhead->player.space),
                                               .view.time_scale = 1,
                                               .view.mode = ""};
    }
}

/* An actor cannot change its size or lose a point, so the player's is made anew for that. */
void game_create_actor(Game *game, BodySize size)
{
    Pawn player = pawn_standing(game_spawn_point(game), 0);
    pawn_set_size(&player, size);
    if (game->actor_size.height > 0) {
        mcam_destroy_actor(game->def.runtime, game->actor);
    }
    const bool is_wanted = !game->def.take->capture; /* which has its own game's actors */
    game->actor = is_wanted ? pawn_create_actor(game->def.runtime, &player, "player", 0) : (mcam_actor_id){0};
    game->actor_size = is_wanted ? size : (BodySize){0};
}

Game *game_create(const GameDef *def, Fault *fault)
{
    Game *game = must_allocate(1, sizeof *game);
    game->def = *def;
    game->cameras.def = &game->def;
    game->def.level.use = stand_in_use(def->take, def->level.path);
    game->set_params = json_object();
    game->users_params = json_object();
    game->level = level_load(def->runtime, game->def.level, fault);
    if (!game->level || !check_floor(game, game->level, fault) ||
        !cameras_add(&game->cameras, def->mode, NULL, fault)) {
        game_destroy(game);
        return NULL;
    }
    game->watch.tried = game->level->files.version;
    game->marker_watch.tried = game->level->placed.version;
    if (def->take->capture) {
        params_keep_those_set(game);
    }
    begin_playhead(game);
    return game;
}

void game_destroy(Game *game)
{
    if (!game) {
        return;
    }
    end_playhead(game);
    cameras_destroy(&game->cameras);
    params_apply(game);
    json_decref(game->set_params);
    json_decref(game->users_params);
    things_end(&game->scene);
    text_free(&game->frame_text.fetched);
    capture_line_free(&game->line);
    mcam_destroy_actor(game->def.runtime, game->actor);
    level_destroy(game->level);
    free(game);
}

void game_set_take(Game *game, Take *take)
{
    end_playhead(game);
    if (take != game->def.take) {
        things_end(&game->scene);
    }
    game->def.take = take;
    game->revision++;
    cameras_restart(&game->cameras);
    begin_playhead(game);
}

void game_restart(Game *game)
{
    game_set_take(game, game->def.take);
}

bool game_add_camera(Game *game, const char *mode, Fault *fault)
{
    if (!cameras_add(&game->cameras, mode, game->simulation.choices.facts, fault)) {
        return false;
    }
    Frame *frame = &game->cameras.items[game->cameras.count - 1].frame;
    *frame = game->cameras.items[0].frame;
    frame->view.space = (mcam_quat){0, 0, 0, 1}; /* a new camera's is the world's */
    game->revision++;
    game->rebuilds++;
    return true;
}

void game_remove_camera(Game *game)
{
    if (game->cameras.count > 1) {
        cameras_remove_last(&game->cameras);
        game->revision++;
        game->rebuilds++;
    }
}

uint32_t game_camera_count(const Game *game)
{
    return game->cameras.count;
}

mcam_camera_id game_camera(const Game *game, uint32_t camera)
{
    return game->cameras.items[camera].id;
}

void game_set_aspect(Game *game, uint32_t camera, float aspect)
{
    if (aspect != game->cameras.items[camera].aspect) {
        take_drop_cues(game->def.take, "aspect");
        game->revision++;
    }
    game->cameras.items[camera].aspect = aspect;
}

bool game_set_mode(Game *game, uint32_t camera, const char *mode, Fault *fault)
{
    GameCamera *own = &game->cameras.items[camera];
    if (mcam_set_default_mode(game->def.runtime, own->id, mode) != MCAM_OK) {
        return fault_set(fault, "%s", library_error(game->def.runtime));
    }
    char *copy = must_copy(mode);
    free(own->mode);
    own->mode = copy;
    game->revision++;
    return true;
}

const Frame *game_frame(const Game *game, uint32_t camera)
{
    return &game->cameras.items[camera].frame;
}

mcam_runtime *game_runtime(const Game *game)
{
    return game->def.runtime;
}

const Level *game_level(const Game *game)
{
    return game->level;
}

const Pawn *game_player(const Game *game)
{
    return &game->playhead.player;
}

const Pawn *game_npc(const Game *game, uint32_t index)
{
    const Crowd *crowd = &game->simulation.crowd;
    return index < crowd->count ? &crowd->npcs[index].shown : NULL;
}

const Probes *game_probes(const Game *game)
{
    return &game->simulation.player.probes;
}
