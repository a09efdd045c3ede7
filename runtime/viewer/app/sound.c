#include "viewer/app/sound.h"

#include <string.h>

#include "core/platform/process.h"
#include "sim/fault.h"

enum { RATE = 44100, CHANNELS = 2, BUFFER_FRAMES = 1024, VOICES = 16 };

static const float FULL_WITHIN = 3;    /* metres; beyond this, loudness goes as one over distance */
static const float SILENT_BEYOND = 60; /* metres */
static const float WIDTH = 0.85F;      /* of the panning; below 1, so that neither channel falls silent */

/* A sine thump with falling pitch (the body), plus a burst of low-passed noise (the clothes). */
typedef struct ImpactSynth {
    const char *name;
    float seconds;
    float high, low;           /* Hz: the thump's first pitch, and the one that it sinks to */
    float sink, thump, rustle; /* seconds in which the pitch, the thump and the noise fall by 1/e */
    float cutoff;              /* Hz above which the noise is cut */
    float thump_gain, noise_gain;
} ImpactSynth;

static const ImpactSynth SYNTHS[IMPACT_COUNT] = {
    [IMPACT_LIGHT] = {"light", 0.25F, 260, 140, 0.02F, 0.035F, 0.04F, 1800, 0.3F, 0.4F},
    [IMPACT_HEAVY] = {"heavy", 0.55F, 190, 62, 0.035F, 0.1F, 0.06F, 900, 0.95F, 1.2F},
};

/* From -1 to 1 (xorshift). */
static float next_noise(uint32_t *state)
{
    *state ^= *state << 13U;
    *state ^= *state >> 17U;
    *state ^= *state << 5U;
    return (float)(*state >> 8U) / (float)(1U << 23U) - 1;
}

static void synthesise(const ImpactSynth *synth, int16_t *samples, size_t frames)
{
    const float attack = 0.003F; /* seconds, so that it starts with no click */
    const float smoothing = 1 - expf(-2 * GLM_PIf * synth->cutoff / RATE);
    uint32_t state = 1;
    float phase = 0;
    float noise[2] = {0};
    for (size_t i = 0; i < frames; i++) {
        const float time = (float)i / RATE;
        phase += 2 * GLM_PIf * glm_lerp(synth->low, synth->high, expf(-time / synth->sink)) / RATE;
        noise[0] += (next_noise(&state) - noise[0]) * smoothing;
        noise[1] += (noise[0] - noise[1]) * smoothing;
        const float thump = synth->thump_gain * sinf(phase) * expf(-time / synth->thump);
        const float rustle = 2 * synth->noise_gain * noise[1] * expf(-time / synth->rustle);
        const float ends = fminf(time / attack, 1) * fminf(4 * (1 - time / synth->seconds), 1);
        for (size_t channel = 0; channel < CHANNELS; channel++) {
            samples[CHANNELS * i + channel] = (int16_t)(INT16_MAX * ends * tanhf(thump + rustle));
        }
    }
}

void sound_open(Sound *sound)
{
    *sound = (Sound){0};
    /* ALSA and the other drivers that SDL tries write their own complaints to standard error. */
    const int muted = process_mute();
    const bool is_open = Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, CHANNELS, BUFFER_FRAMES, NULL, 0) == 0;
    process_unmute(muted);
    if (!is_open) {
        return;
    }
    sound->is_open = true;
    Mix_AllocateChannels(VOICES);
    for (Impact impact = 0; impact < IMPACT_COUNT; impact++) {
        const size_t frames = (size_t)(SYNTHS[impact].seconds * RATE);
        const size_t frame_size = CHANNELS * sizeof(int16_t);
        sound->samples[impact] = must_allocate(frames, frame_size);
        synthesise(&SYNTHS[impact], sound->samples[impact], frames);
        sound->chunks[impact] = Mix_QuickLoad_RAW((Uint8 *)sound->samples[impact], (Uint32)(frames * frame_size));
    }
}

void sound_close(Sound *sound)
{
    for (Impact impact = 0; sound->is_open && impact < IMPACT_COUNT; impact++) {
        Mix_FreeChunk(sound->chunks[impact]);
        free(sound->samples[impact]);
    }
    if (sound->is_open) {
        Mix_CloseAudio();
    }
    *sound = (Sound){0};
}

static Uint8 level(float gain)
{
    return (Uint8)lroundf(255 * glm_clamp_zo(gain));
}

/* Constant-power panning. */
static void play_at(Mix_Chunk *chunk, const mcam_view *view, vec3s place)
{
    const vec3s offset = glms_vec3_sub(place, vec3_from_public(view->eye));
    const float distance = glms_vec3_norm(offset);
    const int voice = Mix_GroupAvailable(-1);
    if (!(distance < SILENT_BEYOND) || voice < 0) {
        return;
    }
    const float rightness = glms_vec3_dot(vec3_direction(offset, glms_vec3_zero()), vec3_from_public(view->right));
    const float angle = (1 + WIDTH * rightness) * GLM_PI_4f;
    const float gain = FULL_WITHIN / fmaxf(distance, FULL_WITHIN);
    Mix_SetPanning(voice, level(gain * cosf(angle)), level(gain * sinf(angle)));
    Mix_PlayChannel(voice, chunk, 0);
}

void sound_play(const Sound *sound, const Frame *frame)
{
    for (uint32_t i = 0; sound->is_open && i < frame->event_count; i++) {
        const mcam_value *name = mcam_field(&frame->events[i], "sound");
        const mcam_value *position = mcam_field(&frame->events[i], "position");
        const bool is_placed = position && position->type == MCAM_VECTOR;
        for (Impact impact = 0; name && name->type == MCAM_STRING && impact < IMPACT_COUNT; impact++) {
            if (sound->chunks[impact] && strcmp(name->as.string, SYNTHS[impact].name) == 0) {
                play_at(sound->chunks[impact], &frame->view,
                        vec3_from_public(is_placed ? position->as.vector : frame->view.eye));
            }
        }
    }
}
