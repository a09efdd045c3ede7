/* What a mod.lua says. */
#pragma once

#include "mods/library.h"
#include "mods/version.h"

typedef enum RequirementKind { REQUIREMENT_DEPENDS, REQUIREMENT_OPTIONAL, REQUIREMENT_CONFLICTS } RequirementKind;

/* A dependency on another mod, or a conflict with it, such as "y >= 1.2". */
typedef struct Requirement {
    RequirementKind kind;
    Name name;
    const char *range; /* the version range after the name; may be empty */
    int line;
} Requirement;

/* A zeroed one is that of a mod with no mod.lua. Its strings point into `data`. */
typedef struct Manifest {
    mcam_value *data;
    const char *name, *version; /* null when not given */
    ARRAY(Requirement) requirements;
    ModActions actions;
} Manifest;

/* Takes ownership of `data`, even on failure: MCAM_ERROR_SCRIPT with the file and line, or MCAM_ERROR_MEMORY. The name
 * is filled in even then, if it could be read. */
mcam_status manifest_read(Manifest *manifest, const Allocator *allocator, const char *path, mcam_value *data,
                          Error *error);
void manifest_free(Manifest *manifest, const Allocator *allocator);

/* Why a mod cannot have this name, or null. */
const char *manifest_name_fault(const char *name);
