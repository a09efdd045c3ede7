/* The input is the manifests of up to three mods, separated by '@', so that they can depend on and conflict with each
 * other. */
#include <string.h>

#include "kit.h"

static const char *const folders[] = {"a", "b", "c"};
static const char *const manifests[] = {"a/mod.lua", "b/mod.lua", "c/mod.lua"};

void prepare_runtime(mcam_runtime *runtime)
{
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        write_text(manifests[i], "return {}");
        require(mcam_add_mod(runtime, folders[i]) == MCAM_OK, "an empty mod can be added");
    }
}

static void write_manifests(const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(manifests); i++) {
        const uint8_t *mark = memchr(bytes, '@', length);
        const size_t part = mark ? (size_t)(mark - bytes) : length;
        if (part > 0) {
            write_bytes(manifests[i], bytes, part);
        } else {
            write_text(manifests[i], "return {}");
        }
        const size_t used = mark ? part + 1 : part;
        bytes += used;
        length -= used;
    }
}

/* A manifest may rename its mod, so each is found by its path. */
static void reload(mcam_runtime *runtime, const char *folder)
{
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(runtime, i)); i++) {
        const char *slash = strrchr(mod->path, '/');
        if (strcmp(slash ? slash + 1 : mod->path, folder) == 0) {
            char name[MCAM_MAX_NAME + 1];
            snprintf(name, sizeof name, "%s", mod->name);
            mcam_reload_mod(runtime, name);
            return;
        }
    }
}

bool try_input(mcam_runtime *runtime, const uint8_t *bytes, size_t length)
{
    write_manifests(bytes, length);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        reload(runtime, folders[i]);
    }
    bool all_well = true;
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(runtime, i)); i++) {
        require(i > 0 || (mod->loaded && strcmp(mod->name, "base") == 0), "base stays first");
        require(mod->loaded || (mod->error && mod->error[0] != '\0'), "a mod that is left out says why");
        all_well = all_well && !mod->error;
    }
    const mcam_action_info *action = NULL;
    for (uint32_t i = 0; (action = mcam_get_action(runtime, i)); i++) {
        require(strlen(action->name) <= MCAM_MAX_NAME && action->key && action->button, "an action is whole");
    }
    return all_well;
}
