/* What `mooncam new` starts a mod with: cli/template/ and scripts/types/, as mod_tools.cmake compiles them in. */
#pragma once

#include <stddef.h>

typedef struct TemplateFile {
    const char *path; /* from the root of the source tree */
    const unsigned char *text;
    size_t length;
} TemplateFile;

/* Ends with one that has no path. */
extern const TemplateFile template_files[];
