/* Live play writes its input into the take and then plays that, so a recording replays exactly as it was played. */
#include "sim/game/game_state.h"

#define START_PITCH (-10.0)

/* Degrees. Look keys interpolate the short way round, so one frame must turn less than half a turn. */
#define MAX_TURN 179.0

/* Rounding keeps a recording short. */
static double to_nearest(double number, double parts)
{
    return round(number * parts) / parts;
}

static double clamped(double number, double limit)
{
    return fmin(fmax(number, -limit), limit);
}

static void add_look(Take *take, double time, double yaw, double pitch)
{
    take_append(take, (TakeLine){.time = time,
                                 .has_look = true,
                                 .look = {to_nearest(remainder(yaw, 360), 1e4), to_nearest(pitch, 1e4)}});
}

/* Adds a key which says that the look stood still until now. It is rounded only if that gives the very same look, or a
 * replay would drift toward it where live play did not. */
static void hold_look(Take *take, double time, const double look[2])
{
    const double yaw = remainder(look[0], 360);
    const bool rounds = to_nearest(yaw, 1e4) + (look[0] - yaw) == look[0];
    take_append(take,
                (TakeLine){.time = time, .has_look = true, .look = {rounds ? to_nearest(yaw, 1e4) : yaw, look[1]}});
}

static void write_look(Game *game, double time, Sticks sticks)
{
    const Playhead *playhead = &game->playhead;
    Take *take = game->def.take;
    const Track *track = &playhead->look_track;
    if (!playhead->started) {
        if (!track->has_last && !track->has_next) {
            add_look(take, 0, playhead->look[0], START_PITCH);
        }
        return;
    }
    if (sticks.turn_left == 0 && sticks.turn_up == 0) {
        return;
    }
    if (!track->has_last || track->last.time < playhead->time) {
        hold_look(take, playhead->time, playhead->look);
    }
    /* Once a script has steered the pitch, the keys may be at their limit when the camera is not. */
    const double shown = game_frame(game, 0)->view.look_pitch;
    const double wanted = playhead->look[1] + clamped(shown + sticks.turn_up, TAKE_MAX_PITCH) - shown;
    const double pitch = clamped(wanted, TAKE_MAX_PITCH);
    add_look(take, time, playhead->look[0] + clamped(sticks.turn_left, MAX_TURN), pitch);
    if (fabs(wanted - pitch) > 1e-3) {
        take_cue(take, json_pack("{s:f}", "tilt", to_nearest(wanted - pitch, 1e4)));
    }
}

static void write_move(Game *game, double time, Sticks sticks)
{
    const double move[] = {to_nearest(sticks.right, 1e3), to_nearest(sticks.forward, 1e3)};
    if (move[0] != game->playhead.move[0] || move[1] != game->playhead.move[1]) {
        take_append(game->def.take, (TakeLine){.time = time, .has_move = true, .move = {move[0], move[1]}});
    }
}

bool game_play(Game *game, double time, Sticks sticks, Fault *fault)
{
    Take *take = game->def.take;
    if (time > TAKE_MAX_SECONDS) {
        return fault_set(fault, "the run has reached the limit of 24 hours");
    }
    time = fmax(time, game->playhead.time);
    simulation_retune(&game->simulation);
    if (!take->capture) {
        write_look(game, time, sticks);
        write_move(game, time, sticks);
    }
    for (size_t i = 0; i < json_array_size(take->waiting); i++) {
        take_append(take, (TakeLine){.time = time, .cues = json_incref(json_array_get(take->waiting, i))});
    }
    json_array_clear(take->waiting);
    if (take->capture) {
        capture_add_frame(game, time);
    }
    take->header.duration = fmax(take->header.duration, time);
    return game_advance(game, time, fault);
}
