/* Taking in saves of the level and of its placed markers during play. */
#include <stdlib.h>

#include "sim/files.h"
#include "sim/game/game_state.h"
#include "sim/level/gravity.h"
#include "sim/level/marker_checks.h"
#include "sim/level/placed.h"
#include "sim/skeleton/cast.h"

/* A saved level is read once its files have not changed for this long. One that is missing gets longer, since an
 * editor may have moved it aside to save it. */
#define SETTLE_SECONDS 0.03
#define ABSENCE_SECONDS 0.5

static bool save_has_settled(LevelWatch *watch, uint64_t version, bool is_whole)
{
    const double now = platform_seconds();
    if (version != watch->seen) {
        watch->seen = version;
        watch->seen_at = now;
    }
    return version != watch->tried && now - watch->seen_at >= (is_whole ? SETTLE_SECONDS : ABSENCE_SECONDS);
}

/* A script may have failed on the level's data, which the save may have mended. What fails again is logged again. */
static void retry_failed_mods(mcam_runtime *runtime)
{
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(runtime, i)); i++) {
        if (mod->enabled && mod->error) {
            char *name = must_copy(mod->name); /* the reload frees the mod's own */
            mcam_reload_mod(runtime, name);
            free(name);
        }
    }
}

static void note_markers(Game *game)
{
    game->marker_watch.tried = game->level->placed.version;
    markers_check(game->level);
    gravity_read(game->level);
    stand_in_place(game);
    retry_failed_mods(game->def.runtime);
    game->revision++;
}

bool game_save_markers(Game *game, const char *text, Fault *fault)
{
    const bool is_saved = placed_save(game->level, text, fault);
    if (is_saved) {
        note_markers(game);
    } else {
        stand_in_place(game); /* the markers were made anew */
        game->revision++;
    }
    return is_saved;
}

static LevelChange watch_markers(Game *game, Fault *fault)
{
    if (!game->level->source.path) {
        return LEVEL_UNCHANGED;
    }
    char *path = placed_path(game->level->source.path);
    const uint64_t version = file_version(path);
    free(path);
    if (!save_has_settled(&game->marker_watch, version, version != 0)) {
        return LEVEL_UNCHANGED;
    }
    game->marker_watch.tried = version;
    if (!placed_load(game->level, fault)) {
        stand_in_place(game);
        return LEVEL_BROKEN;
    }
    note_markers(game);
    return LEVEL_MARKERS_RELOADED;
}

LevelChange game_watch_level(Game *game, Fault *fault)
{
    bool is_whole = false;
    const uint64_t version = level_version(game->level, &is_whole);
    const LevelUse use = stand_in_use(game->def.take, game->level->source.path);
    const bool has_new_use = use != game->def.level.use;
    if (!save_has_settled(&game->watch, version, is_whole) && !has_new_use) {
        return watch_markers(game, fault);
    }
    const LevelUse old_use = game->level->source.use;
    game->def.level.use = game->level->source.use = use;
    const bool had_bones = character_skeleton(game->level->character) != NULL;
    Level *level = level_reload(game->level, fault);
    game->level = level ? level : game->level;
    game->watch.tried = game->level->files.version;
    if (!level) {
        game->level->source.use = old_use;
        return LEVEL_BROKEN;
    }
    simulation_set_level(&game->simulation, level);
    if (had_bones) {
        game_create_actor(game, game->simulation.character.size);
    }
    note_markers(game);
    game->rebuilds++;
    if (!has_new_use) {
        const mcam_value path = mcam_string("level", level_name(level));
        events_add(&game->playhead.events, "reloaded", &path, 1);
    }
    return LEVEL_RELOADED;
}
