/* The case that measures the game. */
#include "cases.h"
#include "scratch.h"
#include "sim/game/game.h"

enum { NPC_COUNT = 200, NPC_SECONDS = 20, PASSES = 5 };

/* A walled yard in which every NPC patrols to the far side, through the others and past the player. */
static Path write_crowded_level(const Path *folder)
{
    const Path path = path_in(folder, "crowd.lua");
    FILE *file = open_file(path, "w");
    fputs("return { spawn = { at = { 0, 0, 0 } }, solids = {\n"
          "  { box = { 44, 1, 44 }, at = { 0, -0.5, 0 } },\n"
          "  { box = { 44, 3, 1 }, at = { 0, 1.5, -22 } }, { box = { 44, 3, 1 }, at = { 0, 1.5, 22 } },\n"
          "  { box = { 1, 3, 44 }, at = { -22, 1.5, 0 } }, { box = { 1, 3, 44 }, at = { 22, 1.5, 0 } },\n"
          "}, npcs = {\n",
          file);
    for (int i = 0; i < NPC_COUNT; i++) {
        const int x = i % 20 * 2 - 19;
        const int z = i / 20 * 4 - 18;
        fprintf(file, "  { name = 'npc_%d', at = { %d, 0, %d }, patrol = { { %d, 0, %d } } },\n", i, x, z, -z, x);
    }
    fputs("} }\n", file);
    close_file(file);
    return path;
}

static void run_steps(void *game, size_t first, size_t count)
{
    Fault fault;
    game_restart(game);
    for (size_t step = first; step < first + count; step++) {
        if (!game_advance(game, (double)step / GAME_STEPS_PER_SECOND, &fault)) {
            fail("%s", fault.text);
        }
    }
}

void measure_npcs(Bench *bench)
{
    Fault fault;
    const int seconds = bench->quick ? 1 : NPC_SECONDS;
    const Path folder = scratch_create();
    const Path level = write_crowded_level(&folder);
    const Path take_path = write_busy_take(&folder, seconds);
    mcam_runtime *runtime = runtime_from(runtime_def(NULL));
    Take *take = take_open(take_path.text, TAKE_IN_MEMORY, runtime, &fault);
    const GameDef def = {runtime, take, {.path = level.text}, .aspect = 16.0F / 9};
    Game *game = take ? game_create(&def, &fault) : NULL;
    if (!game) {
        fail("%s", fault.text);
    }
    Contender contender = {.run = run_steps, .context = game};
    time_contenders(bench, &contender, 1, (size_t)seconds * GAME_STEPS_PER_SECOND, PASSES);
    report(bench, &(Row){"200 patrolling NPCs", contender.ns, 0, {{"step_ms", contender.ns / 1e6, BOUND_AT_MOST, 1}}});
    game_destroy(game);
    take_destroy(take);
    mcam_destroy_runtime(runtime);
    scratch_remove(&folder);
}
