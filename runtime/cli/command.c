#include "cli/command.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FLAGS 64

/* An operand, when it has no flag. */
typedef struct Argument {
    const Flag *flag;
    const char *value;
} Argument;

struct Arguments {
    Argument *items;
    int count;
};

static const Flag play_flags[] = {
    {"--level", "FILE", "a Lua level or a mesh (OBJ, glTF, GLB, FBX), in place of the take's"},
    {"--scale", "S", "multiply a mesh level's lengths, such as by 0.01 for centimetres"},
    {"--z-up", NULL, "the mesh level has +Z up"},
    {"--character", "FILE", "the player: a skinned model (glTF, GLB, FBX), or a Lua file that describes one"},
    {"--mod", "PATH", "load a mod: a folder, a .zip or one .lua file (repeatable)"},
    {"--mode", "NAME", "the mode that runs when no rule asks for another"},
    {"--set", "SCRIPT.PARAM=VALUE",
     "set a param, to a value such as 2, true, left, 0,1,2 or {{0,3},{9,2}} (repeatable)"},
    {"--aspect", "RATIO", "the view's width over its height, from 0.05 to 20, such as 16:9 or 2.39"},
    {0},
};

static const Flag help_flag = {"--help", NULL, "show this"};

typedef struct FlagList {
    const Flag *items[MAX_FLAGS];
    size_t count;
} FlagList;

static FlagList flags_of(const Command *command)
{
    FlagList list = {0};
    const Flag *const tables[] = {command->flags, command->takes_play_flags ? play_flags : NULL};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const Flag *flag = tables[i]; flag && flag->name && list.count < MAX_FLAGS - 1; flag++) {
            list.items[list.count++] = flag;
        }
    }
    list.items[list.count++] = &help_flag;
    return list;
}

static void print_help(const Command *command)
{
    printf("usage: mooncam %s %s [FLAGS]\n\n%s\n\n", command->name, command->operands, command->summary);
    if (command->details) {
        printf("%s\n\n", command->details);
    }
    const FlagList flags = flags_of(command);
    for (size_t i = 0; i < flags.count; i++) {
        const Flag *flag = flags.items[i];
        if (command->hidden_flag && strcmp(flag->name, command->hidden_flag) == 0) {
            continue;
        }
        char usage[64];
        snprintf(usage, sizeof usage, "%s %s", flag->name, flag->value ? flag->value : "");
        printf("  %-25s %s\n", usage, flag->help);
    }
}

/* `word` is --name or --name=value. */
static const Flag *find_flag(const Command *command, const char *word, Fault *fault)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), strcmp(word, "-h") == 0 ? "" : word);
    const FlagList flags = flags_of(command);
    const char *names[MAX_FLAGS];
    for (size_t i = 0; i < flags.count; i++) {
        names[i] = flags.items[i]->name;
        if (strcmp(name, names[i]) == 0) {
            return flags.items[i];
        }
    }
    if (name[0] == '\0') {
        return &help_flag;
    }
    fault_set(fault, "there is no flag '%s'", name);
    fault_suggest(fault, name, names, flags.count);
    return NULL;
}

static bool takes_path(const Flag *flag)
{
    const char *value = flag->value ? flag->value : "";
    return strncmp(value, "FILE", 4) == 0 || strcmp(value, "FOLDER") == 0 || strcmp(value, "PATH") == 0;
}

/* Every operand is a path. */
static bool read_words(const Command *command, int count, char **words, Arguments *arguments, Fault *fault)
{
    bool flags_ended = false;
    for (int i = 0; i < count; i++) {
        char *word = words[i];
        if (flags_ended || word[0] != '-' || word[1] == '\0') {
            path_use_slashes(word);
            arguments->items[arguments->count++] = (Argument){NULL, word};
            continue;
        }
        if (strcmp(word, "--") == 0) {
            flags_ended = true;
            continue;
        }
        const Flag *flag = find_flag(command, word, fault);
        if (!flag) {
            return false;
        }
        char *equals = strchr(word, '=');
        if (equals && !flag->value) {
            return fault_set(fault, "%s takes no value", flag->name);
        }
        char *value = equals ? equals + 1 : word + strlen(word);
        if (flag->value && !equals && i + 1 < count && strncmp(words[i + 1], "--", 2) != 0) {
            value = words[++i];
        }
        if (flag->value && value[0] == '\0') {
            return fault_set(fault, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
        }
        if (takes_path(flag)) {
            path_use_slashes(value);
        }
        arguments->items[arguments->count++] = (Argument){flag, value};
    }
    return true;
}

static bool check_operands(const Command *command, const Arguments *arguments, Fault *fault)
{
    if (command->min_operands > 0 && !arguments_operand(arguments, command->min_operands - 1)) {
        return fault_set(fault, "%s is missing", command->operands);
    }
    const char *extra = arguments_operand(arguments, command->max_operands);
    return !extra || fault_set(fault, "'%s' is one argument too many", extra);
}

int command_start(const Command *command, int count, char **words)
{
    Arguments arguments = {must_allocate((size_t)count + 1, sizeof(Argument)), 0};
    Fault fault;
    int status = STATUS_OK;
    const bool read = read_words(command, count, words, &arguments, &fault);
    if (arguments_text(&arguments, help_flag.name)) {
        print_help(command);
    } else if (read && check_operands(command, &arguments, &fault)) {
        status = command->run(&arguments);
    } else {
        fprintf(stderr, "mooncam %s: %s\nusage: mooncam %s %s [FLAGS]; --help lists the flags\n", command->name,
                fault.text, command->name, command->operands);
        status = STATUS_BAD_INPUT;
    }
    free(arguments.items);
    return status;
}

const char *arguments_nth(const Arguments *arguments, const char *flag, int index)
{
    for (int i = 0; i < arguments->count; i++) {
        const Flag *given = arguments->items[i].flag;
        const bool matches = flag ? given && strcmp(given->name, flag) == 0 : !given;
        if (matches && index-- == 0) {
            return arguments->items[i].value;
        }
    }
    return NULL;
}

const char *arguments_operand(const Arguments *arguments, int index)
{
    return arguments_nth(arguments, NULL, index);
}

const char *arguments_text(const Arguments *arguments, const char *flag)
{
    const char *last = NULL;
    for (int i = 0; arguments_nth(arguments, flag, i); i++) {
        last = arguments_nth(arguments, flag, i);
    }
    return last;
}

bool arguments_number(const Arguments *arguments, const char *flag, double least, double most, double *number,
                      Fault *fault)
{
    const char *text = arguments_text(arguments, flag);
    if (!text) {
        return true;
    }
    char *end = NULL;
    double value = strtod(text, &end);
    if (end != text && (*end == ':' || *end == '/')) {
        value /= strtod(end + 1, &end);
    }
    if (*end == ',') {
        return fault_set(fault, "%s %s: write numbers with a decimal point, not a comma", flag, text);
    }
    if (end == text || *end != '\0' || !isfinite(value) || value < least || value > most) {
        return fault_set(fault, "%s %s: expected a number from %g to %g", flag, text, least, most);
    }
    *number = value;
    return true;
}

bool arguments_whole_number(const Arguments *arguments, const char *flag, double least, double most, double *number,
                            Fault *fault)
{
    return (arguments_number(arguments, flag, least, most, number, fault) && *number == floor(*number)) ||
           fault_set(fault, "%s %s: expected a whole number from %.0f to %.0f", flag, arguments_text(arguments, flag),
                     least, most);
}

int command_fail(const Fault *fault)
{
    fprintf(stderr, "%s\n", printable(fault->text).text);
    return STATUS_BAD_INPUT;
}
