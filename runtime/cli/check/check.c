/* mooncam check: runs every script of a mod through hard cases, and says what to fix. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/check/compare.h"
#include "cli/check/lint.h"
#include "cli/check/sequences.h"
#include "cli/check/stubs.h"
#include "cli/check/takes.h"
#include "sim/files.h"
#include "viewer/input/input_names.h"

/* Seconds a frame: 3% of one at 60 fps, and about a hundred times what a stock script takes. */
static const double cost_limit = 0.0005;

enum { SLOW_FPS = 30, USUAL_FPS = 60, FAST_FPS = 240 };

static const Situation loading = {"as the mod loaded", NULL};

typedef struct Check {
    const Arguments *arguments;
    const char *path;
    char *mod;
    mcam_runtime *catalogue; /* lists the scripts, and runs none */
    const CheckRun *run;     /* the one that is running, or null */
    char *printed;           /* the set of messages so far (see add_line) */
    char *load_errors;       /* those that came as the mod loaded, likewise */
    char *faults;            /* those that were findings, likewise */
    char *faulty_modes;      /* their names, likewise */
    unsigned errors;         /* that the library has logged, repeats included */
    unsigned findings;
    Coverage coverage;
    WrongNames wrong_names;
    CheckTakes takes;
    Fault fault;
} Check;

/* One script's runs. */
typedef struct ScriptCheck {
    mcam_script_info script;
    char *full_name;       /* MOD:NAME */
    char *stubs;           /* the folder of the mod that stubs out the others */
    double cost;           /* seconds in a frame: the least of any run, since a busy machine only adds to it */
    bool is_cost_inflated; /* it is from a run whose lines were watched, which takes time */
    double played;         /* seconds, of a sequence */
    bool has_run;
    bool is_faulty;
} ScriptCheck;

/* Whether a set of messages has one about this place. */
static bool starts_a_line(const char *messages, const char *start)
{
    char *line_start = must_format("\n%s", start);
    const bool found = strstr(messages, line_start) != NULL;
    free(line_start);
    return found;
}

static void on_log(void *user, mcam_log_level level, const char *message)
{
    Check *check = user;
    const Situation *situation = check->run && check->run->situation ? check->run->situation : &loading;
    const CheckVariant variant = check->run ? check->run->variant : VARIANT_PLAIN;
    /* In play, state that a reload cannot carry is only a warning. */
    const bool is_fault =
        level == MCAM_LOG_ERROR || (level == MCAM_LOG_WARNING && strstr(message, ": self.state held"));
    const bool counts = is_fault && variant != VARIANT_GUESSES;
    if (counts && situation == &loading && !check->takes.playing) {
        add_line(&check->load_errors, message);
    }
    /* A file that does not load is tried again during a run, which is no fault of the script being checked. */
    check->errors += counts && !has_line(check->load_errors, message);
    if (level < MCAM_LOG_WARNING || !add_line(&check->printed, message)) {
        return;
    }
    check->findings += counts;
    fprintf(stderr, "%s%s\n", counts ? "" : "warning: ", message);
    if (counts) {
        add_line(&check->faults, message);
    }
    if (is_fault && check->takes.playing) {
        fprintf(stderr, "  This came at %.2f s of %s.\n", check->takes.time, check->takes.playing);
    } else if (is_fault && scenario_advice_fits(situation, message)) {
        fprintf(stderr, "  This came %s.\n  To mend: %s.\n", situation->when, situation->advice);
    }
}

/* Frees `detail`. */
static void report(Check *check, ScriptCheck *tested, const char *problem, char *detail, const char *advice)
{
    fprintf(stderr, "%s: %s: %s\n  To mend: %s.\n", printable(tested->script.path).text, problem, detail, advice);
    free(detail);
    tested->is_faulty = true;
    check->findings++;
}

/* Those of one file or, for null, all. One that a run has raised as an error is not said again. */
static void report_wrong_names(Check *check, const char *path)
{
    char *reported = must_copy(check->faults);
    for (uint32_t i = 0; i < check->wrong_names.count; i++) {
        const WrongName *wrong = &check->wrong_names.items[i];
        char *message = must_format("%s%s", wrong->place, wrong->message);
        const bool is_due = (!path || strcmp(path, wrong->path) == 0) && !starts_a_line(reported, wrong->place);
        if (is_due && add_line(&check->faults, message)) {
            fprintf(stderr, "%s\n", message);
            check->findings++;
        }
        free(message);
    }
    free(reported);
}

static void note_cost(ScriptCheck *tested, const CheckRun *run, bool is_watched)
{
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0; (script = mcam_get_script(run->runtime, i)) != NULL; i++) {
        if (strcmp(script->path, tested->script.path) == 0 && script->calls > 0) {
            const double cost = script->seconds / fmin((double)script->calls, run->frames);
            tested->is_cost_inflated = cost < tested->cost ? is_watched : tested->is_cost_inflated;
            tested->cost = fmin(tested->cost, cost);
            tested->has_run = true;
        }
    }
}

/* Whether the script needs events or facts that only its own game knows. */
static bool needs_guesses(const Check *check, const ScriptCheck *tested)
{
    const mcam_script_info *script = &tested->script;
    if (script->kind == MCAM_SCRIPT_CHOOSER) {
        return !scenario_knows_chooser(script->name) && !arguments_text(check->arguments, "--fact");
    }
    bool found = false;
    for (uint32_t i = 0; script->on && i < script->on->as.table.count; i++) {
        found = found || !scenario_knows_event(script->on->as.table.entries[i].as.string);
    }
    return found;
}

/* Each run has a runtime of its own, so that none inherits another's upvalues. False when it could not be made. */
static bool make_run(Check *check, ScriptCheck *tested, CheckRun *run, int fps, CheckVariant variant, bool is_watched)
{
    const mcam_script_kind kind = tested->script.kind;
    const bool is_queried =
        kind == MCAM_SCRIPT_CHOOSER && (variant == VARIANT_GUESSES || !needs_guesses(check, tested));
    *run = (CheckRun){.arguments = check->arguments,
                      .mod = check->mod,
                      .mode = kind == MCAM_SCRIPT_MODE ? tested->full_name : NULL,
                      .shake = kind == MCAM_SCRIPT_SHAKE ? tested->full_name : NULL,
                      .chooser = is_queried ? tested->script.name : NULL,
                      .events = tested->script.on,
                      .fps = fps,
                      .variant = variant};
    const unsigned errors = check->errors;
    check->run = run;
    run->runtime = open_mod_runtime(check->arguments, NULL, on_log, check, &check->fault);
    if (run->runtime && is_watched) {
        coverage_watch(&check->coverage, run->runtime);
    }
    bool has_finished = run->runtime && add_named_mod(run->runtime, check->path, &check->fault) &&
                        (!tested->stubs || add_named_mod(run->runtime, tested->stubs, &check->fault));
    if (has_finished) {
        mcam_set_profiling(run->runtime, true);
        has_finished = scenario_run(run, &check->fault);
        note_cost(tested, run, is_watched);
    }
    tested->is_faulty |= check->errors > errors;
    if (run->is_not_finite) {
        report(check, tested, "the view is not finite", must_copy(run->situation->when), run->situation->advice);
    }
    if (run->bad_answer) {
        report(check, tested, "its answer cannot play", run->bad_answer, "name a file of scripts/montages/");
    }
    mcam_destroy_runtime(run->runtime);
    check->run = NULL;
    /* A script that has failed may be refused by name, which is no fault of the check's. */
    return has_finished || tested->is_faulty;
}

static void free_run(CheckRun *run)
{
    free(run->samples);
    free(run->modes_seen);
}

/* A rule is not to blame for a mode that it asks for. */
static bool saw_faulty_mode(const Check *check, const ScriptCheck *tested, const CheckRun *run)
{
    bool saw = false;
    for (const char *line = run->modes_seen; *line && tested->script.kind != MCAM_SCRIPT_MODE;) {
        const size_t length = strcspn(line + 1, "\n") + 2;
        char *entry = must_format("%.*s", (int)length, line);
        saw = saw || strstr(check->faulty_modes, entry);
        free(entry);
        line += length;
    }
    return saw;
}

static void compare_runs(Check *check, ScriptCheck *tested, const CheckRun *slow, const CheckRun *fast,
                         const CheckRun *reloaded)
{
    if (saw_faulty_mode(check, tested, slow)) {
        return;
    }
    char *difference = compare_rates(slow, fast);
    if (difference) {
        report(check, tested, "it depends on the frame rate; between 30 and 240 fps", difference,
               "scale each step by frame.dt, smooth with cam:lag or mooncam.smooth, and count seconds, never frames");
    }
    difference = compare_exactly(slow, reloaded);
    if (difference) {
        report(check, tested, "it keeps memory in an upvalue, which a save wipes; after an unchanged reload",
               difference,
               "move each variable that changes from the top of the file, or of a library, into self.state");
    }
}

/* Repeats a watched run unwatched, where the script's cost may depend on it. */
static bool time_again(Check *check, ScriptCheck *tested, const CheckRun *watched)
{
    if (tested->is_faulty || !(tested->is_cost_inflated || (tested->has_run && tested->cost > cost_limit))) {
        return true;
    }
    CheckRun run;
    const bool is_good = make_run(check, tested, &run, watched->fps, watched->variant, false);
    free_run(&run);
    return is_good;
}

static bool run_script(Check *check, ScriptCheck *tested)
{
    enum { HARD, SLOW, RELOADED, FAST, GUESSED, RUNS };
    static const int rates[RUNS] = {USUAL_FPS, SLOW_FPS, SLOW_FPS, FAST_FPS, SLOW_FPS};
    static const CheckVariant variants[RUNS] = {VARIANT_HARD_CASES, VARIANT_PLAIN, VARIANT_RELOADS, VARIANT_PLAIN,
                                                VARIANT_GUESSES};
    CheckRun runs[RUNS] = {0};
    const int count = needs_guesses(check, tested) ? RUNS : GUESSED;
    bool is_good = true;
    for (int i = 0; i < count && is_good && !tested->is_faulty; i++) {
        is_good = make_run(check, tested, &runs[i], rates[i], variants[i], i == HARD || i == GUESSED);
        if (is_good && (i == RELOADED || i == GUESSED)) {
            is_good = time_again(check, tested, &runs[i == RELOADED ? HARD : GUESSED]);
        }
        if (i == RELOADED && tested->has_run && tested->cost > cost_limit) {
            report(check, tested, "it costs too much",
                   must_format("%.1f ms in each frame, where the limit is %.1f", tested->cost * 1e3, cost_limit * 1e3),
                   "work out at the top of the file what never changes, sweep less, and give a rule or layer a `when`");
        }
    }
    if (is_good && !tested->is_faulty) {
        compare_runs(check, tested, &runs[SLOW], &runs[FAST], &runs[RELOADED]);
    }
    for (int i = 0; i < RUNS; i++) {
        free_run(&runs[i]);
    }
    return is_good;
}

static bool run_sequence(Check *check, ScriptCheck *tested)
{
    const unsigned errors = check->errors;
    mcam_runtime *runtime = open_mod_runtime(check->arguments, NULL, on_log, check, &check->fault);
    check->takes = (CheckTakes){check->arguments, check->mod,       runtime, .sequence_path = tested->script.path,
                                .log = on_log,    .log_user = check};
    if (runtime) {
        coverage_watch(&check->coverage, runtime);
    }
    const bool is_good = runtime && add_named_mod(runtime, check->path, &check->fault) &&
                         add_named_mod(runtime, tested->stubs, &check->fault) &&
                         sequence_play(&check->takes, &tested->script, &tested->played, &check->fault);
    tested->is_faulty = check->errors > errors;
    mcam_destroy_runtime(runtime);
    return is_good;
}

static void print_verdict(const ScriptCheck *tested)
{
    const mcam_script_info *script = &tested->script;
    const PrintableText name = printable(script->name);
    printf("%-4s  %-8s ", tested->is_faulty ? "FAIL" : "ok", script_kinds[script->kind].name);
    if (tested->has_run) {
        printf("%-24s %8.1f us a frame\n", name.text, tested->cost * 1e6);
    } else if (tested->is_faulty) {
        puts(name.text);
    } else if (script->kind == MCAM_SCRIPT_SEQUENCE) {
        printf("%-24s %8.1f s played\n", name.text, tested->played);
    } else {
        printf("%-24s loads, and none of its code ran\n", name.text);
    }
    fflush(stdout);
}

static bool check_script(Check *check, uint32_t index)
{
    ScriptCheck tested = {*mcam_get_script(check->catalogue, index), .cost = INFINITY};
    tested.is_faulty = tested.script.error || !tested.script.usable;
    /* Montages and settings are data, and were checked as they loaded. */
    const bool is_sequence = tested.script.kind == MCAM_SCRIPT_SEQUENCE;
    const bool is_runnable = !tested.is_faulty && (tested.script.kind <= MCAM_SCRIPT_CHOOSER || is_sequence);
    bool is_good = true;
    if (is_runnable) {
        tested.full_name = must_format("%s:%s", tested.script.mod, tested.script.name);
        tested.stubs = stub_other_scripts(check->catalogue, index, &check->fault);
        is_good = tested.stubs && (is_sequence ? run_sequence(check, &tested) : run_script(check, &tested));
    }
    if (tested.stubs) {
        remove_folder(tested.stubs);
    }
    if (tested.is_faulty && tested.script.kind == MCAM_SCRIPT_MODE) {
        add_line(&check->faulty_modes, tested.script.name);
    }
    if (is_good) {
        const PrintableText path = printable(tested.script.path);
        report_wrong_names(check, path.text);
        char *place = must_format("%s:", path.text);
        tested.is_faulty |= starts_a_line(check->faults, place);
        free(place);
        print_verdict(&tested);
    }
    free(tested.stubs);
    free(tested.full_name);
    return is_good;
}

/* With no stubs, for what goes wrong only when scripts interact. */
static bool check_together(Check *check)
{
    ScriptCheck tested = {.script = {.kind = MCAM_SCRIPT_RULE, .path = check->path}};
    CheckRun run;
    const bool is_good = make_run(check, &tested, &run, USUAL_FPS, VARIANT_HARD_CASES, true);
    free_run(&run);
    return is_good;
}

/* A mod with an error as it loads could fail a take for that alone, as by lacking a mode that the take names. */
static bool check_takes(Check *check)
{
    const Arguments *arguments = check->arguments;
    if (check->load_errors[0] || !(arguments_text(arguments, "--take") || arguments_text(arguments, "--level"))) {
        return true;
    }
    mcam_runtime *runtime = open_mod_runtime(arguments, NULL, on_log, check, &check->fault);
    check->takes = (CheckTakes){arguments, check->mod, .runtime = runtime};
    bool is_good = runtime && add_named_mod(runtime, check->path, &check->fault);
    if (is_good) {
        coverage_watch(&check->coverage, runtime);
        is_good = takes_play(&check->takes, &check->fault);
    }
    mcam_destroy_runtime(runtime);
    return is_good;
}

static void check_input(Check *check, const char *action, const char *name,
                        InputFit (*check_name)(const char *name, Fault *fault), const char *advice)
{
    Fault why;
    const InputFit fit = check_name(name, &why);
    if (fit == INPUT_RESERVED) {
        fprintf(stderr, "warning: %s: mod.lua's action '%s': %s\n", check->path, printable(action).text,
                printable(why.text).text);
    } else if (fit == INPUT_UNKNOWN) {
        fprintf(stderr, "%s: mod.lua's action '%s': %s\n  To mend: %s.\n", check->path, printable(action).text,
                printable(why.text).text, advice);
        check->findings++;
    }
}

static void check_actions(Check *check)
{
    const mcam_action_info *action = NULL;
    for (uint32_t i = 0; (action = mcam_get_action(check->catalogue, i)) != NULL; i++) {
        if (strcmp(action->mod, check->mod) == 0) {
            check_input(check, action->name, action->key, input_judge_key,
                        "name one key as SDL does, such as \"V\", \"Tab\", \"F8\", \"Left Ctrl\" or \"Keypad 1\"");
            check_input(check, action->name, action->button, input_judge_button,
                        "name one gamepad button as SDL does, such as \"y\", \"rightstick\" or \"leftshoulder\"");
        }
    }
}

static bool check_mod(Check *check)
{
    /* A file's text comes with the first line of it that runs, so `base` must load again. */
    coverage_watch(&check->coverage, check->catalogue);
    mcam_reload_mod(check->catalogue, "base");
    const mcam_mod_info *mod = add_named_mod(check->catalogue, check->path, &check->fault);
    if (!mod) {
        return false;
    }
    check->mod = must_copy(mod->name);
    const bool is_loaded = mod->loaded;
    if (!mod->error && !holds_mod(mod, &check->fault)) {
        return false;
    }
    check_actions(check);
    if (!check_takes(check)) {
        return false;
    }
    check->wrong_names = lint_find_wrong_names(&check->coverage, check->catalogue, check->mod);
    unsigned count = 0;
    for (mcam_script_kind kind = MCAM_SCRIPT_MODE; (int)kind < SCRIPT_KIND_COUNT && is_loaded; kind++) {
        const mcam_script_info *script = NULL;
        for (uint32_t i = 0; (script = mcam_get_script(check->catalogue, i)) != NULL; i++) {
            const bool is_wanted = script->kind == kind && strcmp(script->mod, check->mod) == 0;
            count += is_wanted;
            if (process_interrupted()) {
                return fault_set(&check->fault, "interrupted");
            }
            if (is_wanted && !check_script(check, i)) {
                return false;
            }
        }
    }
    if (is_loaded && !check_together(check)) {
        return false;
    }
    report_wrong_names(check, NULL);
    if (lint_print_idle_lines(&check->coverage, check->catalogue, check->mod)) {
        puts("Only the names in those lines were checked. --fact, --level and --take may reach them.");
    }
    printf("%s: %u script%s, %u fault%s\n", printable(check->mod).text, count, count == 1 ? "" : "s", check->findings,
           check->findings == 1 ? "" : "s");
    return finish_stdout(&check->fault);
}

static int run_check(const Arguments *arguments)
{
    Check check = {arguments, arguments_operand(arguments, 0), .printed = must_copy(""), .faulty_modes = must_copy("")};
    check.load_errors = must_copy("");
    check.faults = must_copy("");
    check.catalogue = open_mod_runtime(arguments, NULL, on_log, &check, &check.fault);
    const bool is_good = check.catalogue && check_mod(&check);
    mcam_destroy_runtime(check.catalogue);
    free(check.mod);
    free(check.printed);
    free(check.load_errors);
    free(check.faults);
    free(check.faulty_modes);
    lint_free_wrong_names(&check.wrong_names);
    coverage_free(&check.coverage);
    if (!is_good) {
        const int status = command_fail(&check.fault);
        return process_interrupted() ? STATUS_INTERRUPTED : status;
    }
    return check.findings > 0 ? STATUS_FAILED : STATUS_OK;
}

const Command check_command = {
    .name = "check",
    .operands = "MOD",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "drive every script of a mod through hard cases",
    .details = "Each script is driven through a pause, a hitch, a teleport, the poles, 30 against 240 fps and an\n"
               "unchanged reload. Errors, values that are not finite, dependence on the frame rate, memory kept in\n"
               "upvalues, high cost and unknown keys or buttons are reported, and the exit status is then 1.\n"
               "Between frame rates the eye may differ by 3 cm and angles by 0.5 degrees, plus 2% of how far each\n"
               "ranges, and may be two frames late. A mod or take that cannot be read gives the status 2.\n"
               "Lines that never ran are listed, and a misspelt name in them is reported too.\n"
               "Each sequence is played, and the names in it are looked up in the levels that are given.\n"
               "A shot that waits gets its event after a second, and at most one lap or ten minutes is played.\n"
               "A clip or bone that a montage names and a level's character lacks is a warning.\n"
               "MOD may be 'base'.",
    .flags = (const Flag[]){{"--mod", "PATH", "a mod that it depends on (repeatable)"},
                            {"--fact", "NAME[=VALUE]", "a fact of your own game that its scripts read (repeatable)"},
                            {"--take", "FILE", "also play this take, with each of its modes (repeatable)"},
                            {"--level", "FILE", "play the takes in this level, or with none a bot's walk (repeatable)"},
                            {0}},
    .run = run_check,
};
