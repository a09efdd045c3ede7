#include "cli/mod_tools.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/session.h"
#include "sim/files.h"

mcam_runtime *open_mod_runtime(const Arguments *arguments, const char *mods_folder, mcam_log_fn *log, void *user,
                               Fault *fault)
{
    mcam_runtime *runtime = create_command_runtime(false, log, user, fault);
    if (runtime && add_flagged_mods(runtime, mods_folder, arguments) != MCAM_OK) {
        fault_set(fault, "%s", mcam_last_error(runtime));
        mcam_destroy_runtime(runtime);
        return NULL;
    }
    return runtime;
}

const mcam_mod_info *add_named_mod(mcam_runtime *runtime, const char *path, Fault *fault)
{
    const bool is_base = strcmp(path, "base") == 0 && disk_look(path).kind == DISK_NOTHING;
    if (!is_base && mcam_add_mod(runtime, path) != MCAM_OK) {
        fault_set(fault, "%s", mcam_last_error(runtime));
        return NULL;
    }
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(runtime, i)) != NULL; i++) {
        if (is_base || disk_is_same(mod->path, path)) {
            return mod;
        }
    }
    fault_at(fault, path, 0, "it went away while it was being read");
    return NULL;
}

bool holds_mod(const mcam_mod_info *mod, Fault *fault)
{
    return mod->digest != 0 || fault_at(fault, mod->path, 0,
                                        "this is no mod: it has no mod.lua, and no .lua file in modes/ or scripts/. "
                                        "If a name ends in .lua.txt, remove the .txt, which Explorer may hide");
}

bool has_line(const char *list, const char *line)
{
    char *entry = must_format("\n%s\n", line);
    const bool found = strstr(list, entry) != NULL;
    free(entry);
    return found;
}

bool add_line(char **list, const char *line)
{
    if (has_line(*list, line)) {
        return false;
    }
    char *longer = must_format("%s\n%s\n", *list, line);
    free(*list);
    *list = longer;
    return true;
}

void add_lua_string(TextBuffer *source, const char *bytes, size_t length)
{
    text_add(source, "\"");
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] >= ' ' && bytes[i] <= '~' && bytes[i] != '"' && bytes[i] != '\\') {
            text_add_bytes(source, &bytes[i], 1);
        } else {
            char escape[8];
            snprintf(escape, sizeof escape, "\\%03u", (unsigned char)bytes[i]);
            text_add(source, escape);
        }
    }
    text_add(source, "\"");
}

void make_folders_above(const char *path)
{
    char *folder = must_copy(path);
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        disk_make_folder(folder);
        *slash = '/';
    }
    free(folder);
}

bool write_new_file(const char *path, const char *text, Fault *fault)
{
    make_folders_above(path);
    Output output;
    if (!output_open(&output, path, OUTPUT_NEW, false, fault)) {
        return false;
    }
    fputs(text, output.file);
    return output_finish(&output, fault);
}

static void remove_entry(void *folder, const char *name, bool is_folder)
{
    char *path = must_format("%s/%s", (const char *)folder, name);
    if (is_folder && !disk_is_link(path)) {
        remove_folder(path);
    } else {
        disk_remove(path);
    }
    free(path);
}

void remove_folder(const char *path)
{
    disk_list(path, remove_entry, (void *)path);
    disk_remove(path);
}
