/* The input is a Lua level. It is loaded and walked in, with one of the modes that read markers. */
#include <unistd.h>

#include "kit.h"

void prepare_runtime(mcam_runtime *runtime)
{
    (void)runtime;
    write_text("slab.obj", "v -2 0 -2\nv 2 0 -2\nv 2 1 2\nv -2 1 2\nf 1 2 3 4\n");
    write_text("hero.lua", "return { file = 'hero.glb', height = 1.2 }");
    unlink("hero.glb");
    require(symlink(FUZZ_SOURCE_DIR "/seeds/mesh/hero.glb", "hero.glb") == 0, "a model can be linked");
}

bool try_input(mcam_runtime *runtime, const uint8_t *bytes, size_t length)
{
    static const char *const modes[] = {NULL, "rail", "top_down", "animated", "group"};
    write_bytes("level.lua", bytes, length);
    Take *take = brisk_take();
    const bool played = play_briefly(runtime, take, "level.lua", modes[length % COUNT_OF(modes)]);
    take_destroy(take);
    return played;
}
