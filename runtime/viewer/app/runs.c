#include "viewer/app/runs.h"

#include <sys/stat.h>
#include <time.h>

#include "sim/files.h"
#include "viewer/app/tweaks.h"
#include "viewer/panels/reticle.h"

enum { FILE_NAME_SIZE = 64 };

static void note_frame(void *user, const Frame *frame, bool seen)
{
    Viewer *viewer = user;
    viewer->console->mutes_prints = !seen;
    viewer->def->frame_made(viewer->def->user, frame);
    for (uint32_t i = 0; i < game_camera_count(viewer->playback.game); i++) {
        reticle_note(&viewer->overlay.reticles[i], game_frame(viewer->playback.game, i));
    }
    if (seen) {
        sound_play(&viewer->sound, frame);
    }
}

/* Whether a level loads, found without giving up the game that is running. */
static bool level_loads(mcam_runtime *runtime, LevelSource source, Fault *fault)
{
    Level *level = level_load(runtime, source, fault);
    const bool loads = level != NULL;
    level_destroy(level);
    return loads;
}

bool runs_start(Viewer *viewer, GameDef def, Fault *fault)
{
    if (viewer->playback.game && !level_loads(viewer->runtime, def.level, fault)) {
        take_destroy(def.take);
        return false;
    }
    runs_end_recording(viewer);
    playback_close(&viewer->playback);
    /* The game would pass over changes of mode made in live play, too. */
    if (def.keeps_mode) {
        tweaks_drop_mode_changes(def.take);
        def.keeps_mode = false;
    }
    def.camera_made = tweaks_prepare;
    def.user = viewer;
    Game *game = game_create(&def, fault);
    if (!game) {
        take_destroy(def.take);
        return false;
    }
    playback_open(&viewer->playback, game, def.take, note_frame, viewer);
    SDL_strlcpy(viewer->mode, def.mode ? def.mode : "", sizeof viewer->mode);
    viewer->aspect = def.aspect;
    viewer->level_error.text[0] = '\0';
    viewer->observer.placed = false;
    tweaks_compare(viewer);
    if (game_level(game)->warning.text[0]) {
        console_say(viewer->console, MCAM_LOG_WARNING, "%s", game_level(game)->warning.text);
    }
    return true;
}

void runs_start_afresh(Viewer *viewer)
{
    runs_end_recording(viewer);
    playback_start_afresh(&viewer->playback);
    input_forget(&viewer->input);
    if (viewer->mode[0]) {
        Name mode;
        SDL_strlcpy(mode, viewer->mode, sizeof mode);
        tweaks_set_mode(viewer, mode);
    }
}

void runs_go_live(Viewer *viewer)
{
    /* A take that carries its subject along keys has no physics to hand over. */
    if (viewer->playback.take->carried) {
        runs_start_afresh(viewer);
    } else if (viewer->playback.transport != TRANSPORT_LIVE) {
        playback_go_live(&viewer->playback);
        input_let_go(&viewer->input, viewer->playback.take);
    }
}

bool runs_start_recording(Viewer *viewer, const char *path, Fault *fault)
{
    take_note_scripts(viewer->playback.take, viewer->runtime);
    viewer->recorder = recorder_open(viewer->playback.take, path, fault);
    return viewer->recorder != NULL;
}

static void report_lost_recording(Viewer *viewer, const Fault *fault)
{
    console_say(viewer->console, MCAM_LOG_ERROR, "%s; the recording has stopped", fault->text);
    viewer->failed = true;
}

void runs_keep_recording(Viewer *viewer)
{
    Fault fault;
    if (viewer->recorder && !recorder_update(viewer->recorder, &fault)) {
        report_lost_recording(viewer, &fault);
        recorder_close(viewer->recorder, &fault);
        viewer->recorder = NULL;
    }
}

void runs_end_recording(Viewer *viewer)
{
    Fault fault;
    if (!recorder_close(viewer->recorder, &fault)) {
        report_lost_recording(viewer, &fault);
    } else if (viewer->recorder) {
        console_say(viewer->console, MCAM_LOG_INFO, "recorded %.1f s in %s", playback_duration(&viewer->playback),
                    viewer->def->record);
    }
    viewer->recorder = NULL;
}

/* Such as "take-20260131-093005.jsonl", with a count added if that is taken. */
static void new_file_name(char name[FILE_NAME_SIZE], const char *stem, const char *extension)
{
    const time_t now = time(NULL);
    struct tm parts;
    char date[24] = "";
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", localtime_r(&now, &parts));
    snprintf(name, FILE_NAME_SIZE, "%s-%s%s", stem, date, extension);
    for (int count = 2; file_version(name) != 0; count++) {
        snprintf(name, FILE_NAME_SIZE, "%s-%s-%d%s", stem, date, count, extension);
    }
}

static void report_save(Viewer *viewer, bool saved, const char *name, const Fault *fault)
{
    if (saved) {
        console_say(viewer->console, MCAM_LOG_INFO, "saved %s", name);
    } else {
        console_say(viewer->console, MCAM_LOG_WARNING, "%s", fault->text);
    }
}

void runs_save_take(Viewer *viewer)
{
    char name[FILE_NAME_SIZE];
    Fault fault;
    new_file_name(name, "take", ".jsonl");
    take_note_scripts(viewer->playback.take, viewer->runtime);
    report_save(viewer, take_save(viewer->playback.take, name, &fault), name, &fault);
}

void runs_save_picture(Viewer *viewer)
{
    char name[FILE_NAME_SIZE];
    Fault fault;
    new_file_name(name, "screenshot", ".png");
    report_save(viewer, renderer_save_picture(&viewer->renderer, name, &fault), name, &fault);
}

/* A script has to require the library, and a level cannot. */
static bool is_script(const char *path)
{
    size_t length = 0;
    char *text = SDL_LoadFile(path, &length);
    const bool names_library = text && (strstr(text, "\"mooncam\"") || strstr(text, "'mooncam'"));
    SDL_free(text);
    return names_library;
}

bool viewer_is_mod(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    return S_ISDIR(status.st_mode) || path_has_extension(path, ".zip") ||
           (S_ISREG(status.st_mode) && path_has_extension(path, ".lua") && is_script(path));
}

static bool open_run(Viewer *viewer, const char *path, Fault *fault)
{
    const bool replays = path_has_extension(path, ".jsonl");
    Take *take = replays ? take_open(path, TAKE_IN_MEMORY, viewer->runtime, fault)
                         : take_create((LevelSource){.path = path, .scale = 1});
    if (!take) {
        return false;
    }
    TakeHeader *header = &take->header;
    if (!replays) {
        header->mode = must_copy(catalogue_find(&viewer->catalogue, viewer->mode) ? viewer->mode : NULL);
        header->aspect = viewer->aspect;
    }
    const GameDef def = {
        .runtime = viewer->runtime,
        .take = take,
        .level = {header->level, header->scale, header->z_up},
        .mode = header->mode,
        .aspect = viewer->aspect,
    };
    if (!runs_start(viewer, def, fault)) {
        viewer->quits = !viewer->playback.game;
        viewer->failed |= viewer->quits;
        return false;
    }
    renderer_set_level(&viewer->renderer, game_level(viewer->playback.game));
    if (replays) {
        playback_review(&viewer->playback);
    }
    input_forget(&viewer->input);
    return true;
}

bool runs_open(Viewer *viewer, const char *path)
{
    Fault fault;
    bool opened = false;
    if (viewer_is_mod(path)) {
        opened =
            mcam_add_mod(viewer->runtime, path) == MCAM_OK || fault_set(&fault, "%s", mcam_last_error(viewer->runtime));
        viewer->console->scripts_changed |= opened;
    } else {
        opened = open_run(viewer, path, &fault);
    }
    if (opened) {
        console_say(viewer->console, MCAM_LOG_INFO, "opened %s", path);
    } else {
        console_say(viewer->console, MCAM_LOG_WARNING, "%s", fault.text);
    }
    return opened;
}
