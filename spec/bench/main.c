/* Reads the options and runs the cases. spec/bench/run builds it, and has the help. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cases.h"

/* Measured on each level, or else once. */
typedef struct Case {
    const char *name;
    void (*on_level)(Bench *bench, Arena *arena, Condition condition);
    Condition condition;
    void (*alone)(Bench *bench);
} Case;

static const Case cases[] = {
    {"follow_cold", measure_follow, CONDITION_COLD, NULL},
    {"follow", measure_follow, CONDITION_WARM, NULL},
    {"frame_cold", measure_frame, CONDITION_COLD, NULL},
    {"frame", measure_frame, CONDITION_WARM, NULL},
    {"sphere", measure_sphere, CONDITION_WARM, NULL},
    {"capsule", measure_capsule, CONDITION_WARM, NULL},
    {"fan", measure_fan, CONDITION_WARM, NULL},
    {"build", measure_build, CONDITION_WARM, NULL},
    {"sphere_cold", measure_sphere, CONDITION_COLD, NULL},
    {"capsule_cold", measure_capsule, CONDITION_COLD, NULL},
    {"fan_cold", measure_fan, CONDITION_COLD, NULL},
    {"sphere_sse2", measure_sphere, CONDITION_SSE2, NULL},
    {"capsule_sse2", measure_capsule, CONDITION_SSE2, NULL},
    {"fan_sse2", measure_fan, CONDITION_SSE2, NULL},
    {"frame_sse2", measure_frame, CONDITION_SSE2, NULL},
    {"triangles", .alone = measure_triangles},
    {"cameras", .alone = measure_cameras},
    {"copy", .alone = measure_copy},
    {"capture", .alone = measure_capture},
    {"bodies", .alone = measure_bodies},
    {"reload", .alone = measure_reload},
    {"replay", .alone = measure_replay},
    {"seek", .alone = measure_seek},
    {"mods", .alone = measure_mods},
    {"npcs", .alone = measure_npcs},
    {"viewer", .alone = measure_viewer},
    {"viewer_art", .alone = measure_viewer_art},
    {"viewer_open", .alone = measure_viewer_open},
};

typedef struct Choice {
    bool cases[COUNT_OF(cases)];
    bool has_cases; /* some were named */
    char **levels;
    size_t level_count;
} Choice;

static void choose_case(Choice *choice, const char *name)
{
    const bool listing = strcmp(name, "list") == 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (listing) {
            puts(cases[i].name);
        } else if (strcmp(name, cases[i].name) == 0) {
            choice->cases[i] = choice->has_cases = true;
            return;
        }
    }
    if (listing) {
        exit(0);
    }
    fail("there is no case '%s'; `--case list` names them", name);
}

/* The levels are gathered at the start of `arguments`. */
static Choice read_options(Bench *bench, int count, char **arguments)
{
    Choice choice = {.levels = arguments};
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--json") == 0) {
            bench->json = true;
        } else if (strcmp(arguments[i], "--quick") == 0) {
            bench->quick = true;
        } else if (strcmp(arguments[i], "--case") == 0) {
            choose_case(&choice, i + 1 < count ? arguments[++i] : "");
        } else if (arguments[i][0] == '-') {
            fail("there is no option '%s'; see spec/bench/run --help", arguments[i]);
        } else {
            choice.levels[choice.level_count++] = arguments[i];
        }
    }
    for (size_t i = 0; !choice.has_cases && i < COUNT_OF(cases); i++) {
        choice.cases[i] = cases[i].on_level || choice.level_count == 0;
    }
    return choice;
}

/* A null path stands for the generated level. It is loaded only if a case needs it. */
static void measure_level(Bench *bench, const Choice *choice, const char *path)
{
    Arena *arena = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (choice->cases[i] && cases[i].on_level) {
            if (!arena) {
                arena = path ? arena_open(path) : arena_generate(bench->quick ? 10000 : 1000000);
            }
            bench->case_name = cases[i].name;
            cases[i].on_level(bench, arena, cases[i].condition);
        }
    }
    if (arena) {
        arena_destroy(bench, arena);
    }
}

int main(int count, char **arguments)
{
    Bench bench = {0};
    const Choice choice = read_options(&bench, count, arguments);
#if defined(HAS_JOLT)
    bench.peer = jolt_start();
#endif
    for (size_t i = 0; i < choice.level_count; i++) {
        measure_level(&bench, &choice, choice.levels[i]);
    }
    if (choice.level_count == 0) {
        measure_level(&bench, &choice, PLAYGROUND);
        measure_level(&bench, &choice, NULL);
    }
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (choice.cases[i] && cases[i].alone) {
            bench.case_name = cases[i].name;
            cases[i].alone(&bench);
        }
    }
    return bench.answers_differ ? 1 : 0;
}
