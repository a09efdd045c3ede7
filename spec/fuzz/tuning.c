/* The input is a mod's tuning.lua. It is loaded, played with, saved, and loaded again. */
#include "kit.h"

void prepare_runtime(mcam_runtime *runtime)
{
    write_text("tuned/mod.lua", "return {}");
    write_text("tuned/tuning.lua", "return {}");
    require(mcam_add_mod(runtime, "tuned") == MCAM_OK, "an empty mod can be added");
}

static bool reload(mcam_runtime *runtime)
{
    const unsigned before = logged_errors();
    require(mcam_reload_mod(runtime, "tuned") == MCAM_OK, "the mod can be reloaded");
    return mcam_get_mod(runtime, 1)->error == NULL && logged_errors() == before;
}

bool try_input(mcam_runtime *runtime, const uint8_t *bytes, size_t length)
{
    write_bytes("tuned/tuning.lua", bytes, length);
    if (!reload(runtime)) {
        return false;
    }
    Take *take = brisk_take();
    const bool played = play_briefly(runtime, take, YARD, length % 2 == 0 ? "follow" : "third_person");
    take_destroy(take);
    require(mcam_save_tuning(runtime, "tuned") == MCAM_OK, "tuning that loads can be saved");
    require(reload(runtime), "saved tuning loads");
    return played;
}
