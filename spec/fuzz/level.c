/* The input is a Lua level. It is loaded and walked in. */
#include "kit.h"

void prepare_runtime(mcam_runtime *runtime)
{
    (void)runtime;
    write_text("slab.obj", "v -2 0 -2\nv 2 0 -2\nv 2 1 2\nv -2 1 2\nf 1 2 3 4\n");
}

bool try_input(mcam_runtime *runtime, const uint8_t *bytes, size_t length)
{
    write_bytes("level.lua", bytes, length);
    Take *take = brisk_take();
    const bool played = play_briefly(runtime, take, "level.lua", NULL);
    take_destroy(take);
    return played;
}
