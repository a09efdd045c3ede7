/* A take of random input. */
#include <stdio.h>
#include <string.h>

#include "soak.h"

const char *any_stock_mode(Random *rng, mcam_runtime *runtime)
{
    uint32_t count = 0;
    const mcam_script_info *script = NULL;
    while ((script = mcam_get_script(runtime, count)) && strcmp(script->mod, "base") == 0) {
        count++;
    }
    do {
        script = mcam_get_script(runtime, random_below(rng, count));
    } while (script->kind != MCAM_SCRIPT_MODE);
    return script->name;
}

static const char *any_action(Random *rng, mcam_runtime *runtime)
{
    static const char *const common[] = {"jump", "jump", "climb", "climb", "sprint", "crouch", "aim", "fire"};
    const mcam_action_info *declared = mcam_get_action(runtime, random_below(rng, 16));
    return declared ? declared->name : common[random_below(rng, COUNT_OF(common))];
}

static void write_cue(FILE *file, Random *rng, mcam_runtime *runtime)
{
    const uint32_t roll = random_below(rng, 200);
    if (roll < 50) {
        fprintf(file, "\"press\":\"%s\"", any_action(rng, runtime));
    } else if (roll < 130) {
        fprintf(file, "\"release\":\"%s\"", any_action(rng, runtime));
    } else if (roll < 134) {
        fprintf(file, "\"mode\":\"%s\"", any_stock_mode(rng, runtime));
    } else if (roll < 150) {
        fputs("\"mode\":null", file);
    } else if (roll < 153) {
        fprintf(file, "\"shake\":\"%s\"", random_below(rng, 2) ? "explosion" : "landing");
    } else if (roll < 154) {
        fputs("\"press\":\"die\"", file);
    } else if (roll < 160) {
        fputs("\"press\":\"respawn\"", file);
    } else if (roll < 163) {
        /* The edited rule plays its sequence when this changes; a `sequence` would be refused while its mod is off. */
        fprintf(file, "\"facts\":{\"scene\":%u}", random_below(rng, 1000));
    } else if (roll < 164) {
        fputs("\"sequence\":null", file);
    } else {
        const double right = random_between(rng, -1, 1);
        fprintf(file, "\"move\":[%.3f,%.3f]", right, random_between(rng, -0.5, 1.5));
    }
}

/* Most are level or nearly so, since along any other the player falls out of the level. */
static vec3s next_up(Random *rng, vec3s last)
{
    const uint32_t roll = random_below(rng, 8);
    vec3s up = roll == 0 ? glms_vec3_negate(last) : vec3_make(0, 1, 0);
    for (int axis = 0; roll > 0 && roll < 4 && axis < 3; axis++) {
        up.raw[axis] += (float)random_between(rng, -1, 1) * (roll == 1 ? 4 : 0.4F);
    }
    return up;
}

static void write_up(FILE *file, double time, vec3s up)
{
    fprintf(file, "{\"t\":%.3f,\"up\":[%.3f,%.3f,%.3f]}\n", time, up.x, up.y, up.z);
}

/* Every few seconds up has held since its last key, or turned evenly from it, and may then jump. */
static void write_change_of_up(FILE *file, Random *rng, double time, vec3s *up)
{
    *up = random_below(rng, 3) == 0 ? next_up(rng, *up) : *up;
    write_up(file, time, *up);
    if (random_below(rng, 4) == 0) {
        *up = next_up(rng, *up);
        write_up(file, time, *up);
    }
}

bool write_random_take(const char *path, double duration, Random *rng, mcam_runtime *runtime)
{
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    fprintf(file, "{\"mooncam_take\":1,\"duration\":%.3f}\n", duration);
    double yaw = 0;
    double time = 0;
    vec3s up = vec3_make(0, 1, 0);
    write_up(file, 0, up);
    while (time < duration) {
        if (random_below(rng, 10) == 0) {
            write_change_of_up(file, rng, time, &up);
        }
        const bool flicks = random_below(rng, 10) == 0;
        yaw = remainder(yaw + random_between(rng, -1, 1) * (flicks ? 179 : 20), 360);
        const double pitch = flicks ? random_between(rng, -89, 89) : random_between(rng, -30, 10);
        fprintf(file, "{\"t\":%.3f,\"look\":[%.2f,%.2f],", time, yaw, pitch);
        write_cue(file, rng, runtime);
        fputs("}\n", file);
        time += random_between(rng, 0, 0.6);
    }
    const bool written = !ferror(file);
    return fclose(file) == 0 && written;
}
