/* Playing a sequence. Its clock moves on before the rules, so that they hear its events in the same frame, and it asks
 * for its shot after them, so that one which they start shows at once. */
#include <stdio.h>

#include "frame/camera.h"
#include "script/run/shots.h"

/* Seconds. Frames that add up to a shot's time end it, whatever their rounding. */
#define ROUNDING 1e-6

/* A frame passes no more legs or laps than this. */
enum { MOST_LEGS = 2 * MAX_SHOTS };

/* Null when none is playing, or its file has gone. */
static const Script *playing_script(const Camera *camera)
{
    const Playing *playing = &camera->state.playing;
    return playing->is_on ? find_sequence(camera->scripts.scripts, &playing->shot.sequence) : NULL;
}

static void emit(Camera *camera, const char *type, const mcam_value *fields, uint32_t count)
{
    CameraState *state = &camera->state;
    camera_check_memory(camera,
                        value_queue_push_event(&state->commands.events, state->allocator, type, fields, count) &&
                            value_queue_push_event(&state->events, state->allocator, type, fields, count));
}

/* Emits those of a shot's events that fall after `from` and no later than `to`, in seconds of the shot. */
static void emit_between(Camera *camera, const Shot *shot, double from, double to)
{
    for (uint32_t i = 0; shot->events && i < shot->events->as.table.count; i++) {
        const mcam_value *event = &shot->events->as.table.entries[i];
        const mcam_value *parts = event->as.table.entries;
        if (shot_event_time(event) > from + ROUNDING && shot_event_time(event) <= to + ROUNDING) {
            emit(camera, parts[1].as.string, parts + 2, event->as.table.count - 2);
        }
    }
}

static uint32_t first_of_leg(const Sequence *sequence, uint32_t leg)
{
    uint32_t index = 0;
    for (uint32_t passed = 0; passed < leg && index < sequence->shot_count; index++) {
        passed += sequence->shots[index].until_event != NULL;
    }
    return index;
}

/* Emits every event that is still to come in the leg or, with `to_the_end`, in the sequence. */
static void emit_rest(Camera *camera, const Playing *playing, const Sequence *sequence, bool to_the_end)
{
    double from = playing->emitted_to;
    for (uint32_t i = first_of_leg(sequence, playing->leg); i < sequence->shot_count; i++) {
        const Shot *shot = &sequence->shots[i];
        emit_between(camera, shot, from, INFINITY);
        if (shot->until_event && !to_the_end) {
            return;
        }
        from = shot->until_event ? -1 : from - shot->time;
    }
}

static void tell_of_end(Camera *camera, const Playing *playing, const char *reason)
{
    const Script *script = find_sequence(camera->scripts.scripts, &playing->shot.sequence);
    if (script && strcmp(reason, "skipped") == 0) {
        emit_rest(camera, playing, &script->as.sequence, true);
    }
    const mcam_value fields[] = {mcam_string("name", playing->shot.sequence.text), mcam_string("reason", reason)};
    emit(camera, "sequence_ended", fields, COUNT_OF(fields));
}

/* After the rules have run, the news waits for the next frame, so that they hear it too. */
static void end(Camera *camera, const char *reason, bool rules_have_run)
{
    CameraState *state = &camera->state;
    const Script *script = playing_script(camera);
    camera->scratch.resumes_look = !script || !script->as.sequence.keeps_look;
    if (rules_have_run && !state->ending.reason) {
        state->ending = (Ending){reason, state->playing};
    } else {
        tell_of_end(camera, &state->playing, reason);
    }
    state->playing.is_on = false;
}

static void begin_leg(Playing *playing, uint32_t leg, double time)
{
    playing->lap += leg == 0;
    playing->leg = leg;
    playing->leg_time = time;
    playing->emitted_to = -1;
}

/* Finds the shot for the time, and passes the legs and laps that are over. False when the sequence is, and then
 * `leg_time` is how long ago. The events on the way go out unless `is_quiet`. */
static bool find_shot(Camera *camera, const Script *script, bool is_quiet)
{
    Playing *playing = &camera->state.playing;
    const Sequence *sequence = &script->as.sequence;
    for (int legs = 0; legs < MOST_LEGS; legs++) {
        double start = 0;
        uint32_t index = first_of_leg(sequence, playing->leg);
        for (; index < sequence->shot_count; index++) {
            const Shot *shot = &sequence->shots[index];
            const double time = playing->leg_time - start;
            if (!is_quiet) {
                emit_between(camera, shot, playing->emitted_to - start, time);
            }
            if (time < shot->time - ROUNDING) {
                playing->emitted_to = is_quiet ? playing->emitted_to : playing->leg_time;
                playing->shot.index = index;
                playing->shot_time = fmax(time, 0);
                playing->shot.start = clock_of(&camera->state, script) - playing->shot_time;
                return true;
            }
            start += shot->time;
            if (shot->until_event) {
                break;
            }
        }
        const double over = fmax(playing->leg_time - start, 0);
        const bool is_last = index >= sequence->shot_count;
        const bool is_all_timed = is_last && playing->leg == 0;
        begin_leg(playing, is_last ? 0 : playing->leg + 1, is_all_timed && sequence->loops ? fmod(over, start) : over);
        if (is_last && !sequence->loops) {
            return false;
        }
    }
    begin_leg(playing, 0, 0);
    return find_shot(camera, script, is_quiet);
}

static void finish(Camera *camera)
{
    camera->scratch.late = camera->state.playing.leg_time;
    end(camera, "finished", false);
}

static void hear(Camera *camera, const Script *script, const char *type)
{
    Playing *playing = &camera->state.playing;
    const Sequence *sequence = &script->as.sequence;
    const char *awaited = sequence->shots[playing->shot.index].until_event;
    if (value_lists(sequence->interrupted_by, type)) {
        end(camera, "interrupted", false);
    } else if (awaited && strcmp(awaited, type) == 0) {
        emit_rest(camera, playing, sequence, false);
        begin_leg(playing, playing->leg + 1, 0);
        if (!find_shot(camera, script, false)) {
            finish(camera);
        }
    }
}

/* `count` is how many of the frame's events are the host's. */
static void hear_events(Camera *camera, const Script *script, uint32_t count)
{
    Playing *playing = &camera->state.playing;
    const Name emitted = playing->emitted;
    playing->emitted = (Name){0};
    if (!name_is_empty(&emitted)) {
        hear(camera, script, emitted.text);
    }
    for (uint32_t i = 0; i < count && playing->is_on; i++) {
        hear(camera, script, event_type(value_queue_at(&camera->state.events, i)));
    }
}

/* What a rule emits is heard in the next frame, so that a loop cannot go round for ever on events of its own. */
static void note_emitted(CameraState *state, const Sequence *sequence)
{
    const char *awaited = sequence->shots[state->playing.shot.index].until_event;
    for (uint32_t i = 0; i < state->commands.events.count; i++) {
        const char *type = event_type(value_queue_at(&state->commands.events, i));
        if (value_lists(sequence->interrupted_by, type) || (awaited && strcmp(awaited, type) == 0)) {
            name_set(&state->playing.emitted, type);
        }
    }
}

static void play(Camera *camera, const SequenceCommand *command, bool rules_have_run)
{
    Playing *playing = &camera->state.playing;
    const Script *script = find_sequence(camera->scripts.scripts, &command->name);
    const double priority = script && isnan(command->priority) ? script->as.sequence.priority : command->priority;
    if (!script ||
        (playing->is_on && (priority < playing->priority || name_equal(&playing->shot.sequence, &command->name)))) {
        return;
    }
    if (playing->is_on) {
        end(camera, "interrupted", rules_have_run);
    }
    /* One that follows another in the same frame starts when that one ended. */
    const double late = camera->scratch.late;
    *playing = (Playing){true, .lap = playing->lap, .time = late, .priority = priority, .shot.sequence = command->name};
    begin_leg(playing, 0, late);
}

static void obey(Camera *camera, bool rules_have_run)
{
    CameraState *state = &camera->state;
    for (uint32_t i = 0; i < state->commands.sequences.count; i++) {
        const SequenceCommand *command = &state->commands.sequences.items[i];
        const Script *script = playing_script(camera);
        if (command->action == SEQUENCE_PLAY) {
            play(camera, command, rules_have_run);
        } else if (script && command->action == SEQUENCE_STOP) {
            end(camera, "stopped", rules_have_run);
        } else if (script && script->as.sequence.is_skippable) {
            end(camera, "skipped", rules_have_run);
            camera->scratch.control.ends_blends = camera->scratch.was_skipped = true;
        }
    }
    state->commands.sequences.count = 0;
}

void camera_advance_sequence(Camera *camera)
{
    CameraState *state = &camera->state;
    Playing *playing = &state->playing;
    const uint32_t heard = state->events.count;
    if (state->ending.reason) {
        tell_of_end(camera, &state->ending.playing, state->ending.reason);
        state->ending.reason = NULL;
    }
    const Script *script = playing_script(camera);
    if (script) {
        const double dt = script->on_real_clock ? state->input.real_dt : state->input.dt;
        playing->time += dt;
        playing->leg_time += dt;
        if (find_shot(camera, script, false)) {
            hear_events(camera, script, heard);
        } else {
            finish(camera);
        }
    } else if (playing->is_on) {
        end(camera, "stopped", false);
    }
    if (state->commands.sequences.count > 0) {
        obey(camera, false);
        script = playing_script(camera);
        if (script && !find_shot(camera, script, false)) {
            finish(camera);
        }
    }
}

static void request_shot(Camera *camera, const Script *script)
{
    CameraState *state = &camera->state;
    const Playing *playing = &state->playing;
    const Shot *shot = &script->as.sequence.shots[playing->shot.index];
    /* A fault may have the scripts rebuilt before the mode runs, so the args are copied. */
    const mcam_value *args =
        shot->args ? value_queue_push(&camera->scratch.request_args, state->allocator, shot->args) : NULL;
    Request *request = args || !shot->args ? ARRAY_PUSH(state->allocator, &state->commands.requests) : NULL;
    if (!camera_check_memory(camera, request != NULL)) {
        return;
    }
    *request = (Request){playing->priority,
                         args,
                         .by = script_source(script)->full_name,
                         .blend_in = shot->blend,
                         .blend_out = script->as.sequence.blend_out,
                         .rule = UINT32_MAX,
                         .is_shot = true};
    char key[32];
    snprintf(key, sizeof key, "shot %u, pass %u", playing->shot.index + 1, playing->lap);
    name_set(&request->mode, shot->mode);
    name_set(&request->key, key);
}

void camera_request_shot(Camera *camera)
{
    Playing *playing = &camera->state.playing;
    if (camera->state.commands.sequences.count > 0) {
        obey(camera, true);
    }
    const Script *script = playing_script(camera);
    if (!script || !find_shot(camera, script, true)) {
        return;
    }
    if (playing->checked != camera->scripts.scripts->generation) {
        playing->checked = camera->scripts.scripts->generation;
        sequence_check_names(&camera->scripts, script);
    }
    FrameControl *control = &camera->scratch.control;
    control->holds_move = control->holds_move || script->as.sequence.holds_move;
    control->holds_look = control->holds_look || script->as.sequence.holds_look;
    camera->scratch.resumes_look = false;
    note_emitted(&camera->state, &script->as.sequence);
    request_shot(camera, script);
}
