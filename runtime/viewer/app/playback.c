#include "viewer/app/playback.h"

#include "viewer/app/console.h"
#include "viewer/app/list.h"

static const double FILE_FPS = 60;        /* as `mooncam run` and `mooncam score` have it */
static const double TICKS_A_SECOND = 1e4; /* live times are whole ticks, which keeps a take's numbers short */
static const double LOOP_SECONDS = 5;
static const double SHORTEST_LOOP = 0.1;
static const double REVIEW_LEAST = 30;  /* seconds; so that a short take is plotted whole, wherever its loop ends */
static const double REVIEW_AHEAD = 120; /* seconds past the playhead; the rest is filled in as it plays */

double playback_duration(const Playback *playback)
{
    return playback->take->header.duration;
}

static void restart(Playback *playback)
{
    game_restart(playback->game);
    playback->next = 0;
    playback->made = -1;
    playback->rushing = true;
}

static void clear_reels(Playback *playback)
{
    for (size_t i = 0; i < PLAYBACK_CAMERAS; i++) {
        reel_clear(&playback->reels[i]);
    }
    playback->stale = false;
}

static void end_times_at(Playback *playback, double end)
{
    while (arrlenu(playback->times) > 0 && arrlast(playback->times) >= end) {
        list_cut(playback->times, arrlenu(playback->times) - 1);
    }
    arrput(playback->times, end);
}

static void space_times_evenly(Playback *playback)
{
    list_cut(playback->times, 0);
    for (uint64_t i = 0; i < game_frame_count(playback->take, FILE_FPS); i++) {
        arrput(playback->times, (double)i / FILE_FPS);
    }
    end_times_at(playback, playback_duration(playback));
}

void playback_open(Playback *playback, Game *game, Take *take, FrameMade *frame_made, void *user)
{
    *playback = (Playback){
        .game = game,
        .take = take,
        .scenery = scenery_create(game_level(game)),
        .frame_made = frame_made,
        .user = user,
        .transport = take->path ? TRANSPORT_PLAYING : TRANSPORT_LIVE,
        .ends_live = !take->path,
        .speed = 1,
        .made = -1,
        .review_end = -1,
    };
    if (take->path) {
        space_times_evenly(playback);
    }
}

static void forget_run(Playback *playback)
{
    clear_reels(playback);
    arrfree(playback->times);
    arrfree(playback->reviewed);
    arrfree(playback->ghost);
    scenery_destroy(playback->scenery);
    take_destroy(playback->take);
}

void playback_close(Playback *playback)
{
    if (playback->game) {
        game_destroy(playback->game);
        forget_run(playback);
    }
    *playback = (Playback){0};
}

void playback_start_afresh(Playback *playback)
{
    const TakeHeader *old = &playback->take->header;
    const Frame *frame = game_frame(playback->game, 0);
    Take *take = take_create((LevelSource){old->level, old->scale, old->z_up});
    take->header.seed = old->seed;
    take->header.aspect = old->aspect;
    take->header.mode = must_copy(old->mode);
    take->header.has_spawn = true;
    take->header.spawn = frame->subject;
    take_append(take, (TakeLine){.has_look = true, .look = {frame->view.look_yaw, frame->view.look_pitch}});
    game_set_take(playback->game, take);
    forget_run(playback);
    playback_open(playback, playback->game, take, playback->frame_made, playback->user);
}

static void note_frame(Playback *playback, double time, bool is_of_the_run)
{
    playback->made = time;
    for (uint32_t i = 0; is_of_the_run && i < game_camera_count(playback->game); i++) {
        reel_add(&playback->reels[i], playback->scenery, game_frame(playback->game, i));
    }
    playback->frame_made(playback->user, game_frame(playback->game, 0), !playback->rushing);
}

bool playback_play_live(Playback *playback, double seconds, Sticks sticks, Fault *fault)
{
    const double ticks = round(playback->made * TICKS_A_SECOND) + fmax(round(seconds * TICKS_A_SECOND), 1);
    const double time = playback->made < 0 ? 0 : ticks / TICKS_A_SECOND;
    if (!game_play(playback->game, time, sticks, fault)) {
        return false;
    }
    arrput(playback->times, time);
    playback->next = arrlenu(playback->times);
    playback->playhead = time;
    note_frame(playback, time, true);
    return true;
}

bool playback_stand_still(Playback *playback, double seconds, Fault *fault)
{
    const bool started = playback_play_live(playback, 0, (Sticks){0}, fault);
    playback->take->header.duration = seconds;
    space_times_evenly(playback);
    return started;
}

void playback_tick(Playback *playback, double seconds)
{
    if (playback->transport != TRANSPORT_PLAYING || playback->rushing || playback->made < 0) {
        return;
    }
    const double end = playback->looping ? playback->loop_to : playback_duration(playback);
    if (playback->playhead < end) {
        playback->playhead = fmin(playback->playhead + seconds * playback->speed, end);
    } else if (playback->looping) {
        playback_seek(playback, playback->loop_from);
    } else {
        playback->transport = TRANSPORT_PAUSED;
    }
}

/* Makes the run's own frames up to a time, or as many as there is time for. */
static bool make_frames(Playback *playback, double until, double deadline, Fault *fault)
{
    while (playback->next < arrlenu(playback->times) && playback->times[playback->next] <= until) {
        const double time = playback->times[playback->next++];
        if (!game_advance(playback->game, time, fault)) {
            return false;
        }
        note_frame(playback, time, true);
        if (playback->rushing && clock_now() > deadline) {
            break;
        }
    }
    return true;
}

static bool has_reached(const Playback *playback, double time)
{
    return playback->next == arrlenu(playback->times) || playback->times[playback->next] > time;
}

static void end_review(Playback *playback)
{
    if (samples_differ(playback->reviewed, playback->reels[0].samples)) {
        arrfree(playback->ghost);
        playback->ghost = playback->reviewed;
        playback->reviewed = NULL;
    }
    arrfree(playback->reviewed);
    playback->review_end = -1;
}

bool playback_catch_up(Playback *playback, double patience, Fault *fault)
{
    const double deadline = clock_now() + patience;
    if (playback->stale && playback->playhead < playback->made) {
        playback_review(playback);
    }
    if (playback->review_end >= 0) {
        const bool made = make_frames(playback, playback->review_end, deadline, fault);
        if (!made || !has_reached(playback, playback->review_end)) {
            return made;
        }
        end_review(playback);
    }
    if (playback->playhead < playback->made) {
        restart(playback);
    }
    const bool made = make_frames(playback, playback->playhead, deadline, fault);
    if (!made || !has_reached(playback, playback->playhead)) {
        return made;
    }
    if (playback->next > 0 && playback->made < playback->playhead) {
        if (!game_advance(playback->game, playback->playhead, fault)) {
            return false;
        }
        note_frame(playback, playback->playhead, false);
    }
    playback->rushing = false;
    return true;
}

bool playback_refresh(Playback *playback, Fault *fault)
{
    const bool stands = playback->transport == TRANSPORT_PAUSED && !playback->rushing && playback->made >= 0;
    return !stands || game_advance(playback->game, playback->made, fault);
}

void playback_toggle(Playback *playback)
{
    const bool at_end = playback->playhead >= playback_duration(playback);
    if (playback->transport != TRANSPORT_PAUSED) {
        playback->transport = TRANSPORT_PAUSED;
    } else if (at_end && playback->ends_live && !playback->looping) {
        playback->transport = TRANSPORT_LIVE;
    } else {
        playback->transport = TRANSPORT_PLAYING;
        if (at_end && !playback->looping) {
            playback_seek(playback, 0);
        }
    }
}

void playback_seek(Playback *playback, double time)
{
    if (playback->transport == TRANSPORT_LIVE) {
        playback->transport = TRANSPORT_PAUSED;
    }
    playback->playhead = fmax(fmin(time, playback_duration(playback)), 0);
    playback->rushing |= playback->playhead != playback->made;
}

void playback_step(Playback *playback, int frames)
{
    playback->transport = TRANSPORT_PAUSED;
    playback_seek(playback, (round(playback->playhead * FILE_FPS) + frames) / FILE_FPS);
}

void playback_set_loop(Playback *playback, double from, double to)
{
    const double duration = playback_duration(playback);
    playback->loop_to = fmin(fmax(fmax(from, to), fmax(fmin(from, to), 0) + SHORTEST_LOOP), duration);
    playback->loop_from = fmax(fmin(fmin(from, to), playback->loop_to - SHORTEST_LOOP), 0);
    playback->looping = playback->loop_to > playback->loop_from;
    const bool inside = playback->playhead >= playback->loop_from && playback->playhead <= playback->loop_to;
    playback_seek(playback, inside ? playback->playhead : playback->loop_from);
}

void playback_toggle_loop(Playback *playback)
{
    if (playback->looping) {
        playback->looping = false;
        return;
    }
    if (playback->transport != TRANSPORT_LIVE && playback->loop_to > playback->loop_from) {
        playback_set_loop(playback, playback->loop_from, playback->loop_to);
    } else {
        const double from = fmax(playback->playhead - LOOP_SECONDS, 0);
        playback_set_loop(playback, from, from + LOOP_SECONDS);
    }
    playback_seek(playback, playback->loop_from);
    playback->transport = TRANSPORT_PLAYING;
}

void playback_go_live(Playback *playback)
{
    if (!playback->ends_live || playback->playhead < playback_duration(playback)) {
        take_cut(playback->take, playback->playhead);
        end_times_at(playback, playback->playhead);
        clear_reels(playback);
        arrfree(playback->ghost);
        arrfree(playback->reviewed);
        playback->review_end = -1;
        restart(playback);
    }
    playback->looping = false;
    playback->loop_from = playback->loop_to = 0;
    playback->ends_live = true;
    playback->transport = TRANSPORT_LIVE;
}

void playback_review(Playback *playback)
{
    if (playback->review_end < 0) {
        playback->reviewed = playback->reels[0].samples;
        playback->reels[0].samples = NULL;
    }
    clear_reels(playback);
    restart(playback);
    playback->review_end =
        playback->looping ? fmax(playback->loop_to, REVIEW_LEAST) : playback->playhead + REVIEW_AHEAD;
}

void playback_note_level(Playback *playback)
{
    scenery_destroy(playback->scenery);
    playback->scenery = scenery_create(game_level(playback->game));
    for (size_t i = 0; i < PLAYBACK_CAMERAS; i++) {
        if (playback->reels[i].score) {
            score_end_take(playback->reels[i].score);
        }
    }
}
