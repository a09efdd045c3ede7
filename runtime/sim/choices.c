#include "sim/choices.h"

#include <stdio.h>

const mcam_value *choices_ask(Choices *choices, const char *chooser, const mcam_value *facts, uint32_t count)
{
    (void)choices, (void)chooser, (void)facts, (void)count;
    return NULL;
}

Playing choices_playing(const mcam_value *result, const char *key)
{
    Playing playing = {.weight = 1};
    const mcam_value *name = mcam_field(result, key);
    snprintf(playing.montage, sizeof playing.montage, "%s", name && name->type == MCAM_STRING ? name->as.string : "");
    return playing;
}

bool choices_load(const Choices *choices, Playing *playing)
{
    (void)choices;
    *playing = (Playing){0};
    return false;
}

Root choices_root(const Choices *choices, const Playing *playing, float time)
{
    (void)choices, (void)playing, (void)time;
    return (Root){0};
}
