#include "cli/mod_tools.h"

#include <errno.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/session.h"

mcam_runtime *open_mod_runtime(const Arguments *arguments, const char *mods_folder, mcam_log_fn *log, void *user,
                               Fault *fault)
{
    char *stock_modes = source_tree_path("modes");
    mcam_runtime_def def = mcam_default_runtime_def();
    def.base_path = stock_modes ? MOONCAM_SOURCE_DIR : NULL;
    def.reload = false;
    def.log = log;
    def.log_user = user;
    free(stock_modes);

    mcam_runtime *runtime = NULL;
    if (mcam_create_runtime(&def, &runtime) != MCAM_OK) {
        fault_set(fault, "mooncam could not start");
        return NULL;
    }
    mcam_status status = mods_folder ? mcam_add_mods_folder(runtime, mods_folder) : MCAM_OK;
    for (int i = 0; status == MCAM_OK && arguments_nth(arguments, "--mod", i); i++) {
        status = mcam_add_mod(runtime, arguments_nth(arguments, "--mod", i));
    }
    if (status != MCAM_OK) {
        fault_set(fault, "%s", mcam_last_error(runtime));
        mcam_destroy_runtime(runtime);
        return NULL;
    }
    return runtime;
}

static bool is_same_place(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

const mcam_mod_info *add_named_mod(mcam_runtime *runtime, const char *path, Fault *fault)
{
    const bool is_base = strcmp(path, "base") == 0 && access(path, F_OK) != 0;
    if (!is_base && mcam_add_mod(runtime, path) != MCAM_OK) {
        fault_set(fault, "%s", mcam_last_error(runtime));
        return NULL;
    }
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(runtime, i)) != NULL; i++) {
        if (is_base || is_same_place(mod->path, path)) {
            return mod;
        }
    }
    fault_at(fault, path, 0, "it went away while it was being read");
    return NULL;
}

bool holds_mod(const mcam_mod_info *mod, Fault *fault)
{
    return mod->digest != 0 ||
           fault_at(fault, mod->path, 0, "this is no mod: it has no mod.lua, and no .lua file in modes/ or scripts/");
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

const char *kind_word(mcam_script_kind kind)
{
    static const char *const names[] = {"mode", "rule", "layer", "shake", "chooser", "montage", "settings"};
    return (size_t)kind < COUNT_OF(names) ? names[kind] : "script";
}

bool write_new_file(const char *path, const char *text, Fault *fault)
{
    char *folder = must_copy(path);
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder, 0777);
        *slash = '/';
    }
    free(folder);
    FILE *file = fopen(path, "wbx");
    bool is_written = file && fputs(text, file) >= 0;
    if (file && fclose(file) != 0) {
        is_written = false;
    }
    return is_written || fault_at(fault, path, 0, "cannot write: %s", strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void remove_folder(const char *path)
{
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
