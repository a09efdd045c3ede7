#include "cli/check/sequences.h"

#include <stdlib.h>

#include "cli/check/stand_ins.h"
#include "cli/folders.h"
#include "sim/take/json.h"

/* Seconds: how long a shot waits for its event, the way back to play, and the most that is played of a sequence. */
#define WAIT 1.0
#define WAY_BACK 2.0
#define LONGEST 600.0

static void add_cue(Take *take, double time, json_t *cues)
{
    take_append(take, (TakeLine){.time = time, .cues = cues});
}

/* A take that starts it, sends each event that it waits for, and stops a loop after one lap. */
static Take *write_take(mcam_runtime *runtime, const mcam_script_info *script, LevelSource level, double *seconds)
{
    Take *take = take_create(level);
    char *name = must_format("%s:%s", script->mod, script->name);
    add_cue(take, 0, json_pack("{s:o}", "sequence", text_to_json(name)));
    double time = 0;
    const mcam_shot_info *shot = NULL;
    for (uint32_t i = 0; time < LONGEST && (shot = mcam_get_shot(runtime, name, i)) != NULL; i++) {
        const bool waits = isinf(shot->time);
        time = fmin(time + (waits ? WAIT : shot->time), LONGEST);
        if (waits) {
            add_cue(take, time, json_pack("{s:{s:o}}", "event", "type", text_to_json(shot->until_event)));
        }
    }
    add_cue(take, time, json_pack("{s:n}", "sequence"));
    take->header.duration = time + WAY_BACK;
    *seconds = time;
    free(name);
    return take;
}

static bool play_in(CheckTakes *takes, const mcam_script_info *script, LevelSource level, double *seconds, Fault *fault)
{
    Take *take = write_take(takes->runtime, script, level, seconds);
    const GameDef def = {.runtime = takes->runtime, .take = take, .level = level, .aspect = TAKES_ASPECT};
    Game *game = game_create(&def, fault);
    if (game && takes->is_level_guessed) {
        NameList known = level_names(game_level(game), true);
        stand_ins_add(takes->runtime, &known, script);
        ARRAY_FREE(&must_allocator, &known);
    }
    char *name = must_format("the sequence '%s' in %s", script->name, level.path ? level.path : "no level");
    const bool is_good = game && takes_play_once(takes, game, name, fault);
    free(name);
    game_destroy(game);
    take_destroy(take);
    return is_good;
}

bool sequence_play(CheckTakes *takes, const mcam_script_info *script, double *seconds, Fault *fault)
{
    const bool has_levels = arguments_text(takes->arguments, "--level") != NULL;
    bool is_good = true;
    bool has_played = false;
    const char *path = NULL;
    for (int i = 0; is_good && (path = arguments_nth(takes->arguments, has_levels ? "--level" : "--take", i)); i++) {
        Take *take =
            has_levels ? take_create((LevelSource){.path = path}) : take_open(path, TAKE_STREAMED, NULL, fault);
        const bool has_level = take && take->header.level;
        is_good = take && (!has_level || play_in(takes, script, take_level(&take->header), seconds, fault));
        has_played = has_played || has_level;
        take_destroy(take);
    }
    if (is_good && !has_played) {
        char *playground = sample_path("levels/playground.lua");
        takes->is_level_guessed = true;
        is_good = play_in(takes, script, (LevelSource){.path = playground}, seconds, fault);
        free(playground);
    }
    return is_good;
}
