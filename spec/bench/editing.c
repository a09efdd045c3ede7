/* The cases that measure loading, watching and reloading scripts, and seeking in a run. */
#include <stdlib.h>
#include <string.h>

#include "cases.h"
#include "scratch.h"
#include "sim/game/replay.h"
#include "walk.h"

enum { SEEKS = 99, RUN_SECONDS = 3600 };
enum { SAVES = 9, LOADS = 7, MOD_COUNT = 100, LOOP_SECONDS = 30, TIMEOUT_FRAMES = 600, IDLE_FRAMES = 300 };

/* A runtime that watches a copy of `base`, so that the stock third_person can be saved. */
static mcam_runtime *runtime_on_copy(const Path *folder)
{
    const Path base = path_in(folder, "base");
    make_folder(base);
    run_program((const char *[]){"cp", "-R", "--", SOURCE_FOLDER "/modes", SOURCE_FOLDER "/scripts", base.text, NULL},
                NULL);
    mcam_runtime_def def = runtime_def(NULL);
    def.base_path = base.text;
    def.reload = true;
    return runtime_from(def);
}

static bool has_reloaded(const Follower *follower)
{
    const mcam_value *event = NULL;
    for (uint32_t i = 0; (event = mcam_get_event(follower->runtime, follower->camera, i)); i++) {
        if (strcmp(mcam_field(event, "type")->as.string, "reloaded") == 0) {
            return true;
        }
    }
    return false;
}

/* Saves third_person, and plays in real time until it is reloaded. Gives the CPU time of the longest frame. */
static double save_and_wait(const Path *folder, Follower *follower)
{
    FILE *file = open_file(path_in(folder, "base/modes/third_person.lua"), "a");
    fputs("-- saved again\n", file);
    close_file(file);
    double longest = 0;
    for (size_t frame = 1; frame < TIMEOUT_FRAMES; frame++) {
        sleep_until(clock_ns() + FRAME_SECONDS * 1e9);
        const double start = cpu_ns();
        follower_run(follower, frame, 1);
        longest = fmax(longest, cpu_ns() - start);
        if (has_reloaded(follower)) {
            return longest;
        }
    }
    fail("a saved script was not reloaded");
}

static Walk standing_still(mcam_frame *frame)
{
    *frame = mcam_default_frame();
    frame->dt = FRAME_SECONDS;
    return (Walk){.frames = frame, .count = 1};
}

void measure_reload(Bench *bench)
{
    const Path folder = scratch_create();
    mcam_runtime *runtime = runtime_on_copy(&folder);
    mcam_frame frame;
    const Walk walk = standing_still(&frame);
    Follower follower = follower_make(runtime, &walk, "third_person");
    follower_run(&follower, 0, 1);

    const size_t saves = bench->quick ? 1 : SAVES;
    double times[SAVES];
    for (size_t i = 0; i < saves; i++) {
        times[i] = save_and_wait(&folder, &follower);
    }
    const double median = percentile(times, saves, 0.5);
    report(bench, &(Row){"stock scripts",
                         median,
                         0,
                         {{"held_ms", median / 1e6, BOUND_AT_MOST, 8},
                          {.key = "worst_ms", .value = percentile(times, saves, 1) / 1e6}}});
    mcam_destroy_runtime(runtime);
    scratch_remove(&folder);
}

static double replay(Game *game, const Take *take)
{
    Fault fault;
    const double start = cpu_ns();
    game_restart(game);
    for (uint64_t frame = 0; frame < game_frame_count(take, 1 / FRAME_SECONDS); frame++) {
        if (!game_advance(game, (double)frame * FRAME_SECONDS, &fault)) {
            fail("%s", fault.text);
        }
    }
    return cpu_ns() - start;
}

void measure_replay(Bench *bench)
{
    Fault fault;
    const Path folder = scratch_create();
    mcam_runtime *runtime = runtime_on_copy(&folder);
    const Path take_path = write_busy_take(&folder, bench->quick ? 1 : LOOP_SECONDS);
    Take *take = take_open(take_path.text, TAKE_IN_MEMORY, runtime, &fault);
    const GameDef def = {runtime, take, {.path = PLAYGROUND}, .mode = "third_person", .aspect = 16.0F / 9};
    Game *game = take ? game_create(&def, &fault) : NULL;
    if (!game) {
        fail("%s", fault.text);
    }
    mcam_frame frame;
    const Walk walk = standing_still(&frame);
    Follower watcher = follower_make(runtime, &walk, NULL);
    follower_run(&watcher, 0, 1);

    const size_t saves = bench->quick ? 1 : SAVES;
    double times[SAVES];
    for (size_t i = 0; i < saves; i++) {
        save_and_wait(&folder, &watcher);
        times[i] = replay(game, take);
    }
    const double median = percentile(times, saves, 0.5);
    report(bench, &(Row){"playground.lua", median, 0, {{"replay_ms", median / 1e6, BOUND_AT_MOST, 100}}});
    game_destroy(game);
    take_destroy(take);
    mcam_destroy_runtime(runtime);
    scratch_remove(&folder);
}

/* Goes to one of the run's frames, as the workbench does. Gives the CPU time. */
static double seek_frame(Replay *run, size_t frame)
{
    Fault fault;
    const double time = run->times.items[frame];
    const double start = cpu_ns();
    replay_seek(run, time);
    while (replay_has_frame(run, time)) {
        if (!replay_step(run, &fault)) {
            fail("%s", fault.text);
        }
    }
    return cpu_ns() - start;
}

void measure_seek(Bench *bench)
{
    Fault fault;
    const Path folder = scratch_create();
    mcam_runtime *runtime = runtime_from(runtime_def(NULL));
    const Path take_path = write_busy_take(&folder, bench->quick ? 5 : RUN_SECONDS);
    Take *take = take_open(take_path.text, TAKE_IN_MEMORY, runtime, &fault);
    const GameDef def = {runtime, take, {.path = PLAYGROUND}, .mode = "third_person", .aspect = 16.0F / 9};
    Game *game = take ? game_create(&def, &fault) : NULL;
    if (!game) {
        fail("%s", fault.text);
    }
    Replay run;
    replay_open(&run, game);
    replay_space_frames(&run, 1 / FRAME_SECONDS);
    const size_t last = run.times.count - 1;
    const double from_start = seek_frame(&run, last);

    double steps[SEEKS];
    for (size_t i = 0; i < SEEKS; i++) {
        steps[i] = seek_frame(&run, last - 1 - i);
    }
    double jumps[SEEKS];
    uint64_t state = 1;
    for (size_t i = 0; i < SEEKS; i++) {
        jumps[i] = seek_frame(&run, (size_t)random_between(&state, 0, (float)last));
    }
    report(bench, &(Row){"playground.lua",
                         percentile(steps, SEEKS, 0.5),
                         0,
                         {{"worst_step_back_ms", percentile(steps, SEEKS, 1) / 1e6, BOUND_AT_MOST, 100},
                          {"worst_jump_ms", percentile(jumps, SEEKS, 1) / 1e6, BOUND_AT_MOST, 100},
                          {.key = "from_start_ms", .value = from_start / 1e6}}});
    replay_close(&run);
    game_destroy(game);
    take_destroy(take);
    mcam_destroy_runtime(runtime);
    scratch_remove(&folder);
}

/* A manifest, a mode that extends a stock one, and a rule. */
static void write_small_mod(const Path *mods, int number)
{
    const Path mod = path_in(mods, "mod_%d", number);
    make_folder(mod);
    make_folder(path_in(&mod, "modes"));
    make_folder(path_in(&mod, "scripts"));
    make_folder(path_in(&mod, "scripts/rules"));
    FILE *file = open_file(path_in(&mod, "mod.lua"), "w");
    fprintf(file, "return { name = 'mod_%d', version = '1.0.0', api = 1 }\n", number);
    close_file(file);
    file = open_file(path_in(&mod, "modes/mode_%d.lua", number), "w");
    fputs("return require('mooncam').mode { extends = 'third_person', blend = { time = 0.3 } }\n", file);
    close_file(file);
    file = open_file(path_in(&mod, "scripts/rules/rule_%d.lua", number), "w");
    fprintf(file,
            "return require('mooncam').rule { update = function(self, director, frame)\n"
            "  if frame.facts.fact_%d then director:request('mode_%d', 1) end\n"
            "end }\n",
            number, number);
    close_file(file);
}

/* Loading is not over until a frame has run. */
static mcam_runtime *load_mods(const Path *mods)
{
    mcam_runtime_def def = runtime_def(NULL);
    def.reload = true;
    mcam_runtime *runtime = runtime_from(def);
    must(runtime, mcam_add_mods_folder(runtime, mods->text));
    mcam_frame frame;
    const Walk walk = standing_still(&frame);
    Follower follower = follower_make(runtime, &walk, "mode_1");
    follower_run(&follower, 0, 1);
    return runtime;
}

/* The percentage of a core that mcam_update_runtime takes, called 60 times a second while nothing changes. */
static double idle_percent(mcam_runtime *runtime, size_t frames)
{
    const double first = clock_ns();
    double spent = 0;
    for (size_t frame = 1; frame <= frames; frame++) {
        sleep_until(first + (double)frame * FRAME_SECONDS * 1e9);
        const double start = cpu_ns();
        must(runtime, mcam_update_runtime(runtime));
        spent += cpu_ns() - start;
    }
    return 100 * spent / (clock_ns() - first);
}

void measure_mods(Bench *bench)
{
    const Path mods = scratch_create();
    for (int number = 1; number <= MOD_COUNT; number++) {
        write_small_mod(&mods, number);
    }
    const size_t loads = bench->quick ? 1 : LOADS;
    double times[LOADS];
    mcam_runtime *runtime = NULL;
    for (size_t i = 0; i < loads; i++) {
        mcam_destroy_runtime(runtime);
        const double start = cpu_ns();
        runtime = load_mods(&mods);
        times[i] = cpu_ns() - start;
    }
    const mcam_mod_info *last = mcam_get_mod(runtime, MOD_COUNT);
    if (!last || !last->loaded) {
        fail("not all the mods in %s were loaded", mods.text);
    }
    const double median = percentile(times, loads, 0.5);
    const double idle = idle_percent(runtime, bench->quick ? 6 : IDLE_FRAMES);
    report(bench, &(Row){"100 small mods",
                         median,
                         0,
                         {{"load_ms", median / 1e6, BOUND_AT_MOST, 200}, {"idle_core_pct", idle, BOUND_AT_MOST, 1}}});
    mcam_destroy_runtime(runtime);
    scratch_remove(&mods);
}
