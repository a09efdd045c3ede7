/* Checking the names in a take's cues against those that the game and the mods have. */
#include <stdlib.h>
#include <string.h>

#include "core/script_kind.h"
#include "sim/character/controls.h"
#include "sim/take/take_parse.h"

/* Copies, since the library's own last only until its next call. */
typedef struct Names {
    char **items;
    size_t count;
} Names;

static void add_name(Names *names, const char *name)
{
    names->items = must_resize(names->items, names->count + 1, sizeof *names->items);
    names->items[names->count++] = must_copy(name);
}

static bool refuse_name(Names *known, const char *what, const char *name, Fault *fault)
{
    fault_set(fault, "there is no %s '%s'", what, name);
    fault_suggest(fault, name, (const char *const *)known->items, known->count);
    for (size_t i = 0; i < known->count; i++) {
        free(known->items[i]);
    }
    free(known->items);
    return false;
}

static bool find_action(mcam_runtime *runtime, const char *name, Fault *fault)
{
    if (action_named(name) != ACTION_COUNT) {
        return true;
    }
    const mcam_action_info *action = NULL;
    for (uint32_t i = 0; (action = mcam_get_action(runtime, i)); i++) {
        if (strcmp(action->name, name) == 0) {
            return true;
        }
    }
    Names known = {0};
    for (Action own = 0; own < ACTION_COUNT; own++) {
        add_name(&known, action_name(own));
    }
    for (uint32_t i = 0; (action = mcam_get_action(runtime, i)); i++) {
        add_name(&known, action->name);
    }
    return refuse_name(&known, "action", name, fault);
}

/* `name` is NAME or MOD:NAME. */
static bool find_script(mcam_runtime *runtime, mcam_script_kind kind, const char *name, Fault *fault)
{
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0; (script = mcam_get_script(runtime, i)); i++) {
        const size_t length = strlen(script->mod);
        const bool has_mod = strncmp(name, script->mod, length) == 0 && name[length] == ':';
        if (script->kind == kind && strcmp(script->name, has_mod ? name + length + 1 : name) == 0) {
            return true;
        }
    }
    Names known = {0};
    for (uint32_t i = 0; (script = mcam_get_script(runtime, i)); i++) {
        if (script->kind == kind) {
            add_name(&known, script->name);
        }
    }
    return refuse_name(&known, script_kinds[kind].name, name, fault);
}

bool take_check_names(const json_t *cues, mcam_runtime *runtime, Fault *fault)
{
    const json_t *const actions[] = {json_object_get(cues, "press"), json_object_get(cues, "release")};
    for (size_t list = 0; list < COUNT_OF(actions); list++) {
        for (size_t i = 0; cue_name(actions[list], i); i++) {
            if (!find_action(runtime, cue_name(actions[list], i), fault)) {
                return false;
            }
        }
    }
    const char *mode = json_string_value(json_object_get(cues, "mode"));
    const char *default_mode = json_string_value(json_object_get(cues, "default_mode"));
    const char *shake = json_string_value(json_object_get(cues, "shake"));
    const char *sequence = json_string_value(json_object_get(cues, "sequence"));
    return (!mode || find_script(runtime, MCAM_SCRIPT_MODE, mode, fault)) &&
           (!default_mode || find_script(runtime, MCAM_SCRIPT_MODE, default_mode, fault)) &&
           (!shake || find_script(runtime, MCAM_SCRIPT_SHAKE, shake, fault)) &&
           (!sequence || find_script(runtime, MCAM_SCRIPT_SEQUENCE, sequence, fault));
}
