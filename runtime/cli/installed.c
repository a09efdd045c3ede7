#include "cli/installed.h"

#include <stdlib.h>
#include <string.h>

#include "sim/files.h"

char *installed_data_folder(void)
{
    char command[DISK_PATH_CAPACITY];
    const char *build = MOONCAM_BUILD_DIR "/";
    if (!disk_find_program(command) || strncmp(command, build, strlen(build)) == 0) {
        return NULL;
    }
    char *folder = path_beside(command, MOONCAM_DATA_FROM_COMMAND);
    if (disk_look(folder).kind == DISK_NOTHING) {
        free(folder);
        return NULL;
    }
    return folder;
}
