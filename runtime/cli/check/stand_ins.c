#include "cli/check/stand_ins.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/value.h"

typedef struct StandIns {
    mcam_runtime *runtime;
    const NameList *known;
    char *made, *warned; /* sets of names (see add_line) */
    unsigned count;
} StandIns;

static bool is_known(const NameList *known, const char *name)
{
    uint32_t i = 0;
    while (i < known->count && strcmp(known->items[i], name) != 0) {
        i++;
    }
    return i < known->count;
}

/* They stand in a row. One whose name the library refuses stays missing, which the sequence then reports. */
static void make(StandIns *stand_ins, const char *key, const char *name)
{
    const float x = 2 * (float)(stand_ins->count++ % 16);
    if (strcmp(key, "target") == 0 || strcmp(key, "other") == 0) {
        mcam_actor_def def = mcam_default_actor_def();
        def.name = name;
        def.position = (mcam_vec3){x, 0, 1};
        mcam_actor_id actor = {0};
        if (mcam_create_actor(stand_ins->runtime, &def, &actor) == MCAM_OK) {
            mcam_set_actor_point(stand_ins->runtime, actor, "head", (mcam_vec3){0, 1.6F, 0});
        }
        return;
    }
    const mcam_vec3 points[] = {{x, 3, 12}, {x + 2, 2.5F, 8}, {x + 1, 2, 4}};
    mcam_marker_def def = mcam_default_marker_def();
    def.name = name;
    def.position = points[0];
    if (strcmp(key, "path") == 0) {
        def.kind = MCAM_MARKER_PATH;
        def.points = points;
        def.point_count = COUNT_OF(points);
    }
    mcam_create_marker(stand_ins->runtime, &def, NULL);
}

/* `path` is the sequence's file, or null for no warnings. */
static void add_for_shot(StandIns *stand_ins, const mcam_shot_info *shot, const char *path)
{
    static const char *const keys[] = {"camera", "path", "target", "other"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *name = value_string(shot->args, keys[i], NULL);
        if (!name || is_known(stand_ins->known, name)) {
            continue;
        }
        if (add_line(&stand_ins->made, name)) {
            make(stand_ins, keys[i], name);
        }
        if (path && add_line(&stand_ins->warned, name)) {
            Fault warning;
            fault_at(&warning, path, (long)shot->line, "the playground has no marker or actor '%s'", name);
            fault_suggest(&warning, name, stand_ins->known->items, stand_ins->known->count);
            fprintf(stderr, "warning: %s; to check it, give its level with --level\n", printable(warning.text).text);
        }
    }
}

void stand_ins_add(mcam_runtime *runtime, const NameList *known, const mcam_script_info *tested)
{
    StandIns stand_ins = {runtime, known, must_copy(""), must_copy(""), 0};
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0; (script = mcam_get_script(runtime, i)) != NULL; i++) {
        if (script->kind != MCAM_SCRIPT_SEQUENCE) {
            continue;
        }
        const char *path = tested && strcmp(tested->path, script->path) == 0 ? tested->path : NULL;
        char *name = must_format("%s:%s", script->mod, script->name);
        const mcam_shot_info *shot = NULL;
        for (uint32_t index = 0; (shot = mcam_get_shot(runtime, name, index)) != NULL; index++) {
            add_for_shot(&stand_ins, shot, path);
        }
        free(name);
    }
    free(stand_ins.made);
    free(stand_ins.warned);
}
