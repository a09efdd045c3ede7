/* The commands of `mooncam`, and their arguments. To add one, declare it below and list it in main.c. */
#pragma once

#include "core/platform/process.h"
#include "sim/fault.h"

/* Exit statuses. The second is for a script error, a finding or a broken limit. */
enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_BAD_INPUT = 2, STATUS_INTERRUPTED = 130 };

typedef struct Flag {
    const char *name;  /* such as "--fps" */
    const char *value; /* what follows it, such as "N"; "FILE", "FOLDER" or "PATH" for a path; null for a switch */
    const char *help;
} Flag;

typedef struct Arguments Arguments;

typedef struct Command {
    const char *name;
    const char *operands; /* as the help shows them, such as "TAKE..." */
    int min_operands, max_operands;
    const char *summary;     /* one line */
    const char *details;     /* more for --help, or null */
    const Flag *flags;       /* its own, ending with one that has no name; may be null */
    bool takes_play_flags;   /* --level, --scale, --z-up, --character, --mod, --aspect, --set and --mode */
    const char *hidden_flag; /* one of those, which its help leaves out; may be null */
    int (*run)(const Arguments *arguments);
} Command;

extern const Command play_command;
extern const Command watch_command;
extern const Command run_command;
extern const Command score_command;
extern const Command audit_command;
extern const Command check_command;
extern const Command new_command;
extern const Command pack_command;
extern const Command mods_command;

/* Reads what follows a command's name, answers --help or bad usage, or else runs it. Returns the exit status. */
int command_start(const Command *command, int count, char **words);

/* Each is null past the end. A switch that was given has the value "". */
const char *arguments_operand(const Arguments *arguments, int index);
const char *arguments_nth(const Arguments *arguments, const char *flag, int index);

/* The last value given for a flag, or null. */
const char *arguments_text(const Arguments *arguments, const char *flag);

/* Leaves `number` as it is when the flag was not given. Takes ratios too, such as 16:9 or 4/3. */
bool arguments_number(const Arguments *arguments, const char *flag, double least, double most, double *number,
                      Fault *fault);

/* The same, for a count or a seed. */
bool arguments_whole_number(const Arguments *arguments, const char *flag, double least, double most, double *number,
                            Fault *fault);

/* Prints the fault on standard error and returns STATUS_BAD_INPUT. */
int command_fail(const Fault *fault);

/* process_interrupted takes several system calls, so a fast run asks once in this many frames. */
#define FRAMES_BETWEEN_CHECKS 256
