/* The script files that `mooncam check` has seen run, over all its runtimes, and which of their lines. */
#pragma once

#include "core/text.h"
#include "mooncam/mooncam.h"

typedef struct CoveredFile {
    char *path, *mod;
    TextBuffer text;
    ARRAY(bool) has_run; /* by line number */
} CoveredFile;

/* A zeroed one is empty. */
typedef struct Coverage {
    ARRAY(CoveredFile) files;
    uint32_t latest; /* the file of the last line, which the next is most likely in too */
} Coverage;

/* Notes each line that this runtime runs from now on. */
void coverage_watch(Coverage *coverage, mcam_runtime *runtime);
void coverage_free(Coverage *coverage);
