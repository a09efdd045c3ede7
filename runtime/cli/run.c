/* mooncam run: plays a take with no window. */

#include "cli/session.h"
#include "core/platform/platform.h"
#include "sim/files.h"
#include "sim/game/trace.h"

/* The longest sleep between checks for Ctrl-C. */
#define MAX_SLEEP_SECONDS 0.05

typedef struct Run {
    Session session;
    Take *take;
    Game *game;
    Output trace; /* its file is null when none was asked for */
    double fps;
    bool realtime;
    uint64_t frames; /* made so far */
} Run;

static bool open_run(Run *run, const Arguments *arguments, Fault *fault)
{
    const char *take = arguments_operand(arguments, 0);
    const char *trace = arguments_text(arguments, "--trace");
    run->realtime = arguments_text(arguments, "--realtime") != NULL;
    if (!arguments_number(arguments, "--fps", SESSION_MIN_FPS, SESSION_MAX_FPS, &run->fps, fault) ||
        !session_open(&run->session, arguments, run->realtime, fault)) {
        return false;
    }
    GameDef def;
    run->take = session_open_take(&run->session, take, TAKE_STREAMED, fault);
    if (!run->take || !session_game_def(&run->session, run->take, &def, fault)) {
        return false;
    }
    run->game = session_create_game(&run->session, &def, fault);
    /* From here on Ctrl-C is waited for, since there may be a draft of the trace to clear away. */
    process_interrupted();
    return run->game && claim_output(&run->session.claims, trace, OUTPUT_TRACE, fault) &&
           (!trace || output_open(&run->trace, trace, OUTPUT_TRACE, run->realtime, fault));
}

static void sleep_until(double deadline)
{
    double left = deadline - platform_seconds();
    while (left > 0 && !process_interrupted()) {
        process_sleep(fmin(left, MAX_SLEEP_SECONDS));
        left = deadline - platform_seconds();
    }
}

static void watch_level(Run *run)
{
    Fault fault;
    const LevelChange change = game_watch_level(run->game, &fault);
    if (change == LEVEL_BROKEN) {
        fprintf(stderr, "%s\n", printable(fault.text).text);
        run->session.errors++;
    } else if (change == LEVEL_RELOADED) {
        const Level *level = game_level(run->game);
        fprintf(stderr, "reloaded %s\n", printable(level_name(level)).text);
        session_warn_of_level(&run->session, level);
    } else if (change == LEVEL_MARKERS_RELOADED) {
        fprintf(stderr, "reloaded the markers of %s\n", printable(level_name(game_level(run->game))).text);
    }
}

static bool make_frame(Run *run, Fault *fault)
{
    mcam_update_runtime(run->session.runtime);
    if (!game_advance(run->game, (double)run->frames / run->fps, fault)) {
        return false;
    }
    const Frame *frame = game_frame(run->game, 0);
    session_note_frame(&run->session, frame);
    run->frames++;
    if (!run->trace.file) {
        return true;
    }
    trace_write(run->trace.file, frame);
    if (run->realtime) {
        fflush(run->trace.file);
    }
    return output_check(&run->trace, fault);
}

static int play(Run *run, Fault *fault)
{
    const uint64_t count = game_frame_count(run->take, run->fps);
    const double start = platform_seconds();
    while (run->frames < count) {
        if (run->realtime) {
            sleep_until(start + (double)run->frames / run->fps);
            watch_level(run);
        }
        if ((run->realtime || run->frames % FRAMES_BETWEEN_CHECKS == 0) && process_interrupted()) {
            fprintf(stderr, "interrupted at %.3f s\n", (double)run->frames / run->fps);
            return STATUS_INTERRUPTED;
        }
        if (!make_frame(run, fault)) {
            return command_fail(fault);
        }
    }
    if (!run->trace.file) {
        fprintf(stderr, "played %llu frames; --trace FILE writes them\n", (unsigned long long)count);
    } else if (!output_finish(&run->trace, fault)) {
        return command_fail(fault);
    }
    return session_status(&run->session);
}

static int run_take(const Arguments *arguments)
{
    Run run = {.fps = 60};
    Fault fault;
    const int status = open_run(&run, arguments, &fault) ? play(&run, &fault) : command_fail(&fault);
    output_discard(&run.trace);
    game_destroy(run.game);
    take_destroy(run.take);
    session_close(&run.session);
    return status;
}

static const Flag flags[] = {
    {"--fps", "N", "frames a second, up to 10000 (default 60)"},
    {"--trace", "FILE", "write a line of JSON for each frame; - is standard output"},
    {"--realtime", NULL, "keep to the clock, reload scripts and the level on save, and flush each line"},
    {0},
};

const Command run_command = {
    .name = "run",
    .operands = "TAKE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "play a take with no window",
    .details =
        "A TAKE of - is standard input. The exit status is 0, or 1 when a script failed, or 2 for bad usage or a\n"
        "file that cannot be read or written.",
    .flags = flags,
    .takes_play_flags = true,
    .run = run_take,
};
