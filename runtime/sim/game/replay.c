#include "sim/game/replay.h"

#include <string.h>

#include "sim/game/game_state.h"

/* Seconds of the take. Snapshots are taken this far apart, and thinned later except near the playhead. */
#define SNAPSHOT_INTERVAL 0.5
#define DENSE_RANGE 2.0

/* Bytes that all the snapshots may take, which gives fewer for a large crowd or a large self.state. Copies of scripts'
 * state count against their mod's memory limit, and get a quarter of its default. */
#define GAME_BUDGET ((size_t)64 << 20U)
#define LUA_BUDGET ((size_t)8 << 20U)
#define LEAST_SNAPSHOTS 3

static void forget_undo(Replay *replay)
{
    snapshot_destroy(replay->before_preview);
    replay->before_preview = NULL;
}

static void drop_snapshots(Replay *replay)
{
    forget_undo(replay);
    while (replay->checkpoint_count > 0) {
        snapshot_destroy(replay->checkpoints[--replay->checkpoint_count].snapshot);
    }
    replay->lua_bytes = 0;
    replay->revision = replay->game->revision;
    replay->cuts = replay->game->def.take->cuts;
}

void replay_open(Replay *replay, Game *game)
{
    *replay = (Replay){.game = game, .time = -1, .exact = true};
    drop_snapshots(replay);
}

void replay_close(Replay *replay)
{
    drop_snapshots(replay);
    ARRAY_FREE(&must_allocator, &replay->times);
}

void replay_restart(Replay *replay)
{
    game_restart(replay->game);
    drop_snapshots(replay);
    replay->next = 0;
    replay->time = -1;
    replay->exact = true;
}

static void add_time(Replay *replay, double time)
{
    (void)ARRAY_RESERVE(&must_allocator, &replay->times, (size_t)replay->times.count + 1);
    replay->times.items[replay->times.count++] = time;
}

void replay_space_frames(Replay *replay, double fps)
{
    const Take *take = replay->game->def.take;
    replay->times.count = 0;
    for (uint64_t i = 0; i < game_frame_count(take, fps); i++) {
        add_time(replay, (double)i / fps);
    }
    replay_cut(replay, take->header.duration);
}

void replay_cut(Replay *replay, double time)
{
    while (replay->times.count > 0 && replay->times.items[replay->times.count - 1] >= time) {
        replay->times.count--;
    }
    add_time(replay, time);
    replay_restart(replay);
}

void replay_diverge(Replay *replay)
{
    forget_undo(replay);
    replay->exact = false;
}

void replay_invalidate(Replay *replay)
{
    drop_snapshots(replay);
    replay->exact = false;
    if (replay->time < 0) {
        replay_restart(replay);
    }
}

static void notice_changes(Replay *replay)
{
    if (replay->revision != replay->game->revision || replay->cuts != replay->game->def.take->cuts) {
        replay_invalidate(replay);
    }
}

static double checkpoint_time(const Replay *replay, size_t index)
{
    return replay->times.items[replay->checkpoints[index].frame];
}

/* How many checkpoints lead to a frame at or before a time. */
static size_t checkpoints_until(const Replay *replay, double time)
{
    size_t count = replay->checkpoint_count;
    while (count > 0 && checkpoint_time(replay, count - 1) > time) {
        count--;
    }
    return count;
}

/* Removes the checkpoint that leaves the shortest gap, sparing the first, the last and those near the playhead. */
static void thin_checkpoints(Replay *replay, double now)
{
    size_t chosen = 1;
    double shortest = INFINITY;
    for (size_t i = 1; i + 1 < replay->checkpoint_count; i++) {
        const double gap = checkpoint_time(replay, i + 1) - checkpoint_time(replay, i - 1);
        if (gap < shortest && fabs(checkpoint_time(replay, i) - now) > DENSE_RANGE) {
            shortest = gap;
            chosen = i;
        }
    }
    Checkpoint *checkpoint = &replay->checkpoints[chosen];
    snapshot_destroy(checkpoint->snapshot);
    memmove(checkpoint, checkpoint + 1, (--replay->checkpoint_count - chosen) * sizeof *checkpoint);
}

static size_t lua_memory(mcam_runtime *runtime)
{
    size_t bytes = 0;
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(runtime, i)); i++) {
        bytes += mod->memory;
    }
    return bytes;
}

/* Null on failure. Lua's collector may run meanwhile, so the most that any snapshot has added is kept as their size. */
static GameSnapshot *take_measured_snapshot(Replay *replay)
{
    mcam_runtime *runtime = game_runtime(replay->game);
    const size_t before = lua_memory(runtime);
    GameSnapshot *snapshot = snapshot_create(replay->game);
    const size_t after = lua_memory(runtime);
    if (after > before + replay->lua_bytes) {
        replay->lua_bytes = after - before;
    }
    return snapshot;
}

static bool has_room_for(const Replay *replay, size_t count)
{
    return count <= REPLAY_MAX_SNAPSHOTS && count * snapshot_size(replay->game) <= GAME_BUDGET &&
           count * replay->lua_bytes <= LUA_BUDGET;
}

static void add_checkpoint_if_due(Replay *replay)
{
    const double now = replay->times.items[replay->next];
    size_t place = checkpoints_until(replay, now);
    if (place > 0 && now - checkpoint_time(replay, place - 1) < SNAPSHOT_INTERVAL) {
        return;
    }
    GameSnapshot *snapshot = take_measured_snapshot(replay);
    if (!snapshot || !has_room_for(replay, LEAST_SNAPSHOTS)) {
        snapshot_destroy(snapshot);
        drop_snapshots(replay);
        replay->exact = false; /* so that no more are tried before a restart */
        return;
    }
    while (!has_room_for(replay, replay->checkpoint_count + 1)) {
        thin_checkpoints(replay, now);
    }
    place = checkpoints_until(replay, now);
    Checkpoint *checkpoint = &replay->checkpoints[place];
    memmove(checkpoint + 1, checkpoint, (replay->checkpoint_count++ - place) * sizeof *checkpoint);
    *checkpoint = (Checkpoint){replay->next, snapshot};
}

static void restore(Replay *replay, Checkpoint checkpoint)
{
    if (!snapshot_restore(checkpoint.snapshot, replay->game)) {
        replay_restart(replay);
        return;
    }
    replay->next = checkpoint.frame;
    replay->time = checkpoint.frame > 0 ? replay->times.items[checkpoint.frame - 1] : -1;
    replay->exact = true;
    forget_undo(replay);
}

void replay_seek(Replay *replay, double time)
{
    notice_changes(replay);
    const size_t count = checkpoints_until(replay, time);
    const bool goes_back = time < replay->time;
    if (count == 0) {
        if (goes_back) {
            replay_restart(replay);
        }
        return;
    }
    const Checkpoint checkpoint = replay->checkpoints[count - 1];
    const bool goes_far = time > replay->time + SNAPSHOT_INTERVAL;
    if (goes_back || (goes_far && (checkpoint.frame > replay->next || !replay->exact))) {
        restore(replay, checkpoint);
    }
}

bool replay_has_frame(const Replay *replay, double until)
{
    return replay->next < replay->times.count && replay->times.items[replay->next] <= until;
}

/* Should the undo fail, the game goes on from about where it was. */
static void undo_preview(Replay *replay)
{
    notice_changes(replay);
    if (replay->before_preview) {
        replay->exact = snapshot_restore(replay->before_preview, replay->game);
    }
}

/* Readies the game for the run's next frame, and gives that frame's time. */
static double begin_frame(Replay *replay)
{
    undo_preview(replay);
    forget_undo(replay);
    if (replay->exact) {
        add_checkpoint_if_due(replay);
    }
    replay->game->simulation.choices.log.recording = replay->exact;
    replay->time = replay->times.items[replay->next++];
    return replay->time;
}

bool replay_step(Replay *replay, Fault *fault)
{
    return game_advance(replay->game, begin_frame(replay), fault);
}

bool replay_play_live(Replay *replay, double time, Sticks sticks, Fault *fault)
{
    add_time(replay, time);
    return game_play(replay->game, begin_frame(replay), sticks, fault);
}

bool replay_preview(Replay *replay, double time, Fault *fault)
{
    undo_preview(replay);
    if (replay->exact && !replay->before_preview) {
        replay->before_preview = snapshot_create(replay->game);
        replay->exact = replay->before_preview != NULL;
    }
    replay->game->simulation.choices.log.recording = false;
    replay->time = time;
    return game_advance(replay->game, time, fault);
}
