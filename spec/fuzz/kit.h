/* What the harnesses share: a runtime, a scratch folder, and the checks that every frame must pass. */
#pragma once

#include "sim/game/game.h"

/* Each harness has both. The first is true when the input was accepted; a fault ends the process. */
bool try_input(mcam_runtime *runtime, const uint8_t *bytes, size_t length);

/* Called for each new runtime, since making one for every input would cost more than trying the input. */
void prepare_runtime(mcam_runtime *runtime);

/* Tries one input in a runtime that is renewed now and then. */
bool fuzz_one(const uint8_t *bytes, size_t length);

/* Ends the process, as a crash would, unless the claim holds. */
void require(bool holds, const char *claim);

/* How many errors the runtime has logged for this input. */
unsigned logged_errors(void);

/* Writes a file in the working directory, which is a scratch folder while an input is tried. Makes its folders. */
void write_bytes(const char *path, const void *bytes, size_t length);
void write_text(const char *path, const char *text);

/* A small level with one of each thing that scripts can see. */
#define YARD FUZZ_SOURCE_DIR "/seeds/level/yard.lua"

/* A second of walking, turning, jumping and firing. Destroy it. */
Take *brisk_take(void);

/* Plays the start of a take, and requires every view to be sound. False when the level or a frame is refused. */
bool play_briefly(mcam_runtime *runtime, Take *take, const char *level, const char *mode);
