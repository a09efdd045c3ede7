#include "cli/installed.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sim/files.h"

char *installed_data_folder(void)
{
    char command[PATH_MAX];
    const char *build = MOONCAM_BUILD_DIR "/";
    if (!realpath("/proc/self/exe", command) || strncmp(command, build, strlen(build)) == 0) {
        return NULL;
    }
    char *folder = path_beside(command, MOONCAM_DATA_FROM_COMMAND);
    if (access(folder, R_OK) != 0) {
        free(folder);
        return NULL;
    }
    return folder;
}
