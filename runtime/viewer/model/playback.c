#include "viewer/model/playback.h"

#include "sim/take/capture_log.h"
#include "sim/take/track.h"
#include "viewer/list.h"

static const double FILE_FPS = 60;        /* as `mooncam run` and `mooncam score` have it */
static const double TICKS_A_SECOND = 1e4; /* live times are whole ticks, which keeps a take's numbers short */
static const double LOOP_SECONDS = 5;
static const double LONGEST_CATCH_UP = 2; /* seconds that may be played for one picture, before that is a seek */
static const double SHORTEST_LOOP = 0.1;
static const double MOMENT_MARGIN = 1.5; /* seconds of loop on each side of a bad moment */
static const double RERUN_LEAST = 30;    /* seconds; so that a short take is plotted whole, wherever its loop ends */
static const double RERUN_AHEAD = 120;   /* seconds past the playhead; the rest is filled in as it plays */
static const double RERUN_BYTES = 4e6;   /* of a capture, on each side of the playhead, since a crowd is slow to play */

double playback_duration(const Playback *playback)
{
    return playback->take->header.duration;
}

static void clear_histories(Playback *playback)
{
    for (size_t i = 0; i < PLAYBACK_CAMERAS; i++) {
        history_clear(&playback->histories[i]);
    }
    cutscenes_clear(&playback->cutscenes);
    playback->stale = false;
}

void playback_open(Playback *playback, Game *game, Take *take, Console *console, FrameMade *frame_made, void *user)
{
    *playback = (Playback){
        .game = game,
        .take = take,
        .scenery = scenery_create(game_level(game)),
        .console = console,
        .frame_made = frame_made,
        .user = user,
        .transport = take->path ? TRANSPORT_PLAYING : TRANSPORT_LIVE,
        .ends_live = !take->path,
        .speed = 1,
        .rerun_end = -1,
    };
    replay_open(&playback->replay, game);
    if (take->path) {
        replay_space_frames(&playback->replay, FILE_FPS);
    }
}

static void free_run(Playback *playback)
{
    clear_histories(playback);
    arrfree(playback->previous);
    arrfree(playback->ghost);
    scenery_destroy(playback->scenery);
    take_destroy(playback->take);
}

void playback_close(Playback *playback)
{
    if (playback->game) {
        replay_close(&playback->replay);
        game_destroy(playback->game);
        free_run(playback);
    }
    *playback = (Playback){0};
}

void playback_set_take(Playback *playback, Take *take)
{
    replay_close(&playback->replay);
    game_set_take(playback->game, take);
    free_run(playback);
    playback_open(playback, playback->game, take, playback->console, playback->frame_made, playback->user);
}

void playback_new_run(Playback *playback)
{
    const TakeHeader *old = &playback->take->header;
    const Frame *frame = game_frame(playback->game, 0);
    Take *take = take_create(take_level(old));
    take->header.seed = old->seed;
    take->header.aspect = old->aspect;
    take->header.mode = must_copy(old->mode);
    take->header.has_spawn = true;
    take->header.spawn = frame_unshifted(frame, frame->subject);
    /* The new run's camera starts in a space of its own, which may be twisted from this one's. */
    const Upright space = frame_space(frame);
    const Upright new_space = upright_along(frame->up);
    const float yaw = frame->view.look_yaw + upright_twist(&space, &new_space);
    take_append(take, (TakeLine){.has_look = true,
                                 .look = {yaw, frame->view.look_pitch},
                                 .has_up = take_has_up(playback->take),
                                 .up = {frame->up.x, frame->up.y, frame->up.z}});
    playback_set_take(playback, take);
}

static void note_frame(Playback *playback)
{
    if (!playback->histories[0].samples || game_frame(playback->game, 0)->time > playback->cutscenes.time) {
        cutscenes_add(&playback->cutscenes, playback->game);
    }
    for (uint32_t i = 0; i < game_camera_count(playback->game); i++) {
        history_add(&playback->histories[i], playback->scenery, game_frame(playback->game, i));
    }
    playback->frame_made(playback->user, game_frame(playback->game, 0), !playback->seeking);
}

static double time_after(double last, double seconds)
{
    return last < 0 ? 0 : (round(last * TICKS_A_SECOND) + fmax(round(seconds * TICKS_A_SECOND), 1)) / TICKS_A_SECOND;
}

static bool add_frame(Playback *playback, double seconds, Sticks sticks, Fault *fault)
{
    if (!replay_play_live(&playback->replay, time_after(playback->replay.time, seconds), sticks, fault)) {
        return false;
    }
    note_frame(playback);
    return true;
}

bool playback_play_live(Playback *playback, double seconds, Sticks sticks, Fault *fault)
{
    playback->playhead = time_after(playback->replay.time, seconds);
    return add_frame(playback, seconds, sticks, fault);
}

bool playback_stand_still(Playback *playback, double seconds, Fault *fault)
{
    const bool started = playback_play_live(playback, 0, (Sticks){0}, fault);
    playback->take->header.duration = seconds;
    replay_space_frames(&playback->replay, FILE_FPS);
    playback->seeking = true;
    return started;
}

/* A capture without its scene is written in bursts, which are played out and not jumped over. */
static void keep_to_end(Playback *playback, double seconds)
{
    const double end = playback_duration(playback);
    const double slack = playback->take->header.capture ? 0 : TAKE_FLUSH_SECONDS + 1 / FILE_FPS;
    playback->playhead = fmin(fmax(playback->playhead + seconds, end - slack), end);
    playback->seeking |= playback->playhead > playback->replay.time + LONGEST_CATCH_UP;
}

void playback_tick(Playback *playback, double seconds)
{
    if (playback->transport == TRANSPORT_FOLLOWING) {
        keep_to_end(playback, seconds);
    }
    if (playback->transport != TRANSPORT_PLAYING || playback->seeking || playback->replay.time < 0) {
        return;
    }
    const double end = playback->looping ? playback->loop_to : playback_duration(playback);
    if (playback->playhead < end) {
        playback->playhead = fmin(playback->playhead + seconds * playback->speed, end);
    } else if (playback->looping) {
        playback_seek(playback, playback->loop_from);
    } else {
        playback->transport = playback->grows ? TRANSPORT_FOLLOWING : TRANSPORT_PAUSED;
    }
}

/* Makes the run's frames up to a time, or as many as there is time for. */
static bool make_frames(Playback *playback, double until, double deadline, Fault *fault)
{
    while (replay_has_frame(&playback->replay, until)) {
        if (!replay_step(&playback->replay, fault)) {
            return false;
        }
        note_frame(playback);
        if (playback->seeking && platform_seconds() > deadline) {
            break;
        }
    }
    return true;
}

/* Shows a moment between two of the run's frames. If that is to be undone, its prints and sounds wait for the next. */
static bool preview(Playback *playback, double time, Fault *fault)
{
    const bool repeats = playback->replay.exact;
    playback->console->prints = repeats ? PRINTS_DROPPED : playback->console->prints;
    if (!replay_preview(&playback->replay, time, fault)) {
        return false;
    }
    playback->frame_made(playback->user, game_frame(playback->game, 0), !playback->seeking && !repeats);
    playback->console->prints = PRINTS_LISTED;
    return true;
}

static void end_rerun(Playback *playback)
{
    if (samples_differ(playback->previous, playback->histories[0].samples)) {
        arrfree(playback->ghost);
        playback->ghost = playback->previous;
        playback->previous = NULL;
    }
    arrfree(playback->previous);
    playback->rerun_end = -1;
}

/* Adds the rehearsal's frames, or as many as there is time for. `is_over` says which. */
static bool rehearse(Playback *playback, double deadline, bool *is_over, Fault *fault)
{
    *is_over = false;
    while (rehearsal_cue(&playback->rehearsal, &playback->cutscenes, playback->take)) {
        if (!add_frame(playback, 1 / FILE_FPS, (Sticks){0}, fault)) {
            return false;
        }
        if (platform_seconds() > deadline) {
            return true;
        }
    }
    *is_over = true;
    const double end = playback_duration(playback);
    playback->playhead = fmin(playback->playhead, end);
    playback->loop_to = playback->rehearsal.loops_to_end ? end : fmin(playback->loop_to, end);
    playback->loop_from = fmin(playback->loop_from, fmax(playback->loop_to - SHORTEST_LOOP, 0));
    return true;
}

static bool reach_playhead(Playback *playback, double deadline, Fault *fault)
{
    Replay *replay = &playback->replay;
    if (playback->rerun_end >= 0) {
        const bool made = make_frames(playback, playback->rerun_end, deadline, fault);
        if (!made || replay_has_frame(replay, playback->rerun_end)) {
            return made;
        }
        bool is_over = true;
        const bool good = !playback->rehearsal.is_on || rehearse(playback, deadline, &is_over, fault);
        if (!good || !is_over) {
            return good;
        }
        end_rerun(playback);
    }
    if (playback->seeking) {
        replay_seek(replay, playback->playhead);
        /* A capture's snapshots outlast its histories, which must have no gap. */
        if (playback->histories[0].samples && replay->time > arrlast(playback->histories[0].samples).time) {
            clear_histories(playback);
        }
    }
    const bool made = make_frames(playback, playback->playhead, deadline, fault);
    if (!made || replay_has_frame(replay, playback->playhead)) {
        return made;
    }
    if (replay->next > 0 && replay->time < playback->playhead && !preview(playback, playback->playhead, fault)) {
        return false;
    }
    playback->seeking = false;
    return true;
}

bool playback_catch_up(Playback *playback, double budget, Fault *fault)
{
    const PlotSample *samples = playback->histories[0].samples;
    const bool is_unplotted = playback->rerun_end < 0 && samples &&
                              samples[0].time > fmax(playback->playhead, playback->replay.times.items[0]);
    if (is_unplotted || (playback->stale && playback->playhead < playback->replay.time)) {
        playback_rerun(playback);
    }
    playback->console->prints = playback->seeking ? PRINTS_UNLISTED : PRINTS_LISTED;
    const bool good = reach_playhead(playback, platform_seconds() + budget, fault);
    playback->console->prints = PRINTS_LISTED;
    return good;
}

bool playback_refresh(Playback *playback, Fault *fault)
{
    const double time = playback->replay.time;
    return playback->seeking || time < 0 || preview(playback, time, fault);
}

void playback_toggle(Playback *playback)
{
    const bool at_end = playback->playhead >= playback_duration(playback);
    if (playback->transport != TRANSPORT_PAUSED) {
        playback->transport = TRANSPORT_PAUSED;
    } else if (at_end && playback->ends_live && !playback->looping) {
        playback->transport = TRANSPORT_LIVE;
        playback->rehearsal = (Rehearsal){0};
    } else {
        playback->transport = TRANSPORT_PLAYING;
        if (at_end && !playback->looping && !playback->grows) {
            playback_seek(playback, 0);
        }
    }
}

void playback_seek(Playback *playback, double time)
{
    if (playback_is_at_present(playback)) {
        playback->transport = TRANSPORT_PAUSED;
    }
    playback->playhead = fmax(fmin(time, playback_duration(playback)), 0);
    playback->seeking |= playback->playhead != playback->replay.time;
}

void playback_step(Playback *playback, int frames)
{
    playback->transport = TRANSPORT_PAUSED;
    if (!playback->take->capture) {
        playback_seek(playback, (round(playback->playhead * FILE_FPS) + frames) / FILE_FPS);
        return;
    }
    const double *times = playback->replay.times.items;
    long shown = (long)playback->replay.times.count - 1;
    while (shown > 0 && times[shown] > playback->playhead + SAME_TIME) {
        shown--;
    }
    playback_seek(playback, times[(long)fmin(fmax((double)(shown + frames), 0), playback->replay.times.count - 1)]);
}

void playback_set_loop(Playback *playback, double from, double to)
{
    const double duration = playback_duration(playback);
    playback->loop_to = fmin(fmax(fmax(from, to), fmax(fmin(from, to), 0) + SHORTEST_LOOP), duration);
    playback->loop_from = fmax(fmin(fmin(from, to), playback->loop_to - SHORTEST_LOOP), 0);
    playback->looping = playback->loop_to > playback->loop_from;
    playback->rehearsal.loops_to_end = playback->loop_to == duration;
    const bool inside = playback->playhead >= playback->loop_from && playback->playhead <= playback->loop_to;
    playback_seek(playback, inside ? playback->playhead : playback->loop_from);
}

void playback_toggle_loop(Playback *playback)
{
    if (playback->looping) {
        playback->looping = false;
        return;
    }
    if (!playback_is_at_present(playback) && playback->loop_to > playback->loop_from) {
        playback_set_loop(playback, playback->loop_from, playback->loop_to);
    } else {
        const double from = fmax(playback->playhead - LOOP_SECONDS, 0);
        playback_set_loop(playback, from, from + LOOP_SECONDS);
    }
    playback_seek(playback, playback->loop_from);
    playback->transport = TRANSPORT_PLAYING;
}

void playback_visit(Playback *playback, const Moment *moment)
{
    const bool looping = playback->looping;
    playback_set_loop(playback, moment->time - MOMENT_MARGIN, moment->end + MOMENT_MARGIN);
    playback_seek(playback, moment->time);
    playback->looping &= looping;
    playback->transport = TRANSPORT_PAUSED;
    char text[MOMENT_TEXT_SIZE];
    console_log(playback->console, MCAM_LOG_INFO, "at %.2f s: %s", playback->origin + moment->time,
                moment_describe(moment, text));
}

void playback_visit_next(Playback *playback)
{
    History *history = &playback->histories[0];
    history_list_moments(history);
    if (history->moment_count == 0) {
        console_log(playback->console, MCAM_LOG_INFO, "this run has no bad moments");
        return;
    }
    size_t next = 0;
    for (size_t i = 0; i < history->moment_count; i++) {
        next = history->moments[i].time == playback->playhead ? i + 1 : next;
    }
    playback_visit(playback, &history->moments[next % history->moment_count]);
}

static void begin_rehearsal(Playback *playback, const char *sequence)
{
    Rehearsal *rehearsal = &playback->rehearsal;
    *rehearsal = (Rehearsal){.is_on = true, .from = rehearsal->is_on ? rehearsal->from : playback_duration(playback)};
    snprintf(rehearsal->sequence, sizeof rehearsal->sequence, "%s", sequence);
    playback_rerun(playback);
}

void playback_rehearse(Playback *playback, const char *sequence, bool loops)
{
    begin_rehearsal(playback, sequence);
    playback->playhead = playback->loop_from = time_after(playback->rehearsal.from, 1 / FILE_FPS);
    playback->loop_to = playback->loop_from + SHORTEST_LOOP;
    playback->rehearsal.loops_to_end = true;
    playback->looping = loops;
    playback->transport = TRANSPORT_PLAYING;
}

void playback_seek_ahead(Playback *playback, double time)
{
    const double end = playback_duration(playback);
    playback_seek(playback, time);
    if (time > end && !playback->rehearsal.is_on && playback->cutscenes.is_playing && playback->cutscenes.time >= end) {
        begin_rehearsal(playback, "");
    }
    if (time > end && playback->rehearsal.is_on && playback->rerun_end >= 0) {
        playback->playhead = time;
    }
}

void playback_go_live(Playback *playback)
{
    playback->rehearsal = (Rehearsal){0};
    playback->playhead = fmin(playback->playhead, playback_duration(playback));
    if (!playback->ends_live || playback->playhead < playback_duration(playback)) {
        take_cut(playback->take, playback->playhead);
        replay_cut(&playback->replay, playback->playhead);
        clear_histories(playback);
        arrfree(playback->ghost);
        arrfree(playback->previous);
        playback->rerun_end = -1;
        playback->seeking = true;
    }
    playback->looping = false;
    playback->loop_from = playback->loop_to = 0;
    playback->ends_live = true;
    playback->transport = TRANSPORT_LIVE;
}

void playback_follow(Playback *playback)
{
    playback->rehearsal = (Rehearsal){0};
    playback->looping = false;
    playback->loop_from = playback->loop_to = 0;
    playback_seek(playback, playback_duration(playback));
    playback->transport = TRANSPORT_FOLLOWING;
    arrfree(playback->ghost);
}

/* `reach` is the seconds that are played on each side of the playhead or the loop, at most. */
static void rerun(Playback *playback, double reach)
{
    if (playback->rerun_end < 0) {
        playback->previous = playback->histories[0].samples;
        playback->histories[0].samples = NULL;
    }
    clear_histories(playback);
    const double from = playback->looping ? fmin(playback->loop_from, playback->playhead) : playback->playhead;
    replay_rewind(&playback->replay, fmax(from - reach, 0));
    playback->seeking = true;
    playback->rerun_end = playback->looping ? fmax(playback->loop_to, fmin(RERUN_LEAST, from + reach))
                                            : playback->playhead + fmin(RERUN_AHEAD, reach);
    if (playback->rehearsal.is_on) {
        take_cut(playback->take, playback->rehearsal.from);
        replay_cut(&playback->replay, playback->rehearsal.from);
        playback->rerun_end = playback->rehearsal.from;
    }
}

void playback_rerun(Playback *playback)
{
    const CaptureLog *log = playback->take->capture;
    rerun(playback, log ? RERUN_BYTES * playback_duration(playback) / fmax(log->text.chars.count, 1) : INFINITY);
}

void playback_rerun_whole(Playback *playback)
{
    rerun(playback, INFINITY);
}

void playback_note_level(Playback *playback)
{
    scenery_destroy(playback->scenery);
    playback->scenery = scenery_create(game_level(playback->game));
    for (size_t i = 0; i < PLAYBACK_CAMERAS; i++) {
        if (playback->histories[i].score) {
            score_end_take(playback->histories[i].score);
        }
    }
}
