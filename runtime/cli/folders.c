#include "cli/folders.h"

#include <stdlib.h>
#include <string.h>

#include "core/platform/process.h"
#include "sim/files.h"

/* Frees `folder` unless it holds that file. */
static char *if_holds(char *folder, const char *file)
{
    char *path = folder ? must_format("%s/%s", folder, file) : NULL;
    const bool is_there = path && disk_look(path).kind != DISK_NOTHING;
    free(path);
    if (!is_there) {
        free(folder);
    }
    return is_there ? folder : NULL;
}

/* The folder that holds samples/. */
static char *find_root(bool *is_installed)
{
    *is_installed = false;
    char command[DISK_PATH_CAPACITY];
    const char *build = MOONCAM_BUILD_DIR "/";
    if (!process_find_program(command) || strncmp(command, build, strlen(build)) == 0) {
        return must_copy(MOONCAM_SOURCE_DIR);
    }
    char *root =
        if_holds(must_format("%.*s", (int)(path_last_part(command) - command - 1), command), "scripts/mod.lua");
    if (!root) {
        root = if_holds(path_beside(command, MOONCAM_DATA_FROM_COMMAND), ".");
        *is_installed = root != NULL;
    }
    return root ? root : must_copy(MOONCAM_SOURCE_DIR);
}

char *stock_scripts_folder(void)
{
    bool is_installed = false;
    char *root = find_root(&is_installed);
    if (is_installed) {
        free(root);
        return NULL;
    }
    return if_holds(root, "scripts/mod.lua");
}

char *sample_path(const char *name)
{
    bool is_installed = false;
    char *root = find_root(&is_installed);
    char *path = must_format("%s/samples/%s", root, name);
    free(root);
    if (disk_look(path).kind == DISK_NOTHING) {
        free(path);
        return NULL;
    }
    return path;
}

char *user_mods_folder(void)
{
    char data[DISK_PATH_CAPACITY];
    return process_find_data_folder(data) ? must_format("%s/mooncam/mods", data) : NULL;
}
