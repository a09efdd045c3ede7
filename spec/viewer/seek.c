/* usage: seek TAKE ACTION [MOD], for seek_spec.lua.
 *
 * Plays a run, does ACTION to it, and then seeks about in it. Each frame on the way must be, bit for bit, that of a new
 * game which plays the take from the start. Prints what it counted as JSON; the status is 1 if any frame differs. */
#include <stdlib.h>
#include <string.h>

#include "core/value.h"
#include "math/random.h"
#include "sim/game/replay.h"

enum { SEEKS = 60, FRAMES_AFTER_A_SEEK = 40 };

typedef struct Trial {
    mcam_runtime *runtime;
    Take *take;
    Replay replay;
    uint64_t random;
    Fault fault;
    size_t errors; /* in scripts */
    size_t steps;  /* frames made by seeks */
    size_t drag_steps;
    float dragged_fov;
} Trial;

static void require(const Trial *trial, bool holds)
{
    if (!holds) {
        fprintf(stderr, "%s\n", trial->fault.text[0] ? trial->fault.text : mcam_last_error(trial->runtime));
        exit(2);
    }
}

static void hash_bytes(uint64_t *hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    }
}

#define HASH(hash, field) hash_bytes(hash, &(field), sizeof(field))

static void hash_value(uint64_t *hash, const mcam_value *value)
{
    if (value->type == MCAM_STRING) {
        hash_bytes(hash, value->as.string, strlen(value->as.string));
    } else if (value->type == MCAM_NUMBER) {
        HASH(hash, value->as.number);
    } else if (value->type == MCAM_VECTOR) {
        HASH(hash, value->as.vector);
    }
    for (uint32_t i = 0; value->type == MCAM_TABLE && i < value->as.table.count; i++) {
        hash_value(hash, &value->as.table.entries[i]);
    }
}

static void hash_pawn(uint64_t *hash, const Pawn *pawn)
{
    HASH(hash, pawn->position);
    HASH(hash, pawn->velocity);
    HASH(hash, pawn->rotation);
    HASH(hash, pawn->motion);
    HASH(hash, pawn->lean);
    HASH(hash, pawn->gait.strides);
    for (MontageSlot slot = 0; slot < SLOT_COUNT; slot++) {
        hash_bytes(hash, pawn->slots[slot].montage, strlen(pawn->slots[slot].montage));
        HASH(hash, pawn->slots[slot].time);
    }
}

static void hash_frame(uint64_t *hash, const Frame *frame)
{
    const mcam_view *view = &frame->view;
    HASH(hash, view->fov);
    HASH(hash, view->near_plane);
    HASH(hash, view->aspect);
    HASH(hash, view->look_yaw);
    HASH(hash, view->look_pitch);
    HASH(hash, view->fade);
    HASH(hash, frame->game_time);
    HASH(hash, view->eye);
    HASH(hash, view->rotation);
    HASH(hash, view->cut);
    for (uint32_t i = 0; i < frame->fades->count; i++) {
        HASH(hash, frame->fades->items[i].progress);
    }
    hash_bytes(hash, view->mode, strlen(view->mode));
    for (uint32_t i = 0; i < frame->event_count; i++) {
        hash_value(hash, &frame->events[i]);
    }
    for (uint32_t i = 0; i < frame->channel_count; i++) {
        hash_value(hash, &frame->channels[i]);
    }
}

/* Also what the runtime has of it, by a sweep down onto each body. */
static void hash_scene(uint64_t *hash, const Game *game)
{
    const CapturedScene *scene = game_frame(game, 0)->scene;
    for (uint32_t i = 0; i < captured_end(scene, THING_ACTOR); i++) {
        if (captured_actor(scene, i)) {
            HASH(hash, captured_actor(scene, i)->def.id);
            HASH(hash, captured_actor(scene, i)->def.position);
        }
    }
    for (uint32_t i = 0; i < captured_end(scene, THING_BODY); i++) {
        if (captured_body(scene, i)) {
            const mcam_vec3 at = captured_body(scene, i)->def.position;
            const mcam_capsule ball = {.centre = {at.x, at.y + 20, at.z}, .radius = 0.01F};
            mcam_hit hit;
            mcam_sweep(game_runtime(game), &ball, (mcam_vec3){0, -40, 0}, NULL, &hit);
            HASH(hash, hit.fraction);
        }
    }
}

static uint64_t hash_game(const Game *game)
{
    uint64_t hash = 0xCBF29CE484222325U;
    const Level *level = game_level(game);
    for (uint32_t i = 0; i < game_camera_count(game); i++) {
        hash_frame(&hash, game_frame(game, i));
    }
    hash_scene(&hash, game);
    hash_pawn(&hash, game_player(game));
    for (uint32_t i = 0; i < level->npc_count; i++) {
        hash_pawn(&hash, game_npc(game, i));
    }
    for (uint32_t i = 0; i < level->solid_count; i++) {
        /* A solid is not moved from 0 to -0, so the sign of a zero depends on where it was before. */
        const vec3s position = glms_vec3_adds(level->solids[i].pose.position, 0);
        HASH(&hash, position);
        HASH(&hash, level->solids[i].pose.rotation);
        HASH(&hash, level->solids[i].explosive.exploded);
    }
    return hash;
}

static void seek(Trial *trial, double time)
{
    replay_seek(&trial->replay, time);
    for (; replay_has_frame(&trial->replay, time); trial->steps++) {
        require(trial, replay_step(&trial->replay, &trial->fault));
    }
}

/* Plays the last two thirds of the run live instead, in uneven frames, with a look that turns and rests by turns. */
static void play_live(Trial *trial)
{
    const double start = trial->take->header.duration;
    take_cut(trial->take, start / 3);
    replay_cut(&trial->replay, start / 3);
    seek(trial, start);
    while (trial->replay.time < start) {
        const double time = trial->replay.time + 0.004 + 0.03 * random_unit(&trial->random);
        const Sticks sticks = {.turn_left = fmod(time, 2) < 1 ? 0 : 3 * random_unit(&trial->random), .forward = 1};
        if (random_unit(&trial->random) < 0.02) {
            take_cue_action(trial->take, "jump", true);
        }
        require(trial, replay_play_live(&trial->replay, time, sticks, &trial->fault));
    }
}

static void save_level(Trial *trial)
{
    FILE *file = fopen(trial->take->header.level, "a");
    require(trial, file && fputs("\n-- saved again\n", file) >= 0 && fclose(file) == 0);
    LevelChange change = LEVEL_UNCHANGED;
    while (change == LEVEL_UNCHANGED) {
        change = game_watch_level(trial->replay.game, &trial->fault);
    }
    require(trial, change == LEVEL_RELOADED);
}

/* Tunes a param that the capture sets too, and counts the frames that it takes to show that at a time. */
static void drag_slider(Trial *trial, double time)
{
    Replay *replay = &trial->replay;
    const mcam_value fov = mcam_number(NULL, 33);
    require(trial, mcam_tune_param(trial->runtime, "follow.fov", &fov) == MCAM_OK);
    game_keep_param(replay->game, "follow.fov");
    replay_invalidate(replay);
    replay_rewind(replay, time);
    trial->steps = 0;
    seek(trial, time);
    trial->drag_steps = trial->steps;
    trial->dragged_fov = game_frame(replay->game, 0)->view.fov;
    /* The rest of the trial wants no snapshot from before the change. */
    replay_restart(replay);
    seek(trial, trial->take->header.duration);
}

static void act(Trial *trial, const char *action)
{
    Game *game = trial->replay.game;
    if (strcmp(action, "live") == 0) {
        play_live(trial);
    } else if (strcmp(action, "level") == 0) {
        save_level(trial);
    } else if (strcmp(action, "aspect") == 0) {
        game_set_aspect(game, 0, 1);
    } else if (strcmp(action, "mode") == 0) {
        require(trial, game_set_mode(game, 0, "odyssey", &trial->fault));
    } else if (strcmp(action, "camera") == 0) {
        require(trial, game_add_camera(game, "spring_arm", &trial->fault));
    } else if (strcmp(action, "param") == 0) {
        const mcam_value speed = mcam_number(NULL, 3);
        require(trial, mcam_tune_param(trial->runtime, "character.run_speed", &speed) == MCAM_OK);
        replay_invalidate(&trial->replay);
    } else if (strcmp(action, "slider") == 0) {
        drag_slider(trial, trial->take->header.duration - 1);
    } else if (strcmp(action, "take") == 0) {
        trial->take->lines[0].move[0] = 0.25;
        trial->take->cuts++;
    } else if (strcmp(action, "shake") == 0) {
        mcam_shake_def shake = mcam_default_shake_def();
        shake.name = "explosion";
        seek(trial, 1);
        replay_diverge(&trial->replay);
        require(trial, mcam_start_shake(trial->runtime, game_camera(game, 0), &shake, NULL) == MCAM_OK);
        while (replay_has_frame(&trial->replay, INFINITY)) {
            require(trial, replay_step(&trial->replay, &trial->fault));
        }
    }
}

/* Gives the hash of each frame that it makes, and 0 for the rest. Counts those that were made twice and differed. */
static uint64_t *seek_about(Trial *trial, size_t *differences)
{
    Replay *replay = &trial->replay;
    const size_t count = replay->times.count;
    uint64_t *hashes = must_allocate(count, sizeof *hashes);
    for (int i = 0; i < SEEKS; i++) {
        const size_t first = (size_t)(random_unit(&trial->random) * (double)(count - 1));
        for (size_t frame = first; frame < first + FRAMES_AFTER_A_SEEK && frame + 1 < count; frame++) {
            const double *times = &replay->times.items[frame];
            if (frame == first) {
                seek(trial, times[0]);
            } else {
                require(trial, replay_step(replay, &trial->fault));
                if (!replay->exact) {
                    break; /* the last preview could not be undone */
                }
            }
            const uint64_t hash = hash_game(replay->game);
            *differences += hashes[frame] != 0 && hashes[frame] != hash;
            hashes[frame] = hash;
            /* The viewer shows moments between frames, which must leave no trace. */
            if (i % 2 == 1) {
                require(trial, replay_preview(replay, (times[0] + times[1]) / 2, &trial->fault));
            }
        }
    }
    return hashes;
}

static void count_error(void *user, mcam_log_level level, const char *message)
{
    Trial *trial = user;
    trial->errors += level == MCAM_LOG_ERROR;
    fprintf(stderr, "%s\n", message);
}

static void open_trial(Trial *trial, const char *path, const char *mod)
{
    mcam_runtime_def runtime_def = mcam_default_runtime_def();
    runtime_def.log = count_error;
    runtime_def.log_user = trial;
    runtime_def.reload = false;
    runtime_def.max_call_seconds = 60; /* so that no script is stopped by a busy machine's clock */
    require(trial, mcam_create_runtime(&runtime_def, &trial->runtime) == MCAM_OK);
    require(trial, !mod || mcam_add_mod(trial->runtime, mod) == MCAM_OK);
    trial->take = take_open(path, TAKE_IN_MEMORY, trial->runtime, &trial->fault);
    require(trial, trial->take != NULL);
    const TakeHeader *header = &trial->take->header;
    const GameDef def = {
        trial->runtime, trial->take, {.path = header->level, .wants_looks = true}, header->mode, .aspect = 16.0F / 9};
    Game *game = game_create(&def, &trial->fault);
    require(trial, game != NULL);
    replay_open(&trial->replay, game);
    replay_space_frames(&trial->replay, 50); /* out of step with the simulation */
}

int main(int count, char **words)
{
    if (count < 3) {
        fputs("usage: seek TAKE ACTION [MOD]\n", stderr);
        return 2;
    }
    Trial trial = {.random = 1};
    open_trial(&trial, words[1], words[3]);
    Replay *replay = &trial.replay;
    Game *game = replay->game;
    seek(&trial, trial.take->header.duration);
    act(&trial, words[2]);

    trial.steps = 0;
    seek(&trial, replay->times.items[replay->times.count - 2]);
    const size_t step_back = trial.steps;
    size_t differences = 0;
    uint64_t *hashes = seek_about(&trial, &differences);
    const size_t snapshots = replay->checkpoint_count;

    size_t compared = 0;
    game_restart(game);
    for (size_t frame = 0; frame < replay->times.count; frame++) {
        require(&trial, game_advance(game, replay->times.items[frame], &trial.fault));
        compared += hashes[frame] != 0;
        if (hashes[frame] != 0 && hashes[frame] != hash_game(game)) {
            differences++;
            fprintf(stderr, "the frame at %.3f s differs\n", replay->times.items[frame]);
        }
    }
    printf("{\"frames\":%u,\"compared\":%zu,\"differences\":%zu,\"errors\":%zu,", replay->times.count, compared,
           differences, trial.errors);
    printf("\"drag_steps\":%zu,\"dragged_fov\":%g,", trial.drag_steps, trial.dragged_fov);
    printf("\"step_back\":%zu,\"per_seek\":%zu,\"snapshots\":%zu}\n", step_back, (trial.steps - step_back) / SEEKS,
           snapshots);
    free(hashes);
    replay_close(replay);
    game_destroy(game);
    take_destroy(trial.take);
    mcam_destroy_runtime(trial.runtime);
    return differences == 0 ? 0 : 1;
}
