/* The input is a list of calls and definitions, which the scripts in mod/ carry out: see mod/scripts/lib/calls.lua. */
#include <stdlib.h>

#include "kit.h"

void prepare_runtime(mcam_runtime *runtime)
{
    write_text("input/scripts/lib/input.lua", "return ''");
    require(mcam_add_mod(runtime, "input") == MCAM_OK && mcam_add_mod(runtime, FUZZ_SOURCE_DIR "/mod") == MCAM_OK,
            "the mods can be added");
}

/* As a library that returns the bytes in a string. */
static void write_input(const uint8_t *bytes, size_t length)
{
    const size_t size = sizeof "return ''" + length * (sizeof "\\255" - 1);
    char *text = must_allocate(size, 1);
    size_t used = (size_t)snprintf(text, size, "return '");
    for (size_t i = 0; i < length; i++) {
        used += (size_t)snprintf(text + used, size - used, "\\%03d", bytes[i]);
    }
    text[used] = '\'';
    write_bytes("input/scripts/lib/input.lua", text, used + 1);
    free(text);
}

static void ask_chooser(mcam_runtime *runtime)
{
    const mcam_value tag = mcam_string(NULL, "armed");
    const mcam_value facts[] = {mcam_number("speed", 3), mcam_boolean("heavy", true), mcam_table("tags", &tag, 1)};
    const mcam_value *result = NULL;
    mcam_choose(runtime, "fuzzed", facts, COUNT_OF(facts), 1, &result);
}

static void play_montage(mcam_runtime *runtime, float time)
{
    const mcam_transform rest = {.position = {0, 0.5F, 0}, .rotation = {0, 0, 0, 1}};
    const mcam_joint joints[] = {{"hips", -1, rest}, {"head", 0, rest}, {"left_arm", 0, rest}, {"right_arm", 0, rest}};
    mcam_transform pose[] = {rest, rest, rest, rest};
    mcam_playback playback = mcam_default_playback();
    playback.montage = "fuzzed";
    playback.time = time;
    mcam_blend_montage(runtime, &playback, joints, COUNT_OF(joints), pose);
    for (size_t i = 0; i < COUNT_OF(pose); i++) {
        const mcam_transform joint = pose[i];
        require(isfinite(joint.position.x + joint.position.y + joint.position.z + joint.rotation.w),
                "a montage gives a finite pose");
    }
    mcam_root_motion root = {0};
    mcam_sample_root(runtime, "fuzzed", time, &root);
    require(isfinite(root.offset.x + root.offset.y + root.offset.z + root.yaw), "root motion is finite");
}

bool try_input(mcam_runtime *runtime, const uint8_t *bytes, size_t length)
{
    write_input(bytes, length);
    require(mcam_reload_mod(runtime, "input") == MCAM_OK, "the input can be reloaded");
    Take *take = brisk_take();
    const bool played = play_briefly(runtime, take, YARD, "fuzzed");
    take_destroy(take);
    ask_chooser(runtime);
    play_montage(runtime, 0.05F);
    play_montage(runtime, 0.7F);
    return played && logged_errors() == 0;
}
