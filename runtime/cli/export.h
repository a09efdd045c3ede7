/* A run's camera and subject as a glTF animation. Each frame is a linear key. A cut is two more, halfway between its
 * frames, so that neither side smears into the other. The subject is an empty at its feet, facing -Z. */
#pragma once

#include "sim/game/game.h"

/* glTF's times are single-precision, and past this they could not put a cut between two frames. */
#define EXPORT_MAX_FRAMES 1000000U

/* A zeroed one is empty. */
typedef struct Export {
    ARRAY(struct ExportKey) keys;
    uint32_t frame_count, orthographic_count;
    float aspect;
} Export;

void export_add_frame(Export *export, const Frame *frame);

/* Writes a GLB of one frame or more. Its nodes are named after the take, which is a path. */
void export_write(const Export *export, const char *take, FILE *file);

void export_free(Export *export);
