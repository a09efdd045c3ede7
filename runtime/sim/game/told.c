#include "sim/game/told.h"

#include "sim/game/game_state.h"

const json_t *game_fact(const Game *game, const char *name)
{
    return json_object_get(game->simulation.choices.facts, name);
}

bool game_holds_action(const Game *game, const char *name)
{
    return json_object_get(game->cameras.held, name) != NULL;
}
