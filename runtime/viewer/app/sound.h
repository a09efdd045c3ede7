/* Synthesised impact sounds, panned and attenuated by position. */
#pragma once

#include <SDL_mixer.h>

#include "sim/game/game.h"

typedef enum Impact { IMPACT_LIGHT, IMPACT_HEAVY, IMPACT_COUNT } Impact;

/* A zeroed one is silent. */
typedef struct Sound {
    bool is_open;
    int16_t *samples[IMPACT_COUNT];
    Mix_Chunk *chunks[IMPACT_COUNT];
} Sound;

/* With no audio device it plays nothing and reports no error. */
void sound_open(Sound *sound);
void sound_close(Sound *sound);

/* Plays each of a frame's events whose `sound` is "light" or "heavy", at its `position`, as the frame's view hears it.
 */
void sound_play(const Sound *sound, const Frame *frame);
