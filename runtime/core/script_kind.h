/* The kinds of script. A new kind is a value of mcam_script_kind, a row here, and its keys in script/define. */
#pragma once

#include "mooncam/inspect.h"

typedef struct ScriptKind {
    const char *name;   /* its constructor in Lua, and its name in messages: "rule" */
    const char *noun;   /* with an article: "a rule" */
    const char *plural; /* also its prefix in a key such as "rules/aim" */
    const char *folder; /* inside a mod */
} ScriptKind;

enum { SCRIPT_KIND_COUNT = MCAM_SCRIPT_SEQUENCE + 1 };

extern const ScriptKind script_kinds[SCRIPT_KIND_COUNT];
