#include "viewer/app/runs.h"

#include "core/platform/process.h"
#include "sim/files.h"
#include "sim/skeleton/cast.h"
#include "viewer/model/trial.h"

enum { FILE_NAME_SIZE = 64 };

static void note_frame(void *user, const Frame *frame, bool audible)
{
    Viewer *viewer = user;
    viewer->def->frame_made(viewer->def->user, frame);
    plotted_note_frame(&viewer->playtest.plotted, &viewer->playtest.playback);
    trial_note_frame(&viewer->playtest);
    if (audible && viewer->playtest.playback.transport != TRANSPORT_FOLLOWING) {
        sound_play(&viewer->sound, frame);
    }
}

bool level_loads(mcam_runtime *runtime, LevelSource source, Fault *fault)
{
    Level *level = level_load(runtime, source, fault);
    const bool loads = level != NULL;
    level_destroy(level);
    return loads;
}

void runs_report_level(Viewer *viewer)
{
    const Level *level = game_level(viewer->playtest.playback.game);
    for (uint32_t i = 0; cast_note(level->cast, i); i++) {
        const PrintableText note = printable(cast_note(level->cast, i));
        if (viewer->def->screenshot) {
            fprintf(stderr, "%s\n", note.text); /* in the console it would cover the picture */
        } else {
            console_log(viewer->playtest.console, MCAM_LOG_INFO, "%s", note.text);
        }
    }
    for (uint32_t i = 0; i < level->warnings.count; i++) {
        console_log(viewer->playtest.console, MCAM_LOG_WARNING, "%s", level->warnings.items[i]);
    }
}

bool runs_start(Viewer *viewer, GameDef def, Fault *fault)
{
    if (viewer->playtest.playback.game && !level_loads(viewer->playtest.runtime, def.level, fault)) {
        take_destroy(def.take);
        return false;
    }
    runs_end_recording(viewer);
    playback_close(&viewer->playtest.playback);
    /* `keeps_mode` would also ignore mode changes made in live play, so the take's own are removed instead. */
    if (def.keeps_mode) {
        take_drop_cues(def.take, "default_mode");
        def.keeps_mode = false;
    }
    def.level.wants_looks = true;
    def.camera_made = playtest_prepare_camera;
    def.camera_due = trial_apply;
    def.user = &viewer->playtest;
    Game *game = game_create(&def, fault);
    if (!game) {
        take_destroy(def.take);
        return false;
    }
    playback_open(&viewer->playtest.playback, game, def.take, viewer->playtest.console, note_frame, viewer);
    SDL_strlcpy(viewer->playtest.mode, def.mode ? def.mode : "", sizeof viewer->playtest.mode);
    viewer->playtest.aspect = def.aspect;
    viewer->playtest.level_error.text[0] = '\0';
    viewer->observer.placed = false;
    playtest_apply_comparison(&viewer->playtest);
    runs_report_level(viewer);
    return true;
}

void runs_carry_on(Viewer *viewer, GameDef def)
{
    Playtest *playtest = &viewer->playtest;
    Fault fault;
    runs_end_recording(viewer);
    if (def.keeps_mode) {
        take_drop_cues(def.take, "default_mode");
    }
    if (game_set_mode(playtest->playback.game, 0, def.mode, &fault)) {
        SDL_strlcpy(playtest->mode, def.mode ? def.mode : "", sizeof playtest->mode);
    }
    playback_set_take(&playtest->playback, def.take);
    runs_show_level(viewer);
}

void runs_show_level(Viewer *viewer)
{
    draw_list_clear(&viewer->draw_list);
    renderer_set_level(&viewer->renderer, game_level(viewer->playtest.playback.game));
}

void runs_start_new(Viewer *viewer)
{
    if (viewer->playtest.link) {
        link_start_anew(viewer->playtest.link, &viewer->playtest.playback);
        return;
    }
    runs_end_recording(viewer);
    playback_new_run(&viewer->playtest.playback);
    input_reset_actions(&viewer->input);
    if (viewer->playtest.mode[0]) {
        NameText mode;
        SDL_strlcpy(mode, viewer->playtest.mode, sizeof mode);
        playtest_set_mode(&viewer->playtest, mode);
    }
}

void runs_go_live(Viewer *viewer)
{
    if (viewer->playtest.link) {
        playback_follow(&viewer->playtest.playback);
    } else if (viewer->playtest.playback.take->carried) {
        /* A take with `at` keys has no physics state to continue from. */
        runs_start_new(viewer);
    } else if (viewer->playtest.playback.transport != TRANSPORT_LIVE) {
        playback_go_live(&viewer->playtest.playback);
        input_release_actions(&viewer->input, viewer->playtest.playback.take);
    }
}

bool runs_claim_files(const Viewer *viewer, Fault *fault)
{
    const ViewerDef *def = viewer->def;
    return claim_level(def->claims, game_level(viewer->playtest.playback.game), fault) &&
           claim_output(def->claims, def->record, OUTPUT_TAKE, fault) &&
           claim_output(def->claims, def->screenshot, OUTPUT_SCREENSHOT, fault);
}

bool runs_start_recording(Viewer *viewer, const char *path, Fault *fault)
{
    take_note_scripts(viewer->playtest.playback.take, viewer->playtest.runtime);
    viewer->recorder = recorder_open(viewer->playtest.playback.take, path, fault);
    const char *earlier = viewer->recorder ? recorder_earlier_take(viewer->recorder) : NULL;
    if (earlier) {
        console_log(viewer->playtest.console, MCAM_LOG_INFO, "kept the earlier %s as %s", path, earlier);
    }
    return viewer->recorder != NULL;
}

static void report_lost_recording(Viewer *viewer, const Fault *fault)
{
    console_log(viewer->playtest.console, MCAM_LOG_ERROR, "%s; the recording has stopped", fault->text);
    viewer->failed = true;
}

void runs_resume_recording(Viewer *viewer)
{
    Fault fault;
    if (!runs_start_recording(viewer, viewer->def->record, &fault)) {
        report_lost_recording(viewer, &fault);
    }
}

void runs_update_recording(Viewer *viewer)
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
        console_log(viewer->playtest.console, MCAM_LOG_INFO, "recorded %.1f s in %s",
                    playback_duration(&viewer->playtest.playback), viewer->def->record);
    }
    viewer->recorder = NULL;
}

/* Such as "take-20260131-093005.jsonl", with a count added if that is taken. */
static void new_file_name(char name[FILE_NAME_SIZE], const char *stem, const char *extension)
{
    const struct tm now = process_local_time();
    char date[24] = "";
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", &now);
    snprintf(name, FILE_NAME_SIZE, "%s-%s%s", stem, date, extension);
    for (int count = 2; path_is_taken(name); count++) {
        snprintf(name, FILE_NAME_SIZE, "%s-%s-%d%s", stem, date, count, extension);
    }
}

static void report_save(Viewer *viewer, bool saved, const char *name, const Fault *fault)
{
    if (saved) {
        console_log(viewer->playtest.console, MCAM_LOG_INFO, "saved %s", name);
    } else {
        console_log(viewer->playtest.console, MCAM_LOG_WARNING, "%s", fault->text);
    }
}

void runs_save_take(Viewer *viewer)
{
    char name[FILE_NAME_SIZE];
    Fault fault;
    new_file_name(name, "take", ".jsonl");
    take_note_scripts(viewer->playtest.playback.take, viewer->playtest.runtime);
    report_save(viewer, take_save(viewer->playtest.playback.take, name, &fault), name, &fault);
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
    const DiskKind kind = disk_look(path).kind;
    return kind == DISK_FOLDER || (kind != DISK_NOTHING && path_has_extension(path, ".zip")) ||
           (kind == DISK_FILE && path_has_extension(path, ".lua") && is_script(path));
}

static bool open_run(Viewer *viewer, const char *path, Fault *fault)
{
    const bool replays = path_has_extension(path, ".jsonl");
    const char *character = viewer->playtest.playback.take->header.character;
    Take *take = replays ? take_open(path, TAKE_IN_MEMORY, viewer->playtest.runtime, fault)
                         : take_create((LevelSource){.path = path, .character = character});
    if (!take) {
        return false;
    }
    TakeHeader *header = &take->header;
    if (!replays) {
        header->mode = must_copy(
            catalogue_find(&viewer->playtest.catalogue, viewer->playtest.mode) ? viewer->playtest.mode : NULL);
        header->aspect = viewer->playtest.aspect;
    }
    const GameDef def = {
        .runtime = viewer->playtest.runtime,
        .take = take,
        .level = take_level(header),
        .mode = header->mode,
        .aspect = viewer->playtest.aspect,
    };
    if (!runs_start(viewer, def, fault)) {
        viewer->quits = !viewer->playtest.playback.game;
        viewer->failed |= viewer->quits;
        return false;
    }
    runs_show_level(viewer);
    if (replays) {
        playback_rerun(&viewer->playtest.playback);
    }
    input_reset_actions(&viewer->input);
    return true;
}

bool runs_open(Viewer *viewer, const char *path)
{
    Fault fault;
    bool opened = false;
    if (viewer_is_mod(path)) {
        opened = mcam_add_mod(viewer->playtest.runtime, path) == MCAM_OK ||
                 fault_set(&fault, "%s", mcam_last_error(viewer->playtest.runtime));
        viewer->playtest.console->scripts_changed |= opened;
    } else if (viewer->playtest.link) {
        fault_at(&fault, path, 0, "only a mod can be opened while a game is watched; give a level with --level");
    } else {
        opened = open_run(viewer, path, &fault);
    }
    if (opened) {
        console_log(viewer->playtest.console, MCAM_LOG_INFO, "opened %s", path);
    } else {
        console_log(viewer->playtest.console, MCAM_LOG_WARNING, "%s", fault.text);
    }
    return opened;
}
