/* The input is a zipped mod. It takes the place of the last, and is reloaded. */
#include <string.h>

#include "kit.h"

void prepare_runtime(mcam_runtime *runtime)
{
    write_text("packed.zip", "");
    mcam_add_mod(runtime, "packed.zip");
    require(mcam_get_mod(runtime, 1), "a zip that is refused is still listed");
}

bool try_input(mcam_runtime *runtime, const uint8_t *bytes, size_t length)
{
    write_bytes("packed.zip", bytes, length);
    char name[MCAM_MAX_NAME + 1]; /* its manifest may rename it */
    snprintf(name, sizeof name, "%s", mcam_get_mod(runtime, 1)->name);
    mcam_reload_mod(runtime, name);
    const mcam_mod_info *mod = mcam_get_mod(runtime, 1);
    require(strcmp(mcam_get_mod(runtime, 0)->name, "base") == 0, "base stays first");
    require(mod->loaded || (mod->error && mod->error[0] != '\0'), "a mod that is left out says why");
    return mod->loaded && logged_errors() == 0; /* after a fault, the last good version stays loaded */
}
