#include "score/walk.h"

#include "sim/character/controls.h"
#include "sim/character/step.h"
#include "sim/take/take_parse.h"
#include "sim/take/track.h"

static bool is_held(const Take *take, size_t line_count, Action action)
{
    bool held = false;
    for (size_t i = 0; i < line_count; i++) {
        const char *pressed = cue_name(json_object_get(take->lines[i].cues, "press"), 0);
        const char *released = cue_name(json_object_get(take->lines[i].cues, "release"), 0);
        held =
            (held || (pressed && action_named(pressed) == action)) && !(released && action_named(released) == action);
    }
    return held;
}

/* Adds what the first `line_count` lines of the walk leave in force: the stick, and the actions that are held. */
static void add_held_input(Take *excerpt, const Take *take, size_t line_count)
{
    TakeLine stick = {.has_move = true};
    for (size_t i = 0; i < line_count; i++) {
        if (take->lines[i].has_move) {
            stick.move[0] = take->lines[i].move[0];
            stick.move[1] = take->lines[i].move[1];
        }
    }
    take_append(excerpt, stick);
    static const Action holds[] = {ACTION_SPRINT, ACTION_CROUCH, ACTION_AIM};
    for (size_t i = 0; i < COUNT_OF(holds); i++) {
        if (is_held(take, line_count, holds[i])) {
            take_append(excerpt, (TakeLine){.cues = json_pack("{s:s}", "press", action_name(holds[i]))});
        }
    }
}

/* Starts the excerpt as the walk stood, and gives what to add to the look keys that follow. */
static void add_state(Take *excerpt, const Walk *walk, unsigned start, double look_offset[2])
{
    const WalkState *state = &walk->states[start];
    excerpt->header.has_spawn = true;
    excerpt->header.spawn = state->feet;
    take_append(excerpt, (TakeLine){.has_look = true, .look = {state->look[0], state->look[1]}});
    Track track;
    track_open(&track, walk->take, TRACK_LOOK);
    double key[2] = {0};
    track_sample(&track, start, key);
    track_close(&track);
    look_offset[0] = remainder(state->look[0] - key[0], 360);
    look_offset[1] = state->look[1] - key[1];
}

static double to_micro(double number)
{
    return round(number * 1e6) / 1e6;
}

Take *walk_excerpt(const Walk *walk, unsigned start, double end)
{
    const Take *take = walk->take;
    Take *excerpt = take_create(take_level(&take->header));
    excerpt->header.seed = take->header.seed;
    excerpt->header.has_spawn = take->header.has_spawn;
    excerpt->header.spawn = take->header.spawn;
    size_t next = 0;
    while (next < take->line_count && take->lines[next].time < start) {
        next++;
    }
    double look_offset[2] = {0};
    if (!take->carried && start > 0) {
        add_state(excerpt, walk, start, look_offset);
        add_held_input(excerpt, take, next);
    }
    for (; next < take->line_count && take->lines[next].time <= end; next++) {
        TakeLine line = take->lines[next];
        line.time = round((line.time - start) * GAME_STEPS_PER_SECOND) / GAME_STEPS_PER_SECOND;
        line.look[0] = to_micro(line.look[0] + look_offset[0]);
        line.look[1] = to_micro(line.look[1] + look_offset[1]);
        json_incref(line.cues);
        take_append(excerpt, line);
    }
    excerpt->header.duration = take->carried ? excerpt->header.duration : fmin(end, take->header.duration) - start;
    return excerpt;
}
