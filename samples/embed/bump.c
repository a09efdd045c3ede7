/* A game asks the chooser `bump` what to play, and plays it on its own skeleton. See docs/montages.md. */
#include <mooncam/mooncam.h>
#include <stdio.h>

int main(void)
{
    mcam_runtime *runtime = NULL;
    if (mcam_create_runtime(NULL, &runtime) != MCAM_OK) {
        return 1;
    }
    mcam_reset_choosers(runtime, 1);

    /* In the step in which a bump happens: */
    const mcam_value facts[] = {mcam_string("side", "right"), mcam_boolean("heavy", true)};
    const mcam_value *result = NULL;
    mcam_choose(runtime, "bump", facts, 2, 0, &result);
    const mcam_value *chosen = mcam_field(result, "player_montage");
    char montage[MCAM_MAX_NAME + 1] = "";
    if (chosen && chosen->type == MCAM_STRING) {
        snprintf(montage, sizeof montage, "%s", chosen->as.string);
    }

    /* In each frame, over your own animation's pose: */
    const mcam_joint joints[] = {{"hips", -1, {{0, 1, 0}, {0, 0, 0, 1}}}, {"chest", 0, {{0, 0.3F, 0}, {0, 0, 0, 1}}}};
    mcam_transform pose[] = {joints[0].rest, joints[1].rest};
    mcam_playback playback = mcam_default_playback();
    playback.montage = montage;
    playback.time = 0.14F;
    playback.slot_joint = 1;
    mcam_blend_montage(runtime, &playback, joints, 2, pose);

    printf("%s turns the chest %s\n", montage, pose[1].rotation.y < 0 ? "right" : "left");
    mcam_destroy_runtime(runtime);
}
