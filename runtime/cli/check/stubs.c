#include "cli/check/stubs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool write_stub(const char *folder, const mcam_script_info *script, Fault *fault)
{
    const ScriptKind *kind = &script_kinds[script->kind];
    TextBuffer source = {.allocator = &must_allocator};
    text_add(&source, "local function nothing() end\nreturn require(\"mooncam\").");
    text_add(&source, kind->name);
    text_add(&source, " { extends = ");
    add_lua_string(&source, script->name, strlen(script->name));
    text_add(&source, script->kind == MCAM_SCRIPT_SHAKE ? ", sample = nothing" : ", update = nothing");
    for (uint32_t i = 0; script->on && i < script->on->as.table.count; i++) {
        text_add(&source, i == 0 ? ", on = { [" : ", [");
        const char *type = script->on->as.table.entries[i].as.string;
        add_lua_string(&source, type, strlen(type));
        text_add(&source, i + 1 == script->on->as.table.count ? "] = nothing }" : "] = nothing");
    }
    text_add_bytes(&source, " }\n", sizeof " }\n"); /* with its terminating zero */
    char *path = must_format("%s/%s%s.lua", folder, kind->folder, script->name);
    const bool is_written = write_new_file(path, source.chars.items, fault);
    free(path);
    text_free(&source);
    return is_written;
}

/* The script that `extends`, as MOD:NAME, names. False when there is none. */
static bool find_parent(mcam_runtime *runtime, mcam_script_info *script)
{
    const mcam_script_info *other = NULL;
    for (uint32_t i = 0; script->extends && (other = mcam_get_script(runtime, i)) != NULL; i++) {
        const size_t length = strlen(other->mod);
        if (other->kind == script->kind && strncmp(script->extends, other->mod, length) == 0 &&
            script->extends[length] == ':' && strcmp(script->extends + length + 1, other->name) == 0) {
            *script = *other;
            return true;
        }
    }
    return false;
}

/* Stubbing out a parent would also remove what the tested script inherits. */
static bool is_self_or_ancestor(mcam_runtime *runtime, uint32_t tested, const mcam_script_info *script)
{
    mcam_script_info link = *mcam_get_script(runtime, tested);
    do {
        if (link.kind == script->kind && strcmp(link.name, script->name) == 0) {
            return true;
        }
    } while (find_parent(runtime, &link));
    return false;
}

char *stub_other_scripts(mcam_runtime *runtime, uint32_t tested, Fault *fault)
{
    char *folder = must_allocate(DISK_PATH_CAPACITY, 1);
    const char *cause = process_make_temporary_folder("mooncam-check-", folder);
    if (cause) {
        fault_at(fault, folder, 0, "cannot make a temporary folder: %s", cause);
        free(folder);
        return NULL;
    }
    const mcam_script_info *found = NULL;
    for (uint32_t i = 0; (found = mcam_get_script(runtime, i)) != NULL; i++) {
        const mcam_script_info script = *found;
        const bool acts =
            script.kind == MCAM_SCRIPT_RULE || script.kind == MCAM_SCRIPT_LAYER || script.kind == MCAM_SCRIPT_SHAKE;
        if (acts && script.usable && !script.replaced_by && !is_self_or_ancestor(runtime, tested, &script) &&
            !write_stub(folder, &script, fault)) {
            remove_folder(folder);
            free(folder);
            return NULL;
        }
    }
    return folder;
}
