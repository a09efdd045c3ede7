#include "cli/user_mods.h"

#include <stdlib.h>

#include "sim/fault.h"

#if defined(__APPLE__)
#define DATA_IN_HOME "/Library/Application Support"
#else
#define DATA_IN_HOME "/.local/share"
#endif

char *user_mods_folder(void)
{
    const char *root = getenv("XDG_DATA_HOME");
    const char *rest = "/mooncam/mods";
    /* The XDG specification says to ignore a relative path. */
    if (!root || root[0] != '/') {
        root = getenv("HOME");
        rest = DATA_IN_HOME "/mooncam/mods";
    }
    if (!root || root[0] == '\0') {
        return NULL;
    }
    return must_format("%s%s", root, rest);
}
