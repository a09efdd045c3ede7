/* A temporary folder for the files that a case needs, and the programs that it runs. A failure ends the program. */
#pragma once

#include <stdio.h>

#include "core/message.h"

typedef struct Path {
    char text[4096];
} Path;

PRINTF_LIKE(2) Path path_in(const Path *folder, const char *format, ...);

Path scratch_create(void);
void scratch_remove(const Path *folder);

void make_folder(Path path);

/* `mode` is fopen's. */
FILE *open_file(Path path, const char *mode);
void close_file(FILE *file);

/* Runs a program to its end, with both its outputs in `log` if that is given. The words end with null. */
void run_program(const char *const *words, const Path *log);

/* A take in which the player runs, jumps and looks about, in whatever level it is given. */
Path write_busy_take(const Path *folder, int seconds);
