/* The stock scripts, as base.cmake compiles them into the library. */
#pragma once

#include <stddef.h>

typedef struct BaseFile {
    const char *path; /* from the root of the source tree */
    const unsigned char *text;
    size_t length;
} BaseFile;

/* Ends with one that has no path. */
extern const BaseFile base_files[];
