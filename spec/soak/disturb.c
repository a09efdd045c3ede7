/* Disturbs a game from outside its take. */
#include <string.h>
#include <sys/stat.h>

#include "sim/game/game_state.h"
#include "soak.h"

typedef struct Edited {
    const char *path, *kind, *body; /* the body of an update(self, with, frame), which may use `number` */
} Edited;

static const Edited edited[] = {
    {EDITED_MOD "/modes/edited.lua", "mode", "with:lag(number) with:boom(0, 0, number) with:glide()"},
    {EDITED_MOD "/scripts/rules/edited.lua", "rule",
     "if frame.time % 20 < number then with:request('edited') end "
     "if frame.facts.scene ~= self.state.scene then self.state.scene = frame.facts.scene with:play('edited') end"},
    {EDITED_MOD "/scripts/layers/edited.lua", "layer", "with.roll = mooncam.spring(number, 2)"},
};

/* Each follows the body. They fail as the file loads, at once, later, and by each of the sandbox's limits. */
static const char *const faults[] = {
    "end end",
    "with.misspelt()",
    "if frame.time % 3 < 1 then error('now and then') end",
    "mooncam.smooth(0 / 0, 1)",
    "while true do end",
    "local hoard = {} for i = 1, 1e9 do hoard[i] = ('x'):rep(1e6) .. i end",
    "local function deeper() return 1 + deeper() end deeper()",
};

/* A sequence is data, so any fault in it comes as it loads. */
static const Edited edited_sequence = {
    EDITED_MOD "/scripts/sequences/edited.lua", "sequence",
    "holds_player = number < 5, loop = number > 8, interrupted_by = { 'died' }, shots = {"
    "{ time = number / 3, mode = 'dolly', keys = { fov = { { 0, 60 }, { 2, 30 } } },"
    "  events = { { 0, 'face', actor = 'subject', target = { 0, 0, 0 } } } },"
    "{ time = number, until_event = 'arrived', mode = 'edited', blend = 0,"
    "  events = { { 0, 'walk', actor = 'subject', target = { number, 0, 0 } } } } }"};

static bool write_script(const Edited *script, double number, const char *fault)
{
    FILE *file = fopen(script->path, "w");
    if (!file) {
        return false;
    }
    if (script == &edited_sequence) {
        fprintf(file, "local number = %.3f\nreturn require('mooncam').sequence { %s %s }\n", number, script->body,
                fault);
        return fclose(file) == 0;
    }
    fprintf(file,
            "local mooncam, number = require 'mooncam', %.3f\n"
            "return mooncam.%s { state = { frames = 0 }, update = function(self, with, frame)\n"
            "self.state.frames = self.state.frames + 1 %s %s end }\n",
            number, script->kind, script->body, fault);
    return fclose(file) == 0;
}

bool write_edited_mod(void)
{
    static const char *const folders[] = {EDITED_MOD,
                                          EDITED_MOD "/modes",
                                          EDITED_MOD "/scripts",
                                          EDITED_MOD "/scripts/rules",
                                          EDITED_MOD "/scripts/layers",
                                          EDITED_MOD "/scripts/sequences"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        mkdir(folders[i], S_IRWXU);
    }
    bool written = write_script(&edited_sequence, 4, "");
    for (size_t i = 0; i < COUNT_OF(edited); i++) {
        written = written && write_script(&edited[i], 4, "");
    }
    return written;
}

static bool save(Disturber *disturber, bool broken)
{
    Random *rng = &disturber->rng;
    const uint32_t which = random_below(rng, COUNT_OF(edited) + 1);
    const Edited *script = which < COUNT_OF(edited) ? &edited[which] : &edited_sequence;
    const char *fault = broken ? faults[random_below(rng, COUNT_OF(faults))] : "";
    disturber->broken_saves += broken;
    disturber->good_saves += !broken;
    return write_script(script, random_between(rng, 1, 9), fault) &&
           mcam_reload_mod(disturber->runtime, EDITED_MOD) == MCAM_OK;
}

static uint32_t count_mods(mcam_runtime *runtime)
{
    uint32_t count = 0;
    while (mcam_get_mod(runtime, count)) {
        count++;
    }
    return count;
}

/* Turns a mod on or off. `base` cannot be turned off, so it is reloaded. */
static bool toggle_mod(mcam_runtime *runtime, uint32_t index)
{
    const mcam_mod_info *mod = mcam_get_mod(runtime, index);
    char name[MCAM_MAX_NAME + 1];
    snprintf(name, sizeof name, "%s", mod->name);
    return (index == 0 ? mcam_reload_mod(runtime, name) : mcam_enable_mod(runtime, name, !mod->enabled)) == MCAM_OK;
}

/* To anywhere over the level, which may be inside a solid or past the floor's edge. */
static void teleport(Disturber *disturber)
{
    Game *game = disturber->game;
    const Bounds bounds = game->level->bounds;
    vec3s place = {.y = (float)random_between(&disturber->rng, 0, 6)};
    place.x = (float)random_between(&disturber->rng, bounds.low.x, bounds.high.x);
    place.z = (float)random_between(&disturber->rng, bounds.low.z, bounds.high.z);
    simulation_spawn(&game->simulation, place, game->simulation.controls.aim_yaw, false);
    cues_set_fact(game, "dead", json_false());
    game->playhead.at_track.teleported = true;
    disturber->teleports++;
}

/* One of those that the mods have now, or null. */
static const char *any_sequence(Disturber *disturber)
{
    const char *name = NULL;
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0, seen = 0; (script = mcam_get_script(disturber->runtime, i)); i++) {
        if (script->kind == MCAM_SCRIPT_SEQUENCE && random_below(&disturber->rng, ++seen) == 0) {
            name = script->name;
        }
    }
    return name;
}

/* Starts, stops or skips one, in both cameras. A sequence may be broken or unskippable, so a refusal is no fault. */
static void call_on_sequence(Disturber *disturber)
{
    const uint32_t roll = random_below(&disturber->rng, 4);
    char name[MCAM_MAX_NAME + 1];
    const char *picked = roll > 1 ? any_sequence(disturber) : NULL;
    snprintf(name, sizeof name, "%s", picked ? picked : "");
    for (uint32_t i = 0; roll == 0 && i < game_camera_count(disturber->game); i++) {
        mcam_skip_sequence(disturber->runtime, game_camera(disturber->game, i));
    }
    if (roll > 0 && cameras_play_sequence(&disturber->game->cameras, picked ? name : NULL)) {
        disturber->sequences += picked != NULL;
    }
}

/* A take's `default_mode` would reach only the first camera. */
static bool change_default_mode(Disturber *disturber)
{
    const char *mode = any_stock_mode(&disturber->rng, disturber->runtime);
    Fault unused;
    return game_set_mode(disturber->game, 0, mode, &unused) &&
           game_set_mode(disturber->game, game_camera_count(disturber->game) - 1, mode, &unused);
}

bool disturb(Disturber *disturber)
{
    const uint32_t roll = random_below(&disturber->rng, 9);
    if (roll == 5) {
        return change_default_mode(disturber);
    }
    if (roll > 5) {
        return twins_copy(&disturber->twins, disturber->game, &disturber->rng);
    }
    if (roll == 4) {
        call_on_sequence(disturber);
        return true;
    }
    if (roll < 2) {
        return save(disturber, roll == 1);
    }
    if (roll == 2) {
        disturber->toggles++;
        return toggle_mod(disturber->runtime, random_below(&disturber->rng, count_mods(disturber->runtime)));
    }
    teleport(disturber);
    return true;
}

bool disturber_reset(Disturber *disturber)
{
    mcam_runtime *runtime = disturber->runtime;
    twins_part(&disturber->twins, disturber->game);
    bool good = write_edited_mod() && mcam_reload_mod(runtime, EDITED_MOD) == MCAM_OK;
    /* Those that are off are listed last. */
    const uint32_t last = count_mods(runtime) - 1;
    while (good && !mcam_get_mod(runtime, last)->enabled) {
        good = toggle_mod(runtime, last);
    }
    return good;
}
