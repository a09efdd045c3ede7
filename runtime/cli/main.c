#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "mooncam/runtime.h"
#include "sim/files.h"

static const Command *const commands[] = {
    &play_command,  &watch_command, &run_command,  &score_command, &audit_command,
    &check_command, &new_command,   &pack_command, &mods_command,
};

static void print_usage(FILE *file)
{
    fputs("mooncam: a game camera that you write in Lua and edit while you play\n\n"
          "usage: mooncam COMMAND [ARGUMENTS]\n\n",
          file);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(file, "  %-6s %-9s %s\n", commands[i]->name, commands[i]->operands, commands[i]->summary);
    }
    fputs("\n'mooncam COMMAND --help' lists a command's flags, and 'mooncam --version' gives the version.\n", file);
}

static int start(const char *name, int count, char **words)
{
    const char *names[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        names[i] = commands[i]->name;
        if (strcmp(name, names[i]) == 0) {
            return command_start(commands[i], count, words);
        }
    }
    Fault fault;
    fault_set(&fault, "mooncam has no command '%s'", name);
    fault_suggest(&fault, name, names, COUNT_OF(commands));
    fprintf(stderr, "%s\nTry 'mooncam --help'.\n", fault.text);
    return STATUS_BAD_INPUT;
}

static int dispatch(int count, char **words)
{
    if (count < 2 && process_starts_by_click()) {
        const int status = command_start(&play_command, 0, NULL);
        if (status == STATUS_BAD_INPUT) {
            process_hold_console();
        }
        return status;
    }
    if (count < 2) {
        print_usage(stderr);
        return STATUS_BAD_INPUT;
    }
    if (strcmp(words[1], "help") == 0 && count > 2) {
        char help[] = "--help";
        return start(words[2], 1, (char *[]){help});
    }
    if (strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0 || strcmp(words[1], "help") == 0) {
        print_usage(stdout);
        return STATUS_OK;
    }
    if (strcmp(words[1], "--version") == 0) {
        printf("mooncam %s\n", mcam_version());
        return STATUS_OK;
    }
    return start(words[1], count - 2, words + 2);
}

int main(int count, char **words)
{
    process_start(&count, &words);
    const int status = dispatch(count, words);
    Fault fault;
    return status != STATUS_OK || finish_stdout(&fault) ? status : command_fail(&fault);
}
