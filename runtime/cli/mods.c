/* mooncam mods: the load order, and who overrides whom. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/folders.h"
#include "cli/mod_tools.h"
#include "sim/files.h"

static void count_error(void *user, mcam_log_level level, const char *message)
{
    if (level >= MCAM_LOG_WARNING) {
        fprintf(stderr, "%s\n", message);
    }
    *(bool *)user |= level == MCAM_LOG_ERROR;
}

/* The mod whose script of this kind and name comes just before this one, or null. */
static const char *overridden_mod(mcam_runtime *runtime, const mcam_script_info *script, uint32_t index)
{
    while (index-- > 0) {
        const mcam_script_info *earlier = mcam_get_script(runtime, index);
        if (earlier->kind == script->kind && strcmp(earlier->name, script->name) == 0) {
            return earlier->mod;
        }
    }
    return NULL;
}

/* Prints a mod's own text after a label, unless it is null or empty. */
static void print_part(const char *label, const char *text)
{
    if (text && text[0]) {
        printf("%s%s", label, printable(text).text);
    }
}

static void print_script(mcam_runtime *runtime, const mcam_script_info *script, uint32_t index)
{
    const char *overridden = overridden_mod(runtime, script, index);
    printf("     %-8s %s", script_kinds[script->kind].name, printable(script->name).text);
    if (overridden) {
        printf(", overrides %s:%s", printable(overridden).text, printable(script->name).text);
    }
    print_part(", extends ", script->extends);
    print_part(script->kind == MCAM_SCRIPT_CHOOSER ? ", added to by " : ", overridden by ", script->replaced_by);
    puts(script->error ? ", has an error" : "");
}

/* Of the stock scripts, which are many, only those that a mod overrides are shown unless all are asked for. */
static void print_contents(mcam_runtime *runtime, const char *mod, bool shows_all)
{
    const mcam_script_info *found = NULL;
    unsigned hidden = 0;
    for (uint32_t i = 0; (found = mcam_get_script(runtime, i)) != NULL; i++) {
        const mcam_script_info script = *found;
        if (strcmp(script.mod, mod) != 0) {
            continue;
        }
        if (shows_all || script.replaced_by || script.error) {
            print_script(runtime, &script, i);
        } else {
            hidden++;
        }
    }
    if (hidden > 0) {
        printf("     %u scripts that no mod overrides (--all lists them)\n", hidden);
    }
    const mcam_action_info *action = NULL;
    for (uint32_t i = 0; (action = mcam_get_action(runtime, i)) != NULL; i++) {
        if (strcmp(action->mod, mod) == 0) {
            print_part("     action   ", action->name);
            print_part(", key ", action->key);
            print_part(", button ", action->button);
            putchar('\n');
        }
    }
}

static void print_mods(mcam_runtime *runtime, bool shows_all)
{
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(runtime, i)) != NULL; i++) {
        if (mod->loaded) {
            printf("%3u", i + 1);
        } else {
            printf("  -");
        }
        print_part("  ", mod->name);
        print_part(" ", mod->version);
        print_part(", from ", mod->path[0] ? mod->path : "the library itself");
        putchar('\n');
        if (!mod->loaded) {
            printf("     %s\n", printable(mod->error ? mod->error : "off").text);
            continue;
        }
        char *name = must_copy(mod->name);
        print_contents(runtime, name, shows_all || i > 0);
        free(name);
    }
}

static int list_mods(const Arguments *arguments)
{
    Fault fault;
    bool has_error = false;
    char *folder = user_mods_folder();
    mcam_runtime *runtime = open_mod_runtime(arguments, folder, count_error, &has_error, &fault);
    bool is_good = runtime != NULL;
    for (int i = 0; is_good && arguments_operand(arguments, i); i++) {
        is_good = mcam_add_mod(runtime, arguments_operand(arguments, i)) == MCAM_OK ||
                  fault_set(&fault, "%s", mcam_last_error(runtime));
    }
    if (is_good) {
        print_mods(runtime, arguments_text(arguments, "--all") != NULL);
        if (folder) {
            printf("\nYour mods folder, which 'mooncam play' loads, is %s\n", folder);
        }
        is_good = finish_stdout(&fault);
    }
    mcam_destroy_runtime(runtime);
    free(folder);
    if (!is_good) {
        return command_fail(&fault);
    }
    return has_error ? STATUS_FAILED : STATUS_OK;
}

const Command mods_command = {
    .name = "mods",
    .operands = "[MOD...]",
    .max_operands = INT_MAX,
    .summary = "list the load order, and who overrides whom",
    .details = "Shows what 'mooncam play' would load: the stock scripts, your mods folder, then the mods given here.\n"
               "Exits with 1 when a mod is left out or a script does not load.",
    .flags = (const Flag[]){{"--mod", "PATH", "load a mod: a folder, a .zip or one .lua file (repeatable)"},
                            {"--all", NULL, "list every stock script too"},
                            {0}},
    .run = list_mods,
};
