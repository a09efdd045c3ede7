#include "cli/check/takes.h"

#include <stdlib.h>
#include <string.h>

#include "core/value.h"
#include "score/bot.h"
#include "sim/character/choices.h"
#include "sim/game/pace.h"

/* What the game refuses in a sequence is an order, which is blamed on the shot that is playing. */
static void report_refusals(const CheckTakes *takes, const Game *game)
{
    const Frame *frame = game_frame(game, 0);
    for (uint32_t i = 0; takes->sequence_path && i < frame->event_count; i++) {
        if (strcmp(event_type(&frame->events[i]), "cue_error") == 0) {
            const mcam_sequence_info *playing = mcam_get_sequence(takes->runtime, game_camera(game, 0));
            const mcam_shot_info *shot = playing ? mcam_get_shot(takes->runtime, playing->name, playing->shot) : NULL;
            Fault refusal;
            fault_at(&refusal, takes->sequence_path, shot ? (long)shot->line : 0, "%s",
                     value_string(&frame->events[i], "message", ""));
            takes->log(takes->log_user, takes->is_level_guessed ? MCAM_LOG_WARNING : MCAM_LOG_ERROR,
                       printable(refusal.text).text);
        }
    }
}

bool takes_play_once(CheckTakes *takes, Game *game, const char *name, Fault *fault)
{
    takes->playing = must_copy(name);
    Pace pace;
    pace_open(&pace, game, PACE_OWN_FRAMES);
    bool is_good = true;
    while (is_good && pace.made < pace.count) {
        takes->time = pace_time(&pace);
        is_good = pace.made % FRAMES_BETWEEN_CHECKS == 0 && process_interrupted() ? fault_set(fault, "interrupted")
                                                                                  : pace_next(&pace, fault) != NULL;
        report_refusals(takes, game);
    }
    pace_close(&pace);
    free(takes->playing);
    takes->playing = NULL;
    return is_good;
}

/* A null mode leaves the game's own. */
static bool play_once(CheckTakes *takes, Game *game, const char *name, const char *mode, Fault *fault)
{
    char *whole_name = mode ? must_format("%s, with --mode %s", name, mode) : must_copy(name);
    game_restart(game);
    const bool is_good = takes_play_once(takes, game, whole_name, fault);
    free(whole_name);
    return is_good;
}

/* Warns of each clip or bone that the mod's montages name and a character of the level lacks, played or not. */
static void fit_montages(const CheckTakes *takes, const Level *level)
{
    const Choices choices = {.runtime = takes->runtime, .missing = json_object()};
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0; (script = mcam_get_script(takes->runtime, i)) != NULL; i++) {
        if (script->kind == MCAM_SCRIPT_MONTAGE && script->usable && strcmp(script->mod, takes->mod) == 0) {
            MontagePlayback playing = {0};
            snprintf(playing.montage, sizeof playing.montage, "%s", script->name);
            choices_fit(&choices, level->character, &playing);
            for (uint32_t npc = 0; npc < level->npc_count; npc++) {
                choices_fit(&choices, level->npcs[npc].character, &playing);
            }
        }
    }
    json_decref(choices.missing);
}

static bool play_modes(CheckTakes *takes, Take *take, const char *name, const char *level, Fault *fault)
{
    const TakeHeader *header = &take->header;
    const GameDef def = {.runtime = takes->runtime,
                         .take = take,
                         .level = {.path = level ? level : header->level,
                                   .scale = header->scale,
                                   .z_up = header->z_up,
                                   .character = header->character},
                         .mode = header->mode,
                         .aspect = header->aspect > 0 ? header->aspect : TAKES_ASPECT};
    Game *game = game_create(&def, fault);
    if (game) {
        fit_montages(takes, game_level(game));
    }
    bool is_good = game && play_once(takes, game, name, NULL, fault);
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0; is_good && (script = mcam_get_script(takes->runtime, i)) != NULL; i++) {
        if (script->kind == MCAM_SCRIPT_MODE && script->usable && strcmp(script->mod, takes->mod) == 0) {
            char *mode = must_format("%s:%s", script->mod, script->name);
            is_good = game_set_mode(game, 0, mode, fault) && play_once(takes, game, name, mode, fault);
            free(mode);
        }
    }
    game_destroy(game);
    return is_good;
}

/* The first walk of `mooncam audit`. */
static Take *walk_level(mcam_runtime *runtime, const char *path, Fault *fault)
{
    Level *level = level_load(runtime, (LevelSource){.path = path}, fault);
    Take *take = NULL;
    if (level) {
        const CharacterSettings settings = character_settings_read(level);
        const FloorMap map = floor_map_create(level, &settings);
        if (map.count < 2) {
            fault_at(fault, path, 0, "there is no floor to walk on round the spawn; add --take");
        } else {
            Explorer explorer = explorer_create(&map, 1);
            Walk walk;
            bot_walk(&explorer, level, false, &walk);
            take = walk.take;
            explorer_destroy(&explorer);
        }
        free(map.places);
    }
    level_destroy(level);
    return take;
}

static bool play_walk(CheckTakes *takes, const char *level, Fault *fault)
{
    Take *take = walk_level(takes->runtime, level, fault);
    char *name = must_format("the bot's walk in %s", level);
    const bool is_good = take && play_modes(takes, take, name, level, fault);
    free(name);
    take_destroy(take);
    return is_good;
}

static bool play_take(CheckTakes *takes, const char *path, Fault *fault)
{
    Take *take = take_open(path, TAKE_STREAMED, takes->runtime, fault);
    bool is_good = take && play_modes(takes, take, path, arguments_nth(takes->arguments, "--level", 0), fault);
    const char *level = NULL;
    for (int i = 1; is_good && (level = arguments_nth(takes->arguments, "--level", i)); i++) {
        is_good = play_modes(takes, take, path, level, fault);
    }
    take_destroy(take);
    return is_good;
}

bool takes_play(CheckTakes *takes, Fault *fault)
{
    const bool has_takes = arguments_text(takes->arguments, "--take") != NULL;
    bool is_good = true;
    const char *path = NULL;
    for (int i = 0; is_good && (path = arguments_nth(takes->arguments, has_takes ? "--take" : "--level", i)); i++) {
        is_good = has_takes ? play_take(takes, path, fault) : play_walk(takes, path, fault);
    }
    return is_good;
}
