/* The files that a command reads and writes. Each is claimed before any is written, so that no output replaces an
 * input or another output. The order of claims does not matter. */
#pragma once

#include "sim/files.h"
#include "sim/level/level.h"

/* A zeroed one is empty. */
typedef struct FileClaims {
    ARRAY(struct FileClaim) inputs, outputs;
} FileClaims;

/* Each is false, with the reason, when the claim cannot stand. A null path claims nothing. */
bool claim_input(FileClaims *claims, const char *path, Fault *fault);
/* This also asks output_may_replace. A take is claimed with the name of its file of meshes. */
bool claim_output(FileClaims *claims, const char *path, OutputKind kind, Fault *fault);

/* As inputs: a take or a level with its meshes and their side files, and the files of every mod that the runtime has.
 */
bool claim_take(FileClaims *claims, const char *path, Fault *fault);
bool claim_level(FileClaims *claims, const Level *level, Fault *fault);
bool claim_mods(FileClaims *claims, mcam_runtime *runtime, Fault *fault);

void claims_free(FileClaims *claims);
