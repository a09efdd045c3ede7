/* Starting and stopping sequences, and what tools ask of them. */
#include "api/camera.h"
#include "script/run/shots.h"

static mcam_status command(mcam_runtime *runtime, HostCamera *found, const SequenceCommand *command)
{
    Commands *commands = &found->camera.state.commands;
    if (commands->sequences.count >= MAX_COMMANDS) {
        return error_set(&runtime->error, MCAM_ERROR_LIMIT, "%d commands for sequences are waiting already",
                         MAX_COMMANDS);
    }
    SequenceCommand *added = ARRAY_PUSH(&runtime->allocator, &commands->sequences);
    if (!added) {
        return error_no_memory(&runtime->error);
    }
    *added = *command;
    return MCAM_OK;
}

mcam_status mcam_play_sequence(mcam_runtime *runtime, mcam_camera_id camera, const char *name, float priority)
{
    REQUIRE_CAMERA(runtime, camera)
    REQUIRE(runtime, isfinite(priority), "the priority must be finite");
    const mcam_status status = name ? runtime_check_script(runtime, FILE_SEQUENCE, name, __func__) : MCAM_OK;
    if (status != MCAM_OK) {
        return status;
    }
    SequenceCommand given = {name ? SEQUENCE_PLAY : SEQUENCE_STOP, .priority = priority < 0 ? NAN : priority};
    name_set(&given.name, name);
    return command(runtime, found, &given);
}

mcam_status mcam_skip_sequence(mcam_runtime *runtime, mcam_camera_id camera)
{
    REQUIRE_CAMERA(runtime, camera)
    return command(runtime, found, &(SequenceCommand){.action = SEQUENCE_SKIP});
}

const mcam_sequence_info *mcam_get_sequence(mcam_runtime *runtime, mcam_camera_id camera)
{
    HostCamera *found = host_camera_find(runtime, camera, __func__);
    if (!found || !found->camera.state.playing.is_on) {
        return NULL;
    }
    const Playing *playing = &found->camera.state.playing;
    const Script *script = scripts_find(&runtime->scripts, FILE_SEQUENCE, playing->shot.sequence.text);
    found->sequence = (mcam_sequence_info){.size = sizeof found->sequence,
                                           .shot = playing->shot.index,
                                           .name = playing->shot.sequence.text,
                                           .time = playing->time,
                                           .shot_time = playing->shot_time,
                                           .skippable = script && script->as.sequence.is_skippable};
    return &found->sequence;
}

const mcam_shot_info *mcam_get_shot(mcam_runtime *runtime, const char *sequence, uint32_t index)
{
    const Script *script = runtime_is_ready(runtime) && sequence && runtime_sync(runtime) == MCAM_OK
                               ? scripts_find(&runtime->scripts, FILE_SEQUENCE, sequence)
                               : NULL;
    if (!script || index >= script->as.sequence.shot_count) {
        return NULL;
    }
    const Shot *shot = &script->as.sequence.shots[index];
    runtime->info.shot = (mcam_shot_info){.size = sizeof runtime->info.shot,
                                          .line = (uint32_t)shot->line,
                                          .mode = shot->mode,
                                          .args = shot->args,
                                          .until_event = shot->until_event,
                                          .time = shot->time,
                                          .blend = shot->blend.time};
    return &runtime->info.shot;
}
