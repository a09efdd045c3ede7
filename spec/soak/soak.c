/* usage: soak SECONDS SEED LEVEL [MOD...], in an empty folder. The status is 0 when all held. */
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "../support/sound_view.h"
#include "soak.h"

enum { PARTS = 8, SAMPLES_IN_A_PART = 8, FIRST_MOD = 4 };

static const double disturbance_period = 2; /* seconds, on average */

/* Bytes. What a runtime holds after disturber_reset varies by less than this with the modes that are blending and Lua's
 * collector. */
static const size_t most_growth = (size_t)256 * 1024;

typedef struct Soak {
    Disturber disturber;
    double time, next_disturbance;
    unsigned long frames, tilted_frames, expected_errors, unexpected_errors;
    size_t library_bytes;
} Soak;

static void *count_bytes(void *user, void *block, size_t old_size, size_t new_size)
{
    Soak *soak = user;
    soak->library_bytes += new_size - (block ? old_size : 0);
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return must_resize(block, new_size, 1);
}

/* The whole heap, with the game's part. Under a sanitizer malloc keeps no such count. */
static size_t bytes_in_use(const Soak *soak)
{
    const struct mallinfo2 heap = mallinfo2();
    const size_t whole = heap.uordblks + heap.hblkhd;
    return whole > soak->library_bytes ? whole : soak->library_bytes;
}

static void note_message(void *user, mcam_log_level level, const char *message)
{
    Soak *soak = user;
    /* A script that fails in one camera has given way to its last good version by the time that the other runs. */
    soak->disturber.twins.are_alike &= level != MCAM_LOG_ERROR;
    if (level == MCAM_LOG_ERROR && strstr(message, EDITED_MOD ".lua:")) {
        soak->expected_errors++;
    } else if (level == MCAM_LOG_ERROR) {
        soak->unexpected_errors++;
        fprintf(stderr, "at %.3f s: %s\n", soak->time, message);
    }
}

/* Mostly 60 fps, with fast frames, hitches and frames of no length. */
static double frame_length(Random *rng)
{
    static const double odd[] = {0, 1 / 240.0, 1 / 240.0, 1 / 144.0, 1 / 144.0, 1 / 30.0, 0.25};
    const uint32_t roll = random_below(rng, 200);
    return roll < COUNT_OF(odd) ? odd[roll] : 1 / 60.0;
}

static bool play_until(Soak *soak, double end, Fault *fault)
{
    Disturber *disturber = &soak->disturber;
    while (soak->time < end) {
        if (soak->time >= soak->next_disturbance) {
            soak->next_disturbance = soak->time + random_between(&disturber->rng, 0, 2 * disturbance_period);
            if (!disturb(disturber)) {
                return fault_set(fault, "a save, a toggle or a copy failed: %s", mcam_last_error(disturber->runtime));
            }
        }
        mcam_update_runtime(disturber->runtime);
        if (!game_advance(disturber->game, soak->time, fault)) {
            return false;
        }
        const char *flaw = frame_flaw(game_frame(disturber->game, 0));
        if (flaw) {
            return fault_set(fault, "this does not hold: %s", flaw);
        }
        const char *difference = twins_difference(&disturber->twins, disturber->game);
        if (difference) {
            return fault_set(fault, "a copy differs from its original in its %s, in the mode %s", difference,
                             game_frame(disturber->game, 0)->view.mode);
        }
        soak->tilted_frames += game_frame(disturber->game, 0)->up.y < 0.99F;
        soak->frames++;
        soak->time += frame_length(&disturber->rng);
    }
    return true;
}

/* Garbage makes memory use rise and fall, but a leak raises its minimum. */
static bool play_part(Soak *soak, double start, double length, size_t *least, Fault *fault)
{
    *least = SIZE_MAX;
    for (int i = 1; i <= SAMPLES_IN_A_PART; i++) {
        if (!play_until(soak, start + length * i / SAMPLES_IN_A_PART, fault)) {
            return false;
        }
        if (!disturber_reset(&soak->disturber) || mcam_reload_mod(soak->disturber.runtime, "base") != MCAM_OK) {
            return fault_set(fault, "the mods cannot be restored: %s", mcam_last_error(soak->disturber.runtime));
        }
        mcam_update_runtime(soak->disturber.runtime);
        const size_t bytes = bytes_in_use(soak);
        *least = bytes < *least ? bytes : *least;
    }
    return true;
}

static bool play(Soak *soak, double duration, Fault *fault)
{
    size_t least[PARTS];
    for (int i = 0; i < PARTS; i++) {
        if (!play_part(soak, duration * i / PARTS, duration / PARTS, &least[i], fault)) {
            return false;
        }
        printf("%6.0f s: %zu KiB\n", soak->time, least[i] / 1024);
        fflush(stdout);
    }
    const Disturber *disturber = &soak->disturber;
    printf("%lu frames, %u good saves, %u broken saves, %lu errors from those, %u toggles, %u teleports\n",
           soak->frames, disturber->good_saves, disturber->broken_saves, soak->expected_errors, disturber->toggles,
           disturber->teleports);
    printf("%u sequences, %u copies, %lu frames compared, %lu tilted frames\n", disturber->sequences,
           disturber->twins.copies, disturber->twins.compared, soak->tilted_frames);
    /* The first part is for warming up. */
    if (least[PARTS - 1] > least[1] + most_growth) {
        return fault_set(fault, "memory grew by %zu KiB", (least[PARTS - 1] - least[1]) / 1024);
    }
    return soak->unexpected_errors == 0 || fault_set(fault, "%lu errors were not expected", soak->unexpected_errors);
}

static bool open_runtime(Soak *soak, char **mods, Fault *fault)
{
    mcam_runtime_def def = mcam_default_runtime_def();
    def.allocate = count_bytes;
    def.allocate_user = soak;
    def.log = note_message;
    def.log_user = soak;
    def.reload = false;        /* saves are announced, and */
    def.max_call_seconds = 60; /* no script is stopped by the clock, so that a seed repeats */
    if (!write_edited_mod() || mcam_create_runtime(&def, &soak->disturber.runtime) != MCAM_OK) {
        return fault_set(fault, "the soak cannot start");
    }
    mcam_runtime *runtime = soak->disturber.runtime;
    mcam_status status = mcam_add_mod(runtime, EDITED_MOD);
    for (; status == MCAM_OK && *mods; mods++) {
        status = mcam_add_mod(runtime, *mods);
    }
    return status == MCAM_OK || fault_set(fault, "%s", mcam_last_error(runtime));
}

int main(int count, char **words)
{
    const double duration = count >= FIRST_MOD ? strtod(words[1], NULL) : 0;
    if (!(duration > 0 && duration <= TAKE_MAX_SECONDS)) {
        fputs("usage: soak SECONDS SEED LEVEL [MOD...]\n", stderr);
        return 2;
    }
    Soak soak = {.disturber.rng.state = strtoull(words[2], NULL, 10)};
    Disturber *disturber = &soak.disturber;
    Fault fault = {"the take cannot be written"};
    Take *take = NULL;
    if (open_runtime(&soak, words + FIRST_MOD, &fault) &&
        write_random_take("take.jsonl", duration, &disturber->rng, disturber->runtime)) {
        take = take_open("take.jsonl", TAKE_STREAMED, disturber->runtime, &fault);
    }
    const GameDef def = {
        .runtime = disturber->runtime, .take = take, .level = {.path = words[3], .scale = 1}, .aspect = 16 / 9.0F};
    disturber->game = take ? game_create(&def, &fault) : NULL;
    bool held = disturber->game && mcam_create_camera(disturber->runtime, NULL, &disturber->twins.spare) == MCAM_OK &&
                play(&soak, duration, &fault);
    game_destroy(disturber->game);
    take_destroy(take);
    mcam_destroy_runtime(disturber->runtime);
    held = held && (soak.library_bytes == 0 || fault_set(&fault, "%zu bytes were never freed", soak.library_bytes));
    if (!held) {
        fprintf(stderr, "at %.3f s: %s\n", soak.time, fault.text);
    }
    return held ? 0 : 1;
}
