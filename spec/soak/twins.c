/* Copies cameras to and fro, and holds a copy to the views of its original. */
#include <string.h>

#include "core/value.h"
#include "sim/game/game_state.h"
#include "soak.h"

void twins_part(Twins *twins, Game *game)
{
    game_remove_camera(game);
    twins->are_alike = false;
}

static bool make_alike(Twins *twins, Game *game, uint32_t original)
{
    Fault unused;
    if (game_camera_count(game) == 1 && !game_add_camera(game, NULL, &unused)) {
        return false;
    }
    const GameCamera *from = &game->cameras.items[original];
    GameCamera *to = &game->cameras.items[1 - original];
    /* The game works out a camera's first look, and its look after a respawn, from these. */
    to->frame.view.space = from->frame.view.space;
    to->started = from->started;
    to->has_run = from->has_run;
    twins->are_alike = true;
    return mcam_copy_camera(game_runtime(game), from->id, to->id) == MCAM_OK;
}

bool twins_copy(Twins *twins, Game *game, Random *rng)
{
    const uint32_t which = random_below(rng, game_camera_count(game));
    const uint32_t roll = random_below(rng, 8);
    if (roll > 3) { /* often, since a second camera doubles the cost of a frame */
        twins_part(twins, game);
        return true;
    }
    twins->copies++;
    if (roll > 1) {
        return make_alike(twins, game, which);
    }
    const mcam_camera_id ends[] = {game_camera(game, which), twins->spare};
    twins->are_alike &= roll == 0;
    return mcam_copy_camera(game_runtime(game), ends[roll], ends[1 - roll]) == MCAM_OK;
}

static bool are_lists_equal(const mcam_value *a, uint32_t a_count, const mcam_value *b, uint32_t b_count)
{
    bool are_equal = a_count == b_count;
    for (uint32_t i = 0; are_equal && i < a_count; i++) {
        are_equal = value_equal(&a[i], &b[i]);
    }
    return are_equal;
}

const char *twins_difference(Twins *twins, const Game *game)
{
    if (!twins->are_alike) {
        return NULL;
    }
    twins->compared++;
    const Frame *a = game_frame(game, 0);
    const Frame *b = game_frame(game, 1);
#define SAME(field) (memcmp((const char *)&a->view.field, (const char *)&b->view.field, sizeof a->view.field) == 0)
    const struct {
        bool holds;
        const char *what;
    } claims[] = {
        {strcmp(a->view.mode, b->view.mode) == 0, "mode"},
        {SAME(look_yaw) && SAME(look_pitch) && SAME(move_yaw) && SAME(steered_yaw) && SAME(space), "look"},
        {SAME(eye) && SAME(pivot) && SAME(orientation), "pose"},
        {SAME(fov) && SAME(near_plane) && SAME(orthographic), "lens"},
        {SAME(cut) && SAME(fade) && SAME(time_scale) && SAME(holds_move) && SAME(holds_look), "advice to the game"},
        {are_lists_equal(a->channels, a->channel_count, b->channels, b->channel_count), "channels"},
        {are_lists_equal(a->events, a->event_count, b->events, b->event_count), "events"},
    };
#undef SAME
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        if (!claims[i].holds) {
            return claims[i].what;
        }
    }
    return NULL;
}
