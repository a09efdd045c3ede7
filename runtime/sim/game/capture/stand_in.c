/* A level beside a capture gives only what the capture lacks: solids if it has no bodies, and markers by other names.
 */
#include <string.h>

#include "sim/game/game_state.h"

/* A level's markers have indices past the capture's, with room for more of those. */
#define INDEX_BLOCK 256U

LevelUse stand_in_use(const Take *take, const char *level_path)
{
    if (!take->capture) {
        return LEVEL_WHOLE;
    }
    const bool has_bodies = take->capture->is_alive[THING_BODY].count > 0;
    return take_has_own_collision(take) || (level_path && !has_bodies) ? LEVEL_WITHOUT_NPCS : LEVEL_MARKERS_ALONE;
}

static uint32_t first_index(const CaptureLog *log)
{
    return (log->is_alive[THING_MARKER].count + INDEX_BLOCK - 1) / INDEX_BLOCK * INDEX_BLOCK;
}

/* Both parts only grow. */
static size_t markers_version(const CaptureLog *log)
{
    return first_index(log) + json_object_size(log->marker_names);
}

static void place_markers(Game *game)
{
    const CaptureLog *log = game->def.take->capture;
    Level *level = game->level;
    for (uint32_t i = 0; i < level->marker_count; i++) {
        mcam_destroy_marker(level->runtime, level->markers[i].id);
        level->markers[i].id = (mcam_marker_id){0};
    }
    for (uint32_t i = 0; i < level->marker_count; i++) {
        LevelMarker *marker = &level->markers[i];
        mcam_marker_def def = marker->def;
        def.id = (mcam_marker_id){first_index(log) + i, 1};
        marker->is_replaced = marker->is_replaced || json_object_get(log->marker_names, def.name ? def.name : "");
        if (!marker->is_replaced && things_create_shifted(&game->scene, &def)) {
            marker->id = def.id;
        }
    }
    game->stand_in_version = markers_version(log);
}

void stand_in_place(Game *game)
{
    if (game->def.take->capture) {
        memcpy(game->level->origin, game->scene.origin, sizeof game->level->origin);
        level_place_bodies(game->level);
        place_markers(game);
        things_hold_bodies(&game->scene, game->level->source.use == LEVEL_MARKERS_ALONE);
    }
}

void stand_in_update(Game *game)
{
    if (game->stand_in_version != markers_version(game->def.take->capture)) {
        place_markers(game);
    }
}
