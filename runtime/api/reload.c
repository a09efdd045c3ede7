/* Swapping in changed scripts between frames. */
#include "api/camera.h"
#include "core/digest.h"

/* Whether the actions that mods declare differ from those of the last call. */
static bool note_actions(mcam_runtime *runtime)
{
    const uint64_t before = runtime->actions_digest;
    runtime->actions_digest = DIGEST_START;
    const Mod *mod = NULL;
    for (uint32_t i = 0; (mod = library_mod(runtime->library, i)) != NULL && mod->loaded; i++) {
        for (uint32_t j = 0; j < mod->actions.count; j++) {
            const ModAction *action = &mod->actions.items[j];
            const char *const texts[] = {action->name, action->help, action->key, action->button};
            for (size_t part = 0; part < COUNT_OF(texts); part++) {
                runtime->actions_digest = digest_bytes(runtime->actions_digest, texts[part], strlen(texts[part]) + 1);
            }
        }
    }
    return runtime->actions_digest != before;
}

static void announce(mcam_runtime *runtime, bool is_reload)
{
    Sources *sources = &runtime->scripts.sources;
    const char *first = NULL;
    uint32_t changed = 0;
    for (uint32_t i = 0; i < sources->present.count; i++) {
        Source *source = sources->present.items[i];
        const uint64_t revision = source_revision(source);
        if (revision != 0 && revision != source->announced) {
            first = first ? first : source->path;
            changed++;
            source->announced = revision;
        }
    }
    Error message;
    if (changed > 1) {
        error_set(&message, MCAM_OK, "reloaded %s and %u more", first, changed - 1);
    } else {
        error_set(&message, MCAM_OK, "reloaded %s", first ? first : "the mods");
    }
    if (is_reload) {
        log_write(&runtime->log, MCAM_LOG_INFO, "%s", message.text);
        notices_post(&sources->notices, &runtime->allocator, "reloaded", NULL);
    }
}

mcam_status runtime_reload(mcam_runtime *runtime)
{
    Scripts *scripts = &runtime->scripts;
    const uint64_t old_digest = sources_digest(&scripts->sources, 0);
    for (uint32_t i = 0; i < pool_end(&runtime->cameras); i++) {
        HostCamera *found = host_camera_at(runtime, i);
        if (found) {
            camera_before_reload(&found->camera, &runtime->spare);
        }
    }
    /* A script's fault is not this call's, so it must not replace the last error. */
    Error error;
    scripts->needs_rebuild = true;
    mcam_status status = library_apply_changes(runtime->library, &error);
    status = status == MCAM_OK ? scripts_sync(scripts, runtime->library, &error) : status;
    if (status != MCAM_OK) {
        runtime->error = error;
        return status;
    }
    bool had_memory = true;
    for (uint32_t i = 0; i < pool_end(&runtime->cameras) && !scripts->needs_rebuild; i++) {
        HostCamera *found = host_camera_at(runtime, i);
        had_memory = (!found || camera_after_reload(&found->camera, &runtime->spare)) && had_memory;
    }
    const bool has_changed = note_actions(runtime) || sources_digest(&scripts->sources, 0) != old_digest;
    announce(runtime, runtime->has_run && has_changed);
    return had_memory ? MCAM_OK : error_no_memory(&runtime->error);
}
