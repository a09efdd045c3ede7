/* The input is a take, which has six vertices beside it. It is read both ways, played, saved, and read again. */
#include <string.h>

#include "kit.h"
#include "sim/take/recording.h"

void prepare_runtime(mcam_runtime *runtime)
{
    write_text("scene.lua", "return require('mooncam').sequence { holds_player = true, shots = {"
                            "{ time = 0.1, mode = 'dolly' }, { until_event = 'faced', mode = 'orbit' },"
                            "{ time = 1, mode = 'follow', events = { { 0.5, 'resume', actor = 'guard' } } } } }");
    require(mcam_add_mod(runtime, "scene.lua") == MCAM_OK, "a sequence can be added");

    struct {
        char mark[16];
        float vertices[6][3];
    } meshes = {.vertices = {{-9, 0, 9}, {9, 0, 9}, {0, 0, -9}, {1, 0, 2}, {1, 3, 2}, {-1, 0, 2}}};
    memcpy(meshes.mark, TAKE_MESHES_MARK, sizeof meshes.mark);
    write_bytes("take.jsonl" TAKE_MESHES_SUFFIX, &meshes, sizeof meshes);
}

bool try_input(mcam_runtime *runtime, const uint8_t *bytes, size_t length)
{
    write_bytes("take.jsonl", bytes, length);
    Fault fault = {0};
    Take *streamed = take_open("take.jsonl", TAKE_STREAMED, runtime, &fault);
    if (!streamed) {
        require(fault.text[0] != '\0', "a refusal gives a cause");
        return false;
    }
    Take *held = take_open("take.jsonl", TAKE_IN_MEMORY, runtime, &fault);
    require(held && take_save(held, "saved.jsonl", &fault), fault.text);
    Take *saved = take_open("saved.jsonl", TAKE_IN_MEMORY, runtime, &fault);
    require(saved != NULL, fault.text);
    take_scripts_differ(held, runtime, &fault);
    const bool played = play_briefly(runtime, streamed, YARD, streamed->header.mode);
    take_destroy(saved);
    take_destroy(held);
    take_destroy(streamed);
    return played;
}
