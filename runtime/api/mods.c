/* Adding mods, and turning them on and off. */
#include "api/runtime.h"

void mcam_init_files(mcam_files *value, uint32_t size)
{
    const mcam_files defaults = {0};
    growable_init(value, size, &defaults, sizeof defaults);
}

mcam_status mcam_add_mod(mcam_runtime *runtime, const char *path)
{
    REQUIRE(runtime, path && path[0], "the path must not be null or empty");
    return library_add(runtime->library, path, &runtime->error);
}

mcam_status mcam_add_mods_folder(mcam_runtime *runtime, const char *path)
{
    REQUIRE(runtime, path && path[0], "the path must not be null or empty");
    return library_add_folder(runtime->library, path, &runtime->error);
}

mcam_status mcam_enable_mod(mcam_runtime *runtime, const char *name, bool enabled)
{
    REQUIRE(runtime, name, "the name must not be null");
    return library_enable(runtime->library, name, enabled, &runtime->error);
}

mcam_status mcam_reload_mod(mcam_runtime *runtime, const char *name)
{
    REQUIRE(runtime, name, "the name must not be null");
    return library_reload(runtime->library, name, &runtime->error);
}
