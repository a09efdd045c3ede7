/* mooncam score: quality metrics for modes over takes. */
#include <limits.h>
#include <string.h>

#include "cli/scoring.h"
#include "sim/files.h"

/* A take of up to this many bytes is held in memory, where it replays faster. */
#define SMALL_TAKE_SIZE (16 << 20)

/* So that a wrong name at the end of a long list is found before the work is done. */
static bool count_takes(Scoring *scoring, const Arguments *arguments, Fault *fault)
{
    const char *path = NULL;
    for (int i = 0; (path = arguments_operand(arguments, i)); i++) {
        if (strcmp(path, "-") != 0 && disk_look(path).kind == DISK_NOTHING) {
            FILE *file = file_open(path, "take", fault);
            if (!file) {
                return false;
            }
            fclose(file);
        }
        scoring->expected_takes++;
    }
    return true;
}

static bool score_takes(Scoring *scoring, const Arguments *arguments, Fault *fault)
{
    bool scored = true;
    const char *path = NULL;
    for (int i = 0; scored && (path = arguments_operand(arguments, i)); i++) {
        const DiskEntry entry = disk_look(path);
        const bool small = entry.kind == DISK_FILE && entry.size <= SMALL_TAKE_SIZE;
        Take *take = session_open_take(&scoring->session, path, small ? TAKE_IN_MEMORY : TAKE_STREAMED, fault);
        scored = take && scoring_add_take(scoring, take, path, fault);
        take_destroy(take);
    }
    return scored;
}

static int run_score(const Arguments *arguments)
{
    Scoring scoring = {0};
    Fault fault;
    const bool scored = scoring_open(&scoring, arguments, &fault) && count_takes(&scoring, arguments, &fault) &&
                        score_takes(&scoring, arguments, &fault) && scoring_finish(&scoring, &fault);
    const int status = scored ? scoring_print(&scoring) : scoring_fail(&scoring, &fault);
    scoring_close(&scoring);
    return status;
}

static const Flag flags[] = {SCORING_FLAGS, {0}};

const Command score_command = {
    .name = "score",
    .operands = "TAKE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "measure how well a mode does over some takes",
    .details = "Repeat --mode to set up to 16 modes side by side. To see one of the worst moments:\n"
               "mooncam play --take FILE --mode NAME --at SECONDS. The exit status is 0, or 1 when a limit was\n"
               "broken or a script failed, or 2 for bad usage or a file that cannot be read or written.",
    .flags = flags,
    .takes_play_flags = true,
    .run = run_score,
};
