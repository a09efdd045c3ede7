#include "sim/game/pace.h"

#include <stdio.h>
#include <string.h>

#include "sim/game/game_state.h"

#define USUAL_FPS 60.0

/* Seconds. A game's times are sums of its frames' lengths, which may have been floats. */
#define SAME_FRAME 1e-6

static const CaptureLog *capture_of(const Pace *pace)
{
    return pace->game->def.take->capture;
}

void pace_open(Pace *pace, Game *game, double fps)
{
    const Take *take = game->def.take;
    *pace = (Pace){.game = game, .fps = fps == PACE_OWN_FRAMES && !take->capture ? USUAL_FPS : fps};
    const bool has_own = take->capture && fps == PACE_OWN_FRAMES;
    pace->count = has_own ? take->capture->frames.count : game_frame_count(take, pace->fps);
}

void pace_close(Pace *pace)
{
    events_free(&pace->events);
    events_free(&pace->channels);
}

double pace_time(const Pace *pace)
{
    return pace->fps == PACE_OWN_FRAMES ? capture_of(pace)->frames.items[pace->made].time
                                        : (double)pace->made / pace->fps;
}

static const Frame *play_own_frame(Pace *pace, Fault *fault)
{
    if (!capture_play_frame(pace->game, fault)) {
        return NULL;
    }
    const Frame *frame = game_frame(pace->game, 0);
    const float distance = frame_departure(frame);
    Departure *departure = &pace->departure;
    if (distance > DEPARTURE_LIMIT && departure->first_distance == 0) {
        departure->first_distance = distance;
        departure->first_time = frame->time;
    }
    if (distance > DEPARTURE_LIMIT && distance > departure->worst_distance) {
        departure->worst_distance = distance;
        departure->worst_time = frame->time;
    }
    return frame;
}

static mcam_vec3 moved_by(mcam_vec3 place, vec3s offset)
{
    return vec3_to_public(glms_vec3_add(vec3_from_public(place), offset));
}

/* Gives what is kept the origin of another frame. */
static void shift_kept(Pace *pace, const Frame *frame)
{
    Frame *due = &pace->due;
    const vec3s shift = frame_shift_since(frame, due->origin);
    due->view.eye = moved_by(due->view.eye, shift);
    due->view.pivot = moved_by(due->view.pivot, shift);
    due->subject = glms_vec3_add(due->subject, shift);
    due->real_eye = glms_vec3_add(due->real_eye, shift);
    pace->player.position = upright_in(&pace->player.space, due->subject);
    for (uint32_t i = 0; i < pace->events.count; i++) {
        mcam_value *position = (mcam_value *)mcam_field(&pace->events.items[i], "position");
        if (position && position->type == MCAM_VECTOR) {
            position->as.vector = moved_by(position->as.vector, shift);
        }
    }
    memcpy(due->origin, frame->origin, sizeof due->origin);
}

/* Copies the game's frame, and adds its events and its cut to those that have yet to be shown. */
static void keep(Pace *pace, const Frame *frame)
{
    const bool was_cut = pace->due.view.cut;
    shift_kept(pace, frame);
    pace->due = *frame;
    pace->due.view.cut = was_cut || frame->view.cut;
    pace->player = *frame->player;
    snprintf(pace->mode, sizeof pace->mode, "%s", frame->view.mode);
    events_clear(&pace->channels);
    for (uint32_t i = 0; i < frame->channel_count; i++) {
        events_add_copy(&pace->channels, &frame->channels[i]);
    }
    for (uint32_t i = 0; i < frame->event_count; i++) {
        events_add_copy(&pace->events, &frame->events[i]);
    }
}

static mcam_vec3 place_between(mcam_vec3 from, mcam_vec3 to, float fraction)
{
    return vec3_to_public(vec3_mix(vec3_from_public(from), vec3_from_public(to), fraction));
}

static float yaw_between(float from, float to, float fraction)
{
    return angle_wrapf(from + turn_between(from, to) * fraction);
}

static void blend_view(mcam_view *view, const mcam_view *to, float fraction)
{
    const versors turn = quat_slerp(quat_from_angles(view->rotation), quat_from_angles(to->rotation), fraction);
    const Basis basis = quat_to_basis(turn);
    view->rotation = basis_to_angles(basis, yaw_between(view->rotation.yaw, to->rotation.yaw, fraction));
    view->rotation.yaw = angle_wrapf(view->rotation.yaw);
    view->orientation = quat_to_public(turn);
    view->right = vec3_to_public(basis.right);
    view->up = vec3_to_public(basis.up);
    view->forward = vec3_to_public(glms_vec3_negate(basis.back));
    view->eye = place_between(view->eye, to->eye, fraction);
    view->pivot = place_between(view->pivot, to->pivot, fraction);
    view->fov = glm_lerp(view->fov, to->fov, fraction);
    view->fade = glm_lerp(view->fade, to->fade, fraction);
    view->look_yaw = yaw_between(view->look_yaw, to->look_yaw, fraction);
    view->look_pitch = glm_lerp(view->look_pitch, to->look_pitch, fraction);
    if (view->orthographic > 0 && to->orthographic > 0) {
        view->orthographic = glm_lerp(view->orthographic, to->orthographic, fraction);
    }
    const Upright spaces[] = {upright_from_quat(view->space), upright_from_quat(to->space)};
    if (!upright_equal(&spaces[0], &spaces[1])) {
        const Upright space = upright_between(&spaces[0], &spaces[1], fraction);
        view->space = upright_to_quat(&space);
    }
}

static void blend(Pace *pace, const Frame *to, double time)
{
    Frame *shown = &pace->shown;
    const float fraction = (float)fmax((time - shown->time) / (to->time - shown->time), 0);
    blend_view(&shown->view, &to->view, fraction);
    pawn_between(&pace->shown_player, &pace->player, to->player, fraction);
    shown->game_time += (to->game_time - shown->game_time) * fraction;
    shown->subject = vec3_mix(shown->subject, to->subject, fraction);
    shown->real_eye = vec3_mix(shown->real_eye, to->real_eye, fraction);
    shown->up = upright_up(&pace->shown_player.space);
}

static void show(Pace *pace, double time)
{
    const Frame *ahead = game_frame(pace->game, 0);
    if (pace->is_ahead) {
        shift_kept(pace, ahead); /* since the scene has that frame's */
    }
    Frame *shown = &pace->shown;
    *shown = pace->due;
    pace->due.view.cut = false;
    pace->shown_player = pace->player;
    if (pace->is_ahead && !ahead->view.cut) {
        blend(pace, ahead, time);
    }
    shown->time = time;
    shown->view.mode = pace->mode;
    shown->player = &pace->shown_player;
    shown->events = pace->events.items;
    shown->event_count = pace->events.count;
    shown->channels = pace->channels.items;
}

/* Whether the game must make its next frame: that is due, or the time lies between it and the last. */
static bool needs_frame(const Pace *pace, double time)
{
    const CaptureLog *log = capture_of(pace);
    const uint32_t next = pace->game->playhead.captured.frame;
    return !pace->is_ahead && next < log->frames.count &&
           (next == 0 || log->frames.items[next].time <= time + SAME_FRAME || pace->due.time < time - SAME_FRAME);
}

static const Frame *sample_capture(Pace *pace, double time, Fault *fault)
{
    events_clear(&pace->events);
    for (;;) {
        const Frame *frame = game_frame(pace->game, 0);
        if (pace->is_ahead && (frame->time <= time + SAME_FRAME || !pace->due.scene)) {
            keep(pace, frame);
            pace->is_ahead = false;
        }
        if (!needs_frame(pace, time)) {
            show(pace, time);
            return &pace->shown;
        }
        if (!play_own_frame(pace, fault)) {
            return NULL;
        }
        pace->is_ahead = true;
    }
}

const Frame *pace_next(Pace *pace, Fault *fault)
{
    const double time = pace_time(pace);
    pace->made++;
    mcam_update_runtime(game_runtime(pace->game));
    if (!capture_of(pace)) {
        return game_advance(pace->game, time, fault) ? game_frame(pace->game, 0) : NULL;
    }
    return pace->fps == PACE_OWN_FRAMES ? play_own_frame(pace, fault) : sample_capture(pace, time, fault);
}
