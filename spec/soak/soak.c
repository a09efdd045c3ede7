/* usage: soak SECONDS SEED LEVEL [MOD...], in an empty folder. The status is 0 when all held. */
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "../support/sound_view.h"
#include "soak.h"

enum { PARTS = 8, WEIGHINGS_IN_A_PART = 8, FIRST_MOD = 4 };

static const double meddling_period = 5; /* seconds, on average */

/* Bytes. What a tidy runtime holds varies by less than this with the modes that are blending and Lua's collector. */
static const size_t most_growth = (size_t)256 * 1024;

typedef struct Soak {
    Meddler meddler;
    double time, next_meddling;
    unsigned long frames, expected_errors, unexpected_errors;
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
    if (level == MCAM_LOG_ERROR && strstr(message, EDITED_MOD ".lua:")) {
        soak->expected_errors++;
    } else if (level == MCAM_LOG_ERROR) {
        soak->unexpected_errors++;
        fprintf(stderr, "at %.3f s: %s\n", soak->time, message);
    }
}

/* Mostly 60 fps, with fast frames, hitches and frames of no length. */
static double frame_length(Dice *dice)
{
    static const double odd[] = {0, 1 / 240.0, 1 / 240.0, 1 / 144.0, 1 / 144.0, 1 / 30.0, 0.25};
    const uint32_t roll = dice_below(dice, 200);
    return roll < COUNT_OF(odd) ? odd[roll] : 1 / 60.0;
}

static bool play_until(Soak *soak, double end, Fault *fault)
{
    Meddler *meddler = &soak->meddler;
    while (soak->time < end) {
        if (soak->time >= soak->next_meddling) {
            soak->next_meddling = soak->time + dice_between(&meddler->dice, 0, 2 * meddling_period);
            if (!meddle(meddler)) {
                return fault_set(fault, "a save or a toggle failed: %s", mcam_last_error(meddler->runtime));
            }
        }
        mcam_update_runtime(meddler->runtime);
        if (!game_advance(meddler->game, soak->time, fault)) {
            return false;
        }
        const char *flaw = frame_flaw(game_frame(meddler->game, 0));
        if (flaw) {
            return fault_set(fault, "this does not hold: %s", flaw);
        }
        soak->frames++;
        soak->time += frame_length(&meddler->dice);
    }
    return true;
}

/* Garbage comes and goes, but a leak lifts the least that is ever held. */
static bool play_part(Soak *soak, double start, double length, size_t *least, Fault *fault)
{
    *least = SIZE_MAX;
    for (int i = 1; i <= WEIGHINGS_IN_A_PART; i++) {
        if (!play_until(soak, start + length * i / WEIGHINGS_IN_A_PART, fault)) {
            return false;
        }
        if (!meddler_tidy(&soak->meddler) || mcam_reload_mod(soak->meddler.runtime, "base") != MCAM_OK) {
            return fault_set(fault, "the mods cannot be restored: %s", mcam_last_error(soak->meddler.runtime));
        }
        mcam_update_runtime(soak->meddler.runtime);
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
    const Meddler *meddler = &soak->meddler;
    printf("%lu frames, %u good saves, %u broken saves, %lu errors from those, %u toggles, %u teleports\n",
           soak->frames, meddler->good_saves, meddler->broken_saves, soak->expected_errors, meddler->toggles,
           meddler->teleports);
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
    if (!write_edited_mod() || mcam_create_runtime(&def, &soak->meddler.runtime) != MCAM_OK) {
        return fault_set(fault, "the soak cannot start");
    }
    mcam_runtime *runtime = soak->meddler.runtime;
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
    Soak soak = {.meddler.dice.state = strtoull(words[2], NULL, 10)};
    Meddler *meddler = &soak.meddler;
    Fault fault = {"the take cannot be written"};
    Take *take = NULL;
    if (open_runtime(&soak, words + FIRST_MOD, &fault) &&
        write_random_take("take.jsonl", duration, &meddler->dice, meddler->runtime)) {
        take = take_open("take.jsonl", TAKE_STREAMED, meddler->runtime, &fault);
    }
    const GameDef def = {.runtime = meddler->runtime, .take = take, .level = {words[3], 1, false}, .aspect = 16 / 9.0F};
    meddler->game = take ? game_create(&def, &fault) : NULL;
    bool held = meddler->game && play(&soak, duration, &fault);
    game_destroy(meddler->game);
    take_destroy(take);
    mcam_destroy_runtime(meddler->runtime);
    held = held && (soak.library_bytes == 0 || fault_set(&fault, "%zu bytes were never freed", soak.library_bytes));
    if (!held) {
        fprintf(stderr, "at %.3f s: %s\n", soak.time, fault.text);
    }
    return held ? 0 : 1;
}
