/* mooncam check: drives every script of a mod through hard cases, and says what to mend. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/check_compare.h"
#include "cli/check_hush.h"
#include "sim/files.h"
#include "viewer/input/input_names.h"

/* Seconds in a frame: three hundredths of one at 60 fps, and some hundred times what a stock script takes. */
static const double cost_limit = 0.0005;

enum { SLOW_FPS = 30, USUAL_FPS = 60, FAST_FPS = 240 };

static const Ordeal loading = {"as the mod loaded", NULL};

typedef struct Check {
    const Arguments *arguments;
    const char *path;
    char *mod;
    mcam_runtime *catalogue; /* lists the scripts, and runs none */
    const Drive *drive;      /* the one that is running, or null */
    char *told;              /* each message so far, between line breaks */
    char *load_errors;       /* those that came as the mod loaded, likewise */
    char *faulty_modes;      /* their names, likewise */
    unsigned errors;         /* that the library has logged, repeats included */
    unsigned findings;
    bool is_interrupted;
    Fault fault;
} Check;

/* One script's drives. */
typedef struct Trial {
    mcam_script_info script;
    char *full_name; /* MOD:NAME */
    char *hush;      /* the folder of the mod that hushes the others */
    double cost;     /* seconds in a frame: the least of any drive, since a busy machine only adds to it */
    bool has_run;
    bool is_faulty;
} Trial;

static void hear(void *user, mcam_log_level level, const char *message)
{
    Check *check = user;
    const Ordeal *ordeal = check->drive && check->drive->ordeal ? check->drive->ordeal : &loading;
    const Twist twist = check->drive ? check->drive->twist : TWIST_NONE;
    /* In play, state that a reload cannot carry is only a warning. */
    const bool is_fault =
        level == MCAM_LOG_ERROR || (level == MCAM_LOG_WARNING && strstr(message, ": self.state held"));
    const bool counts = is_fault && twist != TWIST_GUESSES;
    if (counts && ordeal == &loading) {
        add_line(&check->load_errors, message);
    }
    /* A file that does not load is tried again during a drive, which is no fault of the script on trial. */
    check->errors += counts && !has_line(check->load_errors, message);
    if (level < MCAM_LOG_WARNING || !add_line(&check->told, message)) {
        return;
    }
    check->findings += counts;
    fprintf(stderr, "%s%s\n", counts ? "" : "warning: ", message);
    if (is_fault && course_advice_fits(ordeal, message)) {
        fprintf(stderr, "  This came %s.\n  To mend: %s.\n", ordeal->when, ordeal->advice);
    }
}

/* Frees `detail`. */
static void report(Check *check, Trial *trial, const char *problem, char *detail, const char *advice)
{
    fprintf(stderr, "%s: %s: %s\n  To mend: %s.\n", trial->script.path, problem, detail, advice);
    free(detail);
    trial->is_faulty = true;
    check->findings++;
}

static void note_cost(Trial *trial, const Drive *drive)
{
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0; (script = mcam_get_script(drive->runtime, i)) != NULL; i++) {
        if (strcmp(script->path, trial->script.path) == 0 && script->calls > 0) {
            trial->cost = fmin(trial->cost, script->seconds / fmin((double)script->calls, drive->frames));
            trial->has_run = true;
        }
    }
}

/* Whether only the script's own game knows what to tell it. */
static bool needs_guesses(const Check *check, const Trial *trial)
{
    const mcam_script_info *script = &trial->script;
    if (script->kind == MCAM_SCRIPT_CHOOSER) {
        return !course_knows_chooser(script->name) && !arguments_text(check->arguments, "--fact");
    }
    bool found = false;
    for (uint32_t i = 0; script->on && i < script->on->as.table.count; i++) {
        found = found || !course_knows_event(script->on->as.table.entries[i].as.string);
    }
    return found;
}

/* Each drive has a runtime of its own, so that none inherits another's upvalues. False when it could not be made. */
static bool run_drive(Check *check, Trial *trial, Drive *drive, int fps, Twist twist)
{
    const mcam_script_kind kind = trial->script.kind;
    const bool is_questioned = kind == MCAM_SCRIPT_CHOOSER && (twist == TWIST_GUESSES || !needs_guesses(check, trial));
    *drive = (Drive){.arguments = check->arguments,
                     .mod = check->mod,
                     .mode = kind == MCAM_SCRIPT_MODE ? trial->full_name : NULL,
                     .shake = kind == MCAM_SCRIPT_SHAKE ? trial->full_name : NULL,
                     .chooser = is_questioned ? trial->script.name : NULL,
                     .events = trial->script.on,
                     .fps = fps,
                     .twist = twist};
    const unsigned errors = check->errors;
    check->drive = drive;
    drive->runtime = open_mod_runtime(check->arguments, NULL, hear, check, &check->fault);
    bool has_driven = drive->runtime && add_named_mod(drive->runtime, check->path, &check->fault) &&
                      (!trial->hush || add_named_mod(drive->runtime, trial->hush, &check->fault));
    if (has_driven) {
        mcam_set_profiling(drive->runtime, true);
        has_driven = drive_course(drive, &check->fault);
        note_cost(trial, drive);
    }
    trial->is_faulty |= check->errors > errors;
    if (drive->is_not_finite) {
        report(check, trial, "the view is not finite", must_copy(drive->ordeal->when), drive->ordeal->advice);
    }
    if (drive->bad_answer) {
        report(check, trial, "its answer cannot play", drive->bad_answer, "name a file of scripts/montages/");
    }
    mcam_destroy_runtime(drive->runtime);
    check->drive = NULL;
    /* A script that has failed may be refused by name, which is no fault of the check's. */
    return has_driven || trial->is_faulty;
}

static void free_drive(Drive *drive)
{
    free(drive->samples);
    free(drive->modes_seen);
}

/* A rule is not to blame for a mode that it asks for. */
static bool saw_faulty_mode(const Check *check, const Trial *trial, const Drive *drive)
{
    bool saw = false;
    for (const char *line = drive->modes_seen; *line && trial->script.kind != MCAM_SCRIPT_MODE;) {
        const size_t length = strcspn(line + 1, "\n") + 2;
        char *entry = must_format("%.*s", (int)length, line);
        saw = saw || strstr(check->faulty_modes, entry);
        free(entry);
        line += length;
    }
    return saw;
}

static void judge(Check *check, Trial *trial, const Drive *slow, const Drive *fast, const Drive *reloaded)
{
    if (saw_faulty_mode(check, trial, slow)) {
        return;
    }
    char *difference = compare_rates(slow, fast);
    if (difference) {
        report(check, trial, "it depends on the frame rate; between 30 and 240 fps", difference,
               "scale each step by frame.dt, smooth with cam:lag or mooncam.smooth, and count seconds, never frames");
    }
    difference = compare_exactly(slow, reloaded);
    if (difference) {
        report(check, trial, "it keeps memory in an upvalue, which a save wipes; after an unchanged reload", difference,
               "move each variable that changes from the top of the file, or of a library, into self.state");
    }
}

static bool drive_script(Check *check, Trial *trial)
{
    enum { HARD, SLOW, RELOADED, FAST, GUESSED, DRIVES };
    static const int rates[DRIVES] = {USUAL_FPS, SLOW_FPS, SLOW_FPS, FAST_FPS, SLOW_FPS};
    static const Twist twists[DRIVES] = {TWIST_HARD_CASES, TWIST_NONE, TWIST_RELOADS, TWIST_NONE, TWIST_GUESSES};
    Drive drives[DRIVES] = {0};
    const int count = needs_guesses(check, trial) ? DRIVES : GUESSED;
    bool is_good = true;
    for (int i = 0; i < count && is_good && !trial->is_faulty; i++) {
        is_good = run_drive(check, trial, &drives[i], rates[i], twists[i]);
        if (i == RELOADED && trial->has_run && trial->cost > cost_limit) {
            report(check, trial, "it costs too much",
                   must_format("%.1f ms in each frame, where the limit is %.1f", trial->cost * 1e3, cost_limit * 1e3),
                   "work out at the top of the file what never changes, sweep less, and give a rule or layer a `when`");
        }
    }
    if (is_good && !trial->is_faulty) {
        judge(check, trial, &drives[SLOW], &drives[FAST], &drives[RELOADED]);
    }
    for (int i = 0; i < DRIVES; i++) {
        free_drive(&drives[i]);
    }
    return is_good;
}

static void print_verdict(const Trial *trial)
{
    const mcam_script_info *script = &trial->script;
    printf("%-4s  %-8s ", trial->is_faulty ? "FAIL" : "ok", kind_word(script->kind));
    if (trial->has_run) {
        printf("%-24s %8.1f us a frame\n", script->name, trial->cost * 1e6);
    } else if (trial->is_faulty) {
        puts(script->name);
    } else {
        printf("%-24s loads, and none of its code ran\n", script->name);
    }
    fflush(stdout);
}

static bool check_script(Check *check, uint32_t index)
{
    Trial trial = {*mcam_get_script(check->catalogue, index), .cost = INFINITY};
    trial.is_faulty = trial.script.error || !trial.script.usable;
    /* Montages and settings are data, and were checked as they loaded. */
    const bool is_driven = !trial.is_faulty && trial.script.kind <= MCAM_SCRIPT_CHOOSER;
    bool is_good = true;
    if (is_driven) {
        trial.full_name = must_format("%s:%s", trial.script.mod, trial.script.name);
        trial.hush = hush_others(check->catalogue, index, &check->fault);
        is_good = trial.hush && drive_script(check, &trial);
    }
    if (trial.hush) {
        remove_folder(trial.hush);
    }
    if (trial.is_faulty && trial.script.kind == MCAM_SCRIPT_MODE) {
        add_line(&check->faulty_modes, trial.script.name);
    }
    if (is_good) {
        print_verdict(&trial);
    }
    free(trial.hush);
    free(trial.full_name);
    return is_good;
}

/* With nothing hushed, for what goes wrong only when scripts meet. */
static bool check_together(Check *check)
{
    Trial trial = {.script = {.kind = MCAM_SCRIPT_RULE, .path = check->path}};
    Drive drive;
    const bool is_good = run_drive(check, &trial, &drive, USUAL_FPS, TWIST_HARD_CASES);
    free_drive(&drive);
    return is_good;
}

static void check_input(Check *check, const char *action, const char *name,
                        InputFit (*judge_name)(const char *name, Fault *fault), const char *advice)
{
    Fault why;
    const InputFit fit = judge_name(name, &why);
    if (fit == INPUT_RESERVED) {
        fprintf(stderr, "warning: %s: mod.lua's action '%s': %s\n", check->path, action, why.text);
    } else if (fit == INPUT_UNKNOWN) {
        fprintf(stderr, "%s: mod.lua's action '%s': %s\n  To mend: %s.\n", check->path, action, why.text, advice);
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
    unsigned count = 0;
    for (mcam_script_kind kind = MCAM_SCRIPT_MODE; kind <= MCAM_SCRIPT_SETTINGS && is_loaded; kind++) {
        const mcam_script_info *script = NULL;
        for (uint32_t i = 0; (script = mcam_get_script(check->catalogue, i)) != NULL; i++) {
            const bool is_wanted = script->kind == kind && strcmp(script->mod, check->mod) == 0;
            count += is_wanted;
            if (command_interrupted()) {
                check->is_interrupted = true;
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
    printf("%s: %u script%s, %u fault%s\n", check->mod, count, count == 1 ? "" : "s", check->findings,
           check->findings == 1 ? "" : "s");
    Output output;
    return output_open(&output, "-", true, &check->fault) && output_finish(&output, &check->fault);
}

static int run_check(const Arguments *arguments)
{
    Check check = {arguments, arguments_operand(arguments, 0), .told = must_copy(""), .faulty_modes = must_copy("")};
    check.load_errors = must_copy("");
    check.catalogue = open_mod_runtime(arguments, NULL, hear, &check, &check.fault);
    const bool is_good = check.catalogue && check_mod(&check);
    mcam_destroy_runtime(check.catalogue);
    free(check.mod);
    free(check.told);
    free(check.load_errors);
    free(check.faulty_modes);
    if (!is_good) {
        const int status = command_refuse(&check.fault);
        return check.is_interrupted ? STATUS_INTERRUPTED : status;
    }
    return check.findings > 0 ? STATUS_FELL_SHORT : STATUS_OK;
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
               "MOD may be 'base'. Only the code that the course reaches is tried.",
    .flags = (const Flag[]){{"--mod", "PATH", "a mod that it depends on (repeatable)"},
                            {"--fact", "NAME[=VALUE]", "a fact of your own game that its scripts read (repeatable)"},
                            {0}},
    .run = run_check,
};
