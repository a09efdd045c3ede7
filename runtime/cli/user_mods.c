#include "cli/user_mods.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__APPLE__)
#define DATA_IN_HOME "/Library/Application Support"
#else
#define DATA_IN_HOME "/.local/share"
#endif

char *user_mods_folder(void)
{
    const char *root = getenv("XDG_DATA_HOME");
    const char *rest = "/mooncam/mods";
    /* The XDG specification has a relative path ignored. */
    if (!root || root[0] != '/') {
        root = getenv("HOME");
        rest = DATA_IN_HOME "/mooncam/mods";
    }
    if (!root || root[0] == '\0') {
        return NULL;
    }
    const size_t size = strlen(root) + strlen(rest) + 1;
    char *path = malloc(size);
    if (path) {
        snprintf(path, size, "%s%s", root, rest);
    }
    return path;
}
