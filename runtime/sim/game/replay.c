#include "sim/game/replay.h"

#include <string.h>

#include "sim/game/game_state.h"

/* Seconds of the take. Snapshots are taken this far apart, and thinned later except near the playhead. */
#define SNAPSHOT_INTERVAL 0.5
#define DENSE_RANGE 2.0

/* Seconds of the take. A stale snapshot must be this far back, for lag and blends to settle, and is not used at all
 * this near to the start. */
#define WARM_UP 10.0
#define QUICK_FROM_START 30.0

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

static void note_revision(Replay *replay)
{
    forget_undo(replay);
    replay->revision = replay->game->revision;
    replay->rebuilds = replay->game->rebuilds;
    replay->cuts = replay->game->def.take->cuts;
}

static void drop_snapshots(Replay *replay)
{
    while (replay->checkpoint_count > 0) {
        snapshot_destroy(replay->checkpoints[--replay->checkpoint_count].snapshot);
    }
    replay->lua_bytes = 0;
    note_revision(replay);
}

void replay_open(Replay *replay, Game *game)
{
    *replay = (Replay){.game = game, .time = -1, .exact = true};
    game->scene.rewinds = true;
    drop_snapshots(replay);
}

void replay_close(Replay *replay)
{
    drop_snapshots(replay);
    ARRAY_FREE(&must_allocator, &replay->times);
}

static const CaptureLog *capture_of(const Replay *replay)
{
    return replay->game->def.take->capture;
}

static void go_to_start(Replay *replay)
{
    game_restart(replay->game);
    if (capture_of(replay)) {
        note_revision(replay);
    } else {
        drop_snapshots(replay);
    }
    replay->next = 0;
    replay->time = -1;
    replay->exact = true;
}

void replay_restart(Replay *replay)
{
    go_to_start(replay);
    drop_snapshots(replay);
}

static void add_time(Replay *replay, double time)
{
    (void)ARRAY_RESERVE(&must_allocator, &replay->times, (size_t)replay->times.count + 1);
    replay->times.items[replay->times.count++] = time;
}

/* Frames that share a time are made in one go. */
static void list_own_frames(Replay *replay, const CaptureLog *log)
{
    for (uint32_t i = replay->listed; i < log->frames.count; i++) {
        if (i == replay->listed || log->frames.items[i].time > log->frames.items[i - 1].time + SAME_TIME) {
            add_time(replay, log->frames.items[i].time);
        }
    }
    replay->listed = log->frames.count;
}

void replay_extend(Replay *replay)
{
    const Take *take = replay->game->def.take;
    if (take->capture) {
        list_own_frames(replay, take->capture);
        return;
    }
    const double last = replay->times.count > 0 ? replay->times.items[replay->times.count - 1] : -1;
    for (uint64_t i = (uint64_t)fmax(last * replay->fps, 0); i < game_frame_count(take, replay->fps); i++) {
        if ((double)i / replay->fps > last) {
            add_time(replay, (double)i / replay->fps);
        }
    }
}

void replay_space_frames(Replay *replay, double fps)
{
    replay->times.count = replay->listed = 0;
    replay->fps = fps;
    replay_extend(replay);
    replay_cut(replay, replay->game->def.take->header.duration);
}

void replay_cut(Replay *replay, double time)
{
    const CaptureLog *log = capture_of(replay);
    if (log) {
        replay->times.count = replay->listed = 0;
        list_own_frames(replay, log);
    } else {
        while (replay->times.count > 0 && replay->times.items[replay->times.count - 1] >= time) {
            replay->times.count--;
        }
        add_time(replay, time);
    }
    replay_restart(replay);
}

void replay_diverge(Replay *replay)
{
    forget_undo(replay);
    replay->exact = false;
}

void replay_invalidate(Replay *replay)
{
    if (!capture_of(replay) || replay->rebuilds != replay->game->rebuilds) {
        drop_snapshots(replay);
    }
    for (size_t i = 0; i < replay->checkpoint_count; i++) {
        replay->checkpoints[i].is_stale = true;
    }
    note_revision(replay);
    replay->exact = false;
    if (replay->time < 0) {
        go_to_start(replay);
    }
}

void replay_forget(Replay *replay)
{
    drop_snapshots(replay);
    replay_invalidate(replay);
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

/* The same, less stale ones that are too near to that time. */
static size_t checkpoints_fit_for(const Replay *replay, double time)
{
    size_t count = checkpoints_until(replay, time);
    while (count > 0 && replay->checkpoints[count - 1].is_stale &&
           (time < QUICK_FROM_START || checkpoint_time(replay, count - 1) > time - WARM_UP)) {
        count--;
    }
    return count;
}

static void remove_checkpoint(Replay *replay, size_t index)
{
    Checkpoint *checkpoint = &replay->checkpoints[index];
    snapshot_destroy(checkpoint->snapshot);
    memmove(checkpoint, checkpoint + 1, (--replay->checkpoint_count - index) * sizeof *checkpoint);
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
    remove_checkpoint(replay, chosen);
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
    if (place > 0 && replay->checkpoints[place - 1].is_stale && replay->checkpoints[place - 1].frame == replay->next) {
        remove_checkpoint(replay, --place);
    }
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
    *checkpoint = (Checkpoint){.frame = replay->next, .snapshot = snapshot};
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
    const size_t count = checkpoints_fit_for(replay, time);
    const bool goes_back = time < replay->time;
    if (count == 0) {
        if (goes_back) {
            go_to_start(replay);
        }
        return;
    }
    const Checkpoint checkpoint = replay->checkpoints[count - 1];
    const bool goes_far = time > replay->time + SNAPSHOT_INTERVAL;
    if (goes_back || (goes_far && (checkpoint.frame > replay->next || !replay->exact))) {
        restore(replay, checkpoint);
    }
}

void replay_rewind(Replay *replay, double time)
{
    notice_changes(replay);
    const size_t count = capture_of(replay) ? checkpoints_fit_for(replay, time) : 0;
    if (count > 0) {
        restore(replay, replay->checkpoints[count - 1]);
    } else {
        go_to_start(replay);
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
    replay->listed++;
    return game_play(replay->game, begin_frame(replay), sticks, fault);
}

bool replay_preview(Replay *replay, double time, Fault *fault)
{
    if (capture_of(replay) && time > replay->time) {
        replay->time = time;
        return game_advance(replay->game, time, fault);
    }
    undo_preview(replay);
    if (replay->exact && !replay->before_preview) {
        replay->before_preview = snapshot_create(replay->game);
        replay->exact = replay->before_preview != NULL;
    }
    replay->game->simulation.choices.log.recording = false;
    replay->time = time;
    return capture_of(replay) ? capture_repeat_frame(replay->game, fault) : game_advance(replay->game, time, fault);
}
