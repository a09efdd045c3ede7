/* mooncam run: plays a take with no window. */

#include "cli/export.h"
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
    const char *take_path;
    Output trace, glb; /* the file of each is null when it was not asked for */
    Export export;
    double fps;
    bool realtime;
    Pace pace;
} Run;

static bool open_outputs(Run *run, const char *trace, const char *glb, Fault *fault)
{
    const uint64_t count = run->pace.count;
    if (glb && !path_has_extension(glb, ".glb")) {
        return fault_at(fault, glb, 0, "--export writes binary glTF, so give it a name that ends in .glb");
    }
    if (glb && count > EXPORT_MAX_FRAMES) {
        return fault_at(fault, glb, 0, "%llu frames are over the limit of a million for an export; lower --fps",
                        (unsigned long long)count);
    }
    return claim_output(&run->session.claims, trace, OUTPUT_TRACE, fault) &&
           claim_output(&run->session.claims, glb, OUTPUT_EXPORT, fault) &&
           (!glb || output_open(&run->glb, glb, OUTPUT_EXPORT, false, fault)) &&
           (!trace || output_open(&run->trace, trace, OUTPUT_TRACE, run->realtime, fault));
}

static bool open_run(Run *run, const Arguments *arguments, Fault *fault)
{
    run->take_path = arguments_operand(arguments, 0);
    run->realtime = arguments_text(arguments, "--realtime") != NULL;
    if (!arguments_fps(arguments, &run->fps, fault) || !session_open(&run->session, arguments, run->realtime, fault)) {
        return false;
    }
    GameDef def;
    run->take = session_open_take(&run->session, run->take_path, TAKE_STREAMED, fault);
    if (!run->take || !session_game_def(&run->session, run->take, &def, fault)) {
        return false;
    }
    run->game = session_create_game(&run->session, &def, fault);
    /* From here on Ctrl-C is waited for, since there may be a draft of an output to clear away. */
    process_interrupted();
    if (!run->game) {
        return false;
    }
    pace_open(&run->pace, run->game, run->fps);
    return open_outputs(run, arguments_text(arguments, "--trace"), arguments_text(arguments, "--export"), fault);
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
    const Frame *frame = pace_next(&run->pace, fault);
    if (!frame) {
        return false;
    }
    session_note_frame(&run->session, frame);
    if (run->glb.file) {
        export_add_frame(&run->export, frame);
    }
    if (!run->trace.file) {
        return true;
    }
    trace_write(run->trace.file, frame);
    if (run->realtime) {
        fflush(run->trace.file);
    }
    return output_check(&run->trace, fault);
}

static bool finish_export(Run *run, Fault *fault)
{
    const Export *export = &run->export;
    if (export->orthographic_count > 0 && export->orthographic_count < export->frame_count) {
        fprintf(stderr, "%s: a glTF camera has one kind of lens, so the %u orthographic frames are in perspective\n",
                printable(run->glb.path).text, export->orthographic_count);
    }
    export_write(export, run->take_path, run->glb.file);
    return output_finish(&run->glb, fault);
}

static int play(Run *run, Fault *fault)
{
    const Pace *pace = &run->pace;
    const double start = platform_seconds();
    while (pace->made < pace->count) {
        if (run->realtime) {
            sleep_until(start + pace_time(pace));
            watch_level(run);
        }
        if ((run->realtime || pace->made % FRAMES_BETWEEN_CHECKS == 0) && process_interrupted()) {
            fprintf(stderr, "interrupted at %.3f s\n", pace_time(pace));
            return STATUS_INTERRUPTED;
        }
        if (!make_frame(run, fault)) {
            return command_fail(fault);
        }
    }
    session_note_departure(&run->session, run->take, pace);
    if (!run->trace.file && !run->glb.file) {
        fprintf(stderr, "played %llu frames; --trace FILE writes them\n", (unsigned long long)pace->count);
    }
    if ((run->glb.file && !finish_export(run, fault)) || (run->trace.file && !output_finish(&run->trace, fault))) {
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
    output_discard(&run.glb);
    export_free(&run.export);
    pace_close(&run.pace);
    game_destroy(run.game);
    take_destroy(run.take);
    session_close(&run.session);
    return status;
}

static const Flag flags[] = {
    {"--fps", "N", "frames a second, up to 10000 (default 60), or `game` for a capture's own"},
    {"--trace", "FILE", "write a line of JSON for each frame; - is standard output"},
    {"--export", "FILE.glb", "write the motion of the camera and the subject as a glTF animation"},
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
        "file that cannot be read or written, or 130 when interrupted. A failed script does not end the run.\n"
        "The aspect is 16:9 unless the take or --aspect gives one. --set wins over tuning.",
    .flags = flags,
    .takes_play_flags = true,
    .run = run_take,
};
