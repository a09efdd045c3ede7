#include "cli/check/stubs.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* As a Lua string. */
static void put_quoted(FILE *file, const char *text)
{
    fputc('"', file);
    for (; *text; text++) {
        fprintf(file, "\\%03u", (unsigned char)*text);
    }
    fputc('"', file);
}

static bool write_stub(const char *folder, const mcam_script_info *script, Fault *fault)
{
    const char *kind = script_kinds[script->kind].name;
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    if (!file) {
        return fault_set(fault, "out of memory");
    }
    fprintf(file, "local function nothing() end\nreturn require(\"mooncam\").%s { extends = ", kind);
    put_quoted(file, script->name);
    fputs(script->kind == MCAM_SCRIPT_SHAKE ? ", sample = nothing" : ", update = nothing", file);
    for (uint32_t i = 0; script->on && i < script->on->as.table.count; i++) {
        fputs(i == 0 ? ", on = { [" : ", [", file);
        put_quoted(file, script->on->as.table.entries[i].as.string);
        fputs(i + 1 == script->on->as.table.count ? "] = nothing }" : "] = nothing", file);
    }
    fputs(" }\n", file);
    char *path = must_format("%s/%s%s.lua", folder, script_kinds[script->kind].folder, script->name);
    const bool is_written = fclose(file) == 0 ? write_new_file(path, text, fault) : fault_set(fault, "out of memory");
    free(path);
    free(text);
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
    const char *temporary = getenv("TMPDIR");
    char *folder = must_format("%s/mooncam-check-XXXXXX", temporary && temporary[0] ? temporary : "/tmp");
    if (!mkdtemp(folder)) {
        fault_at(fault, folder, 0, "cannot make a temporary folder: %s", strerror(errno));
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
