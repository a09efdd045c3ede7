/* mooncam play and mooncam watch: the viewer. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/folders.h"
#include "cli/session.h"
#include "core/platform/platform.h"
#include "sim/files.h"
#include "viewer/app/viewer.h"

enum { SMALLEST_SIDE = 64, LARGEST_SIDE = 8192 };

/* The first is for play alone. */
static const Flag flags[] = {
    {"--take", "FILE", "replay a take, and pause at its end"},
    {"--at", "SECONDS", "start paused at this time"},
    {"--loop", "FROM:TO", "loop these seconds of the take"},
    {"--record", "FILE", "keep the run in a take, written twice a second so that it survives a crash"},
    {"--screenshot", "FILE", "save a PNG of the moment --at, with no window or display, and exit"},
    {"--size", "WIDTHxHEIGHT", "of the window or the screenshot (1280x720)"},
    {"--show", "NAME,...", "keys, debug, observer, grid, fps, or a tab: tune, try, why, compare, mods, console, place"},
    {"--quit-after", "SECONDS", "close the window by itself"},
    {0},
};

/* Two numbers with a mark between them. */
static bool read_pair(const char *text, char mark, double pair[2])
{
    char *end = NULL;
    pair[0] = strtod(text, &end);
    if (end == text || *end != mark) {
        return false;
    }
    const char *second = end + 1;
    pair[1] = strtod(second, &end);
    return end != second && *end == '\0';
}

static bool read_size(const Arguments *arguments, ViewerDef *def, Fault *fault)
{
    const char *text = arguments_text(arguments, "--size");
    double size[2] = {1280, 720};
    bool good = !text || read_pair(text, 'x', size);
    for (size_t i = 0; i < COUNT_OF(size); i++) {
        good = good && size[i] >= SMALLEST_SIDE && size[i] <= LARGEST_SIDE;
    }
    if (!good) {
        return fault_set(fault, "--size %s: expected such as 1280x720, with sides from %d to %d", text, SMALLEST_SIDE,
                         LARGEST_SIDE);
    }
    def->width = (int)size[0];
    def->height = (int)size[1];
    return true;
}

static bool read_flags(const Arguments *arguments, ViewerDef *def, Fault *fault)
{
    const char *loop = arguments_text(arguments, "--loop");
    def->record = arguments_text(arguments, "--record");
    def->screenshot = arguments_text(arguments, "--screenshot");
    def->show = arguments_text(arguments, "--show");
    def->at = def->screenshot && !def->capture ? 0 : -1;
    def->quit_after = INFINITY;
    if (!def->capture && arguments_operand(arguments, 0) && arguments_text(arguments, "--level")) {
        return fault_set(fault, "mooncam play: give the level once, as LEVEL or with --level");
    }
    if (loop && !(read_pair(loop, ':', def->loop) && def->loop[0] >= 0 && def->loop[1] > def->loop[0])) {
        return fault_set(fault, "--loop %s: expected two times in seconds, the earlier first, such as 2:6.5", loop);
    }
    if (loop && !def->capture && !arguments_text(arguments, "--take")) {
        return fault_set(fault, "--loop needs a take to loop: add --take FILE");
    }
    return read_size(arguments, def, fault) &&
           arguments_number(arguments, "--at", 0, TAKE_MAX_SECONDS, &def->at, fault) &&
           arguments_number(arguments, "--quit-after", 0, TAKE_MAX_SECONDS, &def->quit_after, fault);
}

static bool has_mod(mcam_runtime *runtime, const char *name)
{
    const mcam_mod_info *mod = mcam_get_mod(runtime, 0);
    for (uint32_t i = 1; mod && strcmp(mod->name, name) != 0; i++) {
        mod = mcam_get_mod(runtime, i);
    }
    return mod != NULL;
}

/* Someone who has come only to look round gets the playground's cutscenes. Any other run, and so any that is recorded,
 * has just the mods that it names. */
static void add_playground_mods(Session *session)
{
    static const char *const purposes[] = {"--level", "--take", "--mod", "--mode", "--set", "--record", "--screenshot"};
    static const char *const mods[] = {"conversation", "playground"};
    bool has_purpose = arguments_operand(session->arguments, 0) != NULL;
    for (size_t i = 0; i < COUNT_OF(purposes); i++) {
        has_purpose = has_purpose || arguments_text(session->arguments, purposes[i]);
    }
    for (size_t i = 0; !has_purpose && i < COUNT_OF(mods); i++) {
        char *name = must_format("mods/%s", mods[i]);
        char *path = sample_path(name);
        if (path && !has_mod(session->runtime, mods[i])) {
            mcam_add_mod(session->runtime, path);
        }
        free(path);
        free(name);
    }
}

static Take *create_live_take(const char *level)
{
    char *playground = level ? NULL : sample_path("levels/playground.lua");
    Take *take = take_create((LevelSource){.path = level ? level : playground});
    free(playground);
    return take;
}

static Take *open_take(Session *session, const ViewerDef *def, Fault *fault)
{
    const char *path = arguments_text(session->arguments, "--take");
    const char *level = arguments_operand(session->arguments, 0);
    if (!path) {
        add_playground_mods(session);
        return create_live_take(level);
    }
    Take *take = session_open_take(session, path, TAKE_IN_MEMORY, fault);
    if (!take) {
        return NULL;
    }
    const double duration = take->header.duration;
    if (def->at > duration || (def->loop[1] > 0 && def->loop[0] >= duration)) {
        fault_at(fault, path, 0, "the take is %g s long, so %s is past its end", duration,
                 def->at > duration ? "--at" : "--loop");
        take_destroy(take);
        return NULL;
    }
    if (level) {
        free(take->header.level);
        take->header.level = must_copy(level);
    }
    return take;
}

static void note_frame(void *session, const Frame *frame)
{
    session_note_frame(session, frame);
}

static bool view(Session *session, ViewerDef *def, Fault *fault)
{
    Take *take = open_take(session, def, fault);
    if (!take) {
        return false;
    }
    def->fixed_aspect = take->header.aspect > 0 || arguments_text(session->arguments, "--aspect");
    if (!session_game_def(session, take, &def->game, fault)) {
        take_destroy(take);
        return false;
    }
    return viewer_run(def, fault);
}

/* --mod and --set come after the game's own mods, which they may depend on. */
static bool prepare_watched_game(void *user, Take *take, GameDef *game, Fault *fault)
{
    Session *session = user;
    return (!session->defers_flags || session_apply_flags(session, fault)) &&
           session_game_def(session, take, game, fault);
}

static bool view_game(Session *session, ViewerDef *def, Fault *fault)
{
    const char *mod = NULL;
    for (int i = 0; (mod = arguments_nth(session->arguments, "--mod", i)); i++) {
        if (disk_look(mod).kind == DISK_NOTHING) {
            return fault_at(fault, mod, 0, "cannot be read: %s", strerror(errno));
        }
    }
    if (!claim_take(&session->claims, def->capture, fault)) {
        return false;
    }
    def->game = (GameDef){.runtime = session->runtime, .take = take_create((LevelSource){0}), .aspect = 16.0F / 9};
    def->fixed_aspect = true;
    def->prepare = prepare_watched_game;
    def->show = def->show || def->screenshot ? def->show : "tune";
    return viewer_run(def, fault);
}

/* When a mod or a take was given as LEVEL, its flag is of more use than the reason why it is no level. */
static void point_to_flag(const char *level, Fault *fault)
{
    if (!level || strncmp(fault->text, level, strlen(level)) != 0 || fault->text[strlen(level)] != ':') {
        return;
    }
    if (path_has_extension(level, ".jsonl")) {
        fault_at(fault, level, 0, "this is no level; to replay a take, put --take before it");
    } else if (viewer_is_mod(level)) {
        const Fault cause = *fault;
        fault_set(fault, "%s\nIt was read as a level. To load a mod, put --mod before it.", cause.text);
    }
}

/* A watched game does not have the user's own mods, so neither does its workbench. */
static int open_viewer(const Arguments *arguments, const char *capture)
{
    Console console = {0};
    char *mods_folder = capture ? NULL : user_mods_folder();
    Session session = {
        .listen = console_hear, .listen_user = &console, .mods_folder = mods_folder, .defers_flags = capture != NULL};
    ViewerDef def = {.console = &console,
                     .mods_folder = mods_folder,
                     .capture = capture,
                     .claims = &session.claims,
                     .started = platform_seconds(),
                     .frame_made = note_frame,
                     .user = &session,
                     .interrupted = process_interrupted};
    Fault fault;
    /* Before OpenGL starts threads, which would otherwise take the signals. */
    process_interrupted();
    const bool played = read_flags(arguments, &def, &fault) && session_open(&session, arguments, true, &fault) &&
                        (capture ? view_game : view)(&session, &def, &fault);
    if (!played && !capture) {
        point_to_flag(arguments_operand(arguments, 0), &fault);
    }
    const int status = played ? session_status(&session) : command_fail(&fault);
    session_close(&session);
    console_clear(&console);
    free(mods_folder);
    return status;
}

static int play(const Arguments *arguments)
{
    return open_viewer(arguments, NULL);
}

static int watch(const Arguments *arguments)
{
    return open_viewer(arguments, arguments_operand(arguments, 0));
}

const Command play_command = {
    .name = "play",
    .operands = "[LEVEL]",
    .max_operands = 1,
    .summary = "walk about a level in a window, with scripts reloading as you save",
    .details = "With no level it opens the playground, and with no arguments its cutscenes too.\n"
               "F1 lists the keys, and F2 opens the workbench. It also loads every mod in your mods folder.\n"
               "The view has the window's shape, unless --aspect or the take gives one. --show fps also prints\n"
               "timings on standard error. The exit status is 1 if a script failed at any time, and 2 if the viewer\n"
               "could not start or could not write what a flag asked for.",
    .flags = flags,
    .takes_play_flags = true,
    .run = play,
};

const Command watch_command = {
    .name = "watch",
    .operands = "CAPTURE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "open the workbench on your own running game",
    .details = "Start a game that calls mcam_allow_watch with MOONCAM_WATCH=CAPTURE, before or after this.\n"
               "Its mods load by themselves, and sliders and saved scripts reach it as it runs.\n"
               "L loops the last seconds, and Enter goes back to the present.\n"
               "--at and --loop wait for the game to come that far. With neither, --screenshot shows the present.",
    .flags = flags + 1,
    .takes_play_flags = true,
    .run = watch,
};
