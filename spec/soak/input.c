/* A take of random input. */
#include <stdio.h>
#include <string.h>

#include "soak.h"

/* One of the stock scripts, since a mod may be off when the line is played. */
static const char *any_script(Dice *dice, mcam_runtime *runtime, mcam_script_kind kind)
{
    uint32_t count = 0;
    const mcam_script_info *script = NULL;
    while ((script = mcam_get_script(runtime, count)) && strcmp(script->mod, "base") == 0) {
        count++;
    }
    do {
        script = mcam_get_script(runtime, dice_below(dice, count));
    } while (script->kind != kind);
    return script->name;
}

static const char *any_action(Dice *dice, mcam_runtime *runtime)
{
    static const char *const common[] = {"jump", "jump", "climb", "climb", "sprint", "crouch", "aim", "fire"};
    const mcam_action_info *declared = mcam_get_action(runtime, dice_below(dice, 16));
    return declared ? declared->name : common[dice_below(dice, COUNT_OF(common))];
}

static void write_cue(FILE *file, Dice *dice, mcam_runtime *runtime)
{
    const uint32_t roll = dice_below(dice, 200);
    if (roll < 50) {
        fprintf(file, "\"press\":\"%s\"", any_action(dice, runtime));
    } else if (roll < 130) {
        fprintf(file, "\"release\":\"%s\"", any_action(dice, runtime));
    } else if (roll < 134) {
        fprintf(file, "\"mode\":\"%s\"", any_script(dice, runtime, MCAM_SCRIPT_MODE));
    } else if (roll < 146) {
        fputs("\"mode\":null", file);
    } else if (roll < 150) {
        fprintf(file, "\"default_mode\":\"%s\"", any_script(dice, runtime, MCAM_SCRIPT_MODE));
    } else if (roll < 153) {
        fprintf(file, "\"shake\":\"%s\"", dice_below(dice, 2) ? "explosion" : "landing");
    } else if (roll < 154) {
        fputs("\"press\":\"die\"", file);
    } else if (roll < 160) {
        fputs("\"press\":\"respawn\"", file);
    } else {
        const double right = dice_between(dice, -1, 1);
        fprintf(file, "\"move\":[%.3f,%.3f]", right, dice_between(dice, -0.5, 1.5));
    }
}

bool write_random_take(const char *path, double duration, Dice *dice, mcam_runtime *runtime)
{
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    fprintf(file, "{\"mooncam_take\":1,\"duration\":%.3f}\n", duration);
    double yaw = 0;
    double time = 0;
    while (time < duration) {
        const bool flicks = dice_below(dice, 10) == 0;
        yaw = remainder(yaw + dice_between(dice, -1, 1) * (flicks ? 179 : 20), 360);
        const double pitch = flicks ? dice_between(dice, -89, 89) : dice_between(dice, -30, 10);
        fprintf(file, "{\"t\":%.3f,\"look\":[%.2f,%.2f],", time, yaw, pitch);
        write_cue(file, dice, runtime);
        fputs("}\n", file);
        time += dice_between(dice, 0, 0.6);
    }
    const bool written = !ferror(file);
    return fclose(file) == 0 && written;
}
