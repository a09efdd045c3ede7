/* Moving solids and NPCs' bodies are not copied: every step and every frame poses them from the time and the pawns. */
#include "sim/game/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "sim/game/game_state.h"

typedef struct CameraSnapshot {
    mcam_camera_id copy; /* a camera that is never updated */
    char *mode;
    bool started, has_run;
    float twist;
    mcam_view view; /* steers the player in the next frame's steps */
    Fades fades;
} CameraSnapshot;

struct GameSnapshot {
    mcam_runtime *runtime;
    Playhead playhead;
    Simulation simulation; /* with arrays of its own for the crowd */
    double *exploded;      /* for each solid */
    SavedThings things;

    CameraSnapshot cameras[GAME_MAX_CAMERAS];
    uint32_t camera_count;
    json_t *held;
    char *requested;
};

static void *duplicate(const void *items, size_t count, size_t size)
{
    return memcpy(must_allocate(count, size), items, count * size);
}

static Events copy_events(const Events *events)
{
    Events copy = {0};
    for (uint32_t i = 0; i < events->count; i++) {
        events_add_copy(&copy, &events->items[i]);
    }
    return copy;
}

/* The cursors of a take in memory own nothing, so they copy as they are. */
static void copy_playhead(Playhead *to, const Playhead *from)
{
    events_free(&to->events);
    captured_free(&to->captured);
    *to = *from;
    to->events = copy_events(&from->events);
    to->captured = captured_copy(&from->captured);
}

/* Copies all but the crowd and the choosers, which each keeps its own of. */
static void copy_simulation(Simulation *to, const Simulation *from)
{
    const Crowd crowd = to->crowd;
    Choices choices = to->choices;
    json_decref(choices.facts);
    choices.facts = json_copy(from->choices.facts);
    choices.time = from->choices.time;
    events_free(&to->events);
    *to = *from;
    to->events = copy_events(&from->events);
    to->crowd = crowd;
    to->choices = choices;
}

static bool save_cameras(GameSnapshot *snapshot, const Cameras *cameras)
{
    mcam_camera_def def = mcam_default_camera_def();
    def.rolls_back = cameras->def->take->capture != NULL;
    snapshot->held = json_copy(cameras->held);
    snapshot->requested = must_copy(cameras->requested);
    for (uint32_t i = 0; i < cameras->count; i++) {
        const GameCamera *camera = &cameras->items[i];
        CameraSnapshot *saved = &snapshot->cameras[i];
        *saved = (CameraSnapshot){.started = camera->started,
                                  .has_run = camera->has_run,
                                  .twist = camera->twist,
                                  .view = camera->frame.view,
                                  .fades = camera->fades};
        saved->view.mode = ""; /* the library's string lasts only until the next update */
        if (mcam_create_camera(snapshot->runtime, &def, &saved->copy) != MCAM_OK) {
            return false;
        }
        saved->mode = must_copy(camera->mode);
        snapshot->camera_count++;
        if (mcam_copy_camera(snapshot->runtime, camera->id, saved->copy) != MCAM_OK) {
            return false;
        }
    }
    return true;
}

GameSnapshot *snapshot_create(const Game *game)
{
    GameSnapshot *snapshot = must_allocate(1, sizeof *snapshot);
    snapshot->runtime = game->def.runtime;
    snapshot->things = things_save(&game->scene);
    copy_playhead(&snapshot->playhead, &game->playhead);
    copy_simulation(&snapshot->simulation, &game->simulation);
    snapshot->simulation.choices.log.asked = game->simulation.choices.log.asked;

    const Crowd *crowd = &game->simulation.crowd;
    snapshot->simulation.crowd.npcs = duplicate(crowd->npcs, crowd->count, sizeof(Npc));
    snapshot->simulation.crowd.order = (Npc **)duplicate((const void *)crowd->order, crowd->count, sizeof(Npc *));
    snapshot->exploded = must_allocate(game->level->solid_count, sizeof(double));
    for (uint32_t i = 0; i < game->level->solid_count; i++) {
        snapshot->exploded[i] = game->level->solids[i].explosive.exploded;
    }
    if (!save_cameras(snapshot, &game->cameras)) {
        snapshot_destroy(snapshot);
        return NULL;
    }
    return snapshot;
}

void snapshot_destroy(GameSnapshot *snapshot)
{
    if (!snapshot) {
        return;
    }
    for (uint32_t i = 0; i < snapshot->camera_count; i++) {
        mcam_destroy_camera(snapshot->runtime, snapshot->cameras[i].copy);
        free(snapshot->cameras[i].mode);
    }
    saved_things_free(&snapshot->things);
    events_free(&snapshot->playhead.events);
    captured_free(&snapshot->playhead.captured);
    events_free(&snapshot->simulation.events);
    json_decref(snapshot->simulation.choices.facts);
    free(snapshot->simulation.crowd.npcs);
    free((void *)snapshot->simulation.crowd.order);
    free(snapshot->exploded);
    json_decref(snapshot->held);
    free(snapshot->requested);
    free(snapshot);
}

/* Choosers see actors where the last frame left them. */
static void restore_crowd(Crowd *crowd, const Crowd *saved)
{
    for (uint32_t i = 0; i < crowd->count; i++) {
        Npc *npc = &crowd->npcs[i];
        const vec3s body_at = npc->body_at; /* the body itself has not moved */
        const vec3s body_up = npc->body_up;
        *npc = saved->npcs[i];
        npc->body_at = body_at;
        npc->body_up = body_up;
        crowd->order[i] = saved->order[i];
        pawn_move_actor(crowd->runtime, &npc->shown, npc->actor);
    }
}

static bool restore_cameras(const GameSnapshot *snapshot, Cameras *cameras)
{
    json_decref(cameras->held);
    cameras->held = json_copy(snapshot->held);
    free(cameras->requested);
    cameras->requested = must_copy(snapshot->requested);
    for (uint32_t i = 0; i < cameras->count; i++) {
        GameCamera *camera = &cameras->items[i];
        camera->started = snapshot->cameras[i].started;
        camera->has_run = snapshot->cameras[i].has_run;
        camera->twist = snapshot->cameras[i].twist;
        camera->frame.view = snapshot->cameras[i].view;
        camera->fades = snapshot->cameras[i].fades;
        if (mcam_copy_camera(snapshot->runtime, snapshot->cameras[i].copy, camera->id) != MCAM_OK) {
            return false;
        }
        const char *mode_then = snapshot->cameras[i].mode;
        if (strcmp(mode_then ? mode_then : "", camera->mode ? camera->mode : "") != 0) {
            mcam_set_default_mode(snapshot->runtime, camera->id, camera->mode);
        }
    }
    return true;
}

/* Before the cameras, which take the bodies to have stood where they find them. */
static void restore_capture(const GameSnapshot *snapshot, Game *game)
{
    const double *then = snapshot->things.origin;
    const double *now = game->scene.origin;
    const bool has_shifted = then[0] != now[0] || then[1] != now[1] || then[2] != now[2];
    things_restore(&game->scene, &snapshot->things);
    if (has_shifted) {
        stand_in_place(game);
    }
    const vec3s origin = vec3_make((float)then[0], (float)then[1], (float)then[2]);
    level_pose(game->level, game->playhead.game_time, glms_vec3_sub(game->playhead.feet, origin));
    params_apply(game);
}

bool snapshot_restore(const GameSnapshot *snapshot, Game *game)
{
    copy_playhead(&game->playhead, &snapshot->playhead);
    copy_simulation(&game->simulation, &snapshot->simulation);
    restore_crowd(&game->simulation.crowd, &snapshot->simulation.crowd);
    if (game->def.take->capture) {
        restore_capture(snapshot, game);
    } else {
        pawn_move_actor(snapshot->runtime, &game->playhead.player, game->actor);
        game_place_bones(game, game->playhead.game_time);
    }
    for (uint32_t i = 0; i < game->level->solid_count; i++) {
        game->level->solids[i].explosive.exploded = snapshot->exploded[i];
    }
    const bool rewound = choices_rewind(&game->simulation.choices, snapshot->simulation.choices.log.asked);
    return restore_cameras(snapshot, &game->cameras) && rewound;
}

size_t snapshot_size(const Game *game)
{
    return sizeof(GameSnapshot) + game->simulation.crowd.count * (sizeof(Npc) + sizeof(Npc *)) +
           game->level->solid_count * sizeof(double) + things_size(&game->scene);
}
