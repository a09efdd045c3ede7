/* What the command needs of the system, and a library must leave to its host: arguments, the console, signals and the
 * user's folders. */
#pragma once

#include <time.h>

#include "core/platform/disk.h"

/* Call first. Arguments become UTF-8, the standard streams carry bytes unchanged, and a closed pipe or a limit on file
 * size becomes a failed write. */
void process_start(int *count, char ***words);

/* Whether people start programs here with a double click, and so with no arguments. */
bool process_starts_by_click(void);
/* Waits for Enter if the console would vanish with the program, taking its last message along. */
void process_hold_console(void);

/* From the first call on, Ctrl-C and a request to quit only make this true, so that a command can end cleanly. */
bool process_interrupted(void);

/* May end early, on a signal. */
void process_sleep(double seconds);

/* Whether standard error is a terminal that obeys escape codes. */
bool process_has_terminal(void);

/* Drops what libraries write to standard error, until the result is given to process_unmute. */
int process_mute(void);
void process_unmute(int muted);

struct tm process_local_time(void);

/* Each gives an absolute path, or false when there is none. The data folder is where a user's programs keep files. */
bool process_find_program(char result[DISK_PATH_CAPACITY]);
bool process_find_data_folder(char result[DISK_PATH_CAPACITY]);

/* A new, empty folder among the user's temporary files. Null, or the cause of failure. */
const char *process_make_temporary_folder(const char *prefix, char result[DISK_PATH_CAPACITY]);
