/* What `mooncam check` learns by reading a mod's source. The work is done in Lua, by the files of lint/. */
#pragma once

#include "cli/check/coverage.h"
#include "cli/template.h"

/* lint/, as mod_tools.cmake compiles it in. Ends with one that has no path. */
extern const TemplateFile lint_files[];

typedef struct WrongName {
    char *path;    /* as `printable` gives it, like the rest */
    char *place;   /* "PATH:LINE: " */
    char *message; /* what follows that */
} WrongName;

typedef ARRAY(WrongName) WrongNames;

/* The names in a mod's files that would raise an error if their lines ran. `catalogue` has the mod loaded. */
WrongNames lint_find_wrong_names(const Coverage *coverage, mcam_runtime *catalogue, const char *mod);
void lint_free_wrong_names(WrongNames *names);

/* Prints a line for each of the mod's files with code that never ran. False when there is none. */
bool lint_print_idle_lines(const Coverage *coverage, mcam_runtime *catalogue, const char *mod);
