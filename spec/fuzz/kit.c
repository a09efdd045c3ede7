#include "kit.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../support/sound_view.h"

enum { INPUTS_FOR_A_RUNTIME = 200, FRAMES = 6, PATH_SIZE = 4096 };

static const double frame_seconds = 0.1;

/* libFuzzer hands its callback nothing but the input. */
static struct {
    mcam_runtime *runtime;
    unsigned inputs, errors;
    char scratch[PATH_SIZE], home[PATH_SIZE];
} kit;

void require(bool holds, const char *claim)
{
    if (!holds) {
        fprintf(stderr, "this does not hold: %s\n", claim);
        abort();
    }
}

unsigned logged_errors(void)
{
    return kit.errors;
}

void write_bytes(const char *path, const void *bytes, size_t length)
{
    char *folder = must_copy(path);
    for (char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder, S_IRWXU);
        *slash = '/';
    }
    free(folder);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0, "a scratch file can be written");
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

Take *brisk_take(void)
{
    Take *take = take_create((LevelSource){0});
    json_t *start = json_pack("{s:[s,s]}", "press", "jump", "fire");
    take_append(take, (TakeLine){.has_look = true, .has_move = true, .move = {0.3, 1}, .cues = start});
    take_append(take, (TakeLine){.time = 0.25, .cues = json_pack("{s:s,s:s}", "press", "aim", "shake", "landing")});
    take_append(take, (TakeLine){.time = 0.35, .cues = json_pack("{s:s}", "press", "respawn")});
    take_append(take, (TakeLine){.time = 1, .has_look = true, .look = {170, -60}});
    return take;
}

bool play_briefly(mcam_runtime *runtime, Take *take, const char *level, const char *mode)
{
    const GameDef def = {
        .runtime = runtime, .take = take, .level = {.path = level, .scale = 1}, .mode = mode, .aspect = 1.5F};
    Fault fault;
    Game *game = game_create(&def, &fault);
    bool playing = game != NULL;
    for (int i = 0; playing && i < FRAMES; i++) {
        mcam_set_debug(runtime, game_camera(game, 0), MCAM_DEBUG_ARMS | MCAM_DEBUG_GUARD | MCAM_DEBUG_SCRIPTS);
        playing = game_advance(game, i * frame_seconds, &fault);
        const char *flaw = playing ? frame_flaw(game_frame(game, 0)) : NULL;
        require(!flaw, flaw);
    }
    if (!playing && getenv("MOONCAM_FUZZ_LOG")) {
        fprintf(stderr, "%s\n", fault.text);
    }
    game_destroy(game);
    return playing;
}

static void count_error(void *user, mcam_log_level level, const char *message)
{
    (void)user;
    require(level == MCAM_LOG_PRINT || message[0] != '\0', "a message says something");
    kit.errors += level == MCAM_LOG_ERROR;
    if (getenv("MOONCAM_FUZZ_LOG")) {
        fprintf(stderr, "%s\n", message);
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void close_kit(void)
{
    mcam_destroy_runtime(kit.runtime);
    nftw(kit.scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void open_kit(void)
{
    const char *temporary = getenv("TMPDIR");
    snprintf(kit.scratch, sizeof kit.scratch, "%s/mooncam-fuzz-XXXXXX", temporary ? temporary : "/tmp");
    require(getcwd(kit.home, sizeof kit.home) && mkdtemp(kit.scratch), "a scratch folder can be made");
    atexit(close_kit);
}

static void renew_runtime(void)
{
    mcam_runtime_def def = mcam_default_runtime_def();
    def.log = count_error;
    def.reload = false;
    def.max_call_seconds = 10; /* so that the count of instructions stops a script, and a finding repeats */
    def.max_instructions = 200000;
    def.max_mod_memory = 8U << 20U;
    mcam_destroy_runtime(kit.runtime);
    require(mcam_create_runtime(&def, &kit.runtime) == MCAM_OK, "a runtime can be made");
    prepare_runtime(kit.runtime);
}

bool fuzz_one(const uint8_t *bytes, size_t length)
{
    if (kit.inputs == 0) {
        open_kit();
    }
    require(chdir(kit.scratch) == 0, "the scratch folder is there");
    if (kit.inputs++ % INPUTS_FOR_A_RUNTIME == 0) {
        renew_runtime();
    }
    kit.errors = 0;
    const bool accepted = try_input(kit.runtime, bytes, length);
    require(chdir(kit.home) == 0, "the first working directory is there");
    return accepted;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    fuzz_one(bytes, length);
    return 0;
}
