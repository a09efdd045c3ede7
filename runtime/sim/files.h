/* Paths, the clock, and output that is written whole or not at all. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "sim/fault.h"

/* `path` as written inside the file `beside`: relative to that file's folder, unless absolute. Free the result. */
char *path_beside(const char *beside, const char *path);

/* The other way: how the file `beside`, which need not exist yet, should name `path`. Free the result. */
char *path_from(const char *beside, const char *path);

/* Whatever the case. `extension` has its dot. */
bool path_has_extension(const char *path, const char *extension);

/* A number that changes when the file does; 0 when it is missing. */
uint64_t file_version(const char *path);

bool is_same_file(const char *path, const char *other);

/* On a clock that never goes back. */
double clock_seconds(void);

/* Opens a file for reading, or says why it cannot be. `what` is such as "take". */
FILE *file_open(const char *path, const char *what, Fault *fault);

typedef struct Output {
    FILE *file; /* write here */
    char *path;
    char *draft; /* the file beside `path` that takes its place at the end; null when writing straight to it */
} Output;

/* "-" is standard output. Devices and pipes are written directly, and so is any file when `direct` is set. */
bool output_open(Output *output, const char *path, bool direct, Fault *fault);

/* False once a write has failed, as on a full disk or a closed pipe. */
bool output_check(const Output *output, Fault *fault);

/* Each closes the output. After a failure or a discard, an earlier file of that name is as it was. */
bool output_finish(Output *output, Fault *fault);
void output_discard(Output *output);
